"""Who may take which course, and why? Two tables give the facts, and five rules give the rest."""

from pathlib import Path

from kb import FolKB

FOLDER = Path(__file__).with_name("courses")

school = FolKB.load(FOLDER / "rules.kb")
for table in "Passed.csv", "Requires.csv":
    school.tell(*FolKB.load(FOLDER / table).sentences)

if __name__ == "__main__":
    for answer in school.find("MayTake(x, y)"):
        print(f"{answer['x']} may take {answer['y']}, because:")
        for sentence in school.why(f"MayTake({answer['x']}, {answer['y']})") or ():
            print(f"  {sentence}")

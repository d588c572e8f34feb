import json
from statistics import median

from kb.grading import grade
from kb.natural import derive


def test_each_propositional_argument_of_the_book_is_proved_about_as_briefly(reference):
    ratios = []
    for entry in json.loads((reference / "derivations" / "fitch.json").read_text("utf-8")):
        premises, conclusion = entry["premises"], entry["conclusion"]
        if entry["first_wrong_line"] is None and not set("∀∃=") & set("".join([*premises, conclusion])):
            proof = derive(premises, conclusion)
            assert grade(proof.to_text(), premises, conclusion, calculus="fitch").correct, proof
            ratios.append(
                len(proof.rows) / sum(1 for line in entry["proof"].splitlines() if line.strip(" |-"))
            )
    assert median(ratios) <= 1.3

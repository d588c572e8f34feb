"""A teacher's work, as whole processes: making exercises, each of which is confirmed, and marking a class."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from tests.answer_keys import KINDS, exercises_in

EXERCISES, CLASS, RUNS = 1000, 200, 9
CLI = Path(__file__).parents[1] / "cli.py"
STYLES = (
    ["{}.", "({})", "{})", "C{}:", "Step {}:"],
    ["{}", "premise", "given", ""],
    ["({}, {})", "resolve {} and {} on {}", "from {} and {}", "Res({}, {})", "{}+{} [{}]"],
    [("~", " | ", "{}"), ("¬", " ∨ ", "{}"), ("-", ", ", "{{{}}}"), ("!", " v ", "({})")],
)


def logic(*arguments: object) -> tuple[str, float]:
    start = perf_counter()
    output = subprocess.check_output([sys.executable, CLI, "logic", *map(str, arguments)], encoding="utf-8")
    return output, perf_counter() - start


def confirm(kind: str, folder: Path) -> None:
    _, seconds = logic("exercise", kind, "--count", EXERCISES, "--seed", 1, "--output", folder)
    exercises = set(exercises_in((folder / f"{kind}-key.md").read_text("utf-8")))
    for question, solution in exercises:
        KINDS[kind](question, solution)
    print(f"{kind}: {len(exercises):,} exercises made in {seconds:.1f} s, and all confirmed")


def submission(proof: str, student: int) -> str:
    """Write the key's proof in an order and a style of the student's own. Every second student slips once."""
    random, steps = Random(student), re.findall(r"(\d+)\. (.*?)   +(.*)", proof)
    premises = [step for step in steps if step[2].startswith("from")]
    steps[: len(premises)] = random.sample(premises, len(premises))
    numbers = {old: new for new, (old, _, _) in enumerate(steps, 1)}
    label, given, resolved, (negation, separator, form) = map(random.choice, STYLES)
    slip = random.randrange(len(steps) - 1) if student % 2 else None
    lines = [f"Name: Student {student}"]
    for place, (number, clause, reason) in enumerate(steps):
        literals = [] if clause == "false" else clause.split(" | ")
        random.shuffle(literals)
        if place == slip:
            literals[0] = f"~{literals[0]}".removeprefix("~~")
        if parents := re.match(r"resolve (\d+), (\d+) on (.*)", reason):
            reason = resolved.format(numbers[parents[1]], numbers[parents[2]], parents[3])
        else:
            reason = given.format(reason)
        written = form.format(separator.join(literals).replace("~", negation)) if literals else "□"
        lines.append(f"{label.format(numbers[number])} {written}   {reason}")
    return "\n".join(lines)


def mark(folder: Path) -> None:
    [exercise] = json.loads(logic("exercise", "resolution", "--count", 1, "--seed", 1, "--json")[0])[
        "exercises"
    ]
    for student in range(CLASS):
        (folder / f"{student}.txt").write_text(submission(exercise["solution"], student), "utf-8")
    grade = "grade", *exercise["sentences"], exercise["answer"]
    runs = [
        (logic(*grade, folder / "0.txt"), logic(*grade, folder, "--csv", folder / "marks.csv"))
        for _ in range(RUNS)
    ]
    one, many = (median(seconds for _, seconds in column) for column in zip(*runs, strict=True))
    print(runs[-1][1][0].partition(" The marks")[0])
    print(f"one proof {one * 1000:.0f} ms, {CLASS} proofs {many * 1000:.0f} ms: {many / one:.2f}x")


def main() -> None:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # compiling on each start would flatter the ratio
    for job in sys.argv[1:] or ["marks", *KINDS]:
        with TemporaryDirectory() as folder:
            mark(Path(folder)) if job == "marks" else confirm(job, Path(folder))


if __name__ == "__main__":
    main()

"""Marking 200 students on ten questions against marking one, as whole processes.

python -m benchmarks.marking
"""

import json
import os
import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from kb.assignments.headings import answers_in

ROOT = Path(__file__).parents[1]
STUDENTS, RUNS, SLIP_CHANCE = 200, 3, 0.3
SPELLINGS = {"~": ["~", "¬", "!"], " & ": [" & ", " ∧ ", " /\\ "], " -> ": [" -> ", " → ", " => "]}


def logic(*words: object) -> str:
    command = [sys.executable, str(ROOT / "cli.py"), "logic", *map(str, words)]
    return subprocess.check_output(command, encoding="utf-8")


def as_a_student_writes(answer: str, random: Random) -> str:
    """Choose the signs and the spacing, and sometimes change a letter or drop a negation."""
    if random.random() < SLIP_CHANCE and (places := list(re.finditer(r"~|\b[A-E]\b", answer))):
        slip = random.choice(places)
        answer = (
            answer[: slip.start()] + ("" if slip[0] == "~" else random.choice("ABC")) + answer[slip.end() :]
        )
    for sign, spellings in SPELLINGS.items():
        answer = answer.replace(sign, random.choice(spellings))
    return (
        re.sub(r"(?<=[,.|]) (?=[^|\s])", lambda _: " " * random.randint(1, 2), answer)
        if "PR" not in answer
        else answer
    )


def mixed(folder: Path) -> tuple[Path, list[str]]:
    example = ROOT / "examples/assignment"
    numbers = [str(number) for number in range(1, 11)]
    texts, _ = answers_in((example / "class/ada.txt").read_text("utf-8"), numbers, ["3", "10"])
    return example / "logic.toml", list(texts.values())


def resolution(folder: Path) -> tuple[Path, list[str]]:
    data = json.loads(
        logic("exercise", "resolution", "--count", 10, "--seed", 1, "--output", folder, "--json")
    )
    return folder / "resolution.toml", [each["solution"] for each in data["exercises"]]


def seconds(assignment: Path, place: Path) -> tuple[float, float]:
    """Give the time on the clock, and that of the processors."""
    start, used = perf_counter(), sum(os.times()[2:4])
    logic("mark", assignment, place, "--csv", place.parent / f"{place.stem}.csv")
    return perf_counter() - start, sum(os.times()[2:4]) - used


def measure(sheet: Callable[[Path], tuple[Path, list[str]]], folder: Path) -> None:
    assignment, answers = sheet(folder)
    random, different = Random(1), set()
    for name in "one", "class":
        (folder / name).mkdir()
    for student in range(STUDENTS):
        written = [f"Question {n}\n{as_a_student_writes(each, random)}" for n, each in enumerate(answers, 1)]
        different.update(written)
        for name in ("class",) if student else ("one", "class"):
            (folder / name / f"{student}.txt").write_text("\n\n".join(written), "utf-8")
    runs = [
        (*seconds(assignment, folder / "one"), *seconds(assignment, folder / "class")) for _ in range(RUNS)
    ]
    one, one_cpu, whole, whole_cpu = map(median, zip(*runs, strict=True))
    print(
        f"{sheet.__name__}, {len(different):,} different answers: {one:.2f} s for one, {whole:.2f} s for all:"
    )
    print(f"  {whole / one:.1f}x on the clock, {whole_cpu / one_cpu:.1f}x in CPU time")


def main() -> None:
    for sheet in mixed, resolution:
        with TemporaryDirectory() as folder:
            measure(sheet, Path(folder))


if __name__ == "__main__":
    main()

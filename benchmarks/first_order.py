"""The first-order prover.

tptp FOLDER [PYRES]                        easy TPTP problems, beside PyRes
rated tuning|held-out START:END FOLDER...  the rated TPTP problems in these folders, beside E
exercises FILE                             course exercises
random [COUNT]                             small random problems, against z3
"""

import json
import os
import re
import resource
import subprocess
import sys
from collections import Counter
from pathlib import Path
from random import Random
from statistics import median
from tempfile import gettempdir
from time import process_time

from kb import FolKB, Not, ParseError
from kb.fol.question import short_search
from tests.kb.fol.problems import is_true, problem, z3_says

CPU_SECONDS = 2  # for a whole process, with its start
RANDOM_WORK = 4000  # for a verdict, and again for a model
CLI = Path(__file__).parents[1] / "cli.py"
PYRES_OPTIONS = "-tifbsVp", "-nlargest", "-HPickGiven5"
OURS = sys.executable, CLI, "logic", "solve", "--timeout", "inf"
E = "eprover", "--auto", "--silent"
BYTECODE = {
    "PYTHONDONTWRITEBYTECODE": "",
    "PYTHONPYCACHEPREFIX": str(Path(gettempdir(), "wumpus-kb-bytecode")),
}
SPLIT_SEED = 4817  # it divides the rated problems into those for tuning and those that are held out


def status_of(command: list[object], library: Path) -> str | None:
    def limit() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))

    environment = os.environ | BYTECODE | {"TPTP": str(library)}
    process = subprocess.run(
        [*map(str, command)],
        capture_output=True,
        text=True,
        env=environment,
        preexec_fn=limit,
    )
    output = process.stdout.replace("ContradictoryAxioms", "Theorem")  # E tells this kind of theorem apart
    found = re.search(r"SZS status (Theorem|CounterSatisfiable|Unsatisfiable|Satisfiable)", output)
    return found and found[1]


def tptp(folder: str, pyres: str | None = None) -> None:
    """The folder has the problems, and their statuses in expected.json. PYRES is the path of pyres-fof.py."""
    library = Path(folder).resolve()
    expected = json.loads((library / "expected.json").read_text("utf-8"))
    provers = {"ours": OURS}
    provers |= {"PyRes": [sys.executable, pyres, *PYRES_OPTIONS]} if pyres else {}
    for prover, command in provers.items():
        tally, unsolved = Counter[str](), []
        for name, facts in expected.items():
            status = status_of([*command, library / name], library)
            if status == facts["status"]:
                has_model = status in ("Satisfiable", "CounterSatisfiable")
                tally.update({"solved": 1, "with equality": facts["equality"], "satisfiable": has_model})
            else:
                unsolved.append(f"{name} (says {status})" if status else name)
            tally["wrong"] += status not in (None, facts["status"])
        print(f"{prover}, of {len(expected)}: {dict(tally)}. Unsolved: {', '.join(unsolved)}")


def rated_problems(part: str, *folders: str) -> list[tuple[Path, str]]:
    """List half of the FOF and CNF problems rated 0.1 to 0.7 that include no file, with their statuses."""
    found = {}
    for file in sorted(file for folder in folders for file in Path(folder).rglob("*.p")):
        text = file.read_text("utf-8", errors="replace")
        fields = re.findall(r"^% (File|Status|Rating) *: (\S+)", text, re.MULTILINE)
        header = dict(reversed(fields))  # the first of each: axioms that were pasted in have headers too
        is_rated = (
            len(header) == 3 and header["Rating"][0].isdigit() and 0.1 <= float(header["Rating"]) <= 0.7
        )
        if is_rated and not re.search(r"^\s*(include|t[fch]f)\(", text, re.MULTILINE):
            found.setdefault(header["File"], (file, header["Status"]))
    problems = [found[name] for name in sorted(found)]
    Random(SPLIT_SEED).shuffle(problems)
    return problems[["tuning", "held-out"].index(part) :: 2]


def rated(part: str, span: str, *folders: str) -> None:
    start, end = map(int, span.split(":"))
    problems, tally = rated_problems(part, *folders)[start:end], Counter[str]()
    for file, expected in problems:
        statuses = {
            name: status_of([*command, file], file.parent) for name, command in (("ours", OURS), ("E", E))
        }
        print(file.stem, expected, statuses, flush=True)
        for name, status in statuses.items():
            tally.update(
                {f"{name} solved": status == expected, f"{name} wrong": status not in (None, expected)}
            )
    print(f"of {len(problems)}: {dict(tally)}. Ratio: {tally['ours solved'] / max(1, tally['E solved']):.1%}")


def exercises(file: str) -> None:
    times, right = {}, 0
    for exercise in json.loads(Path(file).read_text("utf-8")):
        start = process_time()
        try:
            kb = FolKB(*exercise["tell"])
            if "ask" in exercise:
                right += kb.classify(exercise["ask"]).value == exercise["expect"]
            else:
                found, expected = kb.find(exercise["find"]), exercise["answers"]
                right += len(found) == len(expected) and all(each in found for each in expected)
        except ParseError:
            right += bool(exercise.get("may_refuse"))
        times[exercise["name"]] = process_time() - start
    slowest = max(times, key=times.get)
    print(f"{right} of {len(times)} right; median {median(times.values()):.3f} s")
    print(f"slowest: {slowest}, {times[slowest]:.2f} s")


def random(count: str = "10000", first: str = "0") -> None:
    tally = Counter[str]()
    for seed in range(int(first), int(first) + int(count)):
        sentences, query = problem(seed)
        question, theirs = short_search(sentences, query, RANDOM_WORK), z3_says(sentences, query)
        if not question:
            tally["open"] += 1
            continue
        ours = question.follows
        assert None in (ours, theirs) or ours == theirs, seed
        if ours:
            assert question.proof().check(), seed
        elif ours is False and (model := question.model_within(RANDOM_WORK)):
            assert all(is_true(each, model) for each in [*sentences, Not(query)]), seed
        outcome = "proof" if ours else "model" if question.model else "saturated"
        tally[f"{outcome}, z3 undecided" if theirs is None else outcome] += 1
    print(f"no contradiction, and every proof and model checks: {dict(tally)}")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (tptp, rated, exercises, random)}
    if len(sys.argv) < 2 or sys.argv[1] not in parts:
        sys.exit(__doc__)
    parts[sys.argv[1]](*sys.argv[2:])

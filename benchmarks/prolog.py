"""Students' Prolog files: python -m benchmarks.prolog CHECKOUTS [ANSWERS.json]

CHECKOUTS has a folder owner/name for each repository. The answers to each rule's predicate are compared with
those that ANSWERS.json lists, or else, for every .pl file there, with those of SWI-Prolog with tabling.
"""

import json
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from kb import FolKB
from kb.files.sentences import read_visible_text
from kb.syntax.first_order.prolog.clauses import read_prolog
from kb.syntax.first_order.prolog.grammar import parse

Answers = dict[str, list[list[str]]]
# Each answer goes on a line: its query and its values, with tabs between them.
SHOW = """show_values([]) :- nl.
show_values([Value|Rest]) :- put_code(9), write(Value), show_values(Rest).
show_answers(Query, Goal) :- forall(Goal, (Goal =.. [_|Values], write(Query), show_values(Values)))."""
SETTINGS = ":- use_module(library(dif)).\n:- set_prolog_flag(unknown, fail).\n"


def by_swipl(file: Path) -> Answers:
    text = read_visible_text(file)
    clauses = [parse(clause) for clause in read_prolog(text)[2:]]
    rules = [clause for clause in clauses if clause.indicator == ":-/2"]
    heads = {rule.arguments[0].indicator: rule.arguments[0] for rule in rules}
    queries = [
        f"{head.name}({', '.join(f'X{n}' for n in range(len(head.arguments)))})"
        for head in heads.values()
        if head.arguments
    ]
    tables = "".join(f":- table {indicator}.\n" for indicator in heads)
    goals = "".join(f":- show_answers('{query}', {query}).\n" for query in queries)
    with TemporaryDirectory() as folder:
        program = Path(folder, "program.pl")
        program.write_text(f"{SETTINGS}{tables}{text}\n{SHOW}\n{goals}", "utf-8")
        command = ["swipl", "-q", "-g", "halt", str(program)]
        done = subprocess.run(
            command, capture_output=True, timeout=1, encoding="utf-8", check=False, input=""
        )
    rows = [line.split("\t") for line in done.stdout.splitlines()]
    return {query: [row[1:] for row in rows if row[0] == query] for query in queries}


def outcome(file: Path, expected: Answers | None) -> str:
    try:
        kb = FolKB.load(file, timeout=1)
        for query, rows in (expected or by_swipl(file)).items():
            ours = {tuple(map(bare, answer.values())) for answer in kb.find(query)}
            if ours != (theirs := {tuple(map(bare, row)) for row in rows}):
                more, fewer = sorted(ours - theirs)[:2], sorted(theirs - ours)[:2]
                return f"differs: {query}: only we give {more}, and we lack {fewer}"
    except ValueError as refusal:
        return f"refused: {str(refusal).removeprefix(str(file)).splitlines()[0]}"
    except (TimeoutError, subprocess.TimeoutExpired) as stop:
        return f"endless: {type(stop).__name__}"
    return "agrees"


def bare(value: str) -> str:
    """Leave out quotes, spaces and the numbers of variables, which each system writes in its own way."""
    return re.sub(r"[\s\"']|(?<=\b_)G?\d+", "", str(value))


def main(checkouts: str, listed: str | None = None) -> None:
    files: dict[Path, Answers | None] = dict.fromkeys(sorted(Path(checkouts).rglob("*.pl")))
    if listed:
        entries = json.loads(Path(listed).read_bytes())
        files = {Path(checkouts, *entry["source"].split(":", 1)): entry["answers"] for entry in entries}
    counts = Counter[str]()
    for file, expected in files.items():
        counts[(result := outcome(file, expected)).split(":")[0]] += 1
        if result != "agrees":
            print(file.relative_to(checkouts), result)
    print(", ".join(f"{kind}: {count}" for kind, count in counts.most_common()))


if __name__ == "__main__":
    main(*sys.argv[1:])

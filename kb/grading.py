"""Grading a resolution proof that a student typed: each line is a label, a clause and a justification."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from kb.errors import ParseError
from kb.files.sentences import LABEL, content_lines
from kb.formula import FALSE, NAME, Atom, Formula, Not, Or
from kb.parser import parse
from kb.proofs.checker import is_clause_of, opposite, resolvents, written
from kb.sentences import Sentence, as_formula

Clause = frozenset[str]

_HEADING = re.compile(r"\s*+(?:proof of .*|[^\d]+:|[-=_─]{3,}|q\.?e\.?d\.?|∎)", re.IGNORECASE)
_LABEL = re.compile(rf"{LABEL.pattern}|\s*+\d++(?=\s)")
_EMPTY = re.compile(
    r"\{\s*\}|\[\s*\]|\(\s*\)|[□☐◻▢∅]"
    r"|(?:\\square|\\Box|\\emptyset|(?i:nil|(?:the )?empty(?: clause)?|contradiction))\b"
)
_MINUS = re.compile(r"(?<![\w<-])[-−](?=[^\W\d])")
_SET = re.compile(r"\{(?:[^{}]|\{[^{}]*+\})*+\}|\[(?:[^][]|\[[^][]*+\])*+\]")
_NAME_OR_COMMA = re.compile(rf"{NAME}|,(?=[\s~!¬]*+(?P<next>{NAME})?)")
_JUSTIFICATION = re.compile(r"\s*+(?:$|[\w(\[,:;.–—]|--?(?![->])|//)")
_CITATION = re.compile(
    r"(?<![\w,])\d{1,9}(?:(?:[\s,;&+/()\[\]]|and|with|step|line|clause)++\d{1,9})+", re.IGNORECASE
)
_PREMISE = re.compile(r"premise|given|negat|assum|hypothesis|axiom|\bkb\b|from\s*+$", re.IGNORECASE)


@dataclass(frozen=True)
class Grade:
    """The verdict on a proof. If it has a fault, `step` and `line` place the first one."""

    steps: int
    fault: str | None = None
    step: int | None = None  # as the student numbered it
    line: int | None = None

    @property
    def correct(self) -> bool:
        return self.fault is None


class _Step(NamedTuple):
    number: int
    line: int
    formula: Formula
    cited: tuple[int, ...]
    called_premise: bool


def grade(proof: str, sentences: Iterable[Sentence], query: Sentence, file: str | None = None) -> Grade:
    r"""Check a refutation of the negated query. A line that cannot be read at all is a ParseError.

    >>> grade("1. {A, B}\n2. ~A\n3. A  (1, 2)", ["A | B", "~A"], "B").fault
    'resolving steps 1 and 2 gives B, not A.'
    """
    sources = {source: set(source.atoms) for source in [*map(as_formula, sentences), Not(as_formula(query))]}
    steps = list(_read_steps(proof, set().union(*sources.values()), file))
    if not steps:
        return Grade(0, "the proof has no steps.")
    numbers = {step.number for step in steps}
    earlier: dict[int, Clause] = {}
    for step in steps:
        clause = _as_clause(step.formula)
        if clause is None:
            fault = f"{step.formula} is not a clause. Convert it to CNF, and give each clause a step."
            return Grade(len(steps), fault, step.number, step.line)
        wrong = _fault_in_numbers(step, earlier, numbers) or _fault_in_logic(step, clause, earlier, sources)
        if wrong:
            return Grade(len(steps), wrong, step.number, step.line)
        earlier[step.number] = clause
    if frozenset() not in earlier.values():
        return Grade(len(steps), "no step is wrong, but the proof does not end in the empty clause.")
    return Grade(len(steps))


# Checking


def _fault_in_numbers(step: _Step, earlier: dict[int, Clause], numbers: set[int]) -> str | None:
    if step.number in earlier:
        return f"an earlier step has the number {step.number} too."
    for parent in step.cited:
        if parent not in numbers:
            return f"it cites step {parent}, which does not exist."
        if parent not in earlier:
            cited = "itself" if parent == step.number else f"step {parent}, which comes later"
            return f"it cites {cited}. A step can use only earlier ones."
    if len(step.cited) > 2:
        return f"it cites {len(step.cited)} steps, but resolution takes two clauses at a time."
    return None


def _fault_in_logic(
    step: _Step, clause: Clause, earlier: dict[int, Clause], sources: dict[Formula, set[str]]
) -> str | None:
    if step.cited:
        return _fault_in_resolvent(clause, step.cited[0], step.cited[1], earlier)
    if _is_premise(clause, sources) or clause in earlier.values():  # as when B | B is restated as B
        return None
    no_premise = f"{_written(clause)} is not a clause of any sentence or of the negated query"
    if step.called_premise:
        return f"{no_premise}."
    near = [other for other in earlier.values() if len(other - clause) == 1]  # a parent loses one literal
    if any(clause in resolvents(left, right).values() for left, right in combinations(near, 2)):
        return None
    return f"{no_premise}, nor the resolvent of two earlier steps."


def _fault_in_resolvent(clause: Clause, left: int, right: int, earlier: dict[int, Clause]) -> str | None:
    options = dict(sorted(resolvents(earlier[left], earlier[right]).items()))
    parents = f"steps {left} and {right}"
    if clause in options.values():
        return None
    if not options:
        return f"{parents} do not clash: no atom is plain in one and negated in the other."
    right_ones = " or ".join(map(_written, options.values()))
    if len(gone := [atom for atom in options if not clause & {atom, opposite(atom)}]) > 1:
        return (
            f"it resolves on {' and '.join(gone)} at once, but a step removes only one atom. "
            f"Resolving {parents} gives {right_ones}, which is always true."
        )
    return f"resolving {parents} gives {right_ones}, not {_written(clause)}."


def _is_premise(clause: Clause, sources: dict[Formula, set[str]]) -> bool:
    atoms = {literal.lstrip("~") for literal in clause}
    tautology = len(atoms) < len(clause)  # multiplying out can give one, and it does no harm
    return any(atoms <= names and (tautology or is_clause_of(clause, s)) for s, names in sources.items())


def _as_clause(formula: Formula) -> Clause | None:
    def literals(part: Formula, operands: list[Clause | None]) -> Clause | None:
        clauses = [operand for operand in operands if operand is not None]
        if len(clauses) < len(operands):
            return None
        if isinstance(part, Atom):
            return frozenset([part.name])
        if isinstance(part, Not) and len(clauses[0]) == 1:
            return frozenset(map(opposite, clauses[0]))
        return frozenset().union(*clauses) if isinstance(part, Or) or part == FALSE else None

    return formula.fold(literals)


def _written(clause: Collection[str]) -> str:
    return written(clause) or "the empty clause"


# Reading. Names may hold commas and brackets, so only the exercise's atoms tell Pit(1,2) from Res(1,2).


def _read_steps(proof: str, atoms: set[str], file: str | None) -> Iterator[_Step]:
    number = 0
    for line_number, line, content in content_lines(proof):
        if _HEADING.fullmatch(content):
            continue
        label = found[0] if (found := _LABEL.match(content)) else ""
        number = int(re.sub(r"\D", "", label)[:9] or number + 1)
        text = content[len(label) :].lstrip()
        try:
            formula, end = _read_clause(text, atoms)
        except ParseError as error:
            column = len(content) - len(text) + error.column
            raise ParseError(error.cause, line, line_number, column, file) from None
        remark = re.sub(NAME, lambda name: "" if _is_known(name[0], atoms) else name[0], text[end:])
        cited = re.findall(r"\d+", citation[0]) if (citation := _CITATION.search(remark)) else []
        yield _Step(number, line_number, formula, tuple(map(int, cited)), bool(_PREMISE.search(remark)))


def _read_clause(text: str, atoms: set[str]) -> tuple[Formula, int]:
    """Read the formula with which a text begins, and say where it ends."""
    if (empty := _EMPTY.match(text)) and not _begins_with_atom(text, atoms):
        return FALSE, empty.end()
    text = _in_usual_notation(text, atoms)
    try:
        return parse(text), len(text)
    except ParseError as error:  # the parser stops where the justification begins
        end = len(text[: error.column - 1].rstrip())
        rest = text[end:]
        forgot_or = rest.startswith(" ") and not rest.startswith("  ") and _begins_with_atom(rest[1:], atoms)
        if forgot_or or not _JUSTIFICATION.match(rest):
            raise
        return parse(text[:end]), end


def _in_usual_notation(text: str, atoms: set[str]) -> str:
    """Turn {A, -B} into (A| ~B). Every character keeps its place, so that errors point at the right one."""
    text = _MINUS.sub("~", text)
    set_end = found.end() if (found := _SET.match(text)) else 0
    if set_end:
        text = f"({text[1 : set_end - 1]}){text[set_end:]}"

    def separator(token: re.Match[str]) -> str:
        separates = token.start() < set_end if set_end else _is_known(token["next"] or "", atoms)
        return "|" if token[0] == "," and separates else token[0]

    return _NAME_OR_COMMA.sub(separator, text)


def _begins_with_atom(text: str, atoms: set[str]) -> bool:
    return bool((name := re.match(NAME, text)) and _is_known(name[0], atoms))


def _is_known(name: str, atoms: set[str]) -> bool:
    return "".join(name.split()) in atoms

"""Answers that are sentences: a translation, and a conjunctive or disjunctive normal form."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import takewhile

from kb import KB, And, Formula, Iff, Not, Or, ParseError
from kb.assignments.outcome import RIGHT, Marker, Outcome, Unclear, wrong
from kb.assignments.table import Table
from kb.assignments.writing import final_answer, quoted
from kb.formula import Atom, Constant
from kb.syntax.problem import Problem, read_problem
from kb.translations import Comparison, compare

Junction = type[And] | type[Or]
LOGIC = re.compile(r"[&|~¬∧∨→⇒↔⇔∀∃^\\]|[-=]>|\w\(\w")
JOINS = r"(?:[&|∧∨→⇒]|->|\\(?:land|lor|wedge|vee))"
LABEL = re.compile(
    r"^(?!.{0,3}(?:forall|exists|all|some|[∀∃]))[A-Z][a-z]{2,}[^:()]*:\s+|^[CD]NF\b\s*(?:is\b|[:=])?"
)
REMARK = re.compile(r"\s+(?:(?:#|//|by\s).*|[(\[][A-Za-z]{2,}[A-Za-z .']*[)\]])$")
WORD = re.compile(r"\w+")


def translation(table: Table) -> Marker:
    if not (keys := table.texts("key", required=True)):
        raise ValueError("key is empty. Give the right sentence, or a list of the readings that you accept.")
    compared = partial(compare, background=table.given(), names=table.names())
    for key in keys:
        compared(key, key)  # so that a fault in it is reported now
    return partial(_translated, keys, compared)


def _translated(keys: list[str], compared: Callable[[str, str], Comparison], text: str) -> Outcome:
    line, *others = _formula_lines(text, keys)
    if {*others} - {line}:
        raise Unclear('there is more than one sentence. Put "Answer:" before the one that counts.')
    comparisons = [compared(line, key) for key in keys]
    if any(each.is_equivalent for each in comparisons):
        return RIGHT
    if any(each.is_equivalent is None for each in comparisons):
        raise Unclear("it was not decided whether the sentence means the same as the key.")
    closest = min(comparisons, key=lambda each: len(each.slips))
    if closest.slips:  # the student may have chosen other names
        raise Unclear(" ".join(slip.message for slip in closest.slips))
    return wrong(*filter(None, closest.to_text().split("\n")))


def normal_form(outer: Junction, table: Table) -> Marker:
    """`outer` is And for a CNF, and Or for a DNF."""
    problem = read_problem([], table.text("sentence"))
    if problem.is_first_order:
        raise ValueError("a normal form can be marked only in propositional logic.")
    return partial(_converted, outer, problem)


cnf, dnf = partial(normal_form, And), partial(normal_form, Or)


def _converted(outer: Junction, problem: Problem, text: str) -> Outcome:
    """Mark the last line. The lines before it are working, unless they are the other clauses."""
    assert problem.query is not None
    inner: Junction = Or if outer is And else And
    lines = [
        re.split(r"≡|\\equiv|(?<![<=])=(?![>=])|^<=>|^⇔", each)[-1]
        for each in _formula_lines(text, problem.query.atoms)
    ]
    answer = _read(_without_sets(lines[-1], outer))
    if strange := {*answer.atoms}.difference(problem.query.atoms):
        raise Unclear(f"the sentence has no {min(strange)}. It may be a slip.")
    misplaced = next(_misplaced(answer, outer, inner), None)
    witness = KB().decide(Iff(answer, problem.query)).counterexample
    if witness is None and misplaced is None:
        return RIGHT
    parts = [answer]
    for part in takewhile(
        lambda each: not any(True for _ in _misplaced(each, inner)), _backwards(lines, outer)
    ):
        parts.append(part)
        if misplaced is None and KB().ask(Iff(outer.of(parts), problem.query)):
            return RIGHT
    faults = []
    if witness is not None:
        world = ", ".join(f"{name} = {str(value).lower()}" for name, value in sorted(witness.items()))
        yours = KB(*(Atom(name) if value else ~Atom(name) for name, value in witness.items())).ask(answer)
        values = "true, and the question's is false" if yours else "false, and the question's is true"
        faults.append(f"the meaning has changed: with {world} your sentence is {values}.")
    if misplaced is not None:
        form, noun = ("CNF", "disjunction") if outer is And else ("DNF", "conjunction")
        faults.append(f"it is not in {form}: {misplaced} is no literal, and no {noun} of literals.")
    return wrong(*faults)


def _read(line: str) -> Formula:
    query = read_problem([], line, first_order=False).query
    assert query is not None
    return query


def _backwards(lines: list[str], outer: Junction) -> Iterator[Formula]:
    for line in reversed(lines[:-1]):
        try:
            yield _read(_without_sets(line, outer))
        except ParseError:
            return


def _misplaced(formula: Formula, *levels: Junction) -> Iterator[Formula]:
    """Yield the parts that keep a formula from being literals joined by these connectives, outer first."""
    parts = [formula]
    for part in parts:
        if levels and isinstance(part, levels[0]):
            parts += part.operands
        elif levels[1:]:
            if any(True for _ in _misplaced(part, *levels[1:])):
                yield part
        elif not isinstance(part.operands[0] if isinstance(part, Not) else part, Atom | Constant):
            yield part


def _without_sets(line: str, outer: Junction) -> str:
    """Write the clauses {A, ~B}, {C} as (A | ~B) & (C)."""
    sets = re.findall(r"\{([^{}]+)\}", line)
    if outer is Or or not sets or re.sub(r"\{[^{}]+\}|[{},;\s]", "", line):
        return line.strip(" ,;")
    if len(sets) == 1 and "," in sets[0] and re.search(r"[|∨]", sets[0]):  # one set, of whole clauses
        sets = re.split(r",(?!\d)", sets[0])
    return " & ".join(f"({re.sub(r',(?![0-9])', ' | ', each)})" for each in sets)


def _formula_lines(text: str, vocabulary: Sequence[str]) -> list[str]:
    """Give the lines that hold logic, without labels and remarks. Join one that goes on in the next line."""
    lines, _ = final_answer(text)
    joined = re.sub(rf"(?<=\S)\n(?={JOINS})|({JOINS})\n", r"\1 ", "\n".join(lines)).split("\n")
    lines = [REMARK.sub("", LABEL.sub("", line)).strip() for line in joined]
    words = {*WORD.findall(" ".join(vocabulary))}
    words |= {"true", "false", "not", "and", "or", "v", "implies", "iff", "xor"}
    logic = [line for line in lines if line and (LOGIC.search(line) or {*WORD.findall(line)} <= words)]
    if not logic and len(lines) > 1:
        raise Unclear(f"no sentence of logic was found in {quoted(' '.join(lines))}.")
    return logic or lines

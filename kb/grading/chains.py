"""Grading a chain of equivalences: each step must be by the laws that it names."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import combinations

from kb.errors import OutOfWork
from kb.formula import FALSE, TRUE, And, Atom, Formula, Iff, Not
from kb.grading.entailment import Prover, counterexample
from kb.grading.read.chains import Link, read_chain
from kb.grading.read.derived_formulas import Setting
from kb.grading.result import Fault, Grade
from kb.proofs.checker.laws import LAWS, is_linked
from kb.proofs.checker.shapes import is_same
from kb.syntax.first_order.formulas import Predication

# Rosen's and Epp's letters for a tautology and a contradiction. They count unless the exercise uses them.
LETTERS = {"T": TRUE, "F": FALSE, "t": TRUE, "c": FALSE}
TOO_LARGE = "it is too large to be checked. Take smaller steps."
MOST_PARTS = 200  # of a wrong step for which every pair of laws is tried


def grade_chain(
    proof: str,
    setting: Setting,
    allowed: Collection[str],
    prover: Prover | None,
    file: str | None,
    keep_going: bool,
) -> Grade:
    used = {_name(part) for each in (*setting.premises, setting.conclusion) for part in each.parts()}
    constants = {letter: value for letter, value in LETTERS.items() if letter not in used}

    def read(text: str) -> Formula:
        formula = setting.read_formula(text)
        return formula.fold(lambda part, operands: constants.get(_name(part), part).rebuilt(operands))

    links, prose = read_chain(proof, read, file)
    errors = [link.error for link in links if link.error]
    if errors and (len(errors) == len(links) or not keep_going):
        raise errors[0]
    judge = ChainJudge(setting, [law for law in LAWS if law in allowed], prover)
    faults, unread = list[Fault](), list[Fault]()
    for place, link in enumerate(links):
        if link.error:
            unread.append(Fault(f"at column {link.error.column}, {link.error.cause}", link.number, link.line))
            continue
        try:
            if fault := judge.fault(links, place):
                faults.append(Fault(fault, link.number, link.line))
        except OutOfWork:
            unread.append(Fault(TOO_LARGE, link.number, link.line))
    first: tuple[str | None, int | str | None, int | None] = None, None, None
    if faults:
        first = faults[0]
    elif unread:
        first = f"no step is known to be wrong, but line {unread[0].line} was not read.", None, None
    elif not links:
        first = "the proof has no steps.", None, None
    elif shortfall := judge.shortfall(links):
        first = shortfall, links[-1].number, links[-1].line
    return Grade(
        len(links),
        *first,
        skipped=(*prose,),
        faults=(*faults,),
        refuted=first[0] is None,
        unread=(*unread,),
        kind="named",
    )


def _name(part: Formula) -> str:
    if isinstance(part, Predication) and len(part.atom) == 1:
        return str(part.atom[0])
    return part.name if isinstance(part, Atom) else ""


def ends_for(setting: Setting) -> Iterator[tuple[Formula, Formula]]:
    """Yield each pair of sentences whose equivalence proves the conclusion."""
    goal = setting.conclusion
    if isinstance(goal, Iff):
        yield goal.operands[0], goal.operands[1]
    for premise in (And.of(setting.premises), *setting.premises):
        yield premise, goal
    yield goal, TRUE
    yield goal.operands[0] if isinstance(goal, Not) else Not(goal), FALSE


class ChainJudge:
    def __init__(self, setting: Setting, allowed: Sequence[str], prover: Prover | None) -> None:
        self.allowed, self.prover = allowed, prover
        pairs = [*ends_for(setting)]
        self.ends = [*pairs, *((last, first) for first, last in pairs)]
        self.wrong: set[int] = set()

    def goals_from(self, start: Formula) -> list[Formula]:
        return [last for first, last in self.ends if is_same(first, start)]

    def shortfall(self, links: Sequence[Link]) -> str | None:
        start, end = links[0].formula, links[-1].formula
        assert start is not None
        assert end is not None
        goals = self.goals_from(start)
        return None if any(is_same(end, goal) for goal in goals) else f"the chain does not end in {goals[0]}."

    def fault(self, links: Sequence[Link], place: int) -> str | None:
        link = links[place]
        assert link.formula is not None
        if not place:
            sides = sorted({str(side) for side in self.ends[0] if side != TRUE})
            return (
                None if self.goals_from(link.formula) else f"the chain must start from {' or '.join(sides)}."
            )
        before, start = links[place - 1].formula, links[0].formula
        if before is None:  # that line is listed as not read, so the chain is not called correct
            return None
        if link.restated is not None and not any(
            is_same(link.restated, each) for each in (before, start) if each is not None
        ):
            return f"before the sign must stand {before}, which the chain has reached."
        if barred := [law for law in link.laws if law not in self.allowed]:
            return f"the law {barred[0]} is not allowed in this exercise.{self.advice(before, link.formula)}"
        if link.laws and is_linked(before, link.formula, link.laws):
            return None
        if self.is_blamed_already(links, place):
            return None
        self.wrong.add(place)
        cause = "it names no law."
        if link.laws:
            verb = "do" if len(link.laws) > 1 else "does"
            cause = f"{' and '.join(link.laws)} {verb} not turn {before} into {link.formula}."
        return cause + (self.difference(before, link.formula) or self.advice(before, link.formula))

    def is_blamed_already(self, links: Sequence[Link], place: int) -> bool:
        """Say whether this step would be right if the wrong line before it were what its laws do give."""
        if place - 1 not in self.wrong:
            return False
        earlier, wrong, link = links[place - 2 : place + 1]
        assert earlier.formula is not None
        assert link.formula is not None
        laws = [*dict.fromkeys(wrong.laws + link.laws)]
        return bool(wrong.laws and link.laws) and is_linked(earlier.formula, link.formula, laws)

    def difference(self, before: Formula, after: Formula) -> str:
        for true, false in (before, after), (after, before):
            if world := counterexample([true], false, self.prover):
                value = "false" if false is after else "true"
                return f" They are not equivalent. Counterexample, where only this line is {value}: {world}."
        return ""

    def advice(self, before: Formula, after: Formula) -> str:
        is_small = sum(1 for each in (before, after) for _ in each.parts()) <= MOST_PARTS
        for laws in (*combinations(self.allowed, 1), *combinations(self.allowed if is_small else (), 2)):
            with suppress(OutOfWork):
                if is_linked(before, after, laws):
                    fitting = "law that fits is" if len(laws) == 1 else "laws that fit together are"
                    return f" The {fitting} {' and '.join(laws)}."
        return " Take smaller steps, with one law for each."

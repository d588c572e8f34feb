"""Finding a natural deduction as a student does: take apart what is known, and work back from the goal.

Every goal follows from the formulas that are still `unused`, which a `KB` tests. So no tactic leads into a
dead end, and each leaves a smaller problem: the search is complete. It tries several only to save lines.
Each & and | has two sides here.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice

from kb.base import KB
from kb.deadline import Deadline
from kb.errors import OutOfWork
from kb.formula import FALSE, TRUE, And, Atom, Cardinality, Formula, Iff, Implies, Not, Or, Xor

MAX_DEPTH = 150  # goals within goals
QUESTION_WORK = 20  # for a question to the KB. Looking at one formula counts 1
WRITTEN = "written"  # in place of a rule, for a line that the proof already has


@dataclass(frozen=True, eq=False)
class Step:
    """A formula, its rule, and what it cites. It gets its number and its place later."""

    formula: Formula
    rule: str
    cited: tuple[Step | Subproof, ...] = ()


@dataclass(frozen=True, eq=False)
class Subproof:
    assumption: Step
    last: Step

    @property
    def cited(self) -> tuple[Step, ...]:
        return self.assumption, self.last


@dataclass(frozen=True)
class Situation:
    """What may be cited at one place in a proof."""

    known: Mapping[Formula, Step] = field(default_factory=dict)
    unused: tuple[Formula, ...] = ()  # known formulas that have not been taken apart
    subproofs: Mapping[tuple[Formula, Formula], Subproof] = field(default_factory=dict)  # a student's own
    depth: int = 0

    def without(self, formula: Formula) -> Situation:
        return replace(self, unused=tuple(each for each in self.unused if each != formula))


Tactic = Callable[[], Step]


def has_no_rule(formula: Formula) -> bool:
    return isinstance(formula, Xor | Cardinality) or formula == TRUE


def parts_of(top: Step | Subproof) -> dict[Step | Subproof, None]:
    """Collect all that a step rests on, and the step itself."""
    found, waiting = dict.fromkeys([top]), [top]
    while waiting:
        new = [part for part in waiting.pop().cited if part not in found]
        found |= dict.fromkeys(new)
        waiting += new
    return found


def eliminate(step: Step, known: Mapping[Formula, Step]) -> list[Step] | None:
    """Give simpler steps that together say all that this one says, if no subproof is needed for them."""
    formula = step.formula
    if isinstance(formula, Not):
        inner = formula.operands[0]
        if isinstance(inner, Not):
            return [Step(inner.operands[0], "DNE", (step,))]
        return [Step(And(*map(Not, inner.operands)), "DeM", (step,))] if isinstance(inner, Or) else None
    if not isinstance(formula, And | Or | Implies | Iff):
        return None
    left, right = formula.operands
    if isinstance(formula, And):
        return [Step(side, "∧E", (step,)) for side in (left, right)]
    if isinstance(formula, Implies):
        if left in known:
            return [Step(right, "→E", (step, known[left]))]
        if Not(right) in known:
            return [Step(Not(left), "MT", (step, known[Not(right)]))]
        return None
    for one, other in (left, right), (right, left):
        if isinstance(formula, Iff) and one in known:
            return [known[one], Step(other, "↔E", (step, known[one]))]
        if isinstance(formula, Or) and Not(one) in known:
            return [Step(other, "DS", (step, known[Not(one)]))]
    return None


class Search:
    """Tries the first `width` tactics at each goal, and keeps the shortest proof."""

    def __init__(self, deadline: Deadline) -> None:
        self.deadline, self.width = deadline, 1
        self._reasons: dict[tuple[tuple[Formula, ...], Formula], tuple[Formula, ...] | None] = {}
        self._opaque: dict[Formula, Formula] = {}

    # Asking the KB

    def reason(self, formulas: Iterable[Formula], goal: Formula) -> tuple[Formula, ...] | None:
        """Pick formulas from which the goal follows, with none to spare. Give None if it does not follow."""
        given = tuple(formulas)
        if (given, goal) not in self._reasons:
            self.deadline.check(QUESTION_WORK + len(given))
            told = {each.fold(self._hidden): each for each in given}
            needed = KB(*told, timeout=self.deadline.seconds).why(goal.fold(self._hidden))
            self._reasons[given, goal] = None if needed is None else tuple(told[each] for each in needed)
        return self._reasons[given, goal]

    def follows(self, formulas: Iterable[Formula], goal: Formula) -> bool:
        return self.reason(formulas, goal) is not None

    def _hidden(self, part: Formula, operands: list[Formula]) -> Formula:
        """Take each part that no rule can open for an atom. Real atoms are renamed too, so none clashes."""
        if has_no_rule(part) or isinstance(part, Atom):
            return self._opaque.setdefault(part, Atom(f"P{len(self._opaque)}"))
        return part.rebuilt(operands)

    # Working forwards

    def knowing(self, situation: Situation, steps: Sequence[Step]) -> Situation:
        """Add steps, and all that the elimination rules give."""
        known, unused = dict(situation.known), dict.fromkeys(situation.unused)
        new = [*steps]
        while new:
            for step in new:
                known.setdefault(step.formula, step)
                unused[step.formula] = None
            self.deadline.check((len(known) + len(unused)) / 10)
            new = []
            for formula in [*unused]:
                if simpler := eliminate(known[formula], known):
                    del unused[formula]
                    new += simpler
        return replace(situation, known=known, unused=tuple(unused))

    # Working backwards

    def prove(self, situation: Situation, goal: Formula) -> Step:
        """Prove a goal that follows from the unused formulas."""
        if goal in situation.known:
            return situation.known[goal]
        if situation.depth > MAX_DEPTH:
            raise OutOfWork
        self.deadline.check()
        tactics = self.tactics(replace(situation, depth=situation.depth + 1), goal)
        proofs = [tactic() for tactic in islice(tactics, self.width)]
        return min(proofs, key=self.length) if proofs[1:] else proofs[0]

    def length(self, step: Step) -> int:
        parts = parts_of(step)
        self.deadline.check(len(parts) / 10)
        return sum(isinstance(part, Step) and part.rule != WRITTEN for part in parts)

    def tactics(self, situation: Situation, goal: Formula) -> Iterator[Tactic]:
        """Yield the ways to reach a goal, the most natural first."""
        if clash := contradiction(situation.known):
            yield lambda: clash if goal == FALSE else Step(goal, "X", (clash,))
            if goal == FALSE:
                return
        if isinstance(goal, And | Implies | Iff | Not):
            yield partial(self.introduce, situation, goal)
        if isinstance(goal, Or):
            for side in sorted(goal.operands, key=lambda side: side not in situation.known):
                if side in situation.known or self.follows(situation.unused, side):
                    yield partial(self.introduce_or, situation, goal, side)
        needed = self.reason(situation.unused, goal)
        assert needed is not None
        situation = replace(situation, unused=needed)
        for formula in needed:
            if isinstance(formula, Or):
                yield partial(self.by_cases, situation.without(formula), goal, formula)
        for formula in needed:
            rest = situation.without(formula)
            if isinstance(formula, Implies) and self.follows(rest.unused, formula.operands[0]):
                yield partial(self.by_lemma, rest, goal, formula, formula.operands[0])
            if isinstance(formula, Iff):
                for side in formula.operands:
                    if self.follows(rest.unused, side):
                        yield partial(self.by_lemma, rest, goal, formula, side)
        if goal != FALSE:
            if not isinstance(goal, And | Implies | Iff | Not):
                yield lambda: Step(goal, "IP", (self.subproof(situation, Not(goal), FALSE),))
            return
        for formula in needed:
            if isinstance(formula, Not) and isinstance(formula.operands[0], And | Implies | Iff):
                yield partial(self.contradict, situation.without(formula), formula)
        for formula in needed:
            if isinstance(formula, Iff):
                yield partial(self.deny_both_sides, situation, formula)

    def subproof(self, situation: Situation, assumed: Formula, goal: Formula) -> Subproof:
        if (assumed, goal) in situation.subproofs:
            return situation.subproofs[assumed, goal]
        assumption = Step(assumed, "AS")
        return Subproof(assumption, self.prove(self.knowing(situation, [assumption]), goal))

    def introduce(self, situation: Situation, goal: Formula) -> Step:
        if isinstance(goal, Not):
            return Step(goal, "¬I", (self.subproof(situation, goal.operands[0], FALSE),))
        left, right = goal.operands
        if isinstance(goal, And):
            first = self.prove(situation, left)
            return Step(goal, "∧I", (first, self.prove(self.knowing(situation, [first]), right)))
        forwards = self.subproof(situation, left, right)
        if isinstance(goal, Implies):
            return Step(goal, "→I", (forwards,))
        return Step(goal, "↔I", (forwards, self.subproof(situation, right, left)))

    def introduce_or(self, situation: Situation, goal: Formula, side: Formula) -> Step:
        return Step(goal, "∨I", (self.prove(situation, side),))

    def by_cases(self, situation: Situation, goal: Formula, disjunction: Formula) -> Step:
        cases = [self.subproof(situation, side, goal) for side in disjunction.operands]
        return Step(goal, "∨E", (situation.known[disjunction], *cases))

    def by_lemma(self, situation: Situation, goal: Formula, conditional: Formula, lemma: Formula) -> Step:
        """Prove the side of a conditional that gives its other side, and go on from there."""
        steps = [self.prove(situation, lemma), situation.known[conditional]]
        return self.prove(self.knowing(situation, steps), goal)

    def contradict(self, situation: Situation, negation: Formula) -> Step:
        return Step(FALSE, "¬E", (self.prove(situation, negation.operands[0]), situation.known[negation]))

    def deny_both_sides(self, situation: Situation, biconditional: Formula) -> Step:
        """Each side gives the other, and together they give a contradiction. So both are false."""
        left, right = biconditional.operands
        first = situation.known.get(Not(left)) or self.introduce(situation, Not(left))
        situation = replace(situation, known={Not(left): first, **situation.known})
        second = situation.known.get(Not(right)) or self.introduce(situation, Not(right))
        return self.prove(self.knowing(situation.without(biconditional), [first, second]), FALSE)


def contradiction(known: Mapping[Formula, Step]) -> Step | None:
    if FALSE in known:
        return known[FALSE]
    for formula, step in known.items():
        if isinstance(formula, Not) and formula.operands[0] in known:
            return Step(FALSE, "¬E", (known[formula.operands[0]], step))
    return None

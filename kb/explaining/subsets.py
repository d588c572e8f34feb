"""Small sets of assumptions that entail a literal. An assumption is a fact, or the switch of a sentence.

A correction set holds the assumptions that some model gives up in order to make the literal false. A set that
entails the literal has a member of every correction set, so the smallest one is a smallest hitting set.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from kb.clauses.vocabulary import Clause, Literal
from kb.deadline import Deadline
from kb.engines.solvers import Solver
from kb.errors import OutOfWork

Literals = Sequence[Literal]
VARIABLES_A_UNIT = 100  # a call of the solver counts as one unit of work, and one more for so many variables


class Correction(NamedTuple):
    """What one model shows: without any of `given_up`, none of the `false` literals follows."""

    given_up: frozenset[Literal]
    false: frozenset[Literal]


class Findings:
    """What searches have found out about some `targets`, which later ones need not find again."""

    def __init__(self, targets: Collection[Literal]) -> None:
        self.targets = targets
        self.corrections: defaultdict[Literal, list[Correction]] = defaultdict(list)
        self.enough: set[tuple[Literal, frozenset[Literal]]] = set()  # a target, and items that entail it

    def add(self, correction: Correction) -> None:
        for target in correction.false:
            self.corrections[target].append(correction)

    def fix(self, literals: Literals) -> None:
        """Forget the models in which one of these is false, since from now on they are assumed."""
        gone = {each for literal in literals for each in self.corrections.pop(literal, ())}
        for target in {target for each in gone for target in each.false}.intersection(self.corrections):
            self.corrections[target] = [each for each in self.corrections[target] if each not in gone]


class Subsets:
    """One solver for some clauses. Its questions may name only their variables, and those of `more`."""

    def __init__(self, clauses: Sequence[Clause], more: Iterable[Literal], deadline: Deadline) -> None:
        used = (abs(literal) for clause in deadline.pace(clauses) for literal in clause)
        variables = dict.fromkeys([*used, *map(abs, more)])
        # A solver's size follows its highest variable.
        self._small = {sign * each: sign * n for n, each in enumerate(variables, 1) for sign in (1, -1)}
        self._solver, self._model = Solver(small_cores=True), list[Literal]()
        self._solver.clauses += [tuple(map(self._small.__getitem__, each)) for each in deadline.pace(clauses)]
        self._solver.clauses.append((len(variables) + 1,))  # so that each model has every variable
        self._work = 1 + len(variables) / VARIABLES_A_UNIT

    def allows(self, literals: Literals, deadline: Deadline) -> bool:
        deadline.check(self._work)
        model = self._solver.solve([*map(self._small.__getitem__, literals)], deadline)
        self._model = model or self._model
        return model is not None

    def false(self, literals: Iterable[Literal]) -> list[Literal]:
        """List those that are false in the last model."""
        small, model = self._small, self._model
        return [each for each in literals if model[abs(number := small[each]) - 1] != number]

    def core(self, fixed: Literals, chosen: Literals, deadline: Deadline) -> list[Literal] | None:
        """Give some of the chosen assumptions that clash with the fixed ones, or None if there is a model."""
        if self.allows([*fixed, *chosen], deadline):
            return None
        core, small = set(self._solver.core), self._small
        return [each for each in chosen if small[each] in core]

    def implied(self, assumed: Literals, literals: Collection[Literal], deadline: Deadline) -> list[Literal]:
        """List those of the literals that follow. Each model rules out all that are false in it."""
        refuted = set(self.false(literals) if self.allows(assumed, deadline) else ())
        left = [each for each in literals if each not in refuted]
        for literal in left:
            if literal not in refuted and self.allows([*assumed, -literal], deadline):
                refuted.update(self.false(left))
        return [each for each in left if each not in refuted]

    def minimal(self, fixed: Literals, chosen: Literals, deadline: Deadline) -> list[Literal]:
        """Drop assumptions that clash with the fixed ones, the last first, until all the rest are needed."""
        core = self.core(fixed, chosen, deadline)
        assert core is not None
        for candidate in core[::-1]:
            if candidate in core:
                smaller = self.core(fixed, [each for each in core if each != candidate], deadline)
                core = core if smaller is None else smaller
        return core

    def fewest(
        self, fixed: Literals, items: Literals, target: Literal, most: int, budget: Deadline
    ) -> list[Literal] | None:
        """Give the fewest items that entail the target, as far as the budget goes. None: more than `most`."""
        best, known = None, Findings([target])
        with suppress(OutOfWork):
            while most >= 0:
                reasons = self.reasons(fixed, items, target, most, known, budget)
                if (reason := next(reasons, None)) is None:
                    break
                best = self.minimal([*fixed, -target], reason, budget)
                most = len(best) - 1
        return best

    def reasons(
        self,
        fixed: Literals,
        items: Literals,
        target: Literal,
        most: int,
        known: Findings,
        budget: Deadline,
    ) -> Iterator[list[Literal]]:
        """Yield sets of at most so many items that entail the target, and among them each minimal one."""
        sets = [each.given_up for each in known.corrections[target]]
        stack: list[tuple[list[Literal], frozenset[Literal]]] = [([], frozenset())]
        while stack:
            chosen, barred = stack.pop()
            budget.check(0.1 + len(sets) / 200)
            unmet = sorted((each - barred for each in sets if each.isdisjoint(chosen)), key=len)
            if not unmet:
                claim = target, frozenset(chosen)
                if claim in known.enough or not self.allows([*fixed, -target, *chosen], budget):
                    known.enough.add(claim)
                    yield chosen
                    continue
                given_up = self._correction([*fixed, -target, *chosen], items, budget)
                known.add(Correction(given_up, frozenset(self.false(known.targets))))
                sets.append(given_up)
                unmet = [given_up - barred]
            if len(chosen) + _disjoint(unmet) <= most:
                options = sorted(unmet[0])
                stack += [([*chosen, each], barred.union(options[n + 1 :])) for n, each in enumerate(options)]

    def _correction(self, fixed: Literals, items: Literals, budget: Deadline) -> frozenset[Literal]:
        """Find a model of the fixed assumptions that gives up no item without need."""
        taken, dropped = set(fixed), list[Literal]()
        kept = dict.fromkeys(each for each in items if each not in taken)
        while core := self.core(fixed, [*kept], budget):
            dropped.append(core[-1])
            del kept[core[-1]]
        for item in dropped[:-1]:
            if not self.false([item]) or self.allows([*fixed, *kept, item], budget):
                kept[item] = None
        return frozenset(item for item in dropped if item not in kept)


def _disjoint(sets: Iterable[frozenset[Literal]]) -> int:
    """Count some sets that share no member. A hitting set is at least so large."""
    seen, count = set[Literal](), 0
    for each in sets:
        if seen.isdisjoint(each):
            seen |= each
            count += 1
    return count

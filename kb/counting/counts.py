"""The counts and probabilities of a knowledge base, and the atoms that they range over.

A DIMACS file may bring a measure: weights, and the atoms on which to project.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import count

from kb.clauses.assignment import Assignment, names_of
from kb.counting.counter import MAX_ATOMS, ModelCounter
from kb.counting.enumeration import each_model
from kb.counting.measure import Measure
from kb.deadline import Deadline
from kb.engines.reasoner import Reasoner
from kb.formula import FALSE, Atom, Formula
from kb.syntax.names import spelling_key

Atoms = Iterable[str | Atom]
Weights = Mapping[str, float] | None


class Counts:
    """Serves the sentences that a reasoner has now. It keeps the last counter for the next question."""

    def __init__(self, reasoner: Reasoner, declared: Collection[str]) -> None:
        self.reasoner, self.changes = reasoner, reasoner.changes
        self.declared, self.measure = declared, Measure.of(declared)
        self._last: tuple[dict[str, float], ModelCounter] | None = None  # with the weights asked for

    def models(self, atoms: Atoms | None, timeout: float | None) -> Iterator[Assignment]:
        """Yield the models of the present sentences, whatever is told or retracted later."""
        names = self.counted_atoms() if atoms is None else self.chosen_atoms(atoms)
        vocabulary, solver = self.reasoner.vocabulary, self.reasoner.solver
        unused = count(len(vocabulary.names) + 1)  # variables for the atoms that are in no sentence
        variables = {name: vocabulary.numbers.get(name) or next(unused) for name in names}
        if solver and solver.store.inconsistent:
            return each_model([()], variables, (), timeout)
        facts = [*solver.store.facts] if solver else []
        return each_model(self.reasoner.clauses(), variables, facts, timeout)

    def count(self, atoms: Atoms | None, deadline: Deadline) -> int:
        if atoms is None:
            names, counter = self.counted_atoms(), self._counter(None, deadline, only_count=True)
        else:
            names = self.chosen_atoms(atoms)
            counter = ModelCounter(
                self._sentences(deadline), Measure(tuple(names), {}), deadline, only_count=True
            )
        free_atoms = sum(name not in counter.atoms for name in names)
        return counter.count() << free_atoms  # each of them doubles the count

    def weighted_count(self, weights: Weights, deadline: Deadline) -> Decimal:
        names = self.counted_atoms()
        return self._counter(weights, deadline).weighted_count(names)

    def probability(self, query: Formula, weights: Weights, deadline: Deadline) -> float:
        counter = self._counter(weights, deadline, query.atoms)
        for name in query.atoms:
            if (name in counter.atoms or name in self.declared) and self.measure.hides(name):
                raise ValueError(f"{name} has no probability: no c p show or c ind line lists it.")
        return counter.probability(query, deadline)

    def marginals(self, weights: Weights, deadline: Deadline) -> dict[str, float]:
        counter = self._counter(weights, deadline)
        chances = counter.marginals(deadline)
        prior = counter.measure.chances  # for a variable of the file that is in no clause
        names = self.counted_atoms()
        return {name: chances[name] if name in chances else float(prior(name)[0]) for name in names}

    def all_atoms(self) -> list[str]:
        if len(self.declared) <= MAX_ATOMS:  # checked first, since a header may declare billions
            names = dict.fromkeys([*self.reasoner.atoms, *self.declared])
            if len(names) <= MAX_ATOMS:
                return list(names)
        raise ValueError(f"models can be counted or listed over at most {MAX_ATOMS:,} atoms")

    def counted_atoms(self) -> Sequence[str]:
        return self.all_atoms() if self.measure.shown is None else self.measure.shown

    def chosen_atoms(self, atoms: Atoms) -> list[str]:
        """Name the atoms. One that is in no sentence is free, unless it looks like a misspelling."""
        names, known = names_of(atoms), set(self.reasoner.atoms)
        if unknown := {spelling_key(name): name for name in names if name not in known}:
            for name in sorted(known.difference(names)):
                if misspelt := unknown.get(spelling_key(name)):
                    raise ValueError(f"{misspelt} is in no sentence, but {name} is. Spell them alike.")
        return names

    def _counter(
        self, weights: Weights, deadline: Deadline, asked: Collection[str] = (), only_count: bool = False
    ) -> ModelCounter:
        if (
            self._last is None
            or self._last[0] != (weights or {})
            or (self._last[1].only_count and not only_count)
        ):
            measure = self.measure.with_chances(weights or {})
            # An engine finds a contradiction sooner than the counter would, unless large counts are involved.
            may_have_model = self.reasoner.has_auxiliaries() or self.reasoner.has_model(deadline)
            sentences = self._sentences(deadline) if may_have_model else [FALSE]
            self._last = dict(weights or {}), ModelCounter(sentences, measure, deadline, only_count)
        self._check_weights(weights or (), self._last[1], asked)
        return self._last[1]

    def _sentences(self, deadline: Deadline) -> list[Formula]:
        with deadline.paused():  # the formulas of loaded clauses are built here
            return [*self.reasoner]

    def _check_weights(self, weighed: Iterable[str], counter: ModelCounter, asked: Collection[str]) -> None:
        """Refuse a weight that would change nothing, such as that of a misspelt atom."""
        names = [name if name in counter.atoms else Atom(str(name)).name for name in weighed]
        uncounted = [name for name in names if name not in counter.atoms and name not in self.declared]
        known = {*self.reasoner.atoms, *asked} if uncounted else ()
        for name in uncounted:
            if name not in known:
                advice = "Check its spelling, or leave it out."
                raise ValueError(f"{name} has a weight, but is in no sentence. {advice}")
        for name in filter(self.measure.hides, names if self.measure.shown is not None else ()):
            if name not in asked:
                raise ValueError(f"the weight of {name} would not count: no c p show or c ind line lists it.")

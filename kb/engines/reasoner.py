"""The sentences of a knowledge base as clauses, with a solver that is kept up to date with them.

The solver is taken out for each job and put back afterwards. If Ctrl-C stops a job halfway, the half-changed
solver is not put back, and the next job builds a new one from the sentences.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import chain, islice

from kb.clauses.clause_list import ClauseList, Joined, Permanent
from kb.clauses.cnf import Encoding
from kb.clauses.fast_encoding import Unit, encode_fast
from kb.clauses.quotas import spell_out_quotas
from kb.clauses.vocabulary import Clause, Literal, Vocabulary
from kb.deadline import NEVER, Deadline
from kb.engines.engine import Engine
from kb.engines.shortcuts import BY_MODEL, Shortcuts
from kb.formula import FALSE, Atom, Formula, Not


class Reasoner:
    """Decides entailment. It reads no text and takes no lock: `KB` does both."""

    def __init__(self, engine: type[Engine], shortcuts: bool) -> None:
        self.engine, self.shortcuts = engine, shortcuts
        self.vocabulary = Vocabulary()
        self.loaded: ClauseList | None = None  # the first sentences, while they are only clauses
        self._told: dict[Formula, Encoding] = {}  # the other sentences
        self.changes = 0  # how often sentences were added or removed, so that a cache can tell it is stale
        self.solver: Shortcuts | None = None  # None during a job
        self.answered = [0, 0, 0]  # how many questions were answered BY_MODEL, BY_FACTS and BY_SEARCH
        self.last_means = BY_MODEL  # how the last satisfiability check was answered
        self._atoms: tuple[int, tuple[str, ...]] = 0, ()  # after so many changes
        self._is_shared = False  # whether a snapshot holds `_told`, which a removal must then copy

    @property
    def atoms(self) -> tuple[str, ...]:
        if self._atoms[0] != self.changes:
            self._atoms = self.changes, self._list_atoms()
        return self._atoms[1]

    def _list_atoms(self) -> tuple[str, ...]:
        if self.loaded and not self._told:
            return self.loaded.atoms
        names = dict.fromkeys(self.loaded.atoms if self.loaded else ())
        for sentence in self._told:
            for part in sentence.operands or (sentence,):  # most are literals, which need no traversal
                inner = part.operands[0] if type(part) is Not else part
                if type(inner) is Atom:
                    names[inner.name] = None
                else:
                    names.update(dict.fromkeys(inner.atoms))
        return tuple(names)

    @property
    def sentences(self) -> Sequence[Formula]:
        """All of them, in order. A loaded clause may come twice."""
        return Joined(self.loaded, [*self._told]) if self.loaded else tuple(self._told)

    def told(self, deadline: Deadline = NEVER) -> dict[Formula, Encoding]:
        """Give each sentence with its own encoding. From now on, loaded clauses are like the others."""
        if self.loaded:
            with deadline.paused():
                told = {formula: self.encode(formula) for formula in self.loaded} | self._told
                self.solver, self._told, self.loaded = None, told, None
                self.solver = self._new_solver()
        return self._told

    def clauses(self) -> list[Clause]:
        told = chain.from_iterable([encoding.clauses for encoding in self._told.values()])
        return [*self.loaded.clauses, *told] if self.loaded else [*told]

    def has_auxiliaries(self) -> bool:
        return any(encoding.auxiliaries for encoding in self._told.values())

    def __iter__(self) -> Iterator[Formula]:
        yield from self.sentences

    def __contains__(self, formula: Formula) -> bool:
        return formula in self._told or formula in (self.loaded or ())

    def size(self) -> int:
        """Count the different sentences."""
        if not self.loaded:
            return len(self._told)
        return len(self.loaded.distinct) + sum(formula not in self.loaded for formula in self._told)

    def snapshot(self) -> Callable[[], "Reasoner"]:
        """Give a function that later gives a reasoner with the present sentences: this one, if it can."""
        changes, loaded, told, count = self.changes, self.loaded, self._told, len(self._told)
        self._is_shared = True

        def as_it_was() -> Reasoner:
            if self.changes == changes or (self._told is told and len(told) == count):
                return self
            then = Reasoner(self.engine, self.shortcuts)
            if loaded:
                then.load(loaded)
            then.add(islice(told, count))
            return then

        return as_it_was

    def load(self, sentences: ClauseList) -> None:
        """Take the first sentences, without building their formulas."""
        self.vocabulary, self.loaded, self.changes = Vocabulary(sentences.names), sentences, self.changes + 1
        self.solver = self._new_solver()

    def add(self, formulas: Iterable[Formula]) -> None:
        """Add all of the sentences or, after an error, none."""
        solver, self.solver = self.solver or self._new_solver(), None
        self.changes += 1
        told, before = self._told, len(self._told)
        units: list[Encoding] = []  # these go in first, since they simplify the others
        others: list[Encoding] = []
        try:
            for formula in formulas:
                if formula not in told:
                    encoding = encode_fast(formula, self.vocabulary)
                    if encoding.quotas:
                        encoding = spell_out_quotas(encoding, self.vocabulary)
                    told[formula] = encoding
                    (units if type(encoding) is Unit else others).append(encoding)
            solver.add(*units, *others)
        except BaseException:
            while len(told) > before:
                told.popitem()
            raise
        self.solver = solver

    def remove(self, formulas: Collection[Formula]) -> None:
        if self.loaded and any(formula in self.loaded for formula in formulas):
            self.told()
        solver, self.solver = self.solver or self._new_solver(), None
        self.changes += 1
        if self._is_shared:
            self._told, self._is_shared = dict(self._told), False
        for formula in formulas:
            encoding = self._told.pop(formula)
            solver.remove(encoding)
            self.vocabulary.release(encoding.auxiliaries)
        self.solver = solver

    def entails(self, query: Formula, deadline: Deadline) -> bool:
        """The sentences entail a query if no model of them makes it false."""
        can_be_false = self.allows(query, False, deadline)
        self.answered[self.last_means] += 1
        return not can_be_false

    def entails_literal(self, literal: Literal, deadline: Deadline) -> bool:
        can_be_false = self.satisfiable([-literal], deadline)
        self.answered[self.last_means] += 1
        return not can_be_false

    def possible_values(self, query: Formula, deadline: Deadline) -> tuple[bool, bool]:
        """Say whether some model makes the query true, and whether some model makes it false."""
        can_be_true, first_means = self.allows(query, True, deadline), self.last_means
        can_be_false = self.allows(query, False, deadline)
        self.answered[max(first_means, self.last_means)] += 1
        return can_be_true, can_be_false

    def has_model(self, deadline: Deadline) -> bool:
        """Check consistency as a step of some other answer. This does not change `answered`."""
        return self.allows(FALSE, False, deadline)

    def allows(self, formula: Formula, truth: bool, deadline: Deadline) -> bool:
        """Say whether some model of the sentences gives the formula this truth value."""
        goal = self.encode(formula, truth, deadline)
        if type(goal) is Unit:
            return self.satisfiable([goal.literal], deadline)
        if not goal.auxiliaries and all(len(clause) == 1 for clause in goal.clauses):
            return self.satisfiable([literal for [literal] in goal.clauses], deadline)
        return self.satisfiable([], deadline, goal)

    def satisfiable(
        self, assumptions: Sequence[Literal], deadline: Deadline, extra: Encoding | None = None
    ) -> bool:
        """Say whether some model makes the assumptions true, and also any `extra` clauses."""
        solver, self.solver, answer = self.solver or self._new_solver(), None, None
        if solver.store.waiting:  # this finishes a removal, or the loading of a file
            with deadline.paused():
                solver.add()
        if extra:
            solver.add(extra)
        try:
            answer = solver.satisfiable(assumptions, deadline)
        finally:
            if answer is not None or deadline.ran_out:  # an engine checks the deadline only where it can stop
                if extra:
                    solver.remove(extra)
                    self.vocabulary.release(extra.auxiliaries)
                self.solver, self.last_means = solver, solver.answered
        return answer

    def encode(self, formula: Formula, truth: bool = True, deadline: Deadline = NEVER) -> Encoding:
        encoding = encode_fast(formula, self.vocabulary, truth, deadline)
        return spell_out_quotas(encoding, self.vocabulary, deadline) if encoding.quotas else encoding

    def _new_solver(self) -> Shortcuts:
        solver = Shortcuts(self.engine, self.vocabulary, self.shortcuts)
        if self.loaded:
            solver.load(Permanent(self.loaded.clauses))
        solver.add(*self._told.values())
        return solver

"""The `sat` engine: one incremental SAT solver, asked under assumptions."""

from collections.abc import Iterable, Sequence

from kb.clauses.clause_list import Permanent
from kb.clauses.cnf import Encoding
from kb.clauses.vocabulary import Clause, Literal, Vocabulary
from kb.deadline import Deadline
from kb.engines.engine import CoreFinder, Engine, Refutation
from kb.engines.last_model import LastModel
from kb.engines.resolution import ResolutionEngine
from kb.engines.solvers import Solver, certify

SWITCHED = 32  # how many of the latest sentences can be retracted without starting a new solver
DEAD_SWITCHES = 2000  # retractions before a new solver is started, since each leaves a useless variable
EASY = 30  # so few clauses are refuted at once in Python, with no file for a solver's log


class SatEngine(Engine):
    """A solver cannot forget a clause, so the latest sentences are given to it as "switch -> sentence".

    The switches are assumed with each question. Retracting a sentence turns its switch off for good.
    When a sentence is no longer among the latest, its switch is turned on for good.
    """

    reads_index = False

    def __init__(self, vocabulary: Vocabulary, model: LastModel) -> None:
        super().__init__(vocabulary, model)
        self._solver: Solver | None = None  # made when a question first needs it
        self._unsent: dict[Encoding, None] = {}
        self._switches: dict[Encoding, Literal] = {}
        self._spent: list[Literal] = []  # switches that are on or off for good

    def added(self, encoding: Encoding) -> None:
        if self._solver is not None:
            self._unsent[encoding] = None

    def removed(self, encoding: Encoding) -> None:
        if encoding in self._unsent:
            del self._unsent[encoding]
        elif self._solver is None:
            return
        elif encoding in self._switches and len(self._spent) < DEAD_SWITCHES + len(self.model.true) // 2:
            self._fix(self._solver, -self._switches.pop(encoding))
        else:
            self.vocabulary.release([*self._spent, *self._switches.values()])
            self._solver, self._unsent, self._switches, self._spent = None, {}, {}, []

    def search(self, assumptions: Sequence[Literal], deadline: Deadline) -> bool:
        solver = self._send_clauses()
        if (model := solver.solve([*self._switches.values(), *assumptions], deadline)) is None:
            return False
        self.model.true = set(model)
        self.model.extend(len(self.vocabulary.names))
        return True

    @staticmethod
    def decide(clauses: Sequence[Clause], deadline: Deadline) -> Refutation | set[Literal]:
        if len(clauses) <= EASY:
            return ResolutionEngine.decide(clauses, deadline)
        small = _renumbering(deadline.pace(clauses))
        large = {number: literal for literal, number in small.items()}.__getitem__
        found = certify([tuple(map(small.__getitem__, c)) for c in deadline.pace(clauses)], deadline)
        if found is None:
            return ResolutionEngine.decide(clauses, deadline)
        if isinstance(found, set):
            return set(map(large, found))
        return [tuple(map(large, lemma)) for lemma in deadline.pace(found)]

    @staticmethod
    def core_finder(sentences: Sequence[Encoding], always: Encoding, deadline: Deadline) -> CoreFinder:
        small = _renumbering(deadline.pace(c for each in (always, *sentences) for c in each.clauses))
        variables = [literal for literal in small if literal > 0]
        switches = {sentence: switch for switch, sentence in enumerate(sentences, len(variables) + 1)}
        solver = Solver(small_cores=True)
        for sentence in always, *sentences:
            off = [-switches[sentence]] if sentence in switches else []
            solver.clauses += [(*map(small.__getitem__, c), *off) for c in deadline.pace(sentence.clauses)]

        def examine(chosen: Sequence[Encoding]) -> list[Encoding] | set[Literal]:
            if (model := solver.solve([switches[sentence] for sentence in chosen], deadline)) is not None:
                values = zip(variables, model, strict=False)
                return {variable if value > 0 else -variable for variable, value in values}
            core = set(solver.core)
            return [sentence for sentence in chosen if switches[sentence] in core]

        return examine

    def _send_clauses(self) -> Solver:
        if self._solver is None:
            self._solver, self._unsent = Solver(), dict.fromkeys(self.store)
        solver = self._solver
        if self._unsent:
            unsent, self._unsent = list(self._unsent), {}
            for encoding in unsent[:-SWITCHED]:
                solver.clauses += encoding.clauses
            for encoding in unsent[-SWITCHED:]:
                if isinstance(encoding, Permanent):
                    solver.clauses += encoding.clauses
                    continue
                switch = self._switches[encoding] = self.vocabulary.auxiliary()
                solver.clauses += [(*clause, -switch) for clause in encoding.clauses]
            for encoding in list(self._switches)[:-SWITCHED]:
                self._fix(solver, self._switches.pop(encoding))
        return solver

    def _fix(self, solver: Solver, switch: Literal) -> None:
        solver.clauses.append((switch,))
        self._spent.append(abs(switch))


def _renumbering(clauses: Iterable[Clause]) -> dict[Literal, Literal]:
    """Give the literals of some clauses small numbers, since a solver's size follows its highest variable."""
    variables = dict.fromkeys(abs(literal) for clause in clauses for literal in clause)
    return {sign * variable: sign * n for n, variable in enumerate(variables, 1) for sign in (1, -1)}

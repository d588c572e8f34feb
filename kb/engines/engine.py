"""What the two complete engines share: the clauses, their unit consequences, and the last model found."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from itertools import chain

from kb.clauses.cnf import Encoding
from kb.clauses.store import ClauseStore
from kb.clauses.vocabulary import Clause, Literal, Vocabulary
from kb.deadline import Deadline

# Given some sentences, it returns those of them that clash, in the same order, or else a model of them all.
ClashFinder = Callable[[Sequence[Encoding]], list[Encoding] | set[Literal]]


class Engine(ABC):
    """Answers one question, again and again: do the clauses have a model in which these literals are true?

    Questions come in runs, and so do their answers: the last model, or one close to it, usually serves again.
    """

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.store = ClauseStore()
        self.model: set[Literal] = set()  # one true literal for each variable, from 1 up
        self._doubtful: dict[Encoding, Sequence[Clause]] = {}  # the only clauses that the model may falsify

    def add(self, encoding: Encoding) -> None:
        self.store.add(encoding)
        self._extend_model()
        if self._doubtful or not self.accommodate(encoding.clauses):
            self._doubtful[encoding] = encoding.clauses

    def remove(self, encoding: Encoding) -> None:
        self.store.remove(encoding)
        self._doubtful.pop(encoding, None)

    def satisfiable(self, assumptions: Sequence[Literal], deadline: Deadline) -> bool:
        """Decide the question. After a yes, `model` is such a model."""
        store, model = self.store, self.model
        store.settle()
        if store.inconsistent:
            return False
        for literal in assumptions:
            if -literal in store.facts:
                return False
        self._extend_model()
        broken = [*filter(model.isdisjoint, chain(*self._doubtful.values()))] if self._doubtful else []
        if (broken or not model.issuperset(assumptions)) and not self.search(broken, assumptions, deadline):
            store.conclude([tuple({-literal for literal in assumptions})])
            still = ((key, [*filter(model.isdisjoint, clauses)]) for key, clauses in self._doubtful.items())
            self._doubtful = {key: clauses for key, clauses in still if clauses}
            return False
        self._doubtful.clear()
        return True

    def accommodate(self, clauses: Sequence[Clause]) -> bool:
        """Make `model` satisfy new clauses if that takes no search, and say whether it does."""
        return not any(map(self.model.isdisjoint, clauses))

    @abstractmethod
    def search(self, broken: list[Clause], assumptions: Sequence[Literal], deadline: Deadline) -> bool:
        """Change `model` to satisfy the broken clauses and the assumptions too, or return False if none can.

        Even when it fails, it leaves true every clause that was true.
        """

    @staticmethod
    @abstractmethod
    def clash_finder(sentences: Sequence[Encoding], always: Encoding, deadline: Deadline) -> ClashFinder:
        """Prepare to examine subsets of the sentences, each together with `always`."""

    def _extend_model(self) -> None:
        """Give new variables a value: false."""
        if len(self.model) < len(self.vocabulary.names):
            self.model.update(range(-len(self.vocabulary.names), -len(self.model)))

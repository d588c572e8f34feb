"""What an engine is: a complete search for a model of some clauses."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from kb.clauses.cnf import Encoding
from kb.clauses.vocabulary import Clause, Literal, Vocabulary
from kb.deadline import Deadline
from kb.engines.last_model import LastModel

# Given some sentences, it returns an unsatisfiable core of them, in the same order, or else a model of all.
CoreFinder = Callable[[Sequence[Encoding]], list[Encoding] | set[Literal]]

# Lemmas that end in the empty clause. Each follows from the given clauses and the earlier lemmas by unit
# propagation: with all its literals false, propagation falsifies a clause. Some may be of no use.
Refutation = list[Clause]


class Engine(ABC):
    """Answers one question: do the clauses of `model.store` have a model in which these literals are true?"""

    reads_index = True  # whether it needs the store's occurrence lists

    def __init__(self, vocabulary: Vocabulary, model: LastModel) -> None:
        self.vocabulary, self.model, self.store = vocabulary, model, model.store

    @abstractmethod
    def search(self, assumptions: Sequence[Literal], deadline: Deadline) -> bool:
        """Turn `model` into such a model, or return False and leave it as it is. So does a time-out."""

    @staticmethod
    @abstractmethod
    def decide(clauses: Sequence[Clause], deadline: Deadline) -> Refutation | set[Literal]:
        """Refute the clauses, or give the true literals of a model, one for each of their variables."""

    @staticmethod
    @abstractmethod
    def core_finder(sentences: Sequence[Encoding], always: Encoding, deadline: Deadline) -> CoreFinder:
        """Prepare to examine subsets of the sentences, each together with `always`."""

    def added(self, encoding: Encoding) -> None:  # noqa: B027 - only an engine with a copy of the clauses cares
        """Hear that the store has gained a sentence."""

    def removed(self, encoding: Encoding) -> None:  # noqa: B027
        """Hear that the store has lost one."""

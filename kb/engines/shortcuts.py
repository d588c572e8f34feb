"""The layer in front of the engines. It answers most questions without a search, in one of two ways.

1. By facts. Unit propagation has already found that an assumption is false, so there is no model.
2. By the last model. It, or one a few flips away, makes the assumptions true, so there is one.

Only what is left goes to the engine. In a cave that is almost no question.
"""

from collections.abc import Sequence
from typing import NamedTuple

from kb.clauses.clause_list import Permanent
from kb.clauses.cnf import Encoding
from kb.clauses.store import ClauseStore
from kb.clauses.vocabulary import Literal, Vocabulary
from kb.deadline import Deadline
from kb.engines.engine import Engine
from kb.engines.last_model import LastModel

BY_MODEL, BY_FACTS, BY_SEARCH = range(3)  # a question that needs two is counted under the higher
# Loaded clauses are indexed only after so many searches. Indexing is slow, and often no more come.
FIRST_SEARCHES = 8


class Statistics(NamedTuple):
    """How many questions were answered in each way."""

    by_facts: int
    by_model: int
    by_search: int


class Shortcuts:
    """Clauses and an engine. If not `enabled`, no fact is drawn, and every question goes to the engine."""

    def __init__(self, engine: type[Engine], vocabulary: Vocabulary, enabled: bool = True) -> None:
        self.vocabulary, self.enabled = vocabulary, enabled
        self.store = ClauseStore(propagates=enabled)
        self.model = LastModel(self.store)
        self.engine = engine(vocabulary, self.model)
        self.answered = BY_MODEL  # how the last question was answered
        self._searches = 0  # with clauses that are not indexed

    def load(self, encoding: Permanent) -> None:
        """Add the clauses of a file. While they are not indexed, no model is repaired."""
        if self.engine.reads_index:
            self.add(encoding.cleaned())
        else:
            self.store.unindexed.append(encoding)
            self.model.pending[encoding], self.enabled = encoding.clauses, False

    def add(self, *encodings: Encoding) -> None:
        """Put sentences in the store, after any that a removal left waiting, and make the model fit them."""
        store, model = self.store, self.model
        for encoding in encodings:
            self.engine.added(encoding)
        if store.waiting:
            encodings, store.waiting = (*store.waiting, *encodings), {}
        if len(model.true) < len(self.vocabulary.names):
            model.extend(len(self.vocabulary.names))
        for encoding in encodings:
            if not (clauses := store.push(encoding)):
                continue
            if model.pending or store.inconsistent or not (self.enabled and model.repair(clauses)):
                model.pending[encoding] = clauses

    def remove(self, encoding: Encoding) -> None:
        for undone in encoding, *self.store.remove(encoding):
            self.model.pending.pop(undone, None)
        self.engine.removed(encoding)

    def value(self, literal: Literal) -> bool | None:
        """Give a literal's value in every model, if the facts fix it and there is known to be a model."""
        if self.model.pending or self.store.waiting:
            return None
        facts = self.store.facts
        return True if literal in facts else False if -literal in facts else None

    def satisfiable(self, assumptions: Sequence[Literal], deadline: Deadline) -> bool:
        """Say whether some model makes these literals true. After a yes, `model.true` is one.

        If sentences are waiting, `add` must be called first.
        """
        store, model = self.store, self.model
        if store.refutes(assumptions):
            self.answered = BY_FACTS
            return False
        if store.propagates and not model.pending and model.true.issuperset(assumptions):
            self.answered = BY_MODEL
            return True
        if len(model.true) < len(self.vocabulary.names):
            model.extend(len(self.vocabulary.names))
        if self.enabled and model.repair(model.falsified() if model.pending else (), assumptions):
            self.answered = BY_MODEL
        else:
            self.answered = BY_SEARCH
            found = self.engine.search(assumptions, deadline)
            if store.unindexed:
                self._count_search()
            if not found:
                store.propagate([tuple({-literal for literal in assumptions})])  # perhaps a new fact
                if not store.unindexed:
                    model.forget_satisfied()
                return False
        model.pending.clear()
        return True

    def _count_search(self) -> None:
        store, self._searches = self.store, self._searches + 1
        if self._searches >= FIRST_SEARCHES:  # the next question indexes what is waiting
            self.model.pending.pop(encoding := store.unindexed.pop(), None)
            store.waiting[encoding.cleaned()] = None
            self.enabled = store.propagates

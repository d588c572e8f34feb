"""The evidence for an answer in propositional logic: a proof, a reason or a counterexample."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import cached_property
from itertools import islice

from kb.answer import Answer, Verdict
from kb.clauses.assignment import Assignment
from kb.clauses.cnf import Encoding
from kb.deadline import WORK_PER_SECOND, Deadline
from kb.engines.reasoner import Reasoner
from kb.engines.shortcuts import BY_SEARCH
from kb.errors import OutOfWork
from kb.formula import FALSE, Formula
from kb.proofs.collector import collector_paused
from kb.proofs.proof import Proof
from kb.proofs.prover import refute
from kb.proofs.reasons import Mentions, Question

CLASH_WORK = WORK_PER_SECOND  # for naming the sentences that clash, which is only a warning
CLASH_CLAUSES = 100  # among more loaded clauses, naming them would take several times as long as the verdict
FIRST_TRY_WORK = 200  # for finding that a query has no proof, and as much again for each 1,000 sentences


class Evidence:
    """Finds evidence among the sentences of a reasoner, with an index of them by atom."""

    def __init__(self, reasoner: Reasoner) -> None:
        self.reasoner = reasoner
        # The index, the sentences that are in it, and the encoding of the last of them.
        self._index: tuple[Mentions, list[Formula], Encoding | None] | None = None

    def proof(self, query: Formula, deadline: Deadline) -> Proof | None:
        # A hard question is left to the prover, whose search gives the answer and its proof at once.
        first_try = deadline.part(FIRST_TRY_WORK * (1 + self.reasoner.size() / 1000))
        try:
            if not self.reasoner.entails(query, first_try):
                return None
        except OutOfWork:
            self.reasoner.answered[BY_SEARCH] += 1
        with collector_paused(), self._question(query, deadline) as question:
            return refute(question)

    def reason(self, query: Formula, deadline: Deadline) -> list[Formula] | None:
        if not self.reasoner.entails(query, deadline):
            return None
        return self.minimal_core(query if self.reasoner.has_model(deadline) else FALSE, deadline)

    def minimal_core(self, query: Formula, deadline: Deadline) -> list[Formula]:
        """List sentences that entail a query which is known to follow, with none of them to spare."""
        with collector_paused(), self._question(query, deadline) as question:
            return question.sentences_of(question.minimal_core(question.nearby_core()))

    def counterexample(
        self, query: Formula, deadline: Deadline, names: Iterable[str] | None = None
    ) -> Assignment | None:
        reasoner = self.reasoner
        if reasoner.entails(query, deadline):
            return None
        assert reasoner.solver
        numbers, true = reasoner.vocabulary.numbers, reasoner.solver.model.true
        shown = reasoner.atoms + query.atoms if names is None else names
        return Assignment({name: numbers.get(name, 0) in true for name in shown})

    @contextmanager
    def _question(self, query: Formula, deadline: Deadline) -> Iterator[Question]:
        """Set the negated query beside the sentences."""
        reasoner, (mentions, sentences) = self.reasoner, self._updated_index(deadline)
        denial = reasoner.encode(query, False, deadline)
        yield Question(query, denial, sentences, mentions, reasoner.vocabulary, reasoner.engine, deadline)
        reasoner.vocabulary.release(denial.auxiliaries)

    def _updated_index(self, deadline: Deadline) -> tuple[Mentions, list[Formula]]:
        told = self.reasoner.told(deadline)
        (mentions, indexed, last), self._index = self._index or (Mentions(()), [], None), None
        # Sentences are added only at the end. So if the last indexed one has not moved, none was removed.
        from_last = islice(reversed(told.values()), max(len(told) - len(indexed), 0), None)
        if indexed and (len(told) < len(indexed) or next(from_last) is not last):
            mentions, indexed = Mentions(()), []
        new = list(islice(reversed(told.items()), len(told) - len(indexed)))
        for sentence, encoding in deadline.pace(reversed(new)):
            mentions.add(encoding)
            indexed.append(sentence)
        self._index = mentions, indexed, next(reversed(told.values()), None)
        return mentions, indexed


class PropositionalAnswer(Answer):
    """The evidence comes from the KB's own reasoner or, if the KB has changed since, from a new one."""

    def __init__(
        self,
        query: Formula,
        verdict: Verdict,
        evidence: Evidence,
        lock: AbstractContextManager[object],
        timeout: float | None,
    ) -> None:
        self.query, self._verdict = query, verdict
        self.follows = verdict in (Verdict.ENTAILED, Verdict.INCONSISTENT)
        self._evidence, self._lock, self._timeout = evidence, lock, timeout
        self._snapshot = evidence.reasoner.snapshot()

    @contextmanager
    def _as_it_was(self) -> Iterator[Evidence]:
        with self._lock:
            if (then := self._snapshot()) is not self._evidence.reasoner:
                self._evidence, self._snapshot = Evidence(then), then.snapshot()
            yield self._evidence

    @property
    def verdict(self) -> Verdict:
        return self._verdict

    @cached_property
    def proof(self) -> Proof | None:
        with self._as_it_was() as evidence:
            proof = evidence.proof(self.query, Deadline(self._timeout)) if self.follows else None
            return proof and proof.checked(self._timeout)

    @cached_property
    def counterexample(self) -> Assignment | None:
        with self._as_it_was() as evidence:
            return None if self.follows else evidence.counterexample(self.query, Deadline(self._timeout))

    @cached_property
    def reason(self) -> list[Formula] | None:
        with self._as_it_was() as evidence:
            return evidence.reason(self.query, Deadline(self._timeout)) if self.follows else None

    @cached_property
    def clash(self) -> list[Formula]:
        if self.verdict is Verdict.INCONSISTENT:
            with suppress(TimeoutError), self._as_it_was() as evidence:
                if len(evidence.reasoner.loaded or ()) <= CLASH_CLAUSES:
                    return evidence.minimal_core(FALSE, Deadline(self._timeout, work=CLASH_WORK))
        return []

    def names(self, query: Formula) -> tuple[Collection[str], Collection[str]]:
        with self._as_it_was() as evidence:
            return evidence.reasoner.atoms, query.atoms

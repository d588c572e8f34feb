"""The `resolution` engine: it decides which clauses take part, and `saturation` resolves them.

The clauses that the last model satisfies are consistent among themselves, so any refutation must use one of
the others: the negated query, or a new sentence. Those are the set of support. Another clause joins them
only when the model that suits them would falsify it, so the far side of a large KB is never looked at.
"""

from collections.abc import Sequence
from itertools import count

from kb.clauses.cnf import Encoding
from kb.clauses.vocabulary import Clause, Literal
from kb.deadline import Deadline
from kb.engines.engine import CoreFinder, Engine, Refutation
from kb.engines.saturation import Derivation, saturate

CAUTIOUS_ROUNDS = 6  # after these, all connected clauses join at once: starting over each time costs more


class ResolutionEngine(Engine):
    def search(self, assumptions: Sequence[Literal], deadline: Deadline) -> bool:
        true = self.model.true
        support = {clause: self._reduce(clause) for clause in [*zip(assumptions), *self.model.falsified()]}
        for rounds in count(1):
            result = saturate(support.values(), deadline, phases=true)
            if isinstance(result, Derivation):
                return False
            flips = result - true
            if not (falsified := self._falsified_by(flips)):
                break
            deadline.check()
            support |= {clause: self._reduce(clause) for clause in falsified}
            if rounds >= CAUTIOUS_ROUNDS:
                self._connect(support)
        true -= {-literal for literal in flips}
        true |= flips
        return True

    @staticmethod
    def decide(clauses: Sequence[Clause], deadline: Deadline) -> Refutation | set[Literal]:
        result = saturate([Derivation(frozenset(clause)) for clause in clauses], deadline)
        if isinstance(result, Derivation):
            return [tuple(line.clause) for line in result.lines() if line.parents and line.clause] + [()]
        return result

    @staticmethod
    def core_finder(sentences: Sequence[Encoding], always: Encoding, deadline: Deadline) -> CoreFinder:
        def examine(chosen: Sequence[Encoding]) -> list[Encoding] | set[Literal]:
            sources = {Derivation(frozenset(c)): each for each in (always, *chosen) for c in each.clauses}
            result = saturate(sources, deadline)
            if not isinstance(result, Derivation):
                return result
            used = {sources[line] for line in result.lines() if not line.parents}
            return [sentence for sentence in chosen if sentence in used]

        return examine

    def _reduce(self, clause: Clause) -> Derivation:
        """Use the store's unit clauses: one of them subsumes this clause, or they resolve literals away."""
        facts = self.store.facts
        for literal in clause:
            if literal in facts:
                return Derivation(frozenset([literal]))
        return Derivation(frozenset([literal for literal in clause if -literal not in facts]))

    def _falsified_by(self, flips: set[Literal]) -> list[Clause]:
        lost = {-literal for literal in flips}
        touched = (clause for literal in lost for clause in self.store.occurrences.get(literal, ()))
        return [c for c in touched if flips.isdisjoint(c) and self.model.true.intersection(c) <= lost]

    def _connect(self, support: dict[Clause, Derivation]) -> None:
        """Add every clause that a chain of complementary literals links to the support."""
        agenda = list(support.values())
        seen: set[Literal] = set()
        for derivation in agenda:
            for literal in derivation.clause - seen:
                seen.add(literal)
                if literal in self.store.facts and literal in self.model.true:  # it will never be flipped
                    continue
                for clause in self.store.occurrences.get(-literal, ()):
                    if clause not in support:
                        support[clause] = self._reduce(clause)
                        agenda.append(support[clause])

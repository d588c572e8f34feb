"""The `resolution` engine: it decides which clauses take part, and `learning` resolves them.

The clauses that the last model satisfies are consistent among themselves, so any refutation must use one of
the others: the negated query, or a new sentence. Those are the set of support. Another clause joins them
only when the model that suits them would falsify it, so the far side of a large KB is never looked at.

Resolution can take exponentially long over xors, so where there may be long ones, `parity` has a try first.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from kb.clauses.cnf import Encoding
from kb.clauses.vocabulary import Clause, Literal
from kb.deadline import Deadline
from kb.engines import parity
from kb.engines.engine import CoreFinder, Engine, Refutation
from kb.engines.learning import Learner, Line

LOCAL_ROUNDS = 6  # after these, all connected clauses join at once: so many small rounds cost more


class ResolutionEngine(Engine):
    def search(self, assumptions: Sequence[Literal], deadline: Deadline) -> bool:
        true = self.model.true
        learner = Learner(deadline, phases=true)
        support: set[Clause] = set()
        joining = [*zip(assumptions), *self.model.falsified()]
        for rounds in count(1):
            support.update(joining)
            result = learner.solve(Line(self._reduce(clause)) for clause in joining)
            if isinstance(result, Line):
                return False
            flips = result - true
            if not flips:
                break
            if not (joining := list(dict.fromkeys(self._falsified_by(flips, deadline)))):
                break
            if rounds >= LOCAL_ROUNDS:
                joining = [c for c in self._connected([*support, *joining], deadline) if c not in support]
                if parity.refutes([*map(self._reduce, [*support, *joining])], assumptions, deadline):
                    return False
        true -= {-literal for literal in flips}
        true |= flips
        return True

    @staticmethod
    def decide(clauses: Sequence[Clause], deadline: Deadline) -> Refutation | set[Literal]:
        result = Learner(deadline).solve(map(Line, clauses))
        if not isinstance(result, Line):
            return result
        return [tuple(line.literals) for line in result.ancestry(deadline)[:-1] if line.parents] + [()]

    @staticmethod
    def core_finder(sentences: Sequence[Encoding], always: Encoding, deadline: Deadline) -> CoreFinder:
        def examine(chosen: Sequence[Encoding]) -> list[Encoding] | set[Literal]:
            sources = {Line(c): each for each in (always, *chosen) for c in deadline.pace(each.clauses)}
            large = any(each.auxiliaries for each in (always, *chosen))
            if large and parity.refutes([line.literals for line in sources], (), deadline):
                return list(chosen)
            result = Learner(deadline).solve(sources)
            if not isinstance(result, Line):
                return result
            used = {sources[line] for line in result.ancestry(deadline) if not line.parents}
            return [sentence for sentence in chosen if sentence in used]

        return examine

    def _reduce(self, clause: Clause) -> list[Literal]:
        """Use the store's unit clauses: one of them subsumes this clause, or they resolve literals away."""
        facts = self.store.facts
        for literal in clause:
            if literal in facts:
                return [literal]
        return [literal for literal in clause if -literal not in facts]

    def _falsified_by(self, flips: set[Literal], deadline: Deadline) -> Iterator[Clause]:
        lost = {-literal for literal in flips}
        touched = deadline.pace(c for literal in lost for c in self.store.occurrences.get(literal, ()))
        return (c for c in touched if flips.isdisjoint(c) and self.model.true.intersection(c) <= lost)

    def _connected(self, clauses: Iterable[Clause], deadline: Deadline) -> list[Clause]:
        """List these clauses, and all that a chain of complementary literals links to them."""
        agenda = list(clauses)
        found, seen = set(agenda), set()
        for reached in agenda:
            deadline.check()
            for literal in self._reduce(reached):
                never_flipped = literal in self.store.facts and literal in self.model.true
                if literal in seen or never_flipped:
                    continue
                seen.add(literal)
                for clause in self.store.occurrences.get(-literal, ()):
                    if clause not in found:
                        found.add(clause)
                        agenda.append(clause)
        return agenda

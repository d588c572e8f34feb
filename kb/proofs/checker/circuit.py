"""Ground sentences of a finite world as numbered gates, and a search that shows that one cannot be true.

A node is a number, and its negative is its negation. Equal gates get the same number, so a sentence and a
differently written copy of it usually cancel with no search.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from kb.deadline import Deadline
from kb.proofs.checker.values import Ranges, cells_in, compared, is_known, occurrence_test, possible, reduced
from kb.syntax.first_order.sorts import Sorts, Value
from kb.syntax.first_order.terms import BUILT_IN, EQUALS, Compound

Node = int
TRUE, FALSE = 1, -1
XOR, ATOM = "xor", "atom"  # any other gate has a number: how many of its operands must be true

Closed = Callable[[str, tuple[Value, ...]], bool | None]  # the truth of a row, or None if it is to be found


class Circuit:
    def __init__(self, sorts: Sorts, closed: Closed) -> None:
        self.sorts, self.closed = sorts, closed
        self._gates: dict[Node, tuple[Any, Any]] = {TRUE: (0, ())}
        self._nodes: dict[tuple[Any, Any], Node] = {}
        self._refuted = {FALSE}

    # Building

    def _node(self, *gate: Any) -> Node:
        node = self._nodes.setdefault(gate, len(self._gates) + 1)
        self._gates[node] = gate
        return node

    def all_of(self, nodes: Iterable[Node]) -> Node:
        found: set[Node] = set()
        for node in nodes:
            if node == FALSE:
                return FALSE
            found.update(self._conjuncts(node))
        if any(-node in found for node in found):
            return FALSE
        return self._node(len(found), (*sorted(found),)) if len(found) > 1 else next(iter(found), TRUE)

    def any_of(self, nodes: Iterable[Node]) -> Node:
        return -self.all_of(-node for node in nodes)

    def at_least(self, bound: int, nodes: Collection[Node]) -> Node:
        bound -= sum(node == TRUE for node in nodes)
        rest = sorted(node for node in nodes if abs(node) != TRUE)
        if not 0 < bound <= len(rest):
            return TRUE if bound <= 0 else FALSE
        if bound in (1, len(rest)):
            return self.any_of(rest) if bound == 1 else self.all_of(rest)
        return self._node(bound, (*rest,))

    def xor(self, nodes: Iterable[Node]) -> Node:
        terms, sign = set[Node](), 1
        for node in nodes:
            kind, operands = self._gates[abs(node)]
            terms ^= {*operands} if kind == XOR else {abs(node)}
            sign = sign if node > 0 else -sign
        if TRUE in terms:
            terms, sign = terms - {TRUE}, -sign
        return sign * (self._node(XOR, (*sorted(terms),)) if len(terms) > 1 else next(iter(terms), FALSE))

    def atom(self, atom: Compound, ranges: Ranges) -> Node:
        """Work out as much of an atom as these ranges of its cells allow."""
        symbol, terms = atom[0], [reduced(term, self.sorts, ranges) for term in atom[1:]]
        truth: bool | None = None
        if None in terms:
            truth = False
        elif symbol in BUILT_IN:
            truth = compared(symbol, terms, self.sorts, ranges)
        elif all(map(is_known, terms)):
            sorts = (symbol,) if symbol in self.sorts.members else self.sorts.arguments_of(symbol, len(terms))
            is_inside = all(term in self.sorts.sets[sort] for term, sort in zip(terms, sorts, strict=True))
            truth = is_inside and (symbol in self.sorts.members or self.closed(symbol, (*terms,)))
        if truth is not None:
            return TRUE if truth else FALSE
        return self._node(ATOM, (symbol, *(sorted(terms, key=is_known) if symbol == EQUALS else terms)))

    def _conjuncts(self, node: Node) -> tuple[Node, ...]:
        kind, operands = self._gates[abs(node)]
        return operands if node > 0 and kind == len(operands) else (node,)

    # Searching

    def refutes(self, node: Node, deadline: Deadline) -> bool:
        """Say whether no interpretation makes a node true. What propagation leaves is split into cases."""
        seen, stack = set(), [node]
        while stack:
            deadline.check(0)
            if (node := stack.pop()) == TRUE:
                return False
            if node not in seen and node not in self._refuted:
                seen.add(node)
                stack += self._cases(node)
        self._refuted |= seen
        return True

    def merged(self, root: Node, deadline: Deadline) -> Node:
        """Make one node of counted operands that are shown to be equivalent (SAT sweeping).

        Then a count of comparisons cancels with a count of the clauses that they were grounded to.
        """
        alike: dict[frozenset[object], list[Node]] = {}  # by the cells and rows of which they speak

        def representative(node: Node) -> Node:
            atoms = (self._gates[atom][1] for atom in self._atoms([node], set()))
            about = frozenset(each for atom in atoms for each in cells_in(atom[1:], self.sorts) or [atom])
            for other in alike.setdefault(about, []):
                if self.refutes(self.xor([node, other]), deadline):
                    return other
            alike[about] += node, -node
            return node

        @cache
        def rebuilt(node: Node) -> Node:
            kind, operands = self._gates[abs(node)]
            if node < 0 or kind == ATOM:
                return -rebuilt(-node) if node < 0 else node
            parts = [*map(rebuilt, operands)]
            if kind == len(parts):
                return self.all_of(parts)
            parts = [*map(representative, parts)]
            return self.xor(parts) if kind == XOR else self.at_least(kind, parts)

        return rebuilt(root)

    def _cases(self, node: Node) -> list[Node]:
        """Give simpler nodes, one of which can be true if this one can."""
        ranges, rest = self._ranges(conjuncts := self._conjuncts(node))
        truths = {abs(each): TRUE if each > 0 else FALSE for each in conjuncts}
        if not all(ranges.values()):
            return []
        if not rest:
            return [TRUE]
        if (simpler := self.all_of(self._rebuilt(each, truths, ranges) for each in rest)) == FALSE:
            return []
        atoms = {each: self._gates[each][1] for each in self._atoms([simpler], set())}
        cells = {each: cells_in(atom[1:], self.sorts) for each, atom in atoms.items()}
        # What cannot come up again is dropped, so that equal cases are seen to be equal.
        may_come_up = occurrence_test(atoms.values())
        kept = [each for each in {*conjuncts} - {*rest} if may_come_up(self._gates[abs(each)][1][1])]
        if (simpler := self.all_of([simpler, *kept])) != node:
            return [simpler]
        rows = {each for each in rest if abs(each) in atoms and not cells[abs(each)]}
        unsettled = [each for each in atoms if each not in rows and -each not in rows]
        may_come_up = occurrence_test(atoms[each] for each in unsettled)
        if spent := {each for each in rows if not may_come_up(atoms[abs(each)])}:
            return [self.all_of({*conjuncts} - spent)]
        narrowed = [cell for its in cells.values() for cell in its if cell in ranges]
        if choices := narrowed or cells[unsettled[0]]:
            values = possible(choices[0], self.sorts, ranges)
            return [self.all_of([node, self.atom((EQUALS, choices[0], value), {})]) for value in values]
        return [self.all_of([node, unsettled[0]]), self.all_of([node, -unsettled[0]])]

    def _ranges(self, conjuncts: Iterable[Node]) -> tuple[Ranges, list[Node]]:
        """Read the conjuncts `cell = value` and `cell != value` as ranges, and give the others too."""
        ranges: dict[Compound, Sequence[Value]] = {}
        rest = []
        for node in conjuncts:
            kind, atom = self._gates[abs(node)]
            is_equation = kind == ATOM and atom[0] == EQUALS and is_known(atom[2])
            if is_equation and cells_in(atom[1:], self.sorts) == [atom[1]]:
                values = possible(atom[1], self.sorts, ranges)
                ranges[atom[1]] = [value for value in values if (value == atom[2]) == (node > 0)]
            else:
                rest.append(node)
        return ranges, rest

    def _simplified(self, node: Node, truths: dict[Node, Node], ranges: Ranges) -> Node:
        """Put in the truths, to which each result is added so that a shared gate is done once."""
        if abs(node) not in truths:
            truths[abs(node)] = self._rebuilt(abs(node), truths, ranges)
        return truths[node] if node > 0 else -truths[-node]

    def _rebuilt(self, node: Node, truths: dict[Node, Node], ranges: Ranges) -> Node:
        kind, operands = self._gates[abs(node)]
        if kind == ATOM:
            result = self.atom(operands, ranges) if ranges else abs(node)
        else:
            parts = [self._simplified(operand, truths, ranges) for operand in operands]
            result = self.xor(parts) if kind == XOR else self.at_least(kind, parts)
        return result if node > 0 else -result

    def _atoms(self, nodes: Iterable[Node], seen: set[Node]) -> Iterator[Node]:
        for node in sorted({*map(abs, nodes)} - seen):
            seen.add(node)
            kind, operands = self._gates[node]
            yield from (node,) if kind == ATOM else self._atoms(operands, seen)

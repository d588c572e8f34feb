"""The search of `circuit` for clauses alone, with sets of clauses and of variables kept as bit masks.

No clause is ever rewritten: a component is its unsatisfied clauses and its unassigned variables. If only the
count is wanted, a component of few variables is counted in a truth table, whose columns are integers.
"""

from collections.abc import Callable, Iterator, Sequence, Set
from functools import cache

from kb.clauses.recursion import Recursive, run
from kb.clauses.vocabulary import Literal
from kb.counting.columns import Page
from kb.counting.constraints import Branch, Constraint, Nodes
from kb.deadline import Deadline

MOST_VARIABLES, MOST_CLAUSES = 600, 10_000  # with more, long masks make each step slow
FEWEST_CLAUSES = 3  # fewer do not repay the making of masks
TABLE = 16  # the most variables in a truth table
BINARY_WEIGHT = 4  # in choosing a variable, a clause of two literals counts so much more than another


def fits_masks(constraints: Sequence[Constraint], variables: Set[int]) -> bool:
    small = len(variables) <= MOST_VARIABLES and FEWEST_CLAUSES <= len(constraints) <= MOST_CLAUSES
    return small and all(needed == 1 for needed, _ in constraints)


@cache
def _columns(variables: int) -> list[tuple[int, int]]:
    """Give for each variable the rows of a truth table in which it is true, and those where it is false."""
    page = Page([*map(str, range(variables))], {})
    return [(column, page.everywhere ^ column) for column in page.atoms.values()]


class MaskSearch:
    """Inside, the variables are 1, 2, 3..., and variable v is the bit `1 << v`."""

    def __init__(
        self, constraints: Sequence[Constraint], hidden: Set[int], nodes: Nodes, only_count: bool
    ) -> None:
        self._nodes, self._only_count = nodes, only_count
        met = dict.fromkeys(abs(literal) for _, literals in constraints for literal in literals)
        outer = sorted(met, key=hidden.__contains__)
        self._shown = len(met.keys() - hidden)  # the variables up to this one are shown
        self._outer = [0, *outer, *(-variable for variable in reversed(outer))]  # by literal, as is `_occurs`
        inner = {self._outer[literal]: literal for literal in range(-len(outer), len(outer) + 1)}
        clauses = ({inner[literal] for literal in literals} for _, literals in constraints)
        self._clauses = [tuple(each) for each in clauses if len(set(map(abs, each))) == len(each)]
        self._variables = [sum([1 << abs(literal) for literal in clause]) for clause in self._clauses]
        self._occurs = [0] * len(self._outer)
        for place, clause in enumerate(self._clauses):
            for literal in clause:
                self._occurs[literal] |= 1 << place
        self._mentions = [self._occurs[v] | self._occurs[-v] for v in range(len(outer) + 1)]
        self._known: dict[tuple[int, int], int] = {}

    def compile(self, turn: Callable[[int], None], deadline: Deadline) -> int:
        """Give the node for all the clauses. `turn` is told the effort of each step."""
        self._turn, self._deadline = turn, deadline
        variables = list(range(1, len(self._mentions)))
        binary = sum(1 << place for place, clause in enumerate(self._clauses) if len(clause) == 2)
        clauses, unassigned = (1 << len(self._clauses)) - 1, (2 << len(variables)) - 2
        try:
            return run(self._node([[]], clauses, binary, unassigned, variables))
        finally:
            del self._turn  # it holds the other methods' memory

    def _node(
        self, cases: list[list[Literal]], clauses: int, binary: int, unassigned: int, variables: list[int]
    ) -> Recursive[int]:
        """Give a node with a branch for each case that has a model. A case is a list of true literals."""
        branches = []
        for true in cases:
            if not (outcome := self._propagate(true, clauses, binary, unassigned)):
                continue
            left, short, still_open = outcome
            candidates = [v for v in variables if still_open >> v & 1]
            free = [self._outer[v] for v in candidates if not self._mentions[v] & left and v <= self._shown]
            parts = []
            for part, members, mask in self._components(left, candidates):
                if (node := self._known.get((part, mask))) is None:
                    self._deadline.check()
                    if self._only_count and len(members) <= TABLE:
                        node = self._nodes.add_count(self._count_rows(part, members))
                    else:
                        self._turn(5 + len(members) // 3)
                        variable = self._choose(part, short & part, members)
                        node = yield self._node([[variable], [-variable]], part, short, mask, members)
                    self._known[part, mask] = node
                if not self._nodes[node]:  # it has no model, so neither has this branch
                    break
                parts.append(node)
            else:
                branches.append(Branch([self._outer[literal] for literal in true], free, parts))
                if variables[0] > self._shown:  # all are hidden, so one model is enough
                    break
        return self._nodes.add(branches)

    def _propagate(
        self, true: list[Literal], clauses: int, binary: int, unassigned: int
    ) -> tuple[int, int, int] | None:
        """Extend `true` with the literals that it forces, and give the three masks anew. None: a conflict."""
        occurs, variables = self._occurs, self._variables
        for literal in true:
            clauses &= ~occurs[literal]
            unassigned ^= 1 << abs(literal)
        for literal in true:
            shortened = clauses & occurs[-literal]
            while shortened:
                place = shortened.bit_length() - 1
                shortened ^= (bit := 1 << place)
                rest = variables[place] & unassigned
                if (length := rest.bit_count()) == 2:
                    binary |= bit
                elif length == 1:
                    variable = rest.bit_length() - 1
                    true.append(forced := variable if occurs[variable] & bit else -variable)
                    unassigned ^= rest
                    clauses &= ~occurs[forced]
                    shortened &= clauses
                elif length == 0:
                    return None
        return clauses, binary, unassigned

    def _components(self, clauses: int, variables: list[int]) -> Iterator[tuple[int, list[int], int]]:
        """Yield each component's clauses, and its variables as a sorted list and as a mask."""
        mentions = self._mentions
        outside = [v for v in variables if mentions[v] & clauses]
        while outside:
            members: list[int] = []
            part, mask, size = mentions[outside[0]] & clauses, 0, -1
            while outside and size < len(members):
                size, trying, outside = len(members), outside, []
                for variable in trying:
                    if mentions[variable] & part:
                        part |= mentions[variable] & clauses
                        members.append(variable)
                        mask |= 1 << variable
                    else:
                        outside.append(variable)
            yield part, sorted(members), mask

    def _choose(self, clauses: int, binary: int, variables: list[int]) -> int:
        """Give the busiest variable, and a shown one if there is any."""
        if variables[0] <= self._shown < variables[-1]:
            variables = [v for v in variables if v <= self._shown]
        scores = [
            (mask & clauses).bit_count() + BINARY_WEIGHT * (mask & binary).bit_count()
            for mask in map(self._mentions.__getitem__, variables)
        ]
        most = max(scores)
        busiest = [v for v, score in zip(variables, scores, strict=True) if score == most]
        return busiest[len(busiest) // 2]  # the middle of a chain cuts it in two

    def _count_rows(self, clauses: int, variables: list[int]) -> int:
        column: dict[Literal, int] = {}
        for variable, (true, false) in zip(variables, _columns(len(variables)), strict=True):
            column[variable], column[-variable] = true, false
        rows = -1
        while clauses:
            place = clauses.bit_length() - 1
            clauses ^= 1 << place
            satisfying = 0
            for literal in self._clauses[place]:
                if literal in column:
                    satisfying = satisfying | column[literal] if satisfying else column[literal]
            rows = rows & satisfying if rows >= 0 else satisfying
        for place in reversed(range(len(variables))):
            if variables[place] <= self._shown:
                break
            rows = (rows | rows >> (1 << place)) & (1 << (1 << place)) - 1  # a hidden one may be either
        return rows.bit_count()

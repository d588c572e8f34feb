"""Gaussian elimination on the xors among some clauses.

Resolution, and so a SAT solver, can take exponentially long over xors. As equations modulo 2 they are easy.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from kb.clauses.vocabulary import Literal
from kb.deadline import Deadline

WIDEST = 8  # the most variables of an xor that is looked for; it takes 2 ** (WIDEST - 1) clauses
MOST = 20_000  # variables; the memory for elimination grows with their square

Equation = tuple[frozenset[int], bool]  # variables, and whether an odd number of them are true


def equations(clauses: Iterable[Sequence[Literal]], given: set[Literal]) -> Iterator[Equation]:
    """Find the xors that the clauses spell out, once the given literals are true.

    A clause rules out one assignment to its variables: that in which just the negated ones are true. When all
    the even assignments are ruled out, an odd number of the variables are true, and the other way round.
    """
    ruled_out: defaultdict[Equation, set[frozenset[Literal]]] = defaultdict(set)
    for clause in filter(given.isdisjoint, clauses):
        rest = frozenset(literal for literal in clause if -literal not in given)
        variables = frozenset(map(abs, rest))
        if len(rest) == len(variables) <= WIDEST:
            equation = variables, len(rest - variables) % 2 == 0
            ruled_out[equation].add(rest)
            if len(ruled_out[equation]) >= 2 ** len(rest) / 2:
                yield equation


def contradictory(system: Iterable[Equation]) -> bool:
    """Say whether some of the equations add up to 0 = 1."""
    columns: dict[int, int] = {}
    rows: dict[int, int] = {}  # by their highest bit. Bit 0 is the right side, and each variable has another.
    for variables, odd in system:
        row = odd + sum(2 << columns.setdefault(variable, len(columns)) for variable in variables)
        while row.bit_length() in rows:
            row ^= rows[row.bit_length()]
        if row == 1:
            return True
        if row:
            rows[row.bit_length()] = row
        if len(columns) > MOST:
            break
    return False


def refutes(clauses: Sequence[Sequence[Literal]], assumptions: Iterable[Literal], deadline: Deadline) -> bool:
    """Say whether the xors alone rule the assumptions out. If not, nothing is known."""
    given = {*assumptions, *(clause[0] for clause in clauses if len(clause) == 1)}
    return any(-n in given for n in given) or contradictory(equations(deadline.pace(clauses), given))

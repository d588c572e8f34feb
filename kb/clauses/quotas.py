"""Clauses for "at least k of these". No solver is involved."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from math import isqrt

from kb.clauses.cnf import Clauses, Encoding, tidy
from kb.clauses.vocabulary import Literal, Vocabulary
from kb.deadline import NEVER, Deadline

COUNTER_CELLS = 20_000  # a sequential counter propagates best, but has k * (n - k) variables
QUICK = (
    2000  # the most literals for PySAT's totalizer, which cannot be stopped and takes minutes over 100,000
)

Digit = list[list[Literal]]


def spell_out_quotas(encoding: Encoding, vocabulary: Vocabulary, deadline: Deadline = NEVER) -> Encoding:
    """Replace an encoding's quotas by clauses. These keep satisfiability, but not the number of models."""
    clauses, auxiliaries = list(encoding.clauses), list(encoding.auxiliaries)

    def fresh() -> int:
        auxiliaries.append(vocabulary.auxiliary())
        return auxiliaries[-1]

    for needed, literals, unless in encoding.quotas:
        escape = [unless] if unless else []
        # Two counts of the same atoms are far easier to compare if both take them in the same order.
        for clause in deadline.pace(_at_least(needed, sorted(literals, key=abs), fresh)):
            clauses += tidy([clause + escape])
    return Clauses(clauses, (), auxiliaries)


def _at_least(needed: int, literals: Sequence[Literal], fresh: Callable[[], int]) -> Iterator[list[Literal]]:
    spare = len(literals) - needed
    if needed <= 0:
        return
    if spare < 0:
        yield []
    elif needed == 1:
        yield list(literals)
    elif spare == 0:
        yield from ([literal] for literal in literals)
    elif needed * spare <= COUNTER_CELLS or len(literals) <= QUICK:
        yield from _from_pysat(needed, literals, fresh)
    else:
        yield from _modulo_totalizer(spare, [-literal for literal in literals], fresh)


def _from_pysat(
    needed: int, literals: Sequence[Literal], fresh: Callable[[], int]
) -> Iterator[list[Literal]]:
    from pycard import encode_atleast
    from pysat.card import EncType

    size = len(literals)
    scheme = EncType.seqcounter if needed * (size - needed) <= COUNTER_CELLS else EncType.kmtotalizer
    # CardEnc.atleast calls this too, but has it handle Ctrl-C by jumping out of C++ at any point, which can
    # corrupt the heap. With the final 0, Python raises KeyboardInterrupt when the call returns.
    pattern, variables = encode_atleast(list(range(1, size + 1)), needed, size, scheme, 0)
    ours = [0, *literals, *(fresh() for _ in range(size, variables))]
    return ([ours[n] if n > 0 else -ours[-n] for n in clause] for clause in pattern)


def _modulo_totalizer(
    most: int, literals: Sequence[Literal], fresh: Callable[[], int]
) -> Iterator[list[Literal]]:
    """Say that at most so many literals are true, by adding them up in pairs, as numbers of two digits.

    A digit is a list. Its item n says "this digit is n or more", and holds the literals that deny that: none
    for 0. A sum may be overstated, but never understated.
    """
    base = isqrt(most) + 1  # 2 or more, since `most` is not 0
    high_limit, low_limit = divmod(most, base)

    def number(terms: Sequence[Literal]) -> tuple[Digit, Digit]:
        if len(terms) == 1:
            return [[]], [[], [-terms[0]]]
        return digit(min(len(terms) // base, high_limit)), digit(min(len(terms), base - 1))

    def digit(largest: int) -> Digit:
        return [[], *([-fresh()] for _ in range(largest))]

    def reaches(total: Digit, value: int) -> list[Literal]:
        return [-total[value][0]] if value < len(total) else []  # a value past the last is ruled out

    high, low = number(literals)
    yield from (high[high_limit] + too_many for too_many in low[low_limit + 1 :])
    sums = [(literals, high, low)]
    while sums:
        terms, high, low = sums.pop()
        left, right = [(half, *number(half)) for half in (terms[: len(terms) // 2], terms[len(terms) // 2 :])]
        sums += [part for part in (left, right) if len(part[0]) > 1]
        carry = [fresh()] if len(terms) >= base else []
        for (i, a), (j, b) in product(enumerate(left[2]), enumerate(right[2])):
            if i + j >= base:
                yield [*a, *b, *carry]
            if (i + j) % base:
                yield [*a, *b, *reaches(low, (i + j) % base), *(carry if i + j < base else [])]
        for (i, a), (j, b) in product(enumerate(left[1]), enumerate(right[1])):
            if i + j:
                yield [*a, *b, *reaches(high, i + j)]
            if carry:
                yield [*a, *b, -carry[0], *reaches(high, i + j + 1)]

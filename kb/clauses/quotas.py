"""Clauses for "at least k of these", from PySAT's cardinality encodings. No solver is involved."""

from kb.clauses.cnf import Encoding, tidy
from kb.clauses.vocabulary import Vocabulary
from kb.deadline import NEVER, Deadline

COUNTER_CELLS = 20_000  # a sequential counter propagates best, but has k * (n - k) variables


def spell_out_quotas(encoding: Encoding, vocabulary: Vocabulary, deadline: Deadline = NEVER) -> Encoding:
    """Replace an encoding's quotas by clauses. These keep satisfiability, but not the number of models."""
    clauses, auxiliaries = list(encoding.clauses), list(encoding.auxiliaries)
    for needed, literals, unless in encoding.quotas:
        pattern, variables = _at_least(needed, len(literals))
        fresh = [vocabulary.auxiliary() for _ in range(len(literals), variables)]
        ours, escape = [0, *literals, *fresh], [unless] if unless else []
        for clause in pattern:
            deadline.check()
            clauses += tidy([[ours[n] if n > 0 else -ours[-n] for n in clause] + escape])
        auxiliaries += fresh
    return Encoding(clauses, (), auxiliaries)


def _at_least(needed: int, size: int) -> tuple[list[list[int]], int]:
    """Give clauses for the variables 1 to `size`, and the highest variable that they use."""
    from pycard import encode_atleast
    from pysat.card import EncType

    if not 0 < needed <= size:
        return [] if needed <= 0 else [[]], size
    scheme = EncType.seqcounter if needed * (size - needed) <= COUNTER_CELLS else EncType.kmtotalizer
    # CardEnc.atleast calls this too, but has it handle Ctrl-C by jumping out of C++ at any point, which can
    # corrupt the heap. With the final 0, Python raises KeyboardInterrupt when the call returns.
    clauses, highest = encode_atleast(list(range(1, size + 1)), needed, size, scheme, 0)
    return clauses, highest

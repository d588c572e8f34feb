"""Clauses for "at least k of these", from PySAT's cardinality encodings. No solver is involved."""

from kb.cnf import Encoding, Quota, tidy
from kb.vocabulary import Clause

COUNTER_CELLS = 20_000  # a sequential counter propagates best, but has k * (n - k) variables


def spell_out_quotas(encoding: Encoding) -> None:
    """Replace an encoding's quotas by clauses. These keep satisfiability, but not the number of models."""
    while encoding.quotas:
        quota = encoding.quotas.pop()
        way_out = (quota.unless,) if quota.unless else ()
        encoding.clauses += tidy(clause + way_out for clause in _clauses(quota, encoding))


def _clauses(quota: Quota, encoding: Encoding) -> list[Clause]:
    from pysat.card import CardEnc, EncType

    size, needed = len(quota.literals), quota.needed
    if not 0 < needed <= size:
        return [] if needed <= 0 else [()]
    scheme = EncType.seqcounter if needed * (size - needed) <= COUNTER_CELLS else EncType.kmtotalizer
    pattern = CardEnc.atleast(list(range(1, size + 1)), needed, top_id=size, encoding=scheme)
    ours = [0, *quota.literals, *(encoding.auxiliary() for _ in range(size, pattern.nv))]
    return [tuple(ours[n] if n > 0 else -ours[-n] for n in clause) for clause in pattern.clauses]

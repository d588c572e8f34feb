"""PL-RESOLUTION (Russell and Norvig, figure 7.12): resolve every pair of clauses, round after round.

The `resolution` engine is a fast relative of this: see `kb/engines/learning.py`.
"""

from collections.abc import Collection, Iterator
from functools import lru_cache

from kb.deadline import Deadline
from kb.formula import Atom, Formula, Not
from kb.proofs.checker import opposite, resolvents
from kb.syntax.problem import read_propositional
from kb.syntax.sentences import Sentence, Sentences, as_formula
from kb.textbook.cnf_stages import clauses_of
from kb.textbook.errors import TooManyClauses, keeping
from kb.textbook.traces import Resolution, TextClause

MAX_CLAUSES = 10_000
EMPTY: TextClause = frozenset()


def pl_resolution(
    sentences: Sentences,
    query: Sentence,
    *,
    timeout: float | None = None,
    max_clauses: int = MAX_CLAUSES,
    successful: bool = False,
) -> Resolution:
    """Decide whether the sentences entail the query. A round runs to its end, even past the empty clause.

    >>> pl_resolution(["A -> B", "A"], "B").rounds == [[{"B"}, {"~A"}], [set()]]
    True
    """
    (*told, alpha), deadline = read_propositional(sentences, [query]), Deadline(timeout)
    cnf = [clause for sentence in [*told, ~alpha] for clause in clauses_of(sentence)]
    clauses: dict[TextClause, tuple[TextClause, ...]] = {
        frozenset(c): () for c in cnf
    }  # each with its parents
    rounds: list[list[TextClause]] = []
    new: dict[TextClause, tuple[TextClause, ...]] = {}
    with keeping(lambda: Resolution(alpha, None, [*rounds, list(new)], clauses | new)):
        _check_size(len(clauses), max_clauses, 1)
        while EMPTY not in clauses:
            new = {}
            for left, right in _pairs(list(clauses), rounds, deadline):
                for resolvent in pl_resolve(left, right):
                    if resolvent not in clauses:
                        new.setdefault(resolvent, (left, right))
                _check_size(len(clauses) + len(new), max_clauses, len(rounds) + 1)
            rounds.append(list(new))
            if not new:
                break
            clauses |= new
    trace = Resolution(alpha, EMPTY in clauses, rounds, clauses)
    return trace.successful() if successful else trace


def pl_resolve(left: Collection[Sentence], right: Collection[Sentence]) -> set[TextClause]:
    """Give all the resolvents of two clauses: one for each pair of complementary literals.

    >>> pl_resolve({"A", "B"}, {"~A"})
    {frozenset({'B'})}
    """
    if isinstance(left, str | Formula) or isinstance(right, str | Formula):
        raise TypeError('a clause is a set of literals, such as {"A", "~B"}, as KB.clauses gives them.')
    return set(map(frozenset, resolvents([*map(_literal, left)], [*map(_literal, right)]).values()))


@lru_cache(maxsize=4096)
def _literal(given: Sentence) -> str:
    if str(given).lstrip("~").startswith("$"):  # an auxiliary atom of KB.clauses
        return str(given)
    formula = as_formula(given)
    if not isinstance(formula.operands[0] if isinstance(formula, Not) else formula, Atom):
        raise ValueError(f"{formula} is not a literal. A clause is a set of atoms and negated atoms.")
    return str(formula)


def _pairs(
    clauses: list[TextClause], rounds: list[list[TextClause]], limit: Deadline
) -> Iterator[list[TextClause]]:
    """Yield the pairs that are worth resolving after these rounds.

    Two old clauses were resolved in an earlier round. Two that have several pairs of complementary literals
    give only tautologies.
    """
    first_new = len(clauses) - len(rounds[-1]) if rounds else 0
    for place in range(first_new, len(clauses)):
        limit.check()
        complements = frozenset(map(opposite, right := clauses[place]))
        yield from ([left, right] for left in clauses[:place] if len(left & complements) == 1)


def _check_size(size: int, limit: int, number: int) -> None:
    if size > limit:
        raise TooManyClauses(limit, number)

"""Validity, satisfiability and equivalence (Russell and Norvig, section 7.5), in either logic."""

from collections.abc import Sequence

from kb.fol.choice import knowledge_base
from kb.formula import FALSE, Formula
from kb.syntax.problem import Problem, read_problem
from kb.syntax.sentences import Sentence, Sentences, gathered


def is_valid(*sentences: Sentences, timeout: float | None = None) -> bool:
    """Say whether the sentences are true in every model: whether they follow from nothing.

    >>> is_valid("(A -> B) | (B -> A)"), is_valid("exists x. Drinks(x) -> (forall y. Drinks(y))")
    (True, True)
    """
    problem = _read(gathered(*sentences))
    return _entails(problem, [], problem.sentences, timeout)


def is_satisfiable(*sentences: Sentences, timeout: float | None = None) -> bool:
    """Say whether the sentences are true together in some model."""
    problem = _read(gathered(*sentences))
    return not _entails(problem, problem.sentences, [FALSE], timeout)


def equivalent(left: Sentences, right: Sentences, *, timeout: float | None = None) -> bool:
    """Say whether the two sides have the same models: whether each entails the other.

    >>> equivalent("A -> B", "~B -> ~A"), equivalent("~(forall x. P(x))", "exists x. ~P(x)")
    (True, True)
    """
    first = gathered(left)
    problem = _read([*first, *gathered(right)])
    ours, theirs = problem.sentences[: len(first)], problem.sentences[len(first) :]
    return _entails(problem, ours, theirs, timeout) and _entails(problem, theirs, ours, timeout)


def _read(sentences: Sequence[Sentence]) -> Problem:
    parts = (part for each in sentences if isinstance(each, Formula) for part in each.parts())
    problem = read_problem(sentences, first_order=any(part.is_first_order for part in parts) or None)
    if problem.query is not None:
        raise ValueError("the sign ⊨ comes before a query, and only sentences belong here.")
    return problem


def _entails(
    problem: Problem, premises: Sequence[Formula], conclusions: Sequence[Formula], timeout: float | None
) -> bool:
    kb = knowledge_base(problem._replace(sentences=premises), timeout=timeout)
    return all(map(kb.ask, conclusions))

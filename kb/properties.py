"""Validity, satisfiability and equivalence (Russell and Norvig, section 7.5). Each is put to a KB."""

from kb.base import KB
from kb.formula import Formula
from kb.sentences import Sentences, as_formulas


def is_valid(*sentences: Sentences, timeout: float | None = None) -> bool:
    """Say whether the sentences are true in every model: whether they follow from nothing.

    >>> is_valid("(A -> B) | (B -> A)")
    True
    """
    return _entails([], as_formulas(*sentences), timeout)


def is_satisfiable(*sentences: Sentences, timeout: float | None = None) -> bool:
    """Say whether the sentences are true together in some model."""
    return KB(*as_formulas(*sentences), timeout=timeout).consistent()


def equivalent(left: Sentences, right: Sentences, *, timeout: float | None = None) -> bool:
    """Say whether the two sides have the same models: whether each entails the other.

    >>> equivalent("A -> B", "~B -> ~A")
    True
    """
    ours, theirs = as_formulas(left), as_formulas(right)
    return _entails(ours, theirs, timeout) and _entails(theirs, ours, timeout)


def _entails(premises: list[Formula], conclusions: list[Formula], timeout: float | None) -> bool:
    return all(map(KB(*premises, timeout=timeout).ask, conclusions))

"""Validity, satisfiability and equivalence (Russell and Norvig, section 7.5). Each is put to a KB."""

from kb.base import KB
from kb.syntax.sentences import Sentence, Sentences, gathered


def is_valid(*sentences: Sentences, timeout: float | None = None) -> bool:
    """Say whether the sentences are true in every model: whether they follow from nothing.

    >>> is_valid("(A -> B) | (B -> A)")
    True
    """
    return _entails([], gathered(*sentences), timeout)


def is_satisfiable(*sentences: Sentences, timeout: float | None = None) -> bool:
    """Say whether the sentences are true together in some model."""
    return KB(*gathered(*sentences), timeout=timeout).consistent()


def equivalent(left: Sentences, right: Sentences, *, timeout: float | None = None) -> bool:
    """Say whether the two sides have the same models: whether each entails the other.

    >>> equivalent("A -> B", "~B -> ~A")
    True
    """
    ours, theirs = gathered(left), gathered(right)
    return _entails(ours, theirs, timeout) and _entails(theirs, ours, timeout)


def _entails(premises: list[Sentence], conclusions: list[Sentence], timeout: float | None) -> bool:
    return all(map(KB(*premises, timeout=timeout).ask, conclusions))

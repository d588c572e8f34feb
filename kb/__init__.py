"""Propositional logic: formulas, and a knowledge base that says what follows from them."""

from kb.base import KB, Verdict
from kb.errors import ParseError
from kb.formula import FALSE, TRUE, And, Atom, Formula, Iff, Implies, Not, Or, Xor
from kb.parser import parse
from kb.proof import Proof
from kb.sentences import at_least, at_most, exactly

__all__ = [
    "FALSE",
    "KB",
    "TRUE",
    "And",
    "Atom",
    "Formula",
    "Iff",
    "Implies",
    "Not",
    "Or",
    "ParseError",
    "Proof",
    "Verdict",
    "Xor",
    "at_least",
    "at_most",
    "exactly",
    "parse",
]

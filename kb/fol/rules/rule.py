"""A rule, and the rows of its atoms."""

from collections.abc import Mapping
from typing import NamedTuple

from kb.formula import Formula
from kb.syntax.first_order.terms import Compound, Literal, Term, Variable

Row = tuple[str, ...]  # the names of some things
Predicate = tuple[str, int]  # a name and its number of arguments
Places = tuple[int, ...]  # among the arguments, from 0

THING = "$thing"  # true of everything that is named. It binds a variable that no condition does
CLASH = "$clash"  # the conclusion of a sentence that forbids something
LINK = "$link "  # before the name of a transitive predicate: what its other rules give


class Rule(NamedTuple):
    """The conclusion holds if the premises do, and the tests: negations, inequalities and comparisons."""

    conclusion: Compound
    premises: tuple[Compound, ...]
    tests: tuple[Literal, ...] = ()
    source: Formula | None = None
    bindings: Mapping[Variable, Term] = {}  # of the source's variables that an equation has removed


def predicate(atom: Compound) -> Predicate:
    return atom[0], len(atom) - 1


def row_of(atom: Compound) -> Row:
    return tuple([name for (name,) in atom[1:]])


def atom_of(name: str, row: Row) -> Compound:
    return (name, *zip(row))

"""The clauses of either logic. A propositional atom is a predicate without arguments."""

import re
from collections.abc import Iterable, Sequence

from kb.formula import FALSE, Atom, Formula, Not, Or
from kb.grading.steps import remembered
from kb.syntax.first_order.formulas import ForAll, Predication, disjunction, free_variables
from kb.syntax.first_order.terms import EQUALS, Literal, Substitution, Term, substitute, subterms, written
from kb.syntax.first_order.unification import UnifierTooLarge

LIMITS = TimeoutError, RecursionError, UnifierTooLarge  # each leaves a step undecided, and never wrong
DEFINED = re.compile(r"Def\d+")  # the predicates by which our own proofs name a part of a sentence

Clause = Sequence[Literal]


def atom_of(formula: Formula) -> Term | None:
    if isinstance(formula, Atom):
        return (formula.name,)
    return formula.atom if isinstance(formula, Predication) else None


@remembered
def atoms_in(formula: Formula) -> list[Term]:
    return [atom for part in formula.parts() if (atom := atom_of(part))]


@remembered
def signature(formula: Formula) -> frozenset[tuple[str, int]]:
    """Give each symbol with its number of arguments."""
    terms = (term for atom in atoms_in(formula) for term in subterms(atom))
    return frozenset((term[0], len(term) - 1) for term in terms if type(term) is tuple)


@remembered
def names_in(formula: Formula) -> frozenset[str]:
    return frozenset(name for name, _ in signature(formula))


@remembered
def atom_names(formula: Formula) -> tuple[str, ...]:
    return formula.atoms


@remembered
def as_clause(formula: Formula) -> Clause | None:
    """Give the literals if the formula is a clause, perhaps with its universal quantifiers written out."""

    def literals(part: Formula, operands: list[Clause | None]) -> Clause | None:
        if atom := atom_of(part):
            return ((True, atom),)
        if None in operands:
            return None
        clause = tuple(dict.fromkeys(literal for operand in operands for literal in operand or ()))
        if isinstance(part, Not) and len(clause) == 1:
            return (opposite(clause[0]),)
        return clause if isinstance(part, Or) or part == FALSE else None

    return without_universals(formula).fold(literals)


def opposite(literal: Literal) -> Literal:
    return not literal[0], literal[1]


def readings(atom: Term) -> tuple[Term, ...]:
    """An equation can be read in both directions."""
    return (atom, (EQUALS, atom[2], atom[1])) if atom[0] == EQUALS else (atom,)


def is_plain(atoms: Iterable[Term]) -> bool:
    """Say whether these atoms have no variable and no equation, so that propositional logic is enough."""
    return all(map(_is_plain_atom, atoms))


@remembered
def _is_plain_atom(atom: Term) -> bool:
    return atom[0] != EQUALS and all(type(term) is tuple for term in subterms(atom))


def is_plain_clause(clause: Clause) -> bool:
    return is_plain(atom for _, atom in clause)


def is_tautology(clause: Clause) -> bool:
    return not set(clause).isdisjoint(map(opposite, clause))


def without_trivial(clause: Clause) -> Clause:
    """Leave out t != t, and a literal that is there twice."""
    kept: dict[Literal, None] = {}
    for positive, atom in clause:
        is_false = not positive and atom[0] == EQUALS and atom[1] == atom[2]
        if not is_false and (positive, readings(atom)[-1]) not in kept:
            kept[positive, atom] = None
    return tuple(kept)


def applied(theta: Substitution, clause: Clause) -> Clause:
    return [(positive, substitute(theta, atom)) for positive, atom in clause]


def without_universals(formula: Formula) -> Formula:
    while isinstance(formula, ForAll):
        formula = formula.body
    return formula


@remembered
def closed(formula: Formula) -> Formula:
    return formula if is_plain(atoms_in(formula)) else ForAll.over(free_variables(formula), formula)


def spelled(clause: Clause) -> list[str]:
    """Write each literal as the checker's propositional rules take it."""
    return [written(atom) if positive else f"~{written(atom)}" for positive, atom in clause]


def shown(clause: Clause) -> str:
    """Write a clause. One without variables has its atoms in alphabetical order."""
    if is_plain_clause(clause):
        clause = sorted(clause, key=lambda literal: (written(literal[1]), not literal[0]))
    return str(disjunction(clause)) if clause else "the empty clause"

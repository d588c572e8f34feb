"""Checking the steps of a resolution proof.

It works on written literals and shares nothing with the CNF converter or the prover, so a fault in those
cannot hide from it.
"""

from collections.abc import Collection, Mapping

from kb.formula import And, Atom, Cardinality, Constant, Formula, Iff, Implies, Not, Or


def opposite(literal: str) -> str:
    return literal[1:] if literal.startswith("~") else "~" + literal


def written(clause: Collection[str]) -> str:
    """Write a clause with its atoms in alphabetical order. The empty clause gives no text."""
    return " | ".join(sorted(clause, key=lambda literal: (literal.lstrip("~"), literal)))


def resolvents(left: Collection[str], right: Collection[str]) -> dict[str, set[str]]:
    """Give the resolvent of two clauses on each atom that one has plain and the other negated.

    >>> resolvents(["A", "B"], ["~A"])
    {'A': {'B'}}
    """
    pivots = [literal for literal in left if opposite(literal) in right]
    return {p.lstrip("~"): (set(left) - {p}) | (set(right) - {opposite(p)}) for p in pivots}


def is_clause_of(clause: Collection[str], sentence: Formula) -> bool:
    """Say whether making the clause false is enough, with no case analysis, to falsify the sentence.

    Then the sentence entails the clause. It holds for every clause of the sentence's CNF but the tautologies.
    """
    return value_of(sentence, {literal.lstrip("~"): literal.startswith("~") for literal in clause}) is False


def value_of(formula: Formula, known: Mapping[str, bool]) -> bool | None:
    """Evaluate a formula in which some atoms may have no value yet. None: its operands do not settle it."""

    def combine(part: Formula, values: list[bool | None]) -> bool | None:
        true, open_ = values.count(True), values.count(None)
        match part:
            case Atom():
                return known.get(part.name)
            case Constant():
                return part.value
            case Not():
                return None if open_ else not true
            case And():
                return False if False in values else None if open_ else True
            case Or():
                return True if true else None if open_ else False
            case Implies():
                return True if values[0] is False or values[1] else None if open_ else False
            case Cardinality():
                if true > part.most or true + open_ < part.fewest:
                    return False
                return True if part.fewest <= true and true + open_ <= part.most else None
            case Iff():
                return None if open_ else true != 1
            case _:
                return None if open_ else true % 2 == 1

    return formula.fold(combine)

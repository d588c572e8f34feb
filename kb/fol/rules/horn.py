"""First-order Horn clauses, as the rules on which chaining works (Russell and Norvig, section 9.3.1).

A clause with no positive literal concludes false, from which everything follows.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from kb.fol.prover.loop import MAX_SIZE
from kb.syntax.first_order.terms import (
    MAX_DEPTH,
    Compound,
    Literal,
    Substitution,
    Term,
    Variable,
    substitute,
    variables,
    written,
)
from kb.syntax.first_order.unification import match, resolved

FALSE = ("false",)  # no predicate can have this name
MAX_STEPS = 500_000  # of one search, so that memory is bounded
TOO_LARGE = MAX_DEPTH + 1


class Rule(NamedTuple):
    """With no premises, it is a fact."""

    premises: tuple[Compound, ...]
    conclusion: Compound

    @classmethod
    def of(cls, clause: Sequence[Literal]) -> "Rule":
        conclusion = next((atom for positive, atom in clause if positive), FALSE)
        return cls(tuple(atom for positive, atom in clause if not positive), conclusion)

    @property
    def atoms(self) -> tuple[Compound, ...]:
        return *self.premises, self.conclusion

    def under(self, theta: Substitution) -> "Rule":
        return Rule(tuple([resolved(p, theta) for p in self.premises]), resolved(self.conclusion, theta))

    def unifier(self, instance: "Rule") -> Substitution:
        """Give the bindings that make an instance of the rule."""
        theta: Substitution = {}
        for pattern, atom in zip(self.atoms, instance.atoms, strict=True):
            match(pattern, atom, theta)
        return {name: value for name, value in theta.items() if name != value}

    def __str__(self) -> str:
        premises = " & ".join(map(written, self.premises))
        return f"{premises} -> {written(self.conclusion)}" if premises else written(self.conclusion)


def from_falsehood(answer: Compound, rules: Sequence[Rule]) -> list[Rule]:
    return [Rule((FALSE,), answer)] if any(rule.conclusion == FALSE for rule in rules) else []


def standardise_apart(atom: Compound, others: Iterable[Compound]) -> Term:
    """Add primes to those of an atom's variables that the others use too."""
    if not (own := variables([atom])):
        return atom
    taken, renaming = set(variables(others)), dict[Variable, Term]()
    for name in [name for name in own if name in taken]:
        renaming[name] = _primed(name, taken.union(own, renaming.values()))
    return substitute(renaming, atom)


def _primed(name: Variable, taken: Collection[Variable]) -> Variable:
    while name in taken:
        name = f"{name}'"
    return name


def variant(term: Term) -> Term:
    """Number the variables, so that terms which differ only in their variables' names become equal."""
    names = variables([term])
    return substitute({name: n for n, name in enumerate(names)}, term) if names else term


def nesting(atoms: Iterable[Compound]) -> int:
    """Give the depth of the deepest atom, or TOO_LARGE for one past the limit on depth or on size."""
    deepest = 0
    for atom in atoms:
        level, levels, size = atom[1:], 0, 0
        while level:
            levels, size = levels + 1, size + len(level)
            if levels > MAX_DEPTH or size > MAX_SIZE:
                return TOO_LARGE
            level = tuple([part for each in level if type(each) is tuple for part in each[1:]])
        deepest = max(deepest, levels)
    return deepest

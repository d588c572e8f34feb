"""First-order Horn clauses, as the rules on which chaining works (Russell and Norvig, section 9.3.1).

As in `kb.textbook.horn`, a clause with no positive literal concludes false, from which everything follows.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from kb.clauses.cnf import conjuncts
from kb.deadline import Deadline
from kb.fol.clausify import Namer, standardise
from kb.fol.prover.clause import ANSWER
from kb.fol.prover.loop import MAX_SIZE
from kb.fol.textbook.cnf_stages import fol_cnf_stages
from kb.fol.unification import match, resolved
from kb.formula import TRUE, And, Formula, Not, Or
from kb.syntax.first_order.formulas import Exists, Predication, disjunction, free_variables, symbols
from kb.syntax.first_order.terms import (
    EQUALS,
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
        return f"{' & '.join(map(written, self.premises))} -> " * bool(self.premises) + written(
            self.conclusion
        )


def _obstacle(clause: Sequence[Literal]) -> str | None:
    """Say why chaining cannot use a clause, if it cannot."""
    if any(atom[0] == EQUALS for _, atom in clause):
        return "has an equation, and chaining knows nothing of equality"
    return "has more than one positive literal" if sum(positive for positive, _ in clause) > 1 else None


def horn_rules(sentences: Sequence[Formula], query: Formula, deadline: Deadline) -> list[Rule]:
    """Read the clauses of each sentence's CNF as rules. What is said to exist gets a Skolem symbol."""
    rules, namer = [], Namer(symbols([*sentences, query]))
    for sentence in sentences:
        deadline.check()
        for clause in _clauses(fol_cnf_stages(sentence, namer)[-1].formula):
            if cause := _obstacle(clause):
                raise ValueError(
                    f"{sentence} is not a Horn sentence: its clause {disjunction(clause)} {cause}. "
                    "Use ask or find, which take any sentence."
                )
            rules.append(Rule.of(clause))
    return [*dict.fromkeys(rules)]


def _clauses(cnf: Formula) -> Iterable[list[Literal]]:
    for clause in cnf.operands if isinstance(cnf, And) else [cnf] * (cnf != TRUE):
        literals = clause.operands if isinstance(clause, Or) else [clause]
        signed = ((False, each.operands[0]) if isinstance(each, Not) else (True, each) for each in literals)
        yield [(positive, part.atom) for positive, part in signed if isinstance(part, Predication)]


def query_rules(query: Formula, rules: Sequence[Rule]) -> list[Rule]:
    """Give the rules that conclude an answer: an atom whose arguments are the query's free variables."""
    body, goals = standardise(query), []
    while isinstance(body, Exists):
        body = body.body
    for part, truth in conjuncts(body):
        if not isinstance(part, Predication) or not truth or part.atom[0] == EQUALS:
            raise ValueError(
                f"chaining proves predicates, alone or joined by &. For {query}, use ask or find."
            )
        goals.append(part.atom)
    answer = (ANSWER, *free_variables(query))
    return [Rule(tuple(goals), answer), *from_falsehood(answer, rules)]


def from_falsehood(answer: Compound, rules: Sequence[Rule]) -> list[Rule]:
    return [Rule((FALSE,), answer)] * any(rule.conclusion == FALSE for rule in rules)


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

"""From the prover's empty clause to steps for a reader: named variables, and one rewrite at a time."""

from collections.abc import Iterable, Mapping
from itertools import count

from kb.clauses.ancestry import ancestry
from kb.fol.prover.clause import ProverClause, Rule
from kb.formula import Formula
from kb.proofs.checker import primed
from kb.proofs.line import Line
from kb.syntax.first_order.terms import Literal, Substitution, Term, is_variable, substitute, variables
from kb.syntax.first_order.unification import resolved


def refutation(empty: ProverClause) -> list[ProverClause]:
    """List the clauses that a refutation uses, each after its parents."""

    def parents_of(clause: ProverClause) -> tuple[ProverClause, ...]:
        if clause.rule is Rule.REWRITE and len(clause.parents) == 1:
            _spell_out(clause)
        return clause.parents

    return [*ancestry(empty, parents_of)]


def _spell_out(clause: ProverClause) -> None:
    """Replace a run of rewrites by a chain of clauses. Each rewrites all the occurrences of one term."""
    [last] = clause.parents
    for equation, theta, old, new in clause.unifier:
        literals = tuple((positive, _replaced(atom, old, new)) for positive, atom in last.literals)
        if literals != last.literals:
            last = ProverClause(
                literals, Rule.REWRITE, (equation, last), {~n: term for n, term in theta.items()}
            )
    clause.parents, clause.unifier = last.parents, last.unifier


def _replaced(term: Term, old: Term, new: Term) -> Term:
    if term == old:
        return new
    return term if is_variable(term) else (term[0], *[_replaced(part, old, new) for part in term[1:]])


class Transcript:
    """`symbols` gives other names to Skolem symbols, so that a proof numbers only its own."""

    def __init__(self, symbols: Mapping[str, str]) -> None:
        self.symbols = symbols
        self.steps: list[Line] = []
        # The number of each clause's line, and the names of its variables.
        self._written: dict[ProverClause, tuple[int, Substitution]] = {}

    def add_premise(self, clause: ProverClause, source: Formula) -> None:
        names: Substitution = {number: name for name, number in (clause.renaming or {}).items()}
        self._add(clause, names, Line((), clause.rule.value, source=source))

    def add_inference(self, clause: ProverClause) -> None:
        parents = [self._written[parent] for parent in clause.parents]
        numbers, scopes = [number for number, _ in parents], [names for _, names in parents]
        if len(parents) == 2:
            primes, later = primed(*(self.steps[n].clause for n in sorted(numbers))), numbers[0] <= numbers[1]
            scopes[later] = {variable: primes.get(name, name) for variable, name in scopes[later].items()}
            scopes[0] = {~int(variable): name for variable, name in scopes[0].items()}
        old = scopes[0] | scopes[-1]
        unifier = {old[each]: self._named(resolved(each, clause.unifier), old) for each in clause.unifier}
        kept = clause.renaming or {each: each for each in variables(atom for _, atom in clause.literals)}
        renaming = unprimed([old[each] for each in kept])
        names = {new: renaming.get(old[each], old[each]) for each, new in kept.items()}
        numbers = numbers if clause.rule is Rule.REWRITE else sorted(numbers)
        self._add(clause, names, Line((), clause.rule.value, tuple(numbers), None, unifier, renaming))

    def _add(self, clause: ProverClause, names: Substitution, step: Line) -> None:
        self._written[clause] = len(self.steps), names
        literals: Iterable[Literal] = ((sign, self._named(atom, names)) for sign, atom in clause.literals)
        self.steps.append(step._replace(content=tuple(literals)))

    def _named(self, term: Term, names: Substitution) -> Term:
        if is_variable(term):
            return substitute(names, term)
        return self.symbols.get(term[0], term[0]), *[self._named(part, names) for part in term[1:]]


def unprimed(names: list[str]) -> Substitution:
    """Give each primed variable its plain name if that is free, and otherwise a new one."""
    taken, renaming = set(names), Substitution()
    for name in (name for name in names if name.endswith("'")):
        plain = name.rstrip("'")
        numbered = (f"{plain.rstrip('0123456789')}{number}" for number in count(1))
        renaming[name] = plain if plain not in taken else next(new for new in numbered if new not in taken)
        taken.add(renaming[name])
    return renaming

"""Tabling for clauses that are not all Horn, so that a few such sentences do not slow a large family tree.

The Horn clauses give some of the answers. Reading each | among conclusions as & gives all, and perhaps more.
If the two lists agree, and the sentences are consistent, that is the list.
"""

from collections.abc import Callable, Iterator, Sequence

from kb.deadline import Deadline
from kb.fol.answers.tabling import by_tabling
from kb.fol.question import Question
from kb.fol.rules.horn import Rule, nesting
from kb.fol.turns import GaveUp
from kb.formula import FALSE, Formula
from kb.syntax.first_order.terms import EQUALS, Compound, Literal, variables


def by_horn_bounds(
    sentences: Sequence[Formula],
    clauses: Sequence[Sequence[Literal]],
    answer: Compound,
    is_new: Callable[[Compound], bool],
    deadline: Deadline,
) -> Iterator[Compound | None]:
    """The clauses are those of the sentences, and those that conclude the answer from the query."""
    horn = [Rule.of(clause) for clause in clauses if sum(positive for positive, _ in clause) <= 1]
    equality = [Rule((), (EQUALS, "x", "x"))]
    equates = any(positive and atom[0] == EQUALS for clause in clauses for positive, atom in clause)
    atoms = [atom for clause in clauses for _, atom in clause]
    has_functions = equates and nesting(atoms) > 1  # then the axioms of equality would make endless terms
    if equates and not has_functions:
        equality += _equality_axioms([atom for clause in clauses for positive, atom in clause if positive])
    yield from by_tabling([*horn, *equality], answer, deadline)
    if has_functions:
        raise GaveUp
    if len(horn) == len(clauses):
        return
    over_approximation = [
        Rule(Rule.of(clause).premises, atom) for clause in clauses for sign, atom in clause if sign
    ]
    for possible in by_tabling([*over_approximation, *equality], answer, deadline):
        if possible and is_new(possible):
            raise GaveUp
        yield None
    inconsistency = Question(sentences, FALSE, deadline, models_share=1)
    yield from inconsistency.steps()
    if inconsistency.follows:
        yield answer


def _equality_axioms(conclusions: Sequence[Compound]) -> Iterator[Rule]:
    """Equality is symmetric and transitive, and what holds of a thing holds of its equals (section 9.5.5).

    A predicate that is concluded only of distinct variables inherits that from its premises.
    """
    yield Rule(((EQUALS, "x", "y"),), (EQUALS, "y", "x"))
    yield Rule(((EQUALS, "x", "y"), (EQUALS, "y", "z")), (EQUALS, "x", "z"))
    specific = (atom for atom in conclusions if atom[0] != EQUALS and [*atom[1:]] != variables([atom]))
    for name, arity in {atom[0]: len(atom) - 1 for atom in specific}.items():
        xs = [f"x{place}" for place in range(arity)]
        for x in xs:
            yield Rule(((name, *xs), (EQUALS, x, "y")), (name, *("y" if each == x else each for each in xs)))

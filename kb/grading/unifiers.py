"""What a stated unifier means. Two parents may both have an x, and books put the variable on either side."""

from collections.abc import Collection, Iterator, Sequence
from itertools import product

from kb.deadline import Deadline
from kb.grading.steps import Binding
from kb.syntax.first_order.terms import Substitution, Term, is_variable, substitute, variables
from kb.syntax.first_order.unification import resolved, unify
from kb.syntax.naming import could_be_a_variable


def as_meant(term: Term, in_use: Collection[Term], constants: set[str]) -> Term:
    """A name in a justification is a constant, unless it looks like a variable or like one in use."""
    stems = {stem(name.split("\0")[0]) for name in in_use}
    strange = {
        name for name in map(str, variables([term])) if not (could_be_a_variable(name) or stem(name) in stems)
    }
    return substitute({name: (name,) for name in strange | constants}, term)


def unifiers(
    bindings: Sequence[Binding], known: list[Term], theta: Substitution, effort: Deadline
) -> Iterator[Substitution]:
    """Yield each reading of a stated unifier. Its x may be either parent's, or both's."""
    if not bindings:
        # In {x/A, x/k} the second value is no way to bind k, which neither parent has.
        if all(name in known or is_variable(resolved(name, theta)) for name in theta):
            yield theta
        return
    left, right = bindings[0]
    left, right = (left, right) if is_variable(left) else (right, left)  # some books write John/x
    if not is_variable(left):
        return
    names, targets = variables([right]), _meanings(left, known)
    for choice in product(*(_meanings(name, known) or [name] for name in names)):
        value = substitute(dict(zip(names, choice, strict=True)), right)
        for bound in (
            [*([each] for each in targets), targets] if len(targets) > 1 else [[each] for each in targets]
        ):
            effort.check()
            wider = dict(theta)
            if all(unify(name, value, wider) for name in bound):
                yield from unifiers(bindings[1:], known, wider, effort)


def _meanings(name: Term, known: list[Term]) -> list[Term]:
    """List the parents' variables that a name may mean. One that neither has comes of standardising apart."""
    plain = {each: each.split("\0")[0] for each in known}
    shared = [each for each in reversed(known) if [*plain.values()].count(plain[each]) > 1]
    return (
        [each for each in known if plain[each] == name]
        or [each for each in reversed(known) if plain[each] == name.rstrip("'")]
        or [each for each in known if stem(plain[each]) == stem(name)]
        or shared
    )


def stem(name: str) -> str:
    return name.rstrip("'_0123456789₀₁₂₃₄₅₆₇₈₉")

"""The user's own sentences behind an answer about a finite world, with none to spare."""

from collections.abc import Callable, Collection

from kb.base import KB
from kb.deadline import Deadline
from kb.fol.finite.definitions import ClosedRelations
from kb.fol.finite.grounder import Grounder
from kb.fol.finite.world import World, as_formula
from kb.formula import And, Atom, Formula, Implies, Not, Or
from kb.syntax.first_order.declarations import Declarations
from kb.syntax.first_order.formulas import Ranging
from kb.syntax.first_order.sorts import value_of


def reason_for(world: World, query: Formula, timeout: float | None) -> list[Formula] | None:
    """List sentences from which the query follows, in no special order. None: it does not follow.

    The constraints are chosen first, and then the facts and rules of closed predicates that they need.
    """
    if not world.kb.ask(goal := world.ground(query, timeout)):
        return None
    # Each sentence is one formula here, so that it is kept or dropped as a whole.
    sentences = {And(*formulas): each for each, formulas in reversed(world.grounded.items()) if formulas}
    cells = And(*(cell.has_one_value() for cell in world.atoms.cells.values()))
    core = KB(*reversed(sentences), timeout=timeout).why(Implies(cells, goal))
    assert core is not None, "the query follows"
    constraints = [sentences[formula] for formula in core]
    return [*constraints, *_facts_and_rules(world, {*constraints}, cells, query, timeout)]


def _facts_and_rules(
    world: World, constraints: Collection[Formula], cells: Formula, query: Formula, timeout: float | None
) -> list[Formula]:
    """Keep a fact or a rule unless the query follows whatever the rows are that would change without it.

    It would be wrong to take those rows for false: then the query might follow for a reason that is untrue.
    """
    candidates = [each for each in world.grounded if each not in constraints and world.defines([each])]
    if not candidates:
        return []
    deadline = Deadline(timeout)
    grounder = Grounder(world.atoms, Declarations(sorts=world.sorts), lambda *_: None)  # nothing is closed
    grounder.deadline = deadline
    instances = (each for its in world.origins.values() for each in its if each.sentence in constraints)
    kb = KB(cells, Not(as_formula(grounder.ground(query, {}))), timeout=timeout)
    for sentence, scope in deadline.pace(instances):
        kb.tell(as_formula(grounder.ground(_instantiated(sentence, scope), scope)))
    atoms = {name: world.atoms.meanings[name].atom for name in kb.atoms}

    def literals(closed: ClosedRelations) -> set[tuple[str, bool]]:
        return {
            (name, tuple(value_of(value) for (value,) in terms) in rows)
            for name, (symbol, *terms) in atoms.items()
            if (rows := closed.rows(symbol, len(terms))) is not None
        }

    world.closed.deadline = deadline
    true = literals(world.closed)

    def is_enough(kept: list[Formula]) -> bool:
        deadline.check(0)
        known = true & literals(ClosedRelations([*constraints, *kept], world.declared, world.atoms, deadline))
        rows = ((Atom.unchecked(name), truth) for name, truth in sorted(known))
        return kb.ask(Or(*(Not(atom) if truth else atom for atom, truth in rows)))

    return _pruned(candidates, is_enough)


def _instantiated(sentence: Formula, scope: Collection[str]) -> Formula:
    """Take off the outer quantifiers, whose variables have their values in the scope."""
    while isinstance(sentence, Ranging) and sentence.kind == "forall" and {*sentence.variables} <= {*scope}:
        sentence = sentence.body
    return sentence


def _pruned(kept: list[Formula], is_enough: Callable[[list[Formula]], bool]) -> list[Formula]:
    """Drop ever shorter runs of sentences, until no single one can go."""
    size = len(kept)
    while kept:
        before = len(kept)
        for start in reversed(range(0, before, size)):
            if is_enough(rest := kept[:start] + kept[start + size :]):
                kept = rest
        if size == 1 and len(kept) == before:
            break
        size = (size + 1) // 2
    return kept

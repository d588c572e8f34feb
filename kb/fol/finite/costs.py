"""A model of least cost in a finite world."""

from collections.abc import Callable

from kb.costs import Costs, cheapest, exact_costs
from kb.deadline import Deadline
from kb.fol.finite.interpretation import Interpretation
from kb.fol.finite.world import World
from kb.formula import Formula
from kb.syntax.first_order.sorting import Sorting


def best_interpretation(
    world: World, costs: Costs, read: Callable[[str], Formula], timeout: float | None
) -> Interpretation | None:
    """A sentence with free variables has its cost once for each of their values that makes it true."""
    deadline, ground_costs = Deadline(timeout), []
    for cost, formula in zip(exact_costs(costs), map(read, costs), strict=True):
        ranges = Sorting(world.sorts, None).scope_of(formula)
        for row in deadline.pace(world.atoms.tuples((*ranges.values(),))):
            ground_costs.append((world.ground(formula, timeout, dict(zip(ranges, row, strict=True))), cost))
    model = cheapest(world.kb.sentences, [atom.name for atom in world.unknowns()], ground_costs, deadline)
    return None if model is None else world.interpretation(model)

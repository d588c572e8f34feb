"""The strategies that take turns on a question. None is the best: each finds proofs that the others miss."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from kb.fol.prover.clause import ProverClause
from kb.fol.prover.lookahead import fewest_partners
from kb.fol.prover.ordering import Ordering
from kb.fol.prover.selection import COMPLETE, Selection, any_negative, maximal_negative, sole_maximal
from kb.fol.prover.unfolding import PathOrdering, PredicatesFirst
from kb.fol.prover.weights import (
    Weight,
    from_goal,
    lightest,
    like_goal,
    near_goal,
    oldest,
    shallowest,
    simple_literals,
    supported,
)


class Strategy(NamedTuple):
    selection: Selection
    turns: Sequence[Weight]  # of the agenda's queues
    share: float  # of the work
    ordering: Callable[[Sequence[ProverClause]], Ordering] = Ordering
    tolerance: float = 2  # for choosing among many sentences: see `relevance.triggered`
    is_plain: bool = False  # if not, it drops pure clauses, takes the premises first and uses extensionality

    @property
    def is_complete(self) -> bool:
        return self.selection in COMPLETE


# These two answer most exercises at once, with proofs like those of a textbook.
SCHEDULE = (
    Strategy(any_negative, (near_goal, near_goal, from_goal, lightest, near_goal, oldest), 3, is_plain=True),
    Strategy(
        maximal_negative, (near_goal, from_goal, lightest, from_goal, near_goal, oldest), 2, is_plain=True
    ),
)

# These join in on a hard question. They were chosen to solve the most TPTP problems together.
PORTFOLIO = (
    Strategy(fewest_partners, (supported, like_goal) * 2 + (shallowest,), 3, PathOrdering),
    Strategy(
        sole_maximal, (simple_literals, like_goal) * 2 + (shallowest,), 3, PredicatesFirst, tolerance=1.2
    ),
    Strategy(fewest_partners, (supported, like_goal, simple_literals, supported, shallowest), 2),
    Strategy(any_negative, (like_goal, near_goal) * 2 + (shallowest,), 2, PathOrdering, tolerance=4),
    Strategy(any_negative, (from_goal, simple_literals) * 2 + (oldest,), 1.5, tolerance=1.2),
)

"""A built-in agent as the one file that the course framework loads."""

import inspect
from random import Random

from planners.azul import contest
from planners.azul.agents import AGENTS
from planners.azul.backport import PlannerBackport
from planners.azul.rules import Azul
from planners.bundle import bundle
from planners.spec import SpecError, resolve

LOADING = "\nBUNDLE = "  # where a bundle begins to load its modules
ENTRY_POINT = f"""

class myAgent(BUNDLE.module({contest.__name__!r}).Entrant):
    def __init__(self, seat):
        from traceback import print_exc

        super().__init__(seat, PLAYER, print_exc)
"""


def export_agent(spec: str) -> str:
    """Give the text of `myTeam.py` for an agent's SPEC."""
    if (name := spec.partition(":")[0]) not in AGENTS:
        raise SpecError(f"{name!r} is not a built-in agent. Export one of: {', '.join(AGENTS)}.")
    agent = resolve(spec, AGENTS)
    agent(Azul(), 0, Random(0))  # a bad option fails here, not in the contest
    text = bundle(agent, contest.__name__, f"The agent {name}, for Azul in the COMP90054 framework.")
    importer, _, loading = text.rpartition(LOADING)
    rewriter = f"\n{inspect.getsource(PlannerBackport)}\n\nBackport = PlannerBackport"
    return importer + rewriter + LOADING + loading + ENTRY_POINT

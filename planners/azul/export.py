"""A built-in agent as the one file that the course framework loads."""

from random import Random

from planners.azul import contest
from planners.azul.agents import AGENTS
from planners.azul.rules import Azul
from planners.export.bundle import bundle
from planners.harness.spec import SpecError, resolve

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
    title = f"The agent {name}, for Azul in the COMP90054 framework."
    return bundle(agent, contest.__name__, title) + ENTRY_POINT

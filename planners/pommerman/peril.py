"""How near to death an agent is, from 0 to 1. The champion asks this of itself and of its enemies alike."""

from collections.abc import Iterable

from planners.pommerman.forecast import Forecast, places
from planners.pommerman.state import State

HORIZON = 10  # ticks, enough for any bomb on the board to go off

DEAD = 1.0
TRAPPED_RISK = 0.9  # the risk when only a kick could save the agent
WALLED_IN = 0.6  # its rivals need only stand where they are
CUT_OFF = 0.35  # they can beat it to every shelter
CORNERED = 0.2  # with room of one cell; with n cells, the peril is this divided by n
RISK_BY_SPARE_TICKS = 0.3, 0.2, 0.1, 0.03  # with a rival near, by the ticks that it can afford to lose


def peril(
    state: State, forecast: Forecast, agent: int, rivals: Iterable[int], *, reckless: bool = False
) -> float:
    """Go by the agent's room: the cells in which it can end up alive, however its rivals bar the way.

    Reckless rivals bar it even at the cost of their own lives.
    """
    if agent not in state.living:
        return DEAD
    cell = state.cells[agent]
    if not forecast.survives(cell):
        return TRAPPED_RISK
    if not (standing := places(state, rivals)):
        return 0.0
    room, theirs = 1 << cell, standing
    for frame in forecast.frames(HORIZON):
        theirs = frame.reckless_step(theirs) if reckless else frame.step(theirs)
        if not (room := frame.step(room, barred=theirs)):
            break
    if not forecast.survives(cell, barred=standing):
        return CORNERED if room else WALLED_IN  # if it has room, they must leave to save themselves
    return CORNERED / room.bit_count() if room else CUT_OFF


def hurry(state: State, forecast: Forecast, agent: int) -> float:
    """Price the risk of leaving late: one bounce or one kick then spoils the escape."""
    spare = forecast.spare_ticks(state.cells[agent], len(RISK_BY_SPARE_TICKS))
    return RISK_BY_SPARE_TICKS[spare] if spare < len(RISK_BY_SPARE_TICKS) else 0.0

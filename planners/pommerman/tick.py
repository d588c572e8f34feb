"""One tick of Pommerman in twelve steps, with the quirks of the Java engine.

Planners call this thousands of times a move, so a step is skipped whenever it has nothing to do.
"""

from collections.abc import Sequence

from planners.pommerman.board import (
    AGENT_TILES,
    BOMB,
    CELLS,
    FLAME,
    HEADINGS,
    MORE_AMMO,
    MORE_BLAST,
    PASSAGE,
    POWER_UPS,
    RIGID,
    SIZE,
    SOLID,
    WOOD,
    Cell,
    point_of,
)
from planners.pommerman.collisions import bounce_crowds, bounce_off, bounce_swaps, collide
from planners.pommerman.state import (
    BURN,
    FUSE,
    LAY,
    LOSS,
    PLAYERS,
    STEPS,
    TIE,
    UNSEEN,
    WIN,
    Bomb,
    Fire,
    State,
)

Sides = tuple[int, ...]  # each agent's side
FREE_FOR_ALL, TEAMS = (0, 1, 2, 3), (0, 1, 0, 1)

LAST_TICK = 800
COLLAPSES = {  # the ring of cells that turns rigid in each of four ticks
    tick: tuple(cell for cell in CELLS if min(min(n, SIZE - 1 - n) for n in point_of(cell)) == ring)
    for ring, tick in enumerate((500, 575, 650, 725))
}
PRIZES, UNBURNABLE = frozenset(POWER_UPS), SOLID - {WOOD}
KEPT_WHEN_AN_AGENT_LEAVES = [
    frozenset({*POWER_UPS, FLAME, BOMB, *AGENT_TILES} - {tile}) for tile in AGENT_TILES
]

_make = tuple.__new__  # much faster than a named tuple's own constructor


def advance(state: State, actions: Sequence[str], sides: Sides, collapses: bool) -> State:
    """Play one action for each living agent."""
    tick, before, beneath, cells, ammo, blast, kicks, outcomes, living, bombs, fires = state
    grid, hidden = bytearray(before), bytearray(beneath)

    # 1. Each agent aims at a neighbour, or stays and perhaps lays a bomb.
    targets, meeting = {}, False
    entered: dict[Cell, bool] = {}  # for each cell that is stepped into, whether that might be a kick
    for agent, action in zip(living, actions):  # noqa: B905 (a keyword would cost a tenth of the tick)
        if (target := cells[agent]) == UNSEEN:
            continue
        if step := STEPS[action]:
            if grid[target + step] not in SOLID:
                target += step
                meeting = meeting or target in cells or target in entered
                entered[target] = kicks[agent] or target in entered
        elif action == LAY and ammo[agent] and state.can_lay(agent):
            bombs += (_make(Bomb, (target, tick + FUSE, blast[agent], agent, 0)),)
            ammo, grid[target] = _plus(ammo, agent, -1), BOMB
        targets[agent] = target

    # 2 to 6. Agents and bombs collide. If no bomb slides or is kicked, the bombs are as good as walls.
    for bomb in bombs:
        if bomb.velocity or entered.get(bomb.cell):
            bombs = collide(grid, hidden, cells, targets, kicks, bombs)
            break
    else:
        if meeting:
            bounce_swaps(cells, targets)
            bounce_crowds(cells, targets)
        for bomb in bombs:
            grid[cell := bomb.cell] = BOMB
            if cell in entered:
                bounce_off(cell, cells, targets)

    # 7. Power-ups are gained.
    for agent, target in targets.items():
        if grid[target] in PRIZES:
            if grid[target] == MORE_AMMO:
                ammo = _plus(ammo, agent, 1)
            elif grid[target] == MORE_BLAST:
                blast = _plus(blast, agent, 1)
            else:
                kicks = (*kicks[:agent], True, *kicks[agent + 1 :])

    # 8. Bombs explode. A cell is hot if it showed a flame when the tick began, or does now.
    for bomb in bombs:
        if bomb.due == tick or before[bomb.cell] == FLAME:
            bombs, ammo, lit = _explode(tick, before, grid, bombs, ammo)
            fires += (_make(Fire, (tick + BURN, lit)),)
            break

    # 9. The oldest flames go out. A second flame on the cell burns the power-up that the first uncovers.
    if fires and fires[0].due == tick:
        for cell in fires[0].cells:
            grid[cell], hidden[cell] = hidden[cell], PASSAGE
        fires = fires[1:]
        for fire in fires:
            for cell in fire.cells:
                grid[cell] = FLAME

    # 10. An agent whose target is hot dies where it stood. The others move.
    moved, dead = [*cells], []
    for agent, target in targets.items():
        cell = cells[agent]
        if before[target] == FLAME or grid[target] == FLAME:
            dead.append(agent)
            if grid[cell] != BOMB and grid[cell] != FLAME:
                grid[cell] = PASSAGE
            continue
        if target != cell and grid[cell] not in KEPT_WHEN_AN_AGENT_LEAVES[agent]:
            grid[cell], hidden[cell] = hidden[cell], PASSAGE
        moved[agent], grid[target] = target, AGENT_TILES[agent]
    if dead:
        outcomes, living = _after_deaths(outcomes, living, dead, sides)

    # 12. The clock moves on. (Step 11 is rare, and works on the finished state.)
    cells = tuple(moved)
    fields = tick + 1, bytes(grid), bytes(hidden), cells, ammo, blast, kicks, outcomes, living, bombs, fires
    state = _make(State, fields)
    if collapses and tick in COLLAPSES:
        return _collapse(state, COLLAPSES[tick], sides)
    if tick + 1 == LAST_TICK:
        tied = PLAYERS if sides == TEAMS else living
        return state._replace(outcomes=_award(outcomes, tied, TIE))
    return state


def rays(grid: bytes | bytearray, cell: Cell, blast: int) -> list[Cell]:
    """List the cells that a bomb burns. A ray stops before anything rigid, and on wood."""
    burnt = [cell]
    for step in HEADINGS:
        for reached in range(cell + step, cell + step * blast, step):
            tile = grid[reached]
            if tile in UNBURNABLE:
                break
            burnt.append(reached)
            if tile == WOOD:
                break
    return burnt


def _explode(
    tick: int, before: bytes, grid: bytearray, bombs: tuple[Bomb, ...], ammo: tuple[int, ...]
) -> tuple[tuple[Bomb, ...], tuple[int, ...], tuple[Cell, ...]]:
    """Sweep the bombs until no more go off. Give those that are left, the ammo, and the cells lit."""
    lit: list[Cell] = []
    while True:
        left = []
        for bomb in bombs:
            cell, due, blast, owner, _ = bomb
            if due == tick or before[cell] == FLAME or grid[cell] == FLAME:
                ammo = _plus(ammo, owner, 1)
                for burnt in rays(grid, cell, blast):
                    grid[burnt] = FLAME  # at once, so burnt wood does not stop the next bomb's ray
                    lit.append(burnt)
            else:
                left.append(bomb)
        if len(left) == len(bombs):
            return bombs, ammo, tuple(lit)
        bombs = tuple(left)


def _collapse(state: State, ring: tuple[Cell, ...], sides: Sides) -> State:
    """11. A ring turns rigid. It goes by the tiles, so a bomb under an agent survives, and leaves a hole."""
    grid, ammo, outcomes, living = bytearray(state.grid), state.ammo, state.outcomes, state.living
    crushed = {cell: grid[cell] for cell in ring}
    for cell in ring:
        grid[cell] = RIGID
    bombs = []
    for bomb in state.bombs:
        if crushed.get(bomb.cell) == BOMB:
            ammo = _plus(ammo, bomb.owner, 1)
        else:
            bombs.append(bomb)
    fires = state.fires_outside(crushed)
    if dead := [agent for agent in living if crushed.get(state.cells[agent]) in AGENT_TILES]:
        outcomes, living = _after_deaths(outcomes, living, dead, sides)
    return state._replace(
        grid=bytes(grid), ammo=ammo, outcomes=outcomes, living=living, bombs=tuple(bombs), fires=fires
    )


def _after_deaths(
    outcomes: tuple[str, ...], living: tuple[int, ...], dead: list[int], sides: Sides
) -> tuple[tuple[str, ...], tuple[int, ...]]:
    """Give the outcomes and the living, after some deaths."""
    living = tuple(agent for agent in living if agent not in dead)
    if not living:
        return _award(outcomes, PLAYERS if sides == TEAMS else dead, TIE), living
    outcomes, standing = _award(outcomes, dead, LOSS), {sides[agent] for agent in living}
    if len(standing) == 1:
        outcomes = _award(outcomes, [agent for agent in PLAYERS if sides[agent] in standing], WIN)
    return outcomes, living


def _award(outcomes: tuple[str, ...], agents: Sequence[int], outcome: str) -> tuple[str, ...]:
    return tuple([outcome if agent in agents else outcomes[agent] for agent in PLAYERS])


def _plus(counts: tuple[int, ...], agent: int, more: int) -> tuple[int, ...]:
    changed = [*counts]
    changed[agent] += more
    return tuple(changed)

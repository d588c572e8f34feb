"""Steps 2 to 6 of a tick: who gets the cell that it aims at, and where the bombs slide.

Each object has a cell and a target. To bounce is to take one's own cell as the target.
"""

from collections.abc import Sequence
from itertools import combinations

from planners.pommerman.board import AGENT_TILES, BOMB, FLAME, PASSAGE, POWER_UPS, SOLID, Cell
from planners.pommerman.state import Bomb

Targets = dict[int, Cell]  # by the number of the agent, or of the bomb

STOPS_A_KICK = SOLID | {*AGENT_TILES}
KEPT_WHEN_A_BOMB_LEAVES = frozenset({*POWER_UPS, FLAME, *AGENT_TILES})


def bounce_swaps(cells: Sequence[Cell], targets: Targets) -> None:
    for one, other in combinations(targets, 2):
        if targets[one] == cells[other] and targets[other] == cells[one]:
            targets[one], targets[other] = cells[one], cells[other]


def bounce_crowds(cells: Sequence[Cell], targets: Targets) -> None:
    """Bounce all who want the same cell. It is done once, so a follower may end up on a bounced one."""
    wanted = [*targets.values()]
    if len({*wanted}) < len(wanted):
        for each, target in targets.items():
            if wanted.count(target) > 1:
                targets[each] = cells[each]


def bounce_off(taken: Cell, cells: Sequence[Cell], targets: Targets) -> None:
    for each, target in targets.items():
        if target == taken:
            targets[each] = cells[each]


def collide(
    grid: bytearray,
    hidden: bytearray,
    cells: Sequence[Cell],
    targets: Targets,
    kicks: Sequence[bool],
    bombs: tuple[Bomb, ...],
) -> tuple[Bomb, ...]:
    """Settle the agents' targets, and move the bombs."""
    # 2. Each bomb aims along its velocity, unless that is blocked.
    homes, velocities, aims = [], [], {}
    for bomb, (home, _, _, _, velocity) in enumerate(bombs):
        if velocity and grid[home + velocity] in SOLID:
            velocity = 0
        homes.append(home)
        velocities.append(velocity)
        aims[bomb] = home + velocity

    # 3. Nothing swaps places. Of an agent and a bomb, only the bomb bounces.
    bounce_swaps(cells, targets)
    if any(velocities):
        bounce_swaps(homes, aims)
        for agent, target in targets.items():
            for bomb, home in enumerate(homes):
                if target == home and aims[bomb] == cells[agent]:
                    aims[bomb] = home

    # 4. Crowds bounce.
    bounce_crowds(cells, targets)
    bounce_crowds(homes, aims)

    # 5. An agent that meets a bomb kicks it, or both bounce.
    for bomb, home in enumerate(homes):
        for agent, target in targets.items():
            if aims[bomb] == home:  # tested for each agent, so a bomb that the last one stops slides on later
                velocities[bomb] = 0
            if aims[bomb] != target:
                continue
            if not kicks[agent]:
                targets[agent], aims[bomb] = cells[agent], home
            elif (push := target - cells[agent]) and grid[target + push] in STOPS_A_KICK:
                aims[bomb], velocities[bomb] = home, 0
            else:
                aims[bomb], velocities[bomb] = target + push, push

    # 6. Crowded bombs bounce again. Each then takes its cell, from any agent that wants it.
    bounce_crowds(homes, aims)
    placed = []
    for old, home, aim, velocity in zip(bombs, homes, aims.values(), velocities, strict=True):
        bounce_off(aim, cells, targets)
        if aim != home:
            if grid[aim] in POWER_UPS:
                hidden[aim] = grid[aim]
            if grid[home] not in KEPT_WHEN_A_BOMB_LEAVES:
                grid[home], hidden[home] = hidden[home], PASSAGE
        grid[aim] = BOMB
        unchanged = aim == home and velocity == old.velocity
        placed.append(old if unchanged else Bomb(aim, old.due, old.blast, old.owner, velocity))
    return tuple(placed)

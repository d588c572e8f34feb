"""The champion's defence: stand where an opponent can force least, and close in when a catch is sure."""

from pathing.grid import Cell
from planners.pacman.capture.duel import NEVER, RAID_ROUNDS, Duel, Table
from planners.pacman.capture.situation import Situation

WORTH_BLOCKING = 2  # dots that an invader must carry before its way home is blocked
CAPSULE = 12  # the value, in steps, of keeping an opponent from the capsules


def guard(duel: Duel, now: Situation, other: int) -> tuple[str, str]:
    """Give an action against one opponent, and its reason."""
    runner, likeliest = now.view.runners[other], now.opponents[other]
    capsules = duel.mask(now.our_capsules)
    survival, escapes = duel.survival(capsules), duel.escape(capsules)
    raids, capsule_raids = duel.raid(duel.mask(now.our_food), capsules), duel.raid(0, capsules)
    post = find_post(duel, now, other, escapes[-1])

    def against(ghost: Cell, pacman: Cell) -> float:
        """Value a stand against an opponent who is in this cell and about to move."""
        reach = duel.spread(duel.bit[pacman])
        if runner.is_pacman and not survival[-1][ghost] & reach:
            return 200 - 2 * sum(bool(table[ghost] & reach) for table in survival)
        raid = duel.rounds(raids, reach, ghost)
        value = 10 if raid == NEVER else raid / RAID_ROUNDS
        if runner.is_pacman:
            value = value / 2 + min(3 * runner.carrying, 20) * (duel.rounds(escapes, reach, ghost) == NEVER)
        return value + CAPSULE * (duel.rounds(capsule_raids, reach, ghost) == NEVER)

    def worth(action: str) -> float:
        cell = now.moves[action]
        if now.game.side(cell) != now.team:
            return -1000
        if now.me.scared and now.nearest(cell, [now.opponents[invader] for invader in now.invaders]) <= 1:
            return -500
        expected = sum(chance * against(cell, pacman) for pacman, chance in now.beliefs[other].items())
        bumped = any(now.view.runners[invader].cell == cell for invader in now.invaders)
        return expected + 1000 * bumped - now.distance(cell, post) * (1 if runner.is_pacman else 0.3)

    action = max(now.moves, key=worth)
    if not runner.is_pacman:
        return action, f"Shadow player {other}, probably at {likeliest}."
    doomed = against(now.moves[action], likeliest) > 100
    return action, f"{'Close the trap on' if doomed else 'Cut off'} player {other} at {likeliest}."


def find_post(duel: Duel, now: Situation, other: int, escapes: Table) -> Cell:
    """Say where to head: between a loaded invader and its way out, or to the border opposite a visitor."""
    runner, there = now.view.runners[other], now.opponents[other]
    if not runner.is_pacman:
        return min(now.border, key=lambda door: now.distance(there, door))
    reach = duel.spread(duel.bit[there])
    blocking = [cell for cell, cells in escapes.items() if not cells & reach and duel.bit[cell] & duel.half]
    if runner.carrying < WORTH_BLOCKING or now.here in blocking:
        return there
    return min(blocking, key=lambda cell: now.distance(now.here, cell), default=there)

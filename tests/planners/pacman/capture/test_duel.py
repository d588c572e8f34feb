"""The tables, against minimax over single cells."""

from functools import cache
from itertools import product

import pytest

from planners.pacman.capture.duel import NEVER, Duel
from planners.pacman.capture.rules import BLUE
from tests.planners.pacman.capture.scenes import capture

GAME = capture("""
%%%%%%%%%%%%%%
%1      .   2%
%%%%% %% %%% %
%3      .  % %
%%%%%%%% %   %
%%%%%%%%.%%4%%
%%%%%%%%%%%%%%
""")
DUEL = Duel(GAME, BLUE)
HALF = [cell for cell in GAME.moves if GAME.side(cell) == BLUE]
CAPSULES = pytest.mark.parametrize("capsules", [(), ((12, 3),)])


def steps(cell):
    return GAME.moves[cell].values()


@cache
def holds_out(pacman, ghosts, rounds, capsules, must_escape=False):
    """The ghosts move first."""
    if GAME.side(pacman) != BLUE or pacman in capsules:
        return True
    if pacman in ghosts or not rounds:
        return pacman not in ghosts and not must_escape
    return all(
        pacman not in after
        and any(holds_out(p, after, rounds - 1, capsules, must_escape) for p in steps(pacman))
        for after in product(*map(steps, ghosts))
    )


@CAPSULES
def test_survival_and_escape_are_those_of_minimax(capsules):
    survival, escape = DUEL.survival(DUEL.mask(capsules)), DUEL.escape(DUEL.mask(capsules))
    for pacman, ghost, rounds in product(HALF, GAME.moves, range(20)):
        if pacman != ghost:
            for tables, must_escape in (survival, False), (escape, True):
                found = tables[min(rounds, len(tables) - 1)][ghost] & DUEL.bit[pacman]
                assert bool(found) == holds_out(pacman, (ghost,), rounds, capsules, must_escape)


@CAPSULES
def test_two_ghosts_catch_at_least_those_whom_minimax_says_they_can(capsules):
    only_together = 0
    for pacman, first, second in product(HALF, HALF[::2], HALF[1::2]):
        if not holds_out(pacman, (first, second), 3, capsules):
            assert not DUEL.pincer(first, second, 3, DUEL.mask(capsules)) & DUEL.bit[pacman]
            only_together += all(holds_out(pacman, (ghost,), 20, capsules) for ghost in (first, second))
        elif holds_out(pacman, (first, second), 25, capsules):
            assert DUEL.pincer(first, second, 3, DUEL.mask(capsules)) & DUEL.bit[pacman]
    assert only_together


def test_a_dot_in_a_dead_end_can_be_forced_only_while_the_ghost_is_far():
    raids, pacman = DUEL.raid(DUEL.mask([(8, 1)]), 0), DUEL.bit[8, 3]
    assert DUEL.rounds(raids, pacman, ghost=(1, 3)) == 2
    assert DUEL.rounds(raids, pacman, ghost=(10, 3)) == NEVER

import gzip
import json
from random import Random

import pytest

from planners.pommerman import ACTIONS, Pommerman, parse_state
from planners.pommerman.board import CELLS, EMPTY, PASSAGE, cell_at, point_of, rows_of

LETTERS = {"undecided": "-", "win": "W", "loss": "L", "tie": "T"}
VELOCITIES = {cell_at(x, y): [x, y] for x, y in [(0, 0), (0, 1), (0, -1), (1, 0), (-1, 0)]}


def described(state):
    powers = zip(state.cells, state.ammo, state.blast, state.kicks, state.outcomes, strict=True)
    return {
        "grid": rows_of(state.grid),
        "hidden": sorted([*point_of(c), chr(state.hidden[c])] for c in CELLS if state.hidden[c] != PASSAGE),
        "agents": [
            [*point_of(cell), ammo, blast, kick, agent in state.living, LETTERS[outcome]]
            for agent, (cell, ammo, blast, kick, outcome) in enumerate(powers)
        ],
        "bombs": [
            [*point_of(bomb.cell), state.life(bomb), bomb.blast, bomb.owner, *VELOCITIES[bomb.velocity]]
            for bomb in state.bombs
        ],
        "flames": sorted([*point_of(cell), state.life(fire)] for fire in state.fires for cell in fire.cells),
    }


def first_state(start):
    hidden = bytearray(EMPTY)
    for x, y, letter in start["hidden"]:
        hidden[cell_at(x, y)] = ord(letter)
    _, _, ammo, blast, kicks, _, _ = zip(*start["agents"], strict=True)
    return parse_state(start["grid"], bytes(hidden))._replace(ammo=ammo, blast=blast, kicks=kicks)


@pytest.fixture(scope="module")
def replays(reference):
    """Each trace, with its game and the states that our engine makes of its actions."""
    with gzip.open(reference / "pommerman" / "traces.jsonl.gz", "rt") as lines:
        traces = list(map(json.loads, lines))
    assert traces
    replayed = []
    for trace in traces:
        vision = None if trace["vision"] < 0 else trace["vision"]
        game = Pommerman(mode=trace["mode"].lower(), vision=vision, collapse=trace["collapse"])
        states = [first_state(trace["start"])]
        for tick in trace["ticks"]:
            actions = [ACTIONS[tick["actions"][agent]] for agent in game.movers(states[-1])]
            states.append(game.result(states[-1], actions))
        replayed.append((trace, game, states))
    return replayed


def noted(trace, key):
    return [(t, tick[key]) for t, tick in enumerate(trace["ticks"], 1) if key in tick]


def test_every_game_replays_exactly(replays):
    for trace, game, states in replays:
        for t, expected in [(0, trace["start"]), *noted(trace, "state")]:
            assert described(states[t]) == expected, (trace["id"], t)
            assert bool(game.movers(states[t])) == (t < len(trace["ticks"])), (trace["id"], t)


def test_every_fog_view_matches(replays):
    checked = 0
    for trace, game, states in replays:
        for t, views in noted(trace, "views"):
            ours = {agent: rows_of(game.view(states[t], agent, Random(0)).grid) for agent in states[t].living}
            assert [ours.get(agent) for agent in range(4)] == views, (trace["id"], t)
            checked += 1
    assert checked


def test_three_heuristics_match(replays):
    checked = 0
    for trace, game, states in replays:
        by_name = game.advice().heuristics
        heuristics = by_name["win-score"], by_name["player-count"], by_name["custom"]
        by_name["custom"](states[0], 0)  # an agent's first search fixes the scale of wood
        for t, values in noted(trace, "heuristics"):
            for agent in states[t - 10].living:
                ours = [heuristic(states[t - 10], agent)(states[t]) for heuristic in heuristics]
                assert ours == pytest.approx(values[agent][:3], abs=1e-6), (trace["id"], t, agent)
                checked += 1
    assert checked

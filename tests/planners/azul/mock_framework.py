"""A stand-in for the course framework: python mock_framework.py AGENT_FILE GAME_FILE

It shows an agent the recorded positions of a game, twice over with the bag in another order, and prints the
agent's moves as JSON. It runs on Python 3.8, and none of the project's packages can be imported in it.
"""

import json
import random
import runpy
import sys
from pathlib import Path
from types import SimpleNamespace

COLOURS = "BYRKW"


def display(tiles):
    return SimpleNamespace(tiles={n: tiles.count(each) for n, each in enumerate(COLOURS)}, total=len(tiles))


def heap(counts, order):
    tiles = [colour for colour, count in enumerate(counts) for _ in range(count)]
    order.shuffle(tiles)
    return tiles


def player(score, lines, wall, floor, _):
    return SimpleNamespace(
        score=float(score),
        lines_number=[len(line) for line in lines],
        lines_tile=[COLOURS.index(line[0]) if line else -1 for line in lines],
        grid_state=[[float(wall >> 5 * row + column & 1) for column in range(5)] for row in range(5)],
        floor=[int(slot < len(floor)) for slot in range(7)],
        floor_tiles=[COLOURS.index(tile) for tile in floor if tile in COLOURS],
    )


def game_state(view, order):
    return SimpleNamespace(
        factories=[display(tiles) for tiles in view["factories"]],
        centre_pool=display(view["centre"]),
        bag=heap(view["bag"], order),
        bag_used=heap(view["lid"], order),
        first_agent_taken=view["marker"] >= 0,
        first_agent=view["first"],
        next_first_agent=view["marker"],
        agents=[player(*board) for board in view["boards"]],
    )


def actions(view):
    """List the legal moves, and like the framework, also those to a full line of the same colour."""
    lines = view["boards"][view["turn"]][1]
    for source, colour, row in view["legal"]:
        number = (view["centre"] if source < 0 else view["factories"][source]).count(colour)
        full = [n for n, line in enumerate(lines) if row < 0 and line == colour * (n + 1)]
        for line in [*full, row]:
            placed = 0 if line < 0 else min(number, line + 1 - len(lines[line]))
            grab = SimpleNamespace(tile_type=COLOURS.index(colour), number=number, pattern_line_dest=line)
            grab.num_to_pattern_line, grab.num_to_floor_line = placed, number - placed
            yield 2 if source < 0 else 1, source, grab


def moves(agent_class, views, order):
    random.seed(0)
    agent = agent_class(views[0]["turn"])
    assert agent.id == views[0]["turn"]
    for view in views:
        offered = list(actions(view))
        _, source, grab = chosen = agent.SelectAction(offered, game_state(view, order))
        assert chosen in offered
        yield source, COLOURS[grab.tile_type], grab.pattern_line_dest if grab.num_to_pattern_line else -1


if __name__ == "__main__":
    sys.modules.update(dict.fromkeys(["kb", "pathing", "planners", "wumpus", "wumpus_ui", "networkx"]))
    loaded, recorded = runpy.run_path(sys.argv[1]), json.loads(Path(sys.argv[2]).read_text())
    print(json.dumps([list(moves(loaded["myAgent"], recorded, random.Random(seed))) for seed in (1, 2)]))

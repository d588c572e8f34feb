"""A stand-in for the contest frameworks: python mock_contest.py STYLE TEAM_FILE GAME_FILE

It shows a team the recorded observations of a game, twice over, and prints the team's actions as JSON.
It runs on Python 3.8, and none of the project's packages can be imported in it.
"""

import json
import random
import re
import runpy
import sys
from pathlib import Path
from types import SimpleNamespace


def named(name):
    return re.sub("_(.)", lambda letter: letter[1].upper(), name) if STYLE == "camel" else name


def thing(**members):
    return SimpleNamespace(**{named(name): member for name, member in members.items()})


def cells(points, keep=lambda x: True):
    return [(x, y) for x, y in points if keep(x)]


def grid(*arguments):
    return thing(as_list=lambda: cells(*arguments))


def agent_state(_, direction, is_pacman, scared, carrying, returned):
    return thing(
        get_direction=lambda: direction,
        is_pacman=is_pacman,
        scared_timer=scared,
        num_carrying=carrying,
        num_returned=returned,
    )


def game_state(view):
    middle, runners = GAME["width"] // 2, view["runners"]
    return thing(
        data=thing(timeleft=view["moves_left"], layout=thing(width=GAME["width"], height=GAME["height"])),
        get_walls=lambda: grid(GAME["walls"]),
        get_red_food=lambda: grid(view["food"], lambda x: x < middle),
        get_blue_food=lambda: grid(view["food"], lambda x: x >= middle),
        get_red_capsules=lambda: cells(view["capsules"], lambda x: x < middle),
        get_blue_capsules=lambda: cells(view["capsules"], lambda x: x >= middle),
        get_initial_agent_position=lambda i: tuple(GAME["start"]["runners"][i][0]),
        get_agent_position=lambda i: runners[i][0] and tuple(runners[i][0]),
        get_agent_state=lambda i: agent_state(*runners[i]),
        get_agent_distances=lambda: view["noisy"],
        get_score=lambda: view["score"],
        get_legal_actions=lambda i: view["legal"],
    )


def install():
    members = {
        "__init__": lambda agent, index: setattr(agent, "index", index),
        named("register_initial_state"): lambda agent, state: setattr(agent, "registered", True),
    }
    module = SimpleNamespace(CaptureAgent=type("CaptureAgent", (), members))
    sys.modules.update(dict.fromkeys(["kb", "pathing", "planners", "wumpus", "wumpus_ui"]))
    names = ["captureAgents"] if STYLE == "camel" else ["contest", "contest.capture_agents"]
    sys.modules.update(dict.fromkeys(names, module))


def play(agents):
    random.seed(0)
    for agent in agents:
        getattr(agent, named("register_initial_state"))(game_state(GAME["start"]))
        assert agent.registered
    return [
        getattr(agents[view["turn"] // 2], named("choose_action"))(game_state(view)) for view in GAME["views"]
    ]


if __name__ == "__main__":
    STYLE, GAME = sys.argv[1], json.loads(Path(sys.argv[3]).read_text())
    install()
    create_team = runpy.run_path(sys.argv[2])[named("create_team")]
    team = create_team(GAME["team"], GAME["team"] + 2, GAME["team"] == 0)
    print(json.dumps([play(team), play(team)]))

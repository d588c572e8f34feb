"""Positions for the tests, drawn as text."""

from random import Random

from planners.pacman import parse_layout
from planners.pacman.capture import Capture
from planners.pacman.capture.rules import Runner


def capture(text, **options):
    return Capture(parse_layout(text), **options)


def runner(game, player, cell, **fields):
    return Runner(cell, is_pacman=game.side(cell) != player % 2, **fields)


def scene(game, turn, places, **fields):
    """The start, with some players moved: each to a cell, or to a cell with a dict of its other fields."""
    runners = list(game.start().runners)
    for player, place in places.items():
        cell, more = place if isinstance(place[1], dict) else (place, {})
        runners[player] = runner(game, player, cell, **more)
    return game.start()._replace(turn=turn, runners=tuple(runners), **fields)


def seen(game, state):
    return game.view(state, state.turn, Random(0))


def run(game, state, players, moves):
    """Play on from a state, and list the states. A player without an entry in `players` stands still."""
    states = []
    while len(states) < moves and not state.over:
        agent = players.get(state.turn)
        action = agent.act(seen(game, state)) if agent else "Stop"
        assert action in game.actions(state, state.turn)
        states.append(state := game.result(state, [action]))
    return states

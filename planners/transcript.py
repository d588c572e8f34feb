"""A match of any game as JSON data, and the same match again from that data.

Actions must be what JSON can write: strings, numbers, and tuples of them.
"""

import json
from contextlib import suppress
from random import Random
from typing import Any, Generic

from planners.game import CHANCE, Action, Game, State
from planners.harness.recording import Json, Puppet, typed
from planners.match import FORFEITED, UNFINISHED, Halt, Match

FINISHED, QUIT = "finished", "quit"


def outcome_of(match: Match[State, Action]) -> str:
    return match.halt.outcome if match.halt else FINISHED if match.over else QUIT


def transcribe(match: Match[State, Action]) -> Json:
    """Write down a match as far as it has come."""
    return {
        "outcome": outcome_of(match),
        "cause": match.cause,
        "culprit": match.halt.player if match.halt else None,
        "scores": list(match.game.scores(match.state)),
        "warnings": match.clock.warnings,
        "moves": [
            {"actions": list(move.actions)} | ({"reasons": list(move.reasons)} if any(move.reasons) else {})
            for move in match.history
        ],
    }


def reenact(game: Game[State, Action], seed: int, transcript: Json) -> Match[State, Action]:
    """Referee the actions afresh, running nobody's code. The seed gives only the noise in the views."""
    moves = [typed(entry, dict) for entry in typed(transcript["moves"], list)]
    dice = _RecordedDice(game, moves)
    match = Match(game, {str(player): Puppet for player in range(game.players)}, seed, dice=dice)
    for index, entry in enumerate(moves):
        actions = typed(entry["actions"], list)
        if index == len(match.history):
            dice.index = index
            _prompt(match, actions, typed(entry.get("reasons", [""] * len(actions)), list))
            match.advance()
        if index == len(match.history) or json.dumps(match.history[index].actions) != json.dumps(actions):
            raise ValueError(f"move {index + 1} is not what the rules give")

    match.clock.warnings = [typed(count, int) for count in typed(transcript["warnings"], list)]
    if len(match.clock.warnings) != game.players:
        raise ValueError("it does not give each player's warnings")
    outcome, culprit = typed(transcript["outcome"], str), transcript["culprit"]
    forfeited = outcome == FORFEITED and culprit in range(game.players)
    if not match.over and (outcome == UNFINISHED or forfeited):
        at_fault = typed(culprit, int) if outcome == FORFEITED else None
        match.halt = Halt(outcome, typed(transcript["cause"], str), at_fault)
    if outcome != outcome_of(match):
        raise ValueError(f"its moves do not lead to the outcome {outcome!r}")
    if transcript["scores"] != list(game.scores(match.state)):
        raise ValueError("its moves do not lead to its scores")
    return match


def _prompt(match: Match[State, Action], actions: list[object], reasons: list[object]) -> None:
    """Tell each mover's puppet what to do. It is told None, and so forfeits, for an illegal action."""
    for player, action, reason in zip(match.game.movers(match.state), actions, reasons, strict=False):
        if player != CHANCE:
            legal = {json.dumps(each): each for each in match.game.actions(match.state, player)}
            puppet = typed(match.agents[player], Puppet)
            puppet.action, puppet.reason = legal.get(json.dumps(action)), typed(reason, str)


class _RecordedDice(Generic[State, Action]):
    """Gives what a transcript says that CHANCE did, so it does not matter how a release draws numbers."""

    def __init__(self, game: Game[State, Action], moves: list[Json]) -> None:
        self.game, self.moves = game, moves
        self.index = 0  # of the move that is due

    def __call__(self, state: State, random: Random) -> Action:
        self.game.roll(state, random)  # the views' noise comes from the same generator, so keep it in step
        self.index += 1
        with suppress(IndexError, TypeError):
            action: Action = _frozen(self.moves[self.index - 1]["actions"][0])
            if self.game.allows(state, action):
                listed = self.game.actions(state, CHANCE) if self.game.lists_chances else [action]
                return listed[listed.index(action)]  # the game's own 1, say, for a written 1.0
        raise ValueError(f"move {self.index} is not one that chance could make")


def _frozen(written: Any) -> Any:
    """Give JSON's lists back as the tuples that they were."""
    if isinstance(written, dict):
        raise TypeError("no action is written as an object")
    return tuple(map(_frozen, written)) if isinstance(written, list) else written

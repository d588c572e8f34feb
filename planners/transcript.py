"""A match of any game as JSON data, and the same match again from that data.

Actions must be what JSON can write: strings, numbers, and tuples of them.
"""

import json
from random import Random
from typing import Any

from planners.game import CHANCE, Action, Game, State
from planners.match import FORFEITED, UNFINISHED, Halt, Match
from planners.recording import typed

Json = dict[str, Any]
FINISHED, QUIT = "finished", "quit"


class Puppet:
    """An agent that does what it was last told to."""

    def __init__(self, game: object, seat: int, random: Random) -> None:
        self.action: Any = None
        self.reason = ""

    def act(self, view: Any) -> Any:
        return self.action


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
    """Referee the actions afresh, running nobody's code. The seed gives the same dice and the same views."""
    match = Match(game, {str(player): Puppet for player in range(game.players)}, seed)
    for index, entry in enumerate(typed(transcript["moves"], list)):
        actions = typed(entry["actions"], list)
        if index == len(match.history):
            _prompt(match, actions, typed(entry.get("reasons", [""] * len(actions)), list))
            match.advance()
        if index == len(match.history) or json.dumps(match.history[index].actions) != json.dumps(actions):
            raise ValueError(f"move {index + 1} is not what the rules give")

    match.clock.warnings = [typed(count, int) for count in typed(transcript["warnings"], list)]
    if len(match.clock.warnings) != game.players:
        raise ValueError("it does not give each player's warnings")
    outcome, culprit = typed(transcript["outcome"], str), transcript["culprit"]
    if not match.over and (
        outcome == UNFINISHED or (outcome == FORFEITED and culprit in range(game.players))
    ):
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

"""Two games that have only what a new game must add: one of turns and dice, and one in real time."""

import sys
from functools import partial
from pathlib import Path
from typing import ClassVar

from planners.game import CHANCE, Game
from wumpus_ui.common.arguments import Parser
from wumpus_ui.play.arguments import PLAY_OPTIONS
from wumpus_ui.play.match import command
from wumpus_ui.play.match.description import Description, Key, Looks

ROOT = Path(__file__).parents[2]
TOYS = [
    sys.executable,
    "-c",
    f"import sys; sys.path.insert(0, {str(ROOT)!r}); import {__name__} as t; t.main()",
]
BOARD = """
import { button, fill, html } from "shell/dom.js";

export function createBoard(game, player) {
  const stage = html("div");
  const pick = (name) => button(name, () => player.act(() => [name]));
  const scores = (i) => html("output", {}, `${player.frames[i].all}`);
  const show = (i) => fill(stage, scores(i), player.awaited[0]?.choices.map(pick));
  return { stage, show };
}
"""


class HeapRules(Game):
    """The players take in turn from three heaps that are dealt. A state is (heap, turn, deals, scores)."""

    def __init__(self, players):
        self.players = players

    def start(self):
        return 0, 0, 3, (0,) * self.players

    def movers(self, state):
        return [state[1]] if state[0] else [CHANCE] if state[2] else []

    def actions(self, state, player):
        return [4, 5, 6] if player == CHANCE else [("take", n) for n in (1, 2) if n <= state[0]]

    def result(self, state, actions):
        heap, turn, deals, scores = state
        if not heap:
            return actions[0], turn, deals - 1, scores
        scores = tuple(score + actions[0][1] * (i == turn) for i, score in enumerate(scores))
        return heap - actions[0][1], (turn + 1) % self.players, deals, scores

    def scores(self, state):
        return state[3]


class RaceRules(Game):
    """All move at once, until one has come 4 steps. A state is how far each has come."""

    players = 3
    idle = 0

    def start(self):
        return 0, 0, 0

    def movers(self, state):
        return range(3) if max(state) < 4 else ()

    def actions(self, state, player):
        return 0, 1

    def result(self, state, actions):
        return tuple(map(sum, zip(state, actions, strict=True)))

    def scores(self, state):
        return state


class Chooser:
    def __init__(self, game, player, random, *, index: int | None = None):
        self.game, self.player, self.random, self.index = game, player, random, index

    def act(self, view):
        actions = self.game.actions(view, self.player)
        return self.random.choice(actions) if self.index is None else actions[self.index]


def frame(game, step):
    return {"score": game.scores(step.state)[0], "all": game.scores(step.state)}


class Toy(Description):
    name, title, pace = "toy", "Toy", 0.001
    looks = Looks(
        draw=lambda game, state, space, person: [[(str(state), "")]],
        status=lambda game, state, number: [(f"Step {number}.", "")],
        legend="",
        framer=lambda game, viewer: partial(frame, game),
        board={},
    )
    agents: ClassVar = {"random": f"{__name__}:Chooser"}

    def to_data(self):
        return {"players": self.game.players}

    @classmethod
    def from_data(cls, data):
        return cls(data["players"])


class Heaps(Toy):
    def __init__(self, players):
        self.game, self.seats = HeapRules(players), "abcd"[:players]

    def name_action(self, action):
        return f"take {action[1]}" if isinstance(action, tuple) else f"deals {action}"


class Race(Toy):
    tick = 0.02
    keys = Key("1", ("ArrowUp",), "Up", "Run"), Key("1", ("w", "ShiftRight"), "W", "Run too", person=1)

    def __init__(self, players=3):
        self.game, self.seats = RaceRules(), "abc"


def main(argv=None):
    parser = Parser()
    parser.add_argument("game", type={"heaps": Heaps, "race": Race}.get)
    parser.add_argument("specs", nargs="+")
    parser.add_argument("--static", type=Path, help="a new folder for the board's script")
    for add_to in PLAY_OPTIONS:
        add_to(parser)
    arguments = parser.parse_args(argv)
    if arguments.static:
        arguments.static.mkdir()
        (arguments.static / "board.js").write_text(BOARD)
        Toy.looks.board["toy"] = arguments.static
    command.play(arguments.game(len(arguments.specs)), arguments.specs, arguments)

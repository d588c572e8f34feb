"""Capture the flag as the page reads it, with what each team can infer of where the other is."""

from pathlib import Path

from planners.harness.recording import Json
from planners.pacman.capture.rules import BLUE, RED, Capture, State
from planners.pacman.capture.tracker import Belief, Tracker
from wumpus_ui.games.capture.intents import ROUTE, intent
from wumpus_ui.games.maze import MAZE_BOARD
from wumpus_ui.play.match.description import Step

BOARD = {"maze": MAZE_BOARD, "capture": Path(__file__).with_name("board")}


class Frames:
    """A frame holds only the dots that came or went, and only the mover's beliefs, to keep a game small."""

    def __init__(self, game: Capture, viewer: int | None) -> None:
        teams = (RED, BLUE) if viewer is None else (viewer % 2,)
        self.trackers = {team: Tracker(game, team) for team in teams}
        self.game, self.width, self.food = game, game.layout.width, game.start().food

    def __call__(self, step: Step) -> Json:
        state: State = step.state
        flipped, self.food = sorted(self.food ^ state.food), state.food
        red, blue = (sum(runner.returned for runner in state.runners[team::2]) for team in (RED, BLUE))
        frame: Json = {
            "runners": [
                {"at": at, "facing": facing, "raiding": raiding, "scared": scared, "carrying": carrying}
                for at, facing, raiding, scared, carrying, _ in state.runners
            ],
            "flipped": flipped,
            "capsules": sorted(state.capsules),
            "beliefs": {other: self._packed(belief) for other, belief in self._beliefs(step).items()},
            "intent": self._intent(step),
            "home": [red, blue],
            "left": state.moves_left,
            "score": state.score,
            "points": {"red's dots": red, "blue's dots": -blue},
        }
        if frame["intent"] and frame["intent"].get("own"):  # the route is drawn, so it need not be read
            frame["reason"] = ROUTE.sub("", step.moves[0].reasons[0])
        return frame

    def _intent(self, step: Step) -> Json | None:
        if not step.moves or (mover := step.moves[0].movers[0]) % 2 not in self.trackers:
            return None
        return intent(self.game, mover, step.state.cell_of(mover), step.moves[0].reasons[0])

    def _beliefs(self, step: Step) -> dict[int, Belief]:
        """Show the mover's tracker the view that the mover had, noise and all."""
        if not step.moves:
            return dict(pair for tracker in self.trackers.values() for pair in tracker.beliefs.items())
        [move], [[view]] = step.moves, step.views
        if not (tracker := self.trackers.get(view.turn % 2)):
            return {}
        tracker.observe(view)
        tracker.acted(view, move.actions[0])
        return tracker.beliefs

    def _packed(self, belief: Belief) -> dict[int, int]:
        """Give percentages by the number of the cell. A cell that is barely possible has 0."""
        return {y * self.width + x: round(100 * chance) for (x, y), chance in belief.items()}

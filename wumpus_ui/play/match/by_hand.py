"""People playing in the terminal: by keys in turn, by keys in real time, or by typing a move's name."""

import sys
import time
from contextlib import suppress
from functools import partial

from wumpus_ui.common.messages import report
from wumpus_ui.play.match.keys import BACKSPACE, ENTER, Keyboard
from wumpus_ui.play.match.run import Run
from wumpus_ui.play.match.screen import Show, screen

QUIT_KEY = "q"


def play_by_hand(run: Run) -> None:
    if sys.platform == "win32":
        raise ValueError("on Windows, a person plays in the browser. Add --gui.")
    with screen(run) as show, suppress(EOFError):
        people = People(run, show)
        while not run.match.over:
            people.play_a_step()


class People:
    """Whoever is at the keyboard. Their leaving is an EOFError."""

    def __init__(self, run: Run, show: Show) -> None:
        self.run, self.description, self.keyboard = run, run.description, Keyboard()
        self._show = show
        self.bindings = {key: binding for binding in self.description.keys for key in binding.keys}
        self.queues: dict[int, list[str]] = {player: [] for player in run.hands}
        self.quit_key = "" if self.description.tick else QUIT_KEY  # in real time, Q is too near to WASD
        self.help = f"{self.description.keys_help}   {'Q' if self.quit_key else 'Ctrl-D'}: quit".strip()

    def show(self, keys: str) -> None:
        self._show(len(self.run.steps) - 1, keys)

    def play_a_step(self) -> None:
        run = self.run
        self.show(self.help if self.bindings else "")
        if (tick := self.description.tick) and run.awaited:  # nobody who is out is kept waiting
            run.step_by_hand(self.pressed_within(tick))
        elif run.awaited:
            run.step_by_hand([self.pressed() if self.bindings else self.typed(each) for each in run.awaited])
        else:
            time.sleep(0 if self.bindings else self.description.pace)  # a held key would outrun a pause
            run.step()

    def pressed(self) -> str:
        while (key := self._read()) not in self.bindings:
            pass
        return self.bindings[key].action

    def pressed_within(self, seconds: float) -> list[str]:
        """Take each person's key for a tick. The first tick waits for a key, and so starts the game.

        Another key in the same tick is kept for the next, so that "bomb, then run" loses neither.
        """
        people = list(self.run.hands)
        deadline = time.monotonic() + seconds if len(self.run.steps) > 1 else None
        while key := self._read(deadline):
            deadline = deadline or time.monotonic() + seconds
            if binding := self.bindings.get(key):
                queue = self.queues[people[binding.person % len(people)]]
                if queue[-1:] != [binding.action]:  # a held key repeats
                    queue[1:] = [binding.action]
        return [queue.pop(0) if (queue := self.queues[player]) else "" for player in self.run.awaited]

    def typed(self, player: int) -> str:
        """Read a legal move, saying at each key what the text comes to. Enter wipes any other text."""
        read = partial(self.description.read_move, self.run.match.state, names=list(self.run.choices(player)))
        prompt = f"{self.description.name_player(player)}, your move (Ctrl-D: quit):"
        text, refusal = "", ""
        while True:
            move, hint = read(text)
            self.show(f"{prompt} {text}_\n{refusal or hint}")
            key, refusal = self.keyboard.read() or "", ""
            if key != ENTER:
                text = text[:-1] if key == BACKSPACE else text + key if len(key) == 1 else text
            elif move:
                return move
            elif text in (QUIT_KEY, "quit"):
                raise EOFError
            elif text:
                text, refusal = "", f"Not {text}: {hint}"
                if not sys.stderr.isatty():  # there may be no screen to show it
                    report(refusal)

    def _read(self, deadline: float | None = None) -> str:
        if (key := self.keyboard.read(deadline)) and key == self.quit_key:
            raise EOFError
        return key or ""

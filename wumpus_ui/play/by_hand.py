"""People playing in the terminal: by keys in turn, by keys in real time, or by typing a move's name."""

import sys
import time
from contextlib import suppress

from wumpus_ui.play.keys import BACKSPACE, ENTER, Keyboard
from wumpus_ui.play.run import Run
from wumpus_ui.play.screen import Show, screen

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
        self.help = f"{self.description.keys_help}   Q: quit".strip()

    def show(self, keys: str) -> None:
        self._show(len(self.run.steps) - 1, keys)

    def play_a_step(self) -> None:
        run = self.run
        self.show(self.help if self.bindings else "")
        if tick := self.description.tick:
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
        """Take each person's last key of a tick. The first tick waits for a key, and so starts the game."""
        people, latest = list(self.run.hands), dict[int, str]()
        deadline = time.monotonic() + seconds if len(self.run.steps) > 1 else None
        while key := self._read(deadline):
            deadline = deadline or time.monotonic() + seconds
            if binding := self.bindings.get(key):
                latest[people[binding.person % len(people)]] = binding.action
        return [latest.get(player, "") for player in self.run.awaited]

    def typed(self, player: int) -> str:
        """Read the name of a legal move, or as much as singles one out, while listing those that fit."""
        names, text = {name.lower(): name for name in self.run.choices(player)}, ""
        while True:
            fitting = [names[text]] if text in names else [names[n] for n in names if n.startswith(text)]
            hint = ", ".join(fitting) or "no legal move begins like that"
            self.show(f"{self.description.name_player(player)}, your move (Ctrl-D: quit): {text}_   {hint}")
            key = self.keyboard.read() or ""
            if key == ENTER and len(fitting) == 1:
                return fitting[0]
            text = text[:-1] if key == BACKSPACE else text + key if len(key) == 1 else text

    def _read(self, deadline: float | None = None) -> str:
        if (key := self.keyboard.read(deadline)) == QUIT_KEY:
            raise EOFError
        return key or ""

"""Stepping through a game in the terminal, with the cave as the percepts so far reveal it."""

import sys
import time
from argparse import ArgumentTypeError
from collections.abc import Iterator

from wumpus import Step
from wumpus.knowledge.commentary import Commentator
from wumpus.knowledge.tracker import Finding, Knowledge, Status
from wumpus.rooms import EAST, NORTH, SOUTH, WEST, Room, label
from wumpus_ui.common.arguments import coordinates
from wumpus_ui.common.terminal import Terminal
from wumpus_ui.common.text import Line, Span, fill, styled, window
from wumpus_ui.games.cave.report import Report, grid

ARROWS = {EAST: ">", NORTH: "^", WEST: "<", SOUTH: "v"}
LEGEND = "> agent, o visited, b breeze, s stench, + safe, P pit, W Wumpus, ? unknown, . fog"
PROMPT = "Enter: step   NUMBER: that many   r: run all   X,Y: why?   q: quit > "
ROWS, CELL = 12, 4
PAUSE = 0.05  # seconds between the steps of a run on a screen


class Watcher:
    """Shows each step, and waits for the user in between. At the end of the input it runs on."""

    def __init__(self, terminal: Terminal, report: Report) -> None:
        self.run, self.terminal, self.report = report.run, terminal, report
        self.commentator = Commentator(self.run.briefing)
        self.unasked: float = 0  # steps to show before the next prompt

    def restart(self, report: Report) -> None:
        """Go on to the next try."""
        self.run, self.report = report.run, report
        self.commentator = Commentator(self.run.briefing)

    def show(self, step: Step) -> bool:
        """Show one step, as the agent saw it before acting. Say whether to go on."""
        steps = self.run.steps
        self.commentator.follow(steps[-2].action if len(steps) > 1 else None, step.percept)
        self.terminal.clear()
        self.terminal.show([*self._board(step), [], *self.report.step(len(steps), step, unseen=False), []])
        if self.unasked > 0:
            self.unasked -= 1
            time.sleep(PAUSE * self.terminal.is_screen)
            return True
        return self.run.world.outcome is not None or self._ask()

    def _ask(self) -> bool:
        while True:
            print(PROMPT, end="", file=sys.stderr, flush=True)
            line = sys.stdin.readline()
            match reply := line.strip().lower():
                case "q":
                    return False
                case "r" | "":
                    self.unasked = 0 if line and not reply else float("inf")
                    return True
                case _ if reply.isdecimal():
                    self.unasked = float(reply) - 1
                    return True
            self.terminal.show(styled(self._why(reply).split("\n")))

    def _why(self, text: str) -> str:
        known = self.commentator.knowledge
        try:
            room = coordinates(text)
        except ArgumentTypeError as error:
            return f"{error}."
        proven = {Status.SAFE: known.safe, Status.PIT: known.pits.found, Status.WUMPUS: known.wumpuses.found}
        finding = next((Finding(room, status) for status, rooms in proven.items() if room in rooms), None)
        if finding is None:
            return f"The percepts so far prove {label(room)} neither safe nor deadly."
        reason = self.commentator.explain(finding)
        clues = "; ".join(clue.text for clue in reason.clues)
        proof = reason.proof or "The proof is too long to show."
        return f"{finding}, because of {clues or 'the counts'}.\n{proof}"

    def _board(self, step: Step) -> Iterator[Line]:
        cave, known = self.run.world.cave, self.commentator.knowledge
        xs = window(step.room[0], cave.width, (self.terminal.width - CELL) // CELL)
        ys = window(step.room[1], cave.height, ROWS)
        yield from grid(xs, ys, lambda room: _mark(room, step, known), CELL, CELL)
        yield from styled(fill(LEGEND.split(", "), self.terminal.width - CELL, ","), "dim", CELL)


def _mark(room: Room, step: Step, known: Knowledge) -> Span:
    if percept := step.percept if room == step.room else known.visited.get(room):
        senses = "b" * percept.breeze + "s" * percept.stench
        if room == step.room:
            return senses + ARROWS[step.heading], "bold green"
        return senses or "o", "yellow" if senses else "green"
    if hazards := "P" * (room in known.pits.found) + "W" * (room in known.wumpuses.found):
        return hazards, "bold red"
    if room in known.safe:
        return "+", "cyan"
    return ("?", "bold") if room in known.undecided else (".", "dim")

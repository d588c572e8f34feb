"""Stepping through a game in the terminal, with the cave as the percepts so far reveal it."""

import sys
import time
from argparse import ArgumentTypeError
from collections.abc import Iterator

from wumpus import Rules, Step
from wumpus.knowledge.commentary import Commentator
from wumpus.knowledge.tracker import STATUS_OF, Finding, Knowledge, Status
from wumpus.rooms import EAST, NORTH, SOUTH, WEST, Room, label
from wumpus.scoring.audit import died_walking
from wumpus_ui.common.arguments import coordinates
from wumpus_ui.common.terminal import Terminal
from wumpus_ui.common.text import Line, Span, fill, styled, window
from wumpus_ui.games.cave.report import LOOKS, Report, grid

ARROWS = {EAST: ">", NORTH: "^", WEST: "<", SOUTH: "v"}
UNDER_WAY = {Status.PASSABLE: "no pit or Wumpus", Status.NO_PIT: "no pit"}  # what is proven short of safety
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
        """Go on to the next try, and remember the earlier ones as the agent may."""
        self.commentator.restart(died_walking(self.run))
        self.run, self.report = report.run, report

    def show(self, step: Step) -> bool:
        """Show one step, as the agent saw it before acting. Say whether to go on."""
        steps = self.run.steps
        self.commentator.follow(steps[-2].action if len(steps) > 1 else None, step.percept)
        self.terminal.clear()
        lines = self.report.step(len(steps), step, unseen=False)
        self.terminal.show([*self.report.which_try(), *self._board(step), [], *lines, []])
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
        proven = [(STATUS_OF[trail.thing.kind], trail.found) for trail in known.trails]
        proven += [(Status.SAFE, known.safe), (_short_of_safe(known.rules), known.passable - known.safe)]
        if not (findings := [Finding(room, status) for status, rooms in proven if room in rooms]):
            return f"The percepts so far prove {label(room)} neither safe nor deadly."
        return "\n".join(map(self._explain, findings))

    def _explain(self, finding: Finding) -> str:
        reason = self.commentator.explain(finding)
        clues = "; ".join(clue.text for clue in reason.clues)
        proof = reason.proof or "The proof is too long to show."
        return f"{finding}, because of {clues or 'the counts'}.\n{proof}"

    def _board(self, step: Step) -> Iterator[Line]:
        """Towards a wall that no bump has found, draw one room beyond the farthest visited."""
        known = self.commentator.knowledge
        width, height = (wall or far + 1 for wall, far in zip(known.walls, known.farthest, strict=True))
        cell = max(CELL, len(known.trails) + 2)  # every sign, the agent and a space
        xs = window(step.room[0], width, (self.terminal.width - CELL) // cell)
        ys = window(step.room[1], height, ROWS)
        yield from grid(xs, ys, lambda room: _mark(room, step, known), CELL, cell)
        yield from styled(fill(_legend(known), self.terminal.width - CELL, ","), "dim", CELL)


def _short_of_safe(rules: Rules) -> Status:
    return Status.NO_PIT if rules.wumpus_period else Status.PASSABLE


def _legend(known: Knowledge) -> Iterator[str]:
    things, rules = [trail.thing for trail in known.trails], known.rules
    yield from ("> agent", "o visited", *(f"{thing.sign[0]} {thing.sign}" for thing in things), "+ safe")
    if rules.wumpus_period or known.harms:
        yield f"- {UNDER_WAY[_short_of_safe(rules)]}"
    yield from (f"{LOOKS[thing.kind].mark} {LOOKS[thing.kind].one}" for thing in things)
    yield from ("? unknown", ". fog")
    for side, wall in zip(("east", "north"), known.walls, strict=True):
        if wall is None:
            yield f"{side} wall not found"


def _mark(room: Room, step: Step, known: Knowledge) -> Span:
    found = [LOOKS[trail.thing.kind] for trail in known.trails if room in trail.found]
    if found and room != step.room:
        return "".join(look.mark for look in found), found[0].style
    if percept := step.percept if room == step.room else known.visited.get(room):
        signs = [trail.thing.sign for trail in known.trails]
        senses = "".join(sign[0] for sign in signs if getattr(percept, sign))
        if room == step.room:
            return senses + ARROWS[step.heading], "bold green"
        return senses or "o", "yellow" if senses else "green"
    if room in known.safe:
        return "+", "cyan"
    if room in known.passable:
        return "-", "cyan"
    return ("?", "bold") if room in known.undecided else (".", "dim")

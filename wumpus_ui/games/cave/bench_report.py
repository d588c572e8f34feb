"""The results of a batch as tables, JSON and CSV."""

import csv
import io
from textwrap import shorten
from typing import Any

from wumpus import Outcome
from wumpus.bench import Batch, Game, RandomCaves, TextbookCaves, differences, standings
from wumpus_ui.common.estimates import estimate_cells, estimate_data, verdict
from wumpus_ui.common.messages import printable
from wumpus_ui.common.text import CAUSE_SHOWN, Line, counted, field, table

FORFEITS_SHOWN = 3  # for each agent
FORMULA_SIGNS = "=", "+", "-", "@"


class Report:
    def __init__(self, batch: Batch, games: list[Game]) -> None:
        self.batch, self.games = batch, games
        self.standings = standings(games, batch.agents)
        self.differences = differences(games, batch.agents)
        self.complete = len(games) == batch.total

    def summary(self) -> list[Line]:
        return [field("Seed", str(self.batch.seed)), *self._standings()]

    def in_full(self) -> list[Line]:
        opening = [field("Caves", describe_caves(self.batch)), field("Game", describe_game(self.batch))]
        return [*opening, *self.summary(), *self._differences(), *self._forfeits()]

    def to_dict(self) -> dict[str, Any]:
        batch = self.batch
        return {
            "seed": batch.seed,
            "caves": describe_caves(batch),
            "rules": batch.rules.name,
            "engine": batch.engine,
            "tell_counts": batch.tell_counts,
            "complete": self.complete,
            "agents": [{**each._asdict(), "score": estimate_data(each.score)} for each in self.standings],
            "differences": [{**d._asdict(), "score": estimate_data(d.score)} for d in self.differences],
            "games": [game._asdict() for game in self.games],
        }

    def to_csv(self) -> str:
        text = io.StringIO()
        rows = [[inert(cell) if isinstance(cell, str) else cell for cell in game] for game in self.games]
        csv.writer(text).writerows([Game._fields, *rows])
        return text.getvalue()

    def _standings(self) -> list[Line]:
        rows = []
        for agent, games, score, gold, deaths, forfeits, seconds in self.standings:
            figures = f"{gold:.2f}", f"{deaths:,}", f"{forfeits:,}"
            speed = "-" if seconds is None else f"{seconds * 1000:,.3f}"
            rows.append([agent, f"{games:,}", *estimate_cells(score), *figures, speed])
        heads = "Agent", "Games", "Mean score", "95% interval", "Gold", "Deaths", "Forfeits", "ms/action"
        return table(heads, rows)

    def _differences(self) -> list[Line]:
        rows = [
            [f"{agent} - {baseline}", *estimate_cells(gain, "+"), *(f"{n:,}" for n in caves), verdict(gain)]
            for agent, baseline, gain, *caves in self.differences
        ]
        heads = "Cave by cave", "Difference", "95% interval", "Better", "Same", "Worse", "Verdict"
        return table(heads, rows)

    def _forfeits(self) -> list[Line]:
        lines: list[Line] = []
        for agent in self.batch.agents:
            lost = [game for game in self.games if game.agent == agent and game.outcome == Outcome.FORFEITED]
            if lost:
                price = f", at {self.batch.rules.death:,} each"
                lines += [[], [(f"Forfeits of {agent}", "bold red"), (price, "")]]
            for game in lost[:FORFEITS_SHOWN]:
                place = f"  game {game.game} ({game.cave}, seed {game.seed}): "
                lines.append([(place, "dim"), (shorten(game.cause, CAUSE_SHOWN), "")])
            if more := lost[FORFEITS_SHOWN:]:
                lines.append([(f"  and {len(more):,} more; --csv and --json list them all", "dim")])
        return lines


def describe_caves(batch: Batch) -> str:
    match batch.sources:
        case [RandomCaves(pits, wumpuses, gold, size)]:
            hazards = counted(pits, "pit", commas=True), counted(wumpuses, "Wumpus", "Wumpuses", commas=True)
            return f"{batch.games:,} random, {size}x{size} rooms, {', '.join(hazards)}, {gold} gold"
        case [TextbookCaves(size)]:
            return f"{batch.games:,} random, {size}x{size} rooms, drawn as in the textbook"
    names = [source.name for source in batch.sources]
    maps = ", ".join(names) if len(names) <= 3 else f"{len(names):,} maps"
    return f"{maps}; {counted(batch.games, 'game', commas=True)} on each"


def describe_game(batch: Batch) -> str:
    return f"{batch.rules.name} rules, engine {batch.engine}" + (", counts told" if batch.tell_counts else "")


def inert(text: str) -> str:
    """Keep a spreadsheet from running text as a formula.

    >>> inert("=1+1")
    "'=1+1"
    """
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(FORMULA_SIGNS) else text

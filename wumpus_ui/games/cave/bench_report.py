"""The results of a batch as tables, JSON and CSV."""

import csv
import io
from collections.abc import Sequence
from textwrap import shorten
from typing import Any

from rich.cells import cell_len

from planners.harness.statistics import Estimate
from wumpus import Outcome
from wumpus.bench import Batch, Game, RandomCaves, TextbookCaves, differences, standings
from wumpus_ui.common.messages import printable
from wumpus_ui.common.terminal import Line

FORFEITS_SHOWN = 3  # for each agent
CAUSE_SHOWN = 200  # characters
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
            "differences": [
                {**each._asdict(), "score": estimate_data(each.score)} for each in self.differences
            ],
            "games": [game._asdict() for game in self.games],
        }

    def to_csv(self) -> str:
        text = io.StringIO()
        rows = [[inert(cell) if isinstance(cell, str) else cell for cell in game] for game in self.games]
        csv.writer(text).writerows([Game._fields, *rows])
        return text.getvalue()

    def _standings(self) -> list[Line]:
        rows = [
            [
                each.agent,
                f"{each.games:,}",
                *estimate_cells(each.score),
                f"{each.gold:.2f}",
                f"{each.deaths:,}",
                f"{each.forfeits:,}",
                "-" if each.seconds_per_action is None else f"{each.seconds_per_action * 1000:,.3f}",
            ]
            for each in self.standings
        ]
        heads = "Agent", "Games", "Mean score", "95% interval", "Gold", "Deaths", "Forfeits", "ms/action"
        return table(heads, rows)

    def _differences(self) -> list[Line]:
        rows = [
            [
                f"{each.agent} - {each.baseline}",
                *estimate_cells(each.score, sign="+"),
                *(f"{count:,}" for count in (each.better, each.same, each.worse)),
                verdict(each.score),
            ]
            for each in self.differences
        ]
        return table(
            ["Cave by cave", "Difference", "95% interval", "Better", "Same", "Worse", "Verdict"], rows
        )

    def _forfeits(self) -> list[Line]:
        lines: list[Line] = []
        for agent in self.batch.agents:
            lost = [game for game in self.games if game.agent == agent and game.outcome == Outcome.FORFEITED]
            if lost:
                lines += [
                    [],
                    [(f"Forfeits of {agent}", "bold red"), (f", at {self.batch.rules.death:,} each", "")],
                ]
            for game in lost[:FORFEITS_SHOWN]:
                place = f"  game {game.game} ({game.cave}, seed {game.seed}): "
                lines.append([(place, "dim"), (shorten(game.cause, CAUSE_SHOWN), "")])
            if more := lost[FORFEITS_SHOWN:]:
                lines.append([(f"  and {len(more):,} more; --csv and --json list them all", "dim")])
        return lines


def describe_caves(batch: Batch) -> str:
    match batch.sources:
        case [RandomCaves(pits, wumpuses, gold, size)]:
            things = f"{count(pits, 'pit', 'pits')}, {count(wumpuses, 'Wumpus', 'Wumpuses')}, {gold} gold"
            return f"{batch.games:,} random, {size}x{size} rooms, {things}"
        case [TextbookCaves(size)]:
            return f"{batch.games:,} random, {size}x{size} rooms, drawn as in the textbook"
    names = [source.name for source in batch.sources]
    maps = ", ".join(names) if len(names) <= 3 else f"{len(names):,} maps"
    return f"{maps}; {count(batch.games, 'game', 'games')} on each"


def describe_game(batch: Batch) -> str:
    return f"{batch.rules.name} rules, engine {batch.engine}" + (", counts told" if batch.tell_counts else "")


def count(number: int, one: str, many: str) -> str:
    return f"{number:,} {one if number == 1 else many}"


def verdict(difference: Estimate) -> str:
    if not difference.excludes_zero:
        return "unclear"
    return "better" if difference.mean > 0 else "worse"


def estimate_cells(score: Estimate, sign: str = "") -> tuple[str, str]:
    interval = " to ".join(f"{end:{sign}z,.1f}" for end in score.interval) if score.interval else "-"
    return f"{score.mean:{sign}z,.1f}", interval


def estimate_data(score: Estimate) -> dict[str, object]:
    return {"mean": score.mean, "interval": score.interval}


def field(name: str, value: str) -> Line:
    return [(f"{name:<9}", "bold"), (value, "")]


def table(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> list[Line]:
    """Lay out names on the left and figures on the right, after an empty line. No rows make no table."""
    cells = [[printable(cell) for cell in row] for row in (heads, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]

    def aligned(row: list[str]) -> str:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        return "  ".join(
            [row[0] + gaps[0], *(gap + cell for gap, cell in zip(gaps[1:], row[1:], strict=True))]
        )

    return [[], [(aligned(cells[0]), "bold")], *([(aligned(row), "")] for row in cells[1:])] if rows else []


def inert(text: str) -> str:
    """Keep a spreadsheet from running text as a formula.

    >>> inert("=1+1")
    "'=1+1"
    """
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(FORMULA_SIGNS) else text

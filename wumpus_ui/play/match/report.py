"""The results of games, in words and as JSON."""

from collections.abc import Sequence
from textwrap import shorten
from typing import NamedTuple, Self

from planners.harness.clock import UNLIMITED
from planners.harness.recording import Json
from planners.harness.statistics import Estimate, estimate, wilson
from wumpus_ui.common.estimates import estimate_cells, estimate_data
from wumpus_ui.common.text import CAUSE_SHOWN, Line, field, table
from wumpus_ui.play.match.batch import Tally
from wumpus_ui.play.match.description import Description
from wumpus_ui.play.match.run import Setting

GAMES_LISTED = 5  # of those not won


class Standing(NamedTuple):
    """How one agent did over one or more games."""

    agent: str
    wins: int
    win_interval: tuple[float, float]
    score: Estimate
    forfeits: int
    warnings: int
    seconds_per_move: float | None

    @classmethod
    def of(cls, given: int, setting: Setting, games: Sequence[Tally]) -> Self:
        own = [game.agents[given] for game in games]
        wins, moves = sum(each.won for each in own), sum(each.moves for each in own)
        timed = moves and len(games) > 1  # a single game's report depends on its seed alone
        return cls(
            setting.specs[given],
            wins,
            wilson(wins, len(games)),
            estimate([each.score for each in own]),
            sum(each.forfeited for each in own),
            sum(each.warnings for each in own),
            sum(each.seconds for each in own) / moves if timed else None,
        )


def opening(description: Description, setting: Setting, *, rotated: bool = False) -> list[Line]:
    line_up = description.line_up(setting.specs)
    if rotated and len(setting.specs) > 1:
        line_up += "; sides swapped" if len(setting.specs) == 2 else "; seats rotated"
        line_up += " after each game"
    return [field(name, value) for name, value in {**description.facts(), "Game": line_up}.items()]


def ending(game: Tally) -> str:
    return f"{game.outcome}: {shorten(game.phrase, CAUSE_SHOWN)}"


def result(description: Description, game: Tally) -> list[Line]:
    def by_seat(values: Sequence[float]) -> str:
        seats = (f"{seat}:" if seat[-1].isdigit() else seat for seat in description.seats)
        named = (f"{seat} {value:,}" for seat, value in zip(seats, values, strict=True))
        return ", ".join(named) if len(values) > 1 else f"{values[0]:,}"

    warnings = [each.warnings for each in game.agents]
    return [
        field("Seed", str(game.setting.seed)),
        field("Outcome", ending(game)),
        field("Moves", f"{game.steps:,}"),
        field("Score", by_seat([each.score for each in game.agents])),
        *([field("Warnings", f"for slow moves: {by_seat(warnings)}")] if any(warnings) else []),
    ]


class Report:
    """The games of a batch that were finished, or a single game."""

    def __init__(
        self, description: Description, setting: Setting, games: list[Tally], complete: bool
    ) -> None:
        self.description, self.setting, self.games, self.complete = description, setting, games, complete
        self.standings = [Standing.of(given, setting, games) for given in range(len(setting.specs)) if games]

    def in_full(self) -> list[Line]:
        return [*opening(self.description, self.setting, rotated=True), *self.summary(), *self._not_won()]

    def summary(self) -> list[Line]:
        def row(each: Standing) -> list[tuple[str, str]]:
            seconds = each.seconds_per_move
            return [
                ("Agent", each.agent),
                ("Wins", f"{each.wins:,} ({each.wins / len(self.games):.1%})"),
                ("95% interval", "{:.1%} to {:.1%}".format(*each.win_interval)),
                *zip(["Mean score", "95% interval"], estimate_cells(each.score), strict=True),
                ("Forfeits", f"{each.forfeits:,}"),
                *([("Warnings", f"{each.warnings:,}")] if self.description.limits != UNLIMITED else []),
                ("ms/move", "-" if seconds is None else f"{seconds * 1000:,.2f}"),
            ]

        rows = list(map(row, self.standings))
        undecided = sum(not any(each.won for each in game.agents) for game in self.games)
        played = f"{len(self.games):,}" + (f", {undecided:,} with no winner" if len(rows) > 1 else "")
        lines = [field("Seed", str(self.setting.seed)), field("Games", played)]
        heads, cells = [head for head, _ in rows[0]] if rows else [], [[cell for _, cell in r] for r in rows]
        return lines + table(heads, cells)

    def _not_won(self) -> list[Line]:
        """List a few with their seeds: any forfeits, then the others that the first agent did not win."""
        listed = [game for game in self.games if game.cause or not game.agents[0].won]
        listed.sort(key=lambda game: not any(each.forfeited for each in game.agents))
        rivals = len(self.setting.specs) > 1
        title = f"Forfeited, or not won by {self.setting.specs[0]}" if rivals else "Not won"
        advice = f" (to see one, give its {'seats and ' if rivals else ''}--seed without --games)"
        lines: list[Line] = [[], [(title, "bold"), (advice, "dim")]]
        for game in listed[:GAMES_LISTED]:
            seats = f"{self.description.line_up(game.setting.specs)}  " if rivals else ""
            lines.append([(f"  seed {game.setting.seed:<10}  {seats}", "dim"), (ending(game), "")])
        if more := listed[GAMES_LISTED:]:
            lines.append([(f"  and {len(more):,} more; --json lists them all", "dim")])
        return lines if listed else []

    def to_dict(self) -> Json:
        return {
            **self.description.options(),
            "seed": self.setting.seed,
            "complete": self.complete,
            "agents": [each._asdict() | {"score": estimate_data(each.score)} for each in self.standings],
            "games": [
                {
                    "seed": game.setting.seed,
                    "seats": [self.description.seats[each.seat] for each in game.agents],
                    "scores": [each.score for each in game.agents],
                    "winners": [given for given, each in enumerate(game.agents) if each.won],
                    "warnings": [each.warnings for each in game.agents],
                    "outcome": game.outcome,
                    "cause": game.cause,
                    "moves": game.steps,
                }
                for game in self.games
            ],
        }

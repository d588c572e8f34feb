"""The results of games of Pac-Man, in words and as JSON."""

from collections.abc import Sequence
from textwrap import shorten
from typing import Any

from planners.pacman import Pacman
from planners.pacman.match import FORFEITED, UNFINISHED
from planners.pacman.recording import QUIT, Setting
from planners.pacman.rules import LOST, WON
from planners.statistics import estimate
from wumpus_ui.bench_report import CAUSE_SHOWN, count, estimate_cells, estimate_data, field, table
from wumpus_ui.pacman_batch import Tally
from wumpus_ui.terminal import Line

ENDINGS = {
    WON: "Pac-Man ate every dot",
    LOST: "a ghost caught Pac-Man",
    QUIT: "stopped before the end",
    UNFINISHED: "called off",
    FORFEITED: "the agent failed",
}
GAMES_LISTED = 5  # of those not won


def describe_players(game: Pacman, setting: Setting) -> str:
    ghosts, kind = game.players - 1, setting.ghost_kind
    against = f"against {count(ghosts, f'{kind} ghost', f'{kind} ghosts')}" if ghosts else "with no ghosts"
    return f"{setting.agent} {against}"


def ending(outcome: str, cause: str) -> str:
    return f"{outcome}: {shorten(cause, CAUSE_SHOWN) or ENDINGS[outcome]}"


def opening(game: Pacman, setting: Setting) -> list[Line]:
    layout = game.layout
    maze = f"{layout.name}, {layout.width}x{layout.height}, {count(len(layout.food), 'dot', 'dots')}"
    return [field("Maze", maze), field("Game", describe_players(game, setting))]


def result(game: Tally) -> list[Line]:
    return [
        field("Seed", str(game.seed)),
        field("Outcome", ending(game.outcome, game.cause)),
        field("Moves", f"{game.moves:,}"),
        field("Score", f"{game.score:,}"),
    ]


def summary(games: Sequence[Tally], setting: Setting) -> list[Line]:
    seed = field("Seed", str(setting.seed))
    if not games:
        return [seed]
    won, seconds = wins(games), seconds_per_move(games)
    row = {
        "Agent": setting.agent,
        "Games": f"{len(games):,}",
        "Wins": f"{won:,} ({won / len(games):.1%})",
        **dict(zip(["Mean score", "95% interval"], estimate_cells(estimate(scores(games))), strict=True)),
        "Forfeits": f"{sum(game.outcome == FORFEITED for game in games):,}",
        "ms/move": "-" if seconds is None else f"{seconds * 1000:,.2f}",
    }
    return [seed, *table(list(row), [list(row.values())])]


def games_not_won(games: Sequence[Tally]) -> list[Line]:
    """List a few with their seeds, forfeits first."""
    others = sorted((game for game in games if game.outcome != WON), key=lambda g: g.outcome != FORFEITED)
    lines: list[Line] = [[], [("Not won", "bold"), (" (to see one, give its --seed without --games)", "dim")]]
    for game in others[:GAMES_LISTED]:
        lines.append([(f"  seed {game.seed:<10}  ", "dim"), (ending(game.outcome, game.cause), "")])
    if more := others[GAMES_LISTED:]:
        lines.append([(f"  and {len(more):,} more; --json lists them all", "dim")])
    return lines if others else []


def to_dict(game: Pacman, setting: Setting, games: Sequence[Tally], *, complete: bool) -> dict[str, Any]:
    return {
        "layout": game.layout.name,
        "ghosts": game.players - 1,
        **setting._asdict(),
        "complete": complete,
        "wins": wins(games),
        "score": estimate_data(estimate(scores(games))) if games else None,
        "seconds_per_move": seconds_per_move(games),
        "games": [
            {
                "seed": each.seed,
                "scores": [each.score],
                "winners": [0] if each.outcome == WON else [],
                "outcome": each.outcome,
                "cause": each.cause,
                "moves": each.moves,
            }
            for each in games
        ],
    }


def scores(games: Sequence[Tally]) -> list[int]:
    return [game.score for game in games]


def wins(games: Sequence[Tally]) -> int:
    return sum(game.outcome == WON for game in games)


def seconds_per_move(games: Sequence[Tally]) -> float | None:
    """None if no move was timed."""
    moves = sum(game.moves for game in games if game.seconds is not None)
    return sum(game.seconds or 0 for game in games) / moves if moves else None

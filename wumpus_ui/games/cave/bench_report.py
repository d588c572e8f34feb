"""The results of a batch as tables and JSON."""

from collections.abc import Sequence
from itertools import groupby
from textwrap import shorten
from typing import Any

from wumpus import RULES, Outcome
from wumpus.agents.students import course_of
from wumpus.scoring.bench import (
    AssignmentCaves,
    Batch,
    Game,
    RandomCaves,
    TextbookCaves,
    differences,
    standings,
)
from wumpus_ui.common.estimates import estimate_cells, estimate_data, verdict
from wumpus_ui.common.messages import printable
from wumpus_ui.common.text import CAUSE_SHOWN, Line, counted, field, table
from wumpus_ui.games.cave.report import LOOKS

FORFEITS_SHOWN = 3  # for each agent
MOST_PAIRED = 6  # with more agents than this, the table compares each only with the first
LONGEST_NAME = 36  # characters


class Report:
    def __init__(self, batch: Batch, games: list[Game]) -> None:
        self.batch, self.games = batch, games
        self.standings = standings(games, batch.agents)
        self.differences = differences(games, batch.agents, all_pairs=len(batch.agents) <= MOST_PAIRED)
        self.complete = len(games) == batch.total * batch.tries

    def summary(self) -> list[Line]:
        return [field("Seed", str(self.batch.seed)), *self._standings()]

    def in_full(self) -> list[Line]:
        opening = [field("Caves", describe_caves(self.batch)), field("Game", describe_game(self.batch))]
        return [*opening, *self.summary(), *self._audits(), *self._differences(), *self._forfeits()]

    def to_dict(self) -> dict[str, Any]:
        batch, pairs = self.batch, differences(self.games, self.batch.agents)
        return {
            "seed": batch.seed,
            "caves": describe_caves(batch),
            "rules": batch.rules.name,
            "engine": batch.engine,
            "tell_counts": batch.tell_counts,
            "tries": batch.tries,
            "complete": self.complete,
            "agents": [{**each._asdict(), "score": estimate_data(each.score)} for each in self.standings],
            "differences": [{**d._asdict(), "score": estimate_data(d.score)} for d in pairs],
            "games": [game._asdict() for game in self.games],
        }

    def _standings(self) -> list[Line]:
        rows = []
        for agent, games, score, gold, deaths, forfeits, seconds, success_rate, *_ in self.standings:
            figures = f"{gold:.2f}", f"{deaths:,}", f"{forfeits:,}", f"{success_rate:.1%}"
            speed = "-" if seconds is None else f"{seconds * 1000:,.3f}"
            rows.append([agent, f"{games:,}", *estimate_cells(score), *figures, speed])
        heads = "Agent", "Games", "Mean score", "95% interval", "Gold", "Deaths", "Forfeits", "Success"
        lines = table([*heads, "ms/action"], rows)
        for line, each in zip(lines[2:], self.standings, strict=True):
            if 2 * each.forfeits > each.games:  # then the cause says more than the figures
                line.append(("  " + shorten(each.cause, CAUSE_SHOWN), "red"))
        return lines

    def _audits(self) -> list[Line]:
        audited = [each for each in self.standings if each.unproven_moves is not None]
        rows = [[each.agent, f"{each.unproven_moves:.2f}", f"{each.untried_rooms:.2f}"] for each in audited]
        return table(("In a game", "Moves not proven safe", "Safe rooms never tried"), rows)

    def _differences(self) -> list[Line]:
        short, rows = short_names(self.batch.agents), []
        for agent, baseline, gain, *caves in self.differences:
            pair = " - ".join(short[spec] if course_of(spec) else spec for spec in (agent, baseline))
            rows.append([pair, *estimate_cells(gain, "+"), *(f"{n:,}" for n in caves), verdict(gain)])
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
                attempt = f", try {game.attempt}" if self.batch.tries > 1 else ""
                place = f"  game {game.game}{attempt} ({game.cave}, seed {game.seed}): "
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
        case [AssignmentCaves(rules, side, counts)]:
            unusual = [f"{side}x{side} rooms"] if side else []
            unusual += [counted(count, LOOKS[kind].one, LOOKS[kind].many) for kind, count in counts]
            if rules != RULES.get(rules.name, rules):
                unusual.append(f"pit chance {rules.pit_chance}")
            return ", ".join(
                [f"{batch.games:,} random", *unusual, f"drawn as in the {rules.name} assignment"]
            )
    names = [source.name for source in batch.sources]
    maps = ", ".join(names) if len(names) <= 3 else f"{len(names):,} maps"
    return f"{maps}; {counted(batch.games, 'game', commas=True)} on each"


def describe_game(batch: Batch) -> str:
    more = ", counts told" if batch.tell_counts else ""
    if batch.tries > 1:
        more += f", {batch.tries:,} tries at each cave"
    return f"{batch.rules.name} rules, engine {batch.engine}{more}"


def short_names(specs: Sequence[str]) -> dict[str, str]:
    """Keep the end of a long SPEC, where its class and options are, or else what tells it from the others.

    >>> list(short_names([f"class/{name}/Wumpus_World_Python_Shell/src/MyAI.py" for name in "AB"]).values())
    ['…/A/…/MyAI.py', '…/B/…/MyAI.py']
    """
    names = {}
    for spec in specs:
        *folders, file = spec.split("/")
        alike = [parts for other in specs if (parts := other.split("/"))[-1] == file]
        own = ["…" if 2 * sum(part in other for other in alike) > len(alike) else part for part in folders]
        distinct = "/".join([*(part for part, _ in groupby(own)), file])
        names[spec] = printable(distinct if len(alike) > 1 and len(spec) > LONGEST_NAME else _end(spec))
    return names if len(set(names.values())) == len(specs) else {spec: printable(spec) for spec in specs}


def _end(spec: str) -> str:
    return spec if len(spec) <= LONGEST_NAME else "…" + spec[1 - LONGEST_NAME :]

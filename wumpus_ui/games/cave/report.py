"""The report of one game of Wumpus World: the cave, each step, and the result."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import NamedTuple

from wumpus import Action, Cave, Episode, Outcome, Rules, Step
from wumpus.agents import AGENTS
from wumpus.episode import Run
from wumpus.recording import Setting
from wumpus.rooms import HEADING_NAMES, Room, label
from wumpus.scoring.best import best_game, leaving_score
from wumpus.scoring.leftovers import why_left
from wumpus.things import FULL_HEALTH, GOLD
from wumpus.world import World
from wumpus_ui.common.text import (
    LABEL_WIDTH,
    PAGE_WIDTH,
    Line,
    Span,
    counted,
    fill,
    labelled,
    styled,
    table,
    window,
)
from wumpus_ui.games.cave.students import audit_in_words


class Look(NamedTuple):
    """How a kind of thing is drawn and named in the terminal."""

    mark: str
    style: str
    one: str
    many: str


LOOKS = {
    "pits": Look("P", "bold blue", "pit", "pits"),
    "wumpuses": Look("W", "bold red", "Wumpus", "Wumpuses"),
    "gold": Look("G", "bold yellow", "gold", "gold"),
    "gas": Look("X", "bold magenta", "gas", "gas"),
    "potions": Look("H", "bold cyan", "potion", "potions"),
}
TAKEN = "g"  # gold that the agent has grabbed
STYLES = {"A": "bold green", "o": "green", ".": "dim", TAKEN: "green"}
STYLES |= {look.mark: look.style for look in LOOKS.values()}
HAND_IN = {Action.FORWARD: "move forward", Action.LEFT: "turn left", Action.RIGHT: "turn right"}
ENDINGS = {
    Outcome.CLIMBED: ("the agent climbed out", "bold green"),
    Outcome.CLEARED: ("no gold and no Wumpus is left", "bold green"),
    Outcome.DIED: ("the agent died", "bold red"),
    Outcome.FORFEITED: ("the agent forfeited", "bold red"),
    Outcome.STOPPED: ("the rules stopped the game", "bold yellow"),
    Outcome.QUIT: ("the game was stopped before its end", "bold yellow"),
}
BEST_ENDINGS = {
    Outcome.CLIMBED: "climbing out",
    Outcome.CLEARED: "clearing the cave",
    Outcome.DIED: "dying in the cave",
    Outcome.STOPPED: "staying until the rules stop the game",
}

MOST_ROWS = 40  # of a cave on the screen
INDENT = 6  # of the lines under a step's number
SCORE_WIDTH = 8


@dataclass(frozen=True)
class Report:
    """Lays out a game for a screen or a file of some width."""

    run: Run
    setting: Setting
    width: int = PAGE_WIDTH
    whole_cave: bool = False  # even if it is wider than the page
    earlier: Sequence[Run] = ()  # the tries before `run`

    def whole(self) -> Iterator[Line]:
        for done, run in enumerate([*self.earlier, self.run]):
            report = replace(self, run=run, earlier=self.earlier[:done])
            yield from report.next_try() if done else report.opening()
            for number, step in enumerate(run.steps, 1):
                yield from report.step(number, step)
        yield from self.closing()

    def opening(self) -> Iterator[Line]:
        cave, rules = self.run.world.cave, self.run.world.rules
        size = f"{cave.width}x{cave.height} rooms{'' if rules.size_told else ' (the agent is not told)'}"
        at_first = World(cave, rules).left
        things = (counted(at_first[kind].total(), LOOKS[kind].one, LOOKS[kind].many) for kind in at_first)
        yield from self._field("Cave", [self.setting.title, size, *things])
        yield from self._field("Game", settings_in_words(self.setting, rules))
        yield from self._seed()
        yield []
        yield from self._drawing()
        yield from self._column_heads()

    def next_try(self) -> Iterator[Line]:
        """Close the try before this one, and open this one."""
        yield []
        yield from replace(self, run=self.earlier[-1])._outcome(self.earlier[-1].episode())
        yield from self._column_heads()

    def step(self, number: int, step: Step, *, unseen: bool = True) -> Iterator[Line]:
        """`unseen` also shows what the agent cannot know."""
        senses = [name for name, present in step.percept._asdict().items() if present]
        place = f"{label(step.room)} facing {HEADING_NAMES[step.heading]}"
        first, *rest = fill([place, *(senses or ["no percept"])], self.width - INDENT, ",")
        where, sensed = first[: len(place)], first[len(place) :]
        style = "bold yellow" if senses else ""
        yield [(f"{number:>4}".ljust(INDENT - 1) + " ", "bold"), (where, ""), (sensed, style)]
        yield from styled(rest, style, INDENT)
        yield from self._detail("told", map(str, step.told), "dim")
        yield from self._detail("learned", map(str, step.learned), "cyan")

        space = self.width - INDENT - LABEL_WIDTH - SCORE_WIDTH
        first, *rest = fill(step.reason.split(), space) or [""]
        action = " " * INDENT + step.action.value.ljust(LABEL_WIDTH)
        yield [(action, "bold"), (first.ljust(space), ""), (f" {step.score:>{SCORE_WIDTH - 1}}", "dim")]
        yield from styled(rest, indent=len(action))
        before = self.run.steps[number - 2].health if number > 1 else FULL_HEALTH
        if step.health not in (None, before):
            yield from self._detail("health", [f"{step.health}%"], "magenta")
        if unseen:
            moves = (f"a Wumpus moves from {label(old)} to {label(new)}" for old, new in step.wumpus_moves)
            yield from self._detail("unseen", moves, "red")

    def closing(self) -> Iterator[Line]:
        episode = self.run.episode()
        yield []
        yield from self._outcome(episode)
        yield []
        all_gold = World(episode.cave, episode.rules).gold_left
        yield from self._drawing(set(episode.path), taken=all_gold - self.run.world.gold_left)
        yield []
        yield from self._gold_left()
        yield from self._field("Path", map(label, episode.path), separator="")
        yield from self._field("Audit", audit_in_words(self.setting.agent, [*self.earlier, self.run]))
        if episode.rules.wumpus_period:
            lairs = [f"ended in {label(room)}" for room in sorted(self.run.world.living.elements())]
            yield from self._field("Wumpuses", lairs)
        yield []
        yield from labelled(
            "Points", (f"{item:<8}{points:>+8}" for item, points in itemised(self.run.world).items())
        )
        yield [("Score".ljust(LABEL_WIDTH + 8) + f"{episode.score:>8}", "bold")]
        yield from self._tries()
        yield []
        sentences = score_in_words(episode.cave, episode.rules)
        rows = (row for each in sentences for row in fill(each.split(), self.width - LABEL_WIDTH))
        yield from labelled("Compare", rows)

    def result(self) -> Iterator[Line]:
        """Say only how the game ended, and how to repeat it."""
        episode = self.run.episode()
        yield from self._seed()
        if self.run.briefing.tries > 1:
            yield from self._tries()
            return
        yield from self._outcome(episode)
        yield from self._field("Score", [str(episode.score)], "bold")

    def which_try(self) -> list[Line]:
        tries = self.run.briefing.tries
        return self._field("Try", [f"{len(self.earlier) + 1} of {tries}"] if tries > 1 else [], "bold")

    def _column_heads(self) -> Iterator[Line]:
        yield []
        yield from self.which_try()
        yield [("Step".ljust(self.width - len("Score")) + "Score", "bold")]

    def _tries(self) -> Iterator[Line]:
        if self.run.briefing.tries == 1:
            return
        runs = [*self.earlier, self.run]
        rows = [
            list(map(str, (number, each.outcome, each.gold, len(each.steps), each.score)))
            for number, each in enumerate(map(Run.episode, runs), 1)
        ]
        yield from table(["Try", "Outcome", "Gold", "Actions", "Score"], rows)
        yield []
        for cause in dict.fromkeys(run.world.cause for run in runs if run.world.outcome is Outcome.FORFEITED):
            yield from self._field("Forfeit", [cause], "bold red")
        yield from self._field("Mean", [f"{mean_score(runs):.1f}"], "bold")

    def _gold_left(self) -> list[Line]:
        rows = []
        for reason, rooms in why_left(self.run).items():
            words = f"gold in {' '.join(map(label, rooms))}: {reason}".split()
            rows += fill(words, self.width - LABEL_WIDTH)
        return labelled("Left", rows)

    def _seed(self) -> list[Line]:
        return self._field("Seed", [] if self.setting.seed is None else [str(self.setting.seed)])

    def _outcome(self, episode: Episode) -> Iterator[Line]:
        ending, style = ENDINGS[episode.outcome]
        counts = {"action": len(episode.steps), "move": episode.moves, "arrow": episode.arrows}
        world = self.run.world
        gold = f"{world.gold} of {world.gold + world.left[GOLD.kind].total()} gold"
        totals = [gold, *map(counted, counts.values(), counts)]
        if episode.rules.has_health:
            totals.append(f"health {world.health}%")
        yield from self._field("Outcome", [f"{episode.outcome}: {episode.cause or ending}"], style)
        yield from self._field("Totals", totals)

    def _field(self, name: str, items: Iterable[str], style: str = "", separator: str = ",") -> list[Line]:
        return labelled(name, fill(items, self.width - LABEL_WIDTH, separator), style)

    def _detail(self, name: str, items: Iterable[str], style: str) -> list[Line]:
        rows = fill(items, self.width - INDENT - LABEL_WIDTH, ";")
        lines = (("" if n else name).ljust(LABEL_WIDTH) + row for n, row in enumerate(rows))
        return styled(lines, style, INDENT)

    def _drawing(self, visited: Collection[Room] = (), taken: Counter[Room] | None = None) -> Iterator[Line]:
        """Draw the cave, or as much of it around the start as fits."""
        cave, rules = self.run.world.cave, self.run.world.rules
        things = {cave.start: "A"}
        marks = {LOOKS[kind].mark: counts for kind, counts in World(cave, rules).left.items()}
        if taken:
            marks[LOOKS[GOLD.kind].mark] -= taken
            marks[TAKEN] = taken
        for letter, counts in marks.items():
            for room, count in counts.items():
                things[room] = things.get(room, "") + letter + (str(count) if count > 1 else "")
        cell = 1 + max(2, len(str(cave.width)), *map(len, things.values()))
        margin = max(4, len(str(cave.height)))
        most = (cave.width, cave.height) if self.whole_cave else ((self.width - margin) // cell, MOST_ROWS)
        xs, ys = map(window, cave.start, (cave.width, cave.height), most)

        def mark(room: Room) -> Span:
            text = things.get(room) or ("o" if room in visited else ".")
            return text, STYLES[text[0]]

        yield from grid(xs, ys, mark, margin, cell)
        notes = ["A start", *(f"{LOOKS[kind].mark} {LOOKS[kind].one}" for kind in rules.kinds)]
        notes += [f"{TAKEN} gold taken"] if taken else []
        if rules.stacks and cave.stacks:
            notes.append("a number counts a stack")
        if visited:
            notes.append("o visited")
        if (len(xs), len(ys)) != (cave.width, cave.height):
            notes.append(f"only {label((xs[0], ys[0]))} to {label((xs[-1], ys[-1]))} fits here")
        yield from styled(fill(notes, self.width - INDENT, ","), "dim", INDENT)


def score_in_words(cave: Cave, rules: Rules) -> list[str]:
    """Give the scores to compare a game's with. The best one tells of the cave, so it is for the end."""
    leaving = f"Leaving at once scores {leaving_score(rules)}."
    if not (best := best_game(cave, rules)):
        return [leaving]
    if best.score == leaving_score(rules):
        return [leaving, "Nobody could do better, even with the whole cave in sight."]
    gold = f"taking {best.gold} gold and " if best.gold else ""
    return [
        leaving,
        f"With the whole cave in sight, the best score is {best.score}: {gold}{BEST_ENDINGS[best.outcome]}.",
    ]


def itemised(world: World) -> dict[str, int]:
    """Give the score by item as the log shows it: the price of a climb or a shot includes the action's."""
    points = dict(world.points)
    for item, count in ("climb", 1), ("arrows", world.arrows):
        if item in points:
            points[item] += count * world.rules.every_action
            points["actions"] = points.get("actions", 0) - count * world.rules.every_action
    return {item: amount for item, amount in points.items() if amount}


def mean_score(tries: Iterable[Run]) -> float:
    return fmean(run.world.score for run in tries)


def action_log(tries: Sequence[Run]) -> Iterator[str]:
    """Write the lines that a student hands in: each action, after the room in which it was taken."""
    for number, run in enumerate(tries, 1):
        if len(tries) > 1:
            yield f"Try {number}"
        yield from (
            f"{label(step.room)}: {HAND_IN.get(step.action, step.action.value)}" for step in run.steps
        )
        yield f"Score: {run.world.score}"
    if len(tries) > 1:
        yield f"Mean score: {mean_score(tries):.1f}"


def grid(xs: range, ys: range, mark: Callable[[Room], Span], margin: int, cell: int) -> Iterator[Line]:
    """Draw some rooms, so many columns each, with their coordinates in the margins."""
    for y in reversed(ys):
        marks = (mark((x, y)) for x in xs)
        yield [(f"{y:>{margin}}", "dim"), *((text.rjust(cell), style) for text, style in marks)]
    yield [(" " * margin + "".join(f"{x:>{cell}}" for x in xs), "dim")]


def settings_in_words(setting: Setting, rules: Rules) -> list[str]:
    words = [f"{rules.name} rules", f"agent {setting.agent}"]
    if setting.agent.partition(":")[0] in AGENTS.keys() - {"random"} and "engine=" not in setting.agent:
        words.append(f"engine {setting.engine}")
    return [*words, "counts told"] if setting.tell_counts else words

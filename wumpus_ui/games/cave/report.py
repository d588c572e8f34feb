"""The report of one game of Wumpus World: the cave, each step, and the result."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace

from wumpus import Cave, Episode, Outcome, Rules, Step
from wumpus.agents import AGENTS
from wumpus.recording import Setting
from wumpus.rooms import HEADING_NAMES, Room, label
from wumpus_ui.common.terminal import PAGE_WIDTH, Line, fill, plain

STYLES = {"A": "bold green", "P": "bold blue", "W": "bold red", "G": "bold yellow", "o": "green", ".": "dim"}
MEANINGS = {"A": "start", "P": "pit", "W": "Wumpus", "G": "gold", "o": "visited"}
ENDINGS = {
    Outcome.CLIMBED: ("the agent climbed out", "bold green"),
    Outcome.CLEARED: ("no gold and no Wumpus is left", "bold green"),
    Outcome.DIED: ("the agent died", "bold red"),
    Outcome.FORFEITED: ("the agent forfeited", "bold red"),
    Outcome.QUIT: ("the game was stopped before its end", "bold yellow"),
}

MOST_ROWS = 40  # of a cave on the screen
INDENT = 6  # of the lines under a step's number
LABEL_WIDTH = 9
SCORE_WIDTH = 8


@dataclass(frozen=True)
class Report:
    """Lays out a game for a page of some width."""

    title: str
    settings: list[str]
    seed: int | None
    width: int = PAGE_WIDTH
    whole_cave: bool = False  # even if it is wider than the page

    def text(self, episode: Episode) -> str:
        """Write the whole report, as for a file: the screen's size plays no part."""
        page = replace(self, width=PAGE_WIDTH, whole_cave=True)
        steps = (plain(page.step(number, step)) for number, step in enumerate(episode.steps, 1))
        return "".join([plain(page.opening(episode.cave)), *steps, plain(page.closing(episode))])

    def opening(self, cave: Cave) -> Iterator[Line]:
        contents = [
            f"{cave.width}x{cave.height} rooms",
            counted(len(cave.pits), "pit", "pits"),
            counted(len(cave.wumpuses), "Wumpus", "Wumpuses"),
            f"{len(cave.gold)} gold",
        ]
        yield from self._field("Cave", [self.title, *contents])
        yield from self._field("Game", self.settings)
        yield from self._seed()
        yield []
        yield from self._drawing(cave)
        yield []
        yield [("Step".ljust(self.width - len("Score")) + "Score", "bold")]

    def step(self, number: int, step: Step) -> Iterator[Line]:
        senses = [name for name, present in step.percept._asdict().items() if present]
        place = f"{label(step.room)} facing {HEADING_NAMES[step.heading]}"
        first, *rest = fill([place, *(senses or ["no percept"])], self.width - INDENT, ",")
        where, sensed = first[: len(place)], first[len(place) :]
        style = "bold yellow" if senses else ""
        yield [
            (f"{number:>4}".ljust(INDENT - 1) + " ", "bold"),
            (where, ""),
            (sensed, style),
        ]
        yield from ([(" " * INDENT + row, style)] for row in rest)
        yield from self._detail("told", map(str, step.told), "dim")
        yield from self._detail("learned", map(str, step.learned), "cyan")

        space = self.width - INDENT - LABEL_WIDTH - SCORE_WIDTH
        first, *rest = fill(step.reason.split(), space) or [""]
        action = " " * INDENT + step.action.value.ljust(LABEL_WIDTH)
        yield [(action, "bold"), (first.ljust(space), ""), (f" {step.score:>{SCORE_WIDTH - 1}}", "dim")]
        yield from ([(" " * len(action) + row, "")] for row in rest)

    def closing(self, episode: Episode) -> Iterator[Line]:
        yield []
        yield from self._outcome(episode)
        yield []
        yield from self._drawing(episode.cave, visited=set(episode.path))
        yield []
        yield from self._field("Path", map(label, episode.path), separator="")
        yield []
        for number, (item, points) in enumerate(episode.points.items()):
            yield [(("" if number else "Points").ljust(LABEL_WIDTH), "bold"), (f"{item:<8}{points:>+8}", "")]
        yield [("Score".ljust(LABEL_WIDTH + 8) + f"{episode.score:>8}", "bold")]

    def result(self, episode: Episode) -> Iterator[Line]:
        """Say only how the game ended, and how to repeat it."""
        yield from self._seed()
        yield from self._outcome(episode)
        yield from self._field("Score", [str(episode.score)], "bold")

    def _seed(self) -> Iterator[Line]:
        return self._field("Seed", [] if self.seed is None else [str(self.seed)])

    def _outcome(self, episode: Episode) -> Iterator[Line]:
        ending, style = ENDINGS[episode.outcome]
        totals = [
            f"{episode.gold} of {len(episode.cave.gold)} gold",
            counted(len(episode.steps), "action", "actions"),
            counted(episode.moves, "move", "moves"),
            counted(episode.arrows, "arrow", "arrows"),
        ]
        yield from self._field("Outcome", [f"{episode.outcome}: {episode.cause or ending}"], style)
        yield from self._field("Totals", totals)

    def _field(
        self, name: str, items: Iterable[str], style: str = "", separator: str = ","
    ) -> Iterator[Line]:
        for number, row in enumerate(fill(items, self.width - LABEL_WIDTH, separator)):
            yield [(("" if number else name).ljust(LABEL_WIDTH), "bold"), (row, style)]

    def _detail(self, name: str, items: Iterable[str], style: str) -> Iterator[Line]:
        for number, row in enumerate(fill(items, self.width - INDENT - LABEL_WIDTH, ";")):
            yield [(" " * INDENT + ("" if number else name).ljust(LABEL_WIDTH) + row, style)]

    def _drawing(self, cave: Cave, visited: Collection[Room] = ()) -> Iterator[Line]:
        """Draw the cave, or as much of it around the start as fits."""
        layers = {"A": {cave.start}, "P": cave.pits, "W": cave.wumpuses, "G": cave.gold}
        things: dict[Room, str] = {}
        for letter, rooms in layers.items():
            for room in rooms:
                things[room] = things.get(room, "") + letter
        cell = 1 + max(2, len(str(cave.width)), *map(len, things.values()))
        margin = max(4, len(str(cave.height)))
        xs = window(
            cave.start[0], cave.width, cave.width if self.whole_cave else (self.width - margin) // cell
        )
        ys = window(cave.start[1], cave.height, cave.height if self.whole_cave else MOST_ROWS)

        for y in reversed(ys):
            marks = (things.get((x, y)) or ("o" if (x, y) in visited else ".") for x in xs)
            yield [(f"{y:>{margin}}", "dim"), *((mark.rjust(cell), STYLES[mark[0]]) for mark in marks)]
        yield [(" " * margin + "".join(f"{x:>{cell}}" for x in xs), "dim")]

        notes = [f"{letter} {meaning}" for letter, meaning in MEANINGS.items() if visited or letter != "o"]
        if (len(xs), len(ys)) != (cave.width, cave.height):
            notes.append(f"only {label((xs[0], ys[0]))} to {label((xs[-1], ys[-1]))} fits here")
        yield from ([(" " * INDENT + row, "dim")] for row in fill(notes, self.width - INDENT, ","))


def settings_in_words(setting: Setting, rules: Rules) -> list[str]:
    words = [f"{rules.name} rules", f"agent {setting.agent}"]
    if setting.agent.partition(":")[0] in AGENTS and "engine=" not in setting.agent:
        words.append(f"engine {setting.engine}")
    return [*words, "counts told"] if setting.tell_counts else words


def window(centre: int, length: int, most: int) -> range:
    """Choose at most `most` consecutive numbers of 1..length, around the centre.

    >>> window(50, 100, 5), window(100, 100, 5), window(2, 3, 5)
    (range(48, 53), range(96, 101), range(1, 4))
    """
    first = max(1, min(centre - most // 2, length - most + 1))
    return range(first, min(first + most, length + 1))


def counted(number: int, one: str, many: str) -> str:
    return f"{number} {one if number == 1 else many}"

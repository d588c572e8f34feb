"""The report of one game of Wumpus World: the cave, each step, and the result."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass

from wumpus import Cave, Episode, Outcome, Rules, Step
from wumpus.agents import AGENTS
from wumpus.episode import Run
from wumpus.recording import Setting
from wumpus.rooms import HEADING_NAMES, Room, label
from wumpus_ui.common.text import LABEL_WIDTH, PAGE_WIDTH, Line, Span, counted, fill, labelled, styled, window

STYLES = {"A": "bold green", "P": "bold blue", "W": "bold red", "G": "bold yellow", "o": "green", ".": "dim"}
MEANINGS = {"A": "start", "P": "pit", "W": "Wumpus", "G": "gold", "o": "visited"}
ENDINGS = {
    Outcome.CLIMBED: ("the agent climbed out", "bold green"),
    Outcome.CLEARED: ("no gold and no Wumpus is left", "bold green"),
    Outcome.DIED: ("the agent died", "bold red"),
    Outcome.FORFEITED: ("the agent forfeited", "bold red"),
    Outcome.STOPPED: ("the rules stopped the game", "bold yellow"),
    Outcome.QUIT: ("the game was stopped before its end", "bold yellow"),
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

    def whole(self) -> Iterator[Line]:
        yield from self.opening()
        for number, step in enumerate(self.run.steps, 1):
            yield from self.step(number, step)
        yield from self.closing()

    def opening(self) -> Iterator[Line]:
        cave = self.run.world.cave
        things = counted(len(cave.pits), "pit"), counted(len(cave.wumpuses), "Wumpus", "Wumpuses")
        contents = f"{cave.width}x{cave.height} rooms", *things, f"{len(cave.gold)} gold"
        yield from self._field("Cave", [self.setting.title, *contents])
        yield from self._field("Game", settings_in_words(self.setting, self.run.world.rules))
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
        yield [(f"{number:>4}".ljust(INDENT - 1) + " ", "bold"), (where, ""), (sensed, style)]
        yield from styled(rest, style, INDENT)
        yield from self._detail("told", map(str, step.told), "dim")
        yield from self._detail("learned", map(str, step.learned), "cyan")

        space = self.width - INDENT - LABEL_WIDTH - SCORE_WIDTH
        first, *rest = fill(step.reason.split(), space) or [""]
        action = " " * INDENT + step.action.value.ljust(LABEL_WIDTH)
        yield [(action, "bold"), (first.ljust(space), ""), (f" {step.score:>{SCORE_WIDTH - 1}}", "dim")]
        yield from styled(rest, indent=len(action))

    def closing(self) -> Iterator[Line]:
        episode = self.run.episode()
        yield []
        yield from self._outcome(episode)
        yield []
        yield from self._drawing(episode.cave, visited=set(episode.path))
        yield []
        yield from self._field("Path", map(label, episode.path), separator="")
        yield []
        yield from labelled("Points", (f"{item:<8}{points:>+8}" for item, points in episode.points.items()))
        yield [("Score".ljust(LABEL_WIDTH + 8) + f"{episode.score:>8}", "bold")]

    def result(self) -> Iterator[Line]:
        """Say only how the game ended, and how to repeat it."""
        episode = self.run.episode()
        yield from self._seed()
        yield from self._outcome(episode)
        yield from self._field("Score", [str(episode.score)], "bold")

    def _seed(self) -> list[Line]:
        return self._field("Seed", [] if self.setting.seed is None else [str(self.setting.seed)])

    def _outcome(self, episode: Episode) -> Iterator[Line]:
        ending, style = ENDINGS[episode.outcome]
        counts = {"action": len(episode.steps), "move": episode.moves, "arrow": episode.arrows}
        totals = [f"{episode.gold} of {len(episode.cave.gold)} gold", *map(counted, counts.values(), counts)]
        yield from self._field("Outcome", [f"{episode.outcome}: {episode.cause or ending}"], style)
        yield from self._field("Totals", totals)

    def _field(self, name: str, items: Iterable[str], style: str = "", separator: str = ",") -> list[Line]:
        return labelled(name, fill(items, self.width - LABEL_WIDTH, separator), style)

    def _detail(self, name: str, items: Iterable[str], style: str) -> list[Line]:
        rows = fill(items, self.width - INDENT - LABEL_WIDTH, ";")
        lines = (("" if n else name).ljust(LABEL_WIDTH) + row for n, row in enumerate(rows))
        return styled(lines, style, INDENT)

    def _drawing(self, cave: Cave, visited: Collection[Room] = ()) -> Iterator[Line]:
        """Draw the cave, or as much of it around the start as fits."""
        layers = {"A": {cave.start}, "P": cave.pits, "W": cave.wumpuses, "G": cave.gold}
        things: dict[Room, str] = {}
        for letter, rooms in layers.items():
            for room in rooms:
                things[room] = things.get(room, "") + letter
        cell = 1 + max(2, len(str(cave.width)), *map(len, things.values()))
        margin = max(4, len(str(cave.height)))
        most = (cave.width, cave.height) if self.whole_cave else ((self.width - margin) // cell, MOST_ROWS)
        xs, ys = map(window, cave.start, (cave.width, cave.height), most)

        def mark(room: Room) -> Span:
            text = things.get(room) or ("o" if room in visited else ".")
            return text, STYLES[text[0]]

        yield from grid(xs, ys, mark, margin, cell)
        notes = [f"{letter} {meaning}" for letter, meaning in MEANINGS.items() if visited or letter != "o"]
        if (len(xs), len(ys)) != (cave.width, cave.height):
            notes.append(f"only {label((xs[0], ys[0]))} to {label((xs[-1], ys[-1]))} fits here")
        yield from styled(fill(notes, self.width - INDENT, ","), "dim", INDENT)


def grid(xs: range, ys: range, mark: Callable[[Room], Span], margin: int, cell: int) -> Iterator[Line]:
    """Draw some rooms, so many columns each, with their coordinates in the margins."""
    for y in reversed(ys):
        marks = (mark((x, y)) for x in xs)
        yield [(f"{y:>{margin}}", "dim"), *((text.rjust(cell), style) for text, style in marks)]
    yield [(" " * margin + "".join(f"{x:>{cell}}" for x in xs), "dim")]


def settings_in_words(setting: Setting, rules: Rules) -> list[str]:
    words = [f"{rules.name} rules", f"agent {setting.agent}"]
    if setting.agent.partition(":")[0] in AGENTS and "engine=" not in setting.agent:
        words.append(f"engine {setting.engine}")
    return [*words, "counts told"] if setting.tell_counts else words

"""A state of capture the flag as text. A letter and the player's number tell the runners apart."""

from collections.abc import Iterator

from planners.pacman.capture.rules import COLOURS, Capture, State
from wumpus_ui.common.text import Line
from wumpus_ui.games.maze import CAPSULE, DOT, draw_maze
from wumpus_ui.play.match.description import Space

LEGEND = "R0 R2 red   B1 B3 blue   r0 scared   0< raiding   . dot   () capsule"


def draw(game: Capture, state: State, space: Space, person: int | None) -> Iterator[Line]:
    """Keep the person in the picture, or else the middle of the maze."""
    marks = dict.fromkeys(state.food, DOT) | dict.fromkeys(state.capsules, CAPSULE)
    for player in sorted(range(4), key=lambda each: each == person):
        runner, colour = state.runners[player], COLOURS[player % 2]
        if runner.cell:
            ghost = f"{colour[0] if runner.scared else colour[0].upper()}{player}"
            style = colour if runner.scared and not runner.is_pacman else f"bold reverse {colour}"
            marks[runner.cell] = f"{player}<" if runner.is_pacman else ghost, style
    centre = (game.middle, game.layout.height // 2) if person is None else state.cell_of(person)
    return draw_maze(game.layout, marks, centre, space, COLOURS)


def status(game: Capture, state: State, number: int) -> Line:
    line: Line = []
    for team, colour in enumerate(COLOURS):
        runners = state.runners[team::2]
        home, carried = sum(each.returned for each in runners), sum(each.carrying for each in runners)
        scared = max(each.scared for each in runners)
        line.append((f"{colour.capitalize()} {home}/{game.dots_to_win}", f"bold {colour}"))
        line.append((f" +{carried} held{f', scared {scared}' if scared else ''}   ", ""))
    return [*line, (f"Moves left {state.moves_left:,}", "")]

"""A state of Pommerman as text: the board, and beside it the agents' powers."""

from collections.abc import Iterator

from planners.pommerman import Pommerman, State
from planners.pommerman.board import FLAME, FOG, POWER_UPS, RIGID, SIZE, WOOD, cell_at
from planners.pommerman.state import PLAYERS, TIE, UNSEEN, WIN
from planners.pommerman.tick import COLLAPSES, LAST_TICK
from wumpus_ui.common.text import Line, Span
from wumpus_ui.games.pommerman.sight import UNKNOWN
from wumpus_ui.play.match.description import Space

LEGEND = (
    "@0 agent   @0o on a bomb   o9 bomb, ticks left   *** flame   [=] wood   ? fog\n"
    "Power-ups: +A ammo   +R blast range   +K kick"
)
COLOURS = "red", "blue", "green", "magenta"  # by side
PASSAGE: Span = " . ", "dim"
TILES: dict[int, Span] = {WOOD: ("[=]", "yellow"), FLAME: ("***", "bold bright_red"), FOG: (" ? ", "dim")}
TILES |= {tile: (f"+{chr(tile)} ", "bold cyan") for tile in POWER_UPS}


def draw(game: Pommerman, state: State, space: Space, person: int | None) -> Iterator[Line]:
    tiles = TILES | {RIGID: ("███" if space.encoding.lower().startswith("utf") else "###", "")}
    bombs = {bomb.cell: (f" o{state.life(bomb)}", "bold") for bomb in state.bombs}
    seen = {state.cells[agent]: agent for agent in state.living if state.cells[agent] != UNSEEN}
    marks = bombs | {at: (f"@{n}{'o' if at in bombs else ' '}", _style(game, n)) for at, n in seen.items()}
    notes = {1 + 2 * agent: _note(game, state, agent) for agent in PLAYERS}
    for y in range(SIZE):
        cells = (cell_at(x, y) for x in range(SIZE))
        yield [marks.get(cell) or tiles.get(state.grid[cell], PASSAGE) for cell in cells] + notes.get(y, [])


def status(game: Pommerman, state: State, number: int) -> Line:
    coming = [tick for tick in COLLAPSES if game.collapse and tick >= state.tick]
    warning = f"   Next collapse in {coming[0] + 1 - state.tick}" if coming else ""
    return [(f"Tick {state.tick} of {LAST_TICK}", "bold"), (warning, "")]


def _style(game: Pommerman, agent: int) -> str:
    return f"bold reverse {COLOURS[game.sides[agent]]}"


def _note(game: Pommerman, state: State, agent: int) -> Line:
    if agent not in state.living:
        words = ["out"]
    elif state.ammo[agent] == UNKNOWN:
        words = ["out of sight" if state.cells[agent] == UNSEEN else "in sight"]
    else:
        words = [
            f"ammo {state.ammo[agent]}",
            f"blast {state.blast[agent]}",
            "kick" if state.kicks[agent] else "",
        ]
    team = f"team {'AB'[game.sides[agent]]}" if game.mode == "team" else ""
    outcome = {WIN: "wins", TIE: "ties"}.get(state.outcomes[agent], "")
    text = ", ".join(filter(None, [team, *words, outcome]))
    return [("   ", ""), (f"@{agent}", _style(game, agent)), (f" {text}", "")]

"""`capture scan`: a maze's safe and dangerous dots, and its pockets."""

from argparse import Namespace
from collections.abc import Iterator
from typing import Any, NamedTuple

from pathing.grid import Cell
from planners.pacman.capture.dots import Pocket, survey
from planners.pacman.capture.mazes import capture_maze, open_capture_layout
from planners.pacman.capture.rules import BLUE, COLOURS, RED, Capture
from wumpus_ui.common.terminal import Terminal
from wumpus_ui.common.text import Line, Span, counted, field, table
from wumpus_ui.play.agents import choose_seed

WALL, FLOOR = {RED: ("%%", "red"), BLUE: ("%%", "blue")}, (" ", "")
SAFE, DANGEROUS, UNREACHABLE = (".", "bold green"), ("x", "bold yellow"), ("?", "dim")
CAPSULE, CHOKE = ("o", "bold"), ("+", "bold magenta")
LEGEND = ". safe dot   x dangerous dot   o capsule   + choke point"


class Half(NamedTuple):
    """One team's half, as the other team's raider finds it."""

    colour: str
    safe: list[Cell]
    dangerous: list[Cell]
    unreachable: list[Cell]
    pockets: list[Pocket]


def scan(arguments: Namespace) -> None:
    if arguments.layout is None:
        layout = capture_maze(choose_seed(arguments.seed))
    elif arguments.seed is None:
        layout = open_capture_layout(arguments.layout)
    else:
        raise ValueError("--seed chooses a random maze. Leave out either it or LAYOUT.")
    game, terminal = Capture(layout), Terminal()
    halves = [study(game, owner) for owner in (RED, BLUE)]
    if arguments.json:
        terminal.show_json({"layout": layout.name, **{half.colour: as_data(game, half) for half in halves}})
        return
    if not arguments.quiet:
        terminal.show([*picture(game, halves), *pocket_table(game, halves), []])
    terminal.show([field("Maze", layout.name), *map(counts, halves)])


def study(game: Capture, owner: int) -> Half:
    safe, pockets = survey(game, 1 - owner)
    dots = game.on_side(frozenset(game.layout.food), owner)
    reachable = game.layout.distances(game.starts[1 - owner])
    return Half(
        COLOURS[owner],
        safe=[dot for dot in dots if dot in reachable and dot in safe],
        dangerous=[dot for dot in dots if dot in reachable and dot not in safe],
        unreachable=[dot for dot in dots if dot not in reachable],
        pockets=pockets,
    )


def dots_in(game: Capture, pocket: Pocket) -> int:
    return sum(game.layout.rows[-1 - y][x] == "." for x, y in pocket.cells)


def picture(game: Capture, halves: list[Half]) -> Iterator[Line]:
    """Draw two columns to a cell: whether it is a choke point, then what it holds."""
    layout, chokes = game.layout, {pocket.choke for half in halves for pocket in half.pockets}
    marks: dict[Cell, Span] = dict.fromkeys(layout.capsules, CAPSULE)
    for half in halves:
        for dots, mark in (half.safe, SAFE), (half.dangerous, DANGEROUS), (half.unreachable, UNREACHABLE):
            marks |= dict.fromkeys(dots, mark)
    for y in reversed(range(layout.height)):
        line: Line = [(f"{y:>3} ", "dim")]
        for cell in ((x, y) for x in range(layout.width)):
            if cell in layout.walls:
                line.append(WALL[game.side(cell)])
            else:
                line += [CHOKE if cell in chokes else FLOOR, marks.get(cell, FLOOR)]
        yield line
    yield [("    " + "".join(f"{x:<10}" for x in range(0, layout.width, 5)), "dim")]
    yield [(LEGEND + ("   ? unreachable dot" if UNREACHABLE in marks.values() else ""), "dim")]


def pocket_table(game: Capture, halves: list[Half]) -> list[Line]:
    rows = []
    for half in halves:
        for each in sorted(half.pockets, key=lambda pocket: -pocket.depth):
            sizes = each.depth, len(each.cells), dots_in(game, each)
            rows.append([half.colour, "({}, {})".format(*each.choke), *map(str, sizes)])
    return table(["Pocket of", "Choke point", "Depth", "Cells", "Dots"], rows)


def counts(half: Half) -> Line:
    lost = f", {len(half.unreachable):,} unreachable" if half.unreachable else ""
    dots = f"{counted(len(half.safe), 'safe dot', commas=True)}, {len(half.dangerous):,} dangerous{lost}"
    return field(half.colour.capitalize(), f"{dots}; {counted(len(half.pockets), 'pocket', commas=True)}")


def as_data(game: Capture, half: Half) -> dict[str, Any]:
    pockets = [
        {"choke": each.choke, "depth": each.depth, "cells": sorted(each.cells), "dots": dots_in(game, each)}
        for each in half.pockets
    ]
    dots = {"safe": half.safe, "dangerous": half.dangerous, "unreachable": half.unreachable}
    return {**dots, "pockets": pockets}

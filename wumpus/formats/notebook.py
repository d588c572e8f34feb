"""Caves and games as Jupyter shows them, drawn from their plain records."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from kb.output.documents import Document, Paragraph, Table
from kb.output.shown import NOTEBOOK_ROWS
from wumpus.rooms import Room, label, neighbours
from wumpus.things import THINGS

SIDE, MARGIN = 64, 24  # of a room, and for the coordinates, in pixels
WINDOW = 30  # the most rooms along one side of a picture
LOOKS = {
    "pits": ("Pit", "#cfd3d8"),
    "wumpuses": ("Wumpus", "#f6c6c6"),
    "gold": ("Gold", "#fbe9a1"),
    "gas": ("Gas", "#cdebc0"),
    "potions": ("Potion", "#dfd0f5"),
}


def cave_html(cave: dict[str, Any], path: Sequence[Room] = ()) -> str:
    """Draw what each room holds, the signs that can be sensed in it, and any path through the rooms."""
    (x0, y0), width, height = cave["start"], cave["width"], cave["height"]
    columns, rows = _window(x0, width), _window(y0, height)[::-1]
    left = {x: MARGIN + n * SIDE for n, x in enumerate(columns)}
    top = {y: n * SIDE for n, y in enumerate(rows)}
    words: dict[Room, list[str]] = {(x, y): [] for x in columns for y in rows}
    words[x0, y0].append("Start")
    colours: dict[Room, str] = {}
    signs: dict[tuple[Room, str], None] = {}
    for thing in THINGS:
        name, colour = LOOKS[thing.kind]
        stacks = {(x, y): f" ×{count}" for x, y, count in cave.get("stacks", {}).get(thing.kind, ())}
        for x, y in cave.get(thing.kind, ()):
            if (x, y) in words:
                words[x, y].append(name + stacks.get((x, y), ""))
                colours.setdefault((x, y), colour)
            if thing.sign and columns[0] - 1 <= x <= columns[-1] + 1 and rows[-1] - 1 <= y <= rows[0] + 1:
                signs |= {(room, thing.sign): None for room in neighbours((x, y), width, height)}
    for room, sign in signs:
        words.get(room, []).append(sign)

    size = MARGIN + SIDE * len(columns) + 1, MARGIN + SIDE * len(rows)
    shapes = [f'<rect width="{size[0]}" height="{size[1]}" fill="white"/>']
    for x, y in words:
        box = f'x="{left[x]}" y="{top[y]}" width="{SIDE}" height="{SIDE}"'
        shapes.append(f'<rect {box} fill="{colours.get((x, y), "white")}" stroke="#777"/>')
    walk = "".join(
        f"M{left[a] + SIDE // 2} {top[b] + SIDE // 2}L{left[c] + SIDE // 2} {top[d] + SIDE // 2}"
        for (a, b), (c, d) in dict.fromkeys(pairwise(path))
        if (a, b) in words and (c, d) in words
    )
    shapes.append(f'<path d="{walk}" stroke="#a9cdf5" stroke-width="8" stroke-linecap="round"/>')
    for (x, y), lines in words.items():
        leading = min(13, SIDE // (len(lines) + 1))
        first = top[y] + SIDE // 2 - leading * (len(lines) - 1) // 2
        shapes += [_text(left[x] + SIDE // 2, first + n * leading, line) for n, line in enumerate(lines)]
    shapes += [_text(left[x] + SIDE // 2, size[1] - MARGIN // 2, str(x)) for x in columns]
    shapes += [_text(MARGIN // 2, top[y] + SIDE // 2, str(y)) for y in rows]
    frame = f'viewBox="0 0 {size[0]} {size[1]}" width="{size[0]}" style="max-width:100%;font:11px sans-serif"'
    is_cropped = len(words) < width * height
    note = f"<p>The rooms around the start of a {width}x{height} cave.</p>" if is_cropped else ""
    return f'<svg xmlns="http://www.w3.org/2000/svg" {frame}>{"".join(shapes)}</svg>{note}'


def episode_html(episode: dict[str, Any]) -> str:
    """Draw the cave with the agent's path, and list the steps."""

    def cells(number: int, step: dict[str, Any]) -> list[str]:
        sensed = ", ".join(name for name, present in step["percept"].items() if present)
        return [str(number), label(step["room"]), sensed, step["action"], step["reason"], str(step["score"])]

    cause = f" ({episode['cause']})" if episode["cause"] else ""
    summary = f"Outcome: {episode['outcome']}{cause}. Gold: {episode['gold']}. Score: {episode['score']}."
    heads = ["Step", "Room", "Percept", "Action", "Reason", "Score"]
    steps = Table(heads, (cells(*numbered) for numbered in enumerate(episode["steps"], 1)))
    picture = cave_html(episode["cave"], [(x, y) for x, y in episode["path"]])
    return picture + Document(Paragraph(summary), steps).abridged(NOTEBOOK_ROWS).to_html()


def _window(centre: int, length: int) -> range:
    first = max(1, min(centre - WINDOW // 2, length - WINDOW + 1))
    return range(first, min(first + WINDOW, length + 1))


def _text(x: int, y: int, words: str) -> str:
    weight = "bold" if words[0].isupper() else "normal"
    return f'<text x="{x}" y="{y + 4}" text-anchor="middle" font-weight="{weight}" fill="#222">{words}</text>'

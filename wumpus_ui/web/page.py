"""The page as one self-contained HTML string: the shell, one game's board and the document they show."""

import json
import re
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from string import Template
from typing import Any

STATIC = Path(__file__).with_name("static")
IMPORT = re.compile(r'from "(\w+)/')


def render_page(document: dict[str, Any]) -> str:
    """Return the page that shows a document. It loads nothing, so it works from a disk as from a server."""
    game = document["game"]
    if game not in boards():
        raise ValueError(f"the page has no board for the game {game!r}. It can show {', '.join(boards())}.")
    modules = {f"{file.parent.name}/{file.name}": _data_url(file) for file in _files(game, "js")}
    parts = {
        "style": "\n".join(file.read_text("utf-8") for file in _files(game, "css")),
        "art": "\n".join(file.read_text("utf-8") for file in _files(game, "svg")),
        "imports": _embed({"imports": modules}),
        "document": _embed(document),
        "game": game,
    }
    # Only scripts and styles that bear the nonce are used. As a digest of the whole content it is one that
    # no text in the document can contain, and the same document still gives the same page.
    nonce = sha256("".join(parts.values()).encode()).hexdigest()
    return Template((STATIC / "page.html").read_text("utf-8")).substitute(parts, nonce=nonce)


def boards() -> list[str]:
    """List the games that the page can draw."""
    return sorted(file.parent.name for file in STATIC.glob("*/board.js"))


def _files(game: str, suffix: str) -> list[Path]:
    """List the files of the shell, of any folder that the board imports from, and of the board."""
    imported = {
        name for file in (STATIC / game).glob("*.js") for name in IMPORT.findall(file.read_text("utf-8"))
    }
    folders = "shell", *sorted(imported - {"shell", game}), game
    return [file for folder in folders for file in sorted((STATIC / folder).glob(f"*.{suffix}"))]


def _data_url(module: Path) -> str:
    source = module.read_text("utf-8") + f"//# sourceURL={module.parent.name}/{module.name}"  # for debuggers
    return "data:text/javascript;base64," + b64encode(source.encode()).decode()


def _embed(value: object) -> str:
    """Write JSON that cannot end the script element that holds it."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")

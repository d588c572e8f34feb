"""The page as one self-contained HTML string: the shell, one game's board and the document they show."""

import json
from base64 import b64encode
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from string import Template
from typing import Any

STATIC = Path(__file__).with_name("static")

Board = Mapping[str, Path]  # folders, by the names under which scripts import from them


def render_page(document: dict[str, Any], board: Board) -> str:
    """Return the page that shows a document. It loads nothing, so it works from a disk as from a server."""
    game, folders = document["game"], {"shell": STATIC / "shell", "carrier": STATIC / "carrier", **board}
    if game not in board:
        raise ValueError(f"the page has no board for the game {game!r}.")
    modules = {name: _data_url(name, source) for name, source in _read(folders, "js").items()}
    parts = {
        "style": "\n".join(_read(folders, "css").values()),
        "art": "\n".join(_read(folders, "svg").values()),
        "imports": _embed({"imports": modules}),
        "document": _embed(document),
        "game": game,
        "main": f"{game}/main.js" if f"{game}/main.js" in modules else "shell/main.js",
    }
    # Only scripts and styles that bear the nonce are used. As a digest of the whole content it is one that
    # no text in the document can contain, and the same document still gives the same page.
    nonce = sha256("".join(parts.values()).encode()).hexdigest()
    return Template((STATIC / "page.html").read_text("utf-8")).substitute(parts, nonce=nonce)


def _read(folders: Board, suffix: str) -> dict[str, str]:
    files = ((name, file) for name, folder in folders.items() for file in sorted(folder.glob(f"*.{suffix}")))
    return {f"{name}/{file.name}": file.read_text("utf-8") for name, file in files}


def _data_url(name: str, source: str) -> str:
    source += f"//# sourceURL={name}"  # for debuggers
    return "data:text/javascript;base64," + b64encode(source.encode()).decode()


def _embed(value: object) -> str:
    """Write JSON that cannot end the script element that holds it."""
    return json.dumps(value, separators=(",", ":"), check_circular=False).replace("<", "\\u003c")

"""A map that a page has opened."""

import os
from base64 import b64decode
from dataclasses import replace
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

from planners.harness.recording import Json
from wumpus import Cave, MapError, load_cave
from wumpus.formats.files import BUNDLED, bundled_caves
from wumpus_ui.web.api import BadRequest, argument


def opened_cave(request: Json) -> Cave:
    """Read the map whose `name` and base64 `content` a request gives. With none, it is a bundled one."""
    name = argument(request, "name", str)
    if "content" not in request:
        if name not in bundled_caves():
            raise BadRequest("there is no such bundled map")
        return load_cave(BUNDLED / name)
    with TemporaryDirectory() as folder:  # as a file, it is read just as the command line would read it
        path, hidden = Path(folder, PureWindowsPath(name).name), folder + os.sep
        try:
            path.write_bytes(b64decode(argument(request, "content", str)))
            cave = load_cave(path)
        except OSError as error:
            raise MapError(f"{name}: {error.strerror}.") from None
        except MapError as error:
            raise MapError(str(error).replace(hidden, "")) from None
    return replace(cave, notes=tuple(note.replace(hidden, "") for note in cave.notes))

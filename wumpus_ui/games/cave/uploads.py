"""A map that a page has opened."""

from planners.harness.recording import Json
from wumpus import Cave, load_cave
from wumpus.formats.files import BUNDLED, bundled_caves, read_cave_file
from wumpus_ui.web.api import BadRequest, argument
from wumpus_ui.web.uploads import uploaded


def opened_cave(request: Json) -> Cave:
    """Read the map whose `name` and base64 `content` a request gives. With none, it is a bundled one."""
    name = argument(request, "name", str)
    if "content" not in request:
        if name not in bundled_caves():
            raise BadRequest("there is no such bundled map")
        return load_cave(BUNDLED / name)
    with uploaded(name, argument(request, "content", str)) as file:
        return read_cave_file(file, file.name)

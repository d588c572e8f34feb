"""The grammar of `site`."""

from pathlib import Path

from wumpus_ui.common import arguments as a

SITE = a.command(
    "site",
    "write a web site that needs nothing installed",
    "Write static files that run the cave page and the logic workbench in a visitor's browser.",
    a.runs("site.building:write_site"),
    a.value("folder", "FOLDER", Path, "a new or empty folder, or an earlier site"),
    a.value("--parts", "FOLDER", Path, "take Pyodide and the wheels from here, without pip or npm"),
    example="public",
)

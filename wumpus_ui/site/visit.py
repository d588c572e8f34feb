"""The Python side of a visit to a page of a site. This runs in the visitor's browser."""

import json
from pkgutil import resolve_name
from typing import Protocol

from planners.harness.recording import Json
from wumpus_ui.web.api import BadRequest, Calls, answer

# What makes each page's program from a bookmark. Imports are slow here, so a page loads only its own.
PAGES = {
    "index": "wumpus_ui.site.cave:SiteSession.resume",
    "workbench": "wumpus_ui.site.workbench:SiteSession.resume",
}


class Program(Protocol):
    def calls(self) -> Calls: ...
    def document(self) -> Json: ...
    def bookmark(self) -> Json | None: ...


class Visit:
    """It takes and gives JSON as text, which passes between Python and JavaScript as it is."""

    def __init__(self, page: str, bookmark: str) -> None:
        resume = resolve_name(PAGES[page])
        try:
            self.program: Program = resume(json.loads(bookmark))
        except (ValueError, LookupError, TypeError, BadRequest):  # an earlier site left that bookmark
            self.program = resume(None)

    def document(self) -> str:
        return json.dumps(self.program.document())

    def call(self, name: str, body: str) -> str:
        reply, _ = answer(self.program.calls()[name], body)
        return json.dumps(reply)

    def bookmark(self) -> str:
        return json.dumps(self.program.bookmark())

"""The models of a KB, and the literals that hold in all of them. The commands and the prompt share these."""

from itertools import islice
from typing import TYPE_CHECKING, Any

from kb import KB
from kb.output.documents import Document, Heading, Paragraph, notation
from wumpus_ui.common.text import styled
from wumpus_ui.logic.answers import cautions, literals
from wumpus_ui.logic.replies import Reply, written

if TYPE_CHECKING:
    from kb import FolKB

ROWS_SHOWN, TABLES_SHOWN = 20, 3  # models, unless a number is given. One with sorts is written as tables


def models(kb: "KB | FolKB", limit: int | None = None, form: str = "text") -> Reply:
    most = limit if limit is not None else ROWS_SHOWN if isinstance(kb, KB) else TABLES_SHOWN
    if isinstance(kb, KB):
        warnings = cautions(kb)  # if this finds a contradiction, the listing need not find it again
        data: list[Any] = [*islice(kb.models(), most + 1)]
        rows = (" ".join(literals(model)) for model in data[:most])
        parts = [Document(Paragraph(notation(row) if row else "the empty model")) for row in rows]
    else:
        worlds, warnings = [*islice(kb.models(), most + 1)], cautions(kb)
        data = [world.to_dict() for world in worlds]
        parts = [Document(Heading(f"Model {n}", 2), it.document()) for n, it in enumerate(worlds[:most], 1)]
    if data[most:] or not data:
        parts.append(Document(Paragraph("and more: count says how many" if data else "no models")))
    record = {"models": data[:most], "complete": not data[most:]}
    return Reply(written(Document(*parts), form), record, warnings)


def facts(kb: "KB | FolKB") -> Reply:
    """A first-order literal has spaces in it, so each gets a line."""
    found = sorted(kb.facts(), key=lambda literal: (literal.lstrip("~"), literal))
    rows = [" ".join(found)] if isinstance(kb, KB) else found
    return Reply(styled(rows if found else ["no literal follows"]), {"facts": found}, cautions(kb))

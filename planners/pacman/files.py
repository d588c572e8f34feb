"""Reading a `.lay` file. No exported player imports this module, since a contest server lacks bs4."""

import os

from planners.pacman.layout import BUNDLED, Layout, LayoutError, find_layout, parse_layout

MAX_BYTES = 1_000_000
ENCODINGS = "utf-8", "windows-1252", "latin-1"  # tried in order, after any byte order mark


def load_layout(name: str | os.PathLike[str]) -> Layout:
    from bs4.dammit import UnicodeDammit  # on first use, since it is slow to load

    path = find_layout(name)
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise LayoutError(f"{name}: {error.strerror}. Name a maze that you can read.") from error
    decoded = UnicodeDammit(data or b"\n", user_encodings=ENCODINGS)  # it logs a warning for no bytes
    text, marked = decoded.unicode_markup, decoded.detector.sniffed_encoding
    if len(data) > MAX_BYTES or text is None or "\0" in text:
        raise LayoutError(
            f"{name}: this is not a text file of at most {MAX_BYTES:,} bytes, so it is no maze."
        )
    if text and marked and marked != decoded.original_encoding:
        raise LayoutError(f"{name}: the file starts as {marked.upper()}, but is damaged. Save it again.")
    return parse_layout(text, path.name if path.parent == BUNDLED else str(path))

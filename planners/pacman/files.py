"""Reading a `.lay` file. No exported player imports this module, since a contest server lacks chardet."""

import os

from planners.pacman.layout import BUNDLED, Layout, LayoutError, find_layout, parse_layout

MAX_BYTES = 1_000_000
ENCODINGS = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be cp1252"


def load_layout(name: str | os.PathLike[str]) -> Layout:
    import chardet  # on first use, since it is slow to load

    path = find_layout(name)
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise LayoutError(f"{name}: {error.strerror}. Name a maze that you can read.") from error
    encoding = chardet.detect(data, include_encodings=ENCODINGS.split(), max_bytes=MAX_BYTES)["encoding"]
    if len(data) > MAX_BYTES or encoding is None or "\0" in (text := data.decode(encoding, "replace")):
        raise LayoutError(
            f"{name}: this is not a text file of at most {MAX_BYTES:,} bytes, so it is no maze."
        )
    return parse_layout(text, path.name if path.parent == BUNDLED else str(path))

"""A file that a page has sent. It is saved for a moment, so that it is read as the command line reads it."""

from base64 import b64decode
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory


@dataclass(frozen=True)
class Upload:
    """A path that opens the saved copy, and appears in messages under the user's name for the file."""

    name: str
    copy: Path

    def __fspath__(self) -> str:
        return str(self.copy)

    def __str__(self) -> str:
        return self.name


@contextmanager
def uploaded(name: str, base64: str) -> Iterator[Upload]:
    file = PureWindowsPath(name)  # it takes either kind of slash
    suffixes = [suffix for suffix in file.suffixes[-2:] if suffix[1:].isalnum() and len(suffix) < 20]
    with TemporaryDirectory() as folder:
        copy = Path(folder, "".join(["file", *suffixes]))
        copy.write_bytes(b64decode(base64))
        yield Upload(file.name, copy)

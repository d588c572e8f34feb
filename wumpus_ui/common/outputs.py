"""Checks on the files that a command will write, made before the work so that none of it is lost."""

import json
from argparse import Namespace
from collections.abc import Iterable
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryFile

CHARTS = ".png", ".svg", ".pdf"


def check_outputs(outputs: Iterable[Path | None], inputs: Iterable[Path | None]) -> None:
    """Refuse an output that cannot be written, or that would replace an input or another output."""
    taken = list(filter(None, inputs))
    for path in filter(None, outputs):
        if any(same_file(path, other) for other in taken):
            raise ValueError(f"cannot write {path}: this run already uses that file. Choose another name.")
        check_writable(path)
        taken.append(path)


def check_plot(path: Path | None) -> None:
    if path and path.suffix.lower() not in CHARTS:
        raise ValueError(f"cannot tell the format of {path}. End its name with one of {', '.join(CHARTS)}.")
    if path and find_spec("matplotlib") is None:
        raise OSError('a plot needs Matplotlib, the extra "plot". Run: pip install matplotlib')


def same_file(a: Path, b: Path) -> bool:
    return a.samefile(b) if a.exists() and b.exists() else a.resolve() == b.resolve()


def is_stream(path: Path) -> bool:
    """A pipe or a device takes one text after another, and none replaces the last."""
    return path.parent == Path("/dev") or path.is_fifo() or path.is_char_device()


def check_writable(path: Path) -> None:
    if path.is_dir():
        raise ValueError(f"cannot write {path}: it is a folder. Name a file.")
    if path.exists() and not path.is_file():  # a pipe or a device, which a trial would disturb
        return
    if not path.parent.is_dir():
        raise ValueError(f"cannot write {path}: there is no folder {path.parent}. Create it first.")
    try:
        # The file will be written beside itself, then renamed.
        TemporaryFile(dir=path.resolve().parent).close()
        if path.exists():
            path.open("ab").close()
    except OSError as error:
        raise OSError(f"cannot write {path}: {error.strerror}.") from error


def checksum(data: object) -> str:
    """Give a short digest of bytes, or of JSON data, by which a saved run knows its inputs again."""
    return sha256(data if isinstance(data, bytes) else json.dumps(data).encode()).hexdigest()[:8]


def check_learning(arguments: Namespace, inputs: Iterable[Path | None], also: Path | None = None) -> None:
    """Check --weights, --plot and one more output of a command that learns weights."""
    if "," in str(arguments.weights):
        raise ValueError(f"a SPEC could not name {arguments.weights}. Choose a name without a comma.")
    check_plot(arguments.plot)
    check_outputs([arguments.weights, arguments.plot, also], inputs)

"""Text files as people really have them: read whatever an editor saved, and never leave half a file."""

import errno
import os
import re
import stat
import zlib
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import BinaryIO

from kb.files import File

# Tried in order, after any byte order mark. Latin-1 takes the five bytes that Windows-1252 leaves undefined,
# so the result never depends on which detector happens to be installed.
ENCODINGS = "utf-8", "windows-1252", "latin-1"
EMPTY_FILES = b"", BOM_UTF8, BOM_UTF16_LE, BOM_UTF16_BE  # UnicodeDammit takes an empty text for a failure
CONTROL_CHARACTERS = [*map(chr, [*range(0x00, 0x09), *range(0x0E, 0x20)])]
TERMINAL_CODE = r"\x1b(?:\[[\d;?]*+[A-Za-z]|\(B)"  # for a colour, or to clear the screen
ARCHIVES = {".gz": "gzip", ".xz": "lzma", ".bz2": "bz2"}  # a suffix, and the standard module for it
STANDARD_OUTPUTS = 1, 2  # file descriptors


class TextFileError(ValueError):
    """A file that is not text, or is too large to read."""

    def __init__(self, cause: str, file: File, line: int | None = None) -> None:
        super().__init__(cause, file, line)
        self.cause, self.file, self.line = cause, file, line

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}:{self.line}"
        return f"{place}: {self.cause}"


def read_text(path: File, limit_bytes: int, *, printed: bool = False) -> str:
    r"""Read a file, an archive or a pipe in any common encoding, with every line end turned into \n.

    What a program has `printed` may hold codes for the terminal, which are dropped.
    """
    with Path(path).open("rb") as file:
        data = _unpack(file, path, limit_bytes + 1)  # neither a pipe nor an archive has a size to ask for
    if len(data) > limit_bytes:
        is_archive = Path(path).suffix.lower() in ARCHIVES
        size = f"over {limit_bytes:,} bytes{' unpacked' if is_archive else ''}"
        raise TextFileError(f"the file is too large ({size}). Check that it is the right one.", path)
    text = _decode(data, path).replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")
    text = re.sub(TERMINAL_CODE, "", text) if printed else text
    if places := [text.index(each) for each in CONTROL_CHARACTERS if each in text]:  # quicker than a pattern
        line = text.count("\n", 0, min(places)) + 1
        raise TextFileError("the file is binary, not text. Save it as plain text, in UTF-8.", path, line)
    return text


def content_suffix(path: File) -> str:
    """Give the suffix that says what a file holds.

    >>> content_suffix("hole6.CNF.gz"), content_suffix("rules.kb")
    ('.cnf', '.kb')
    """
    path = Path(path)
    return (path.with_suffix("") if path.suffix.lower() in ARCHIVES else path).suffix.lower()


def _decode(data: bytes, path: File) -> str:
    if data in EMPTY_FILES:
        return ""
    if data.isascii():
        return data.decode()
    from bs4.dammit import UnicodeDammit  # it takes longer to load than all of kb

    decoded = UnicodeDammit(data, user_encodings=ENCODINGS)
    marked = decoded.detector.sniffed_encoding
    if marked and marked != decoded.original_encoding:  # any other encoding would garble the sound part
        line = decoded.markup.decode(marked, "replace").partition("\ufffd")[0].count("\n") + 1
        raise TextFileError(
            f"the file starts as {marked.upper()}, but this line is damaged or binary. "
            "Type the line again, and save the file in UTF-8.",
            path,
            line,
        )
    return decoded.unicode_markup or ""


def _unpack(file: BinaryIO, path: File, most: int) -> bytes:
    if (suffix := Path(path).suffix.lower()) not in ARCHIVES:
        return file.read(most)
    module = import_module(ARCHIVES[suffix])
    try:
        with module.open(file) as archive:
            return bytes(archive.read(most))
    except (OSError, EOFError, zlib.error, getattr(module, "LZMAError", OSError)):
        raise TextFileError(
            f"the archive is damaged, cut short, or no {suffix} archive at all. "
            f"Get it again or, if it is already unpacked, take {suffix} off its name.",
            path,
        ) from None


def write_text(path: File, text: str, *, pack: bool = False) -> None:
    """Write UTF-8. With `pack`, make the archive that `read_text` expects of a name such as rules.cnf.gz."""
    data = text.encode("utf-8", errors="backslashreplace")
    module = pack and ARCHIVES.get(Path(path).suffix.lower())
    write_bytes(path, import_module(module).compress(data) if module else data)


def write_bytes(path: File, data: bytes) -> None:
    """Replace a regular file whole or not at all. A pipe or a device is written to."""
    try:
        _write(Path(path), data)
    except OSError as error:  # it names no file, or a temporary one
        raise OSError(error.errno, error.strerror, str(path)) from None


def _write(path: Path, data: bytes) -> None:
    try:
        old = path.stat()
    except FileNotFoundError:
        _replace(path, data, mode=None)
        return
    if descriptor := _standard_output(old):  # replacing it would cut off what the shell redirected there
        with open(descriptor, "wb", closefd=False) as stream:
            stream.write(data)
    elif not stat.S_ISREG(old.st_mode):
        path.write_bytes(data)
    elif os.access(path, os.W_OK):
        _replace(path, data, stat.S_IMODE(old.st_mode))
    else:  # a rename would ignore the protection
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))


def _standard_output(file: os.stat_result) -> int | None:
    """Find the descriptor of the standard stream that goes to this file, if one does."""
    for descriptor in STANDARD_OUTPUTS:
        with suppress(OSError):  # it may be closed
            if os.path.samestat(file, os.fstat(descriptor)):
                return descriptor
    return None


def _replace(path: Path, data: bytes, mode: int | None) -> None:
    """Write a new file beside the target, then rename it: a rename either happens or does not."""
    target = path.resolve()  # a symbolic link stays a link
    temporary = target.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            if mode is not None:
                temporary.chmod(mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(target)
    finally:
        with suppress(OSError):
            temporary.unlink()

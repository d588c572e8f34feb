"""Where the shells of Windows differ from the others: they expand no wildcards, and cmd has no '...'."""

import re
import shlex
import sys
from collections.abc import Iterable
from glob import glob

WINDOWS = sys.platform == "win32"
# A path has a dot or a slash, or a star at one end. So the sentence A*B is never taken for animals.kb.
PATH_LIKE = re.compile(r"[./\\]|^\*|\*$")


def arguments() -> list[str]:
    """Give the words of the command line, with wildcards expanded."""
    words = sys.argv[1:]
    return [each for word in words for each in _expanded(word)] if WINDOWS else words


def _expanded(word: str) -> list[str]:
    """List the paths that match * and ?. As in other shells, a word that matches nothing stays as it is."""
    if not (("*" in word or "?" in word) and PATH_LIKE.search(word)):
        return [word]
    return sorted(glob(word.replace("[", "[[]"))) or [word]  # noqa: PTH207 - Path.glob takes no absolute path


def join(words: Iterable[str]) -> str:
    """Write a command so that the user can paste it."""
    return " ".join(map(_in_double_quotes, words)) if WINDOWS else shlex.join(words)


def _in_double_quotes(word: str) -> str:
    """Quote a word if cmd or PowerShell needs it. Backslashes before a quotation mark must be doubled."""
    if re.fullmatch(r"[\w./\\:=+-]+", word):
        return word
    return '"' + re.sub(r'(\\*)("|$)', r"\1\1\2", word).replace('"', '""') + '"'

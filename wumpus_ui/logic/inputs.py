"""The inputs of the `logic` commands: each is the name of a file, or a sentence."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from kb import KB, Formula, ParseError, parse
from kb.counting.measure import PLAIN, Measure
from kb.files.sentences import INVISIBLE, Reader, content_lines, read_sentences, read_visible_text
from kb.names import QUOTED
from kb.spellings import has_quantifier
from wumpus_ui.common.messages import warn

FILE_NAME = re.compile(r"\.\w+$|(?<!\\)/(?![\\=])")  # a suffix, or a slash that is no part of /\, \/ or /=
QUANTIFIED = re.compile(r"[∀∃]|\b(?:forall|exists) \w+\.")  # exists x.Rain has no suffix
TERMS = re.compile(r"[\w)] ?(?:!?=|≠) ?\w|\w\([\w, ]*\w\(")


def looks_like_a_file(text: str) -> bool:
    return bool(FILE_NAME.search(re.sub(QUOTED, '""', text))) and not QUANTIFIED.search(text)


def names_a_file(text: str) -> bool:
    """Tell a file from a sentence by its looks too, so that a mistyped name is reported as missing."""
    return looks_like_a_file(text) or os.path.isfile(text)  # noqa: PTH113 - Path fails on a long sentence


def build_kb(sources: Sequence[str], engine: str, timeout: float | None) -> KB:
    """Tell a new KB the files, and then the sentences."""
    files = [source for source in sources if names_a_file(source)]
    kb = KB(engine=engine, timeout=timeout)
    for file in files:
        kb = with_file(kb, file)
    kb.tell(*(read_sentence(text, f"sentence {n}") for n, text in enumerate(sources, 1) if text not in files))
    return kb


def with_file(kb: KB, file: str) -> KB:
    """Add a file's sentences. Only a KB that begins with the file can count as the file says."""
    with opening(file):
        if not kb.sentences:
            kb = KB.load(file, engine=kb.engine, timeout=kb.timeout)
            if not kb.sentences:
                warn(f"{file} holds no sentences.")
            return kb
        sentences, declared = read_sentences(file)
    kb.tell(*sentences)
    if unused := len(declared) - sum(name in declared for name in kb.atoms):
        warn(f"counts will leave out {unused:,} unused variables of {file}. Load it first.")
    if Measure.of(declared) != PLAIN:
        warn(f"counts will ignore the weights and the projection of {file}. Load it first.")
    return kb


def read_query(text: str, read: Reader = parse) -> Formula:
    if looks_like_a_file(text):
        raise ValueError(
            f'{text} looks like a file, but the query belongs here. Write it in quotes, as in "Wet".'
        )
    return read_sentence(text, "query", read)


def read_sentence(text: str, role: str, read: Reader = parse) -> Formula:
    try:
        return read(INVISIBLE.sub("", text))
    except ParseError as error:
        raise ParseError(error.cause, error.text, error.line, error.column, f"<{role}>") from None


def is_first_order(inputs: Sequence[str], error: ParseError) -> bool:
    """Say whether inputs that propositional logic has failed to read have a quantifier."""
    files = [text for text in inputs if names_a_file(text)]
    pipes = [file for file in files if Path(file).exists() and not Path(file).is_file()]
    lines = [error.text, *(text for text in inputs if text not in files)]
    for file in (file for file in files if file not in pipes):
        with suppress(OSError, ValueError):
            lines += read_visible_text(file).split("\n")
    found = any(has_quantifier(content) for _, _, content in content_lines("\n".join(lines)))
    if found and pipes and not any(Path(pipe).is_dir() for pipe in pipes):
        raise ValueError(f"{pipes[0]} can be read only once, and a quantifier appears. Add --first-order.")
    return found


def with_hint(error: ParseError) -> ParseError:
    """An equation or a nested term does not choose the logic, as a quantifier does, but it suggests one."""
    if not TERMS.search(error.text):
        return error
    cause = f"{error.cause} If this is first-order logic, add --first-order."
    return ParseError(cause, error.text, error.line, error.column, error.file)


@contextmanager
def opening(file: str) -> Iterator[None]:
    """Put a failure to read the file into plain words."""
    try:
        yield
    except FileNotFoundError:
        raise ValueError(f"{file}: no such file. Check its name and folder.") from None
    except OSError as error:
        raise ValueError(f"cannot read {file}: {error.strerror}.") from None

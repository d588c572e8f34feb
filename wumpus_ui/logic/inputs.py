"""The inputs of the `logic` commands: each is the name of a file, or a sentence."""

from __future__ import annotations

import os
import re
from argparse import Namespace
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from kb import KB, Formula
from kb.clauses.clause_list import ClauseList, joined
from kb.files.dimacs import Variables
from kb.files.sentences import INVISIBLE, is_named_csv, read_sentences
from kb.fol.choice import knowledge_base
from kb.syntax.names import QUOTED
from kb.syntax.passage import Passage
from kb.syntax.problem import Problem, read_problem
from kb.syntax.stated_logic import logic_stated_by
from wumpus_ui.common.messages import warn

if TYPE_CHECKING:
    from kb import FolKB

# A suffix, or a slash that is no part of /\, \/, /= or a division. But exists x.Rain has no suffix.
FILE_NAME = re.compile(r"\.\w+$|(?<![\\/])/(?![\\=/ ])")
QUANTIFIED = re.compile(
    r"[∀∃]|\b(?:forall|exists!?|(?:exactly|at_most|at_least) \d+) \w+(?:, ?\w+| in \w+)*\."
)


class Sources(NamedTuple):
    sentences: Sequence[Passage | Formula]  # those of the files first
    declared: Collection[str] = ()  # the variables of the DIMACS files

    def with_sentences(
        self, file: str, sentences: Sequence[Passage | Formula], declared: Collection[str]
    ) -> Sources:
        if not sentences or (not isinstance(sentences, ClauseList) and all(map(logic_stated_by, sentences))):
            warn(f"{file} holds no sentences.")
        try:
            return Sources(joined(self.sentences, sentences), Variables.joined(self.declared, declared))
        except ValueError as clash:
            raise ValueError(f"{file}: {clash}") from None


class Posed(NamedTuple):
    """A problem, and the KB that has been told its sentences."""

    problem: Problem
    kb: KB | FolKB


def looks_like_a_file(text: str) -> bool:
    return bool(FILE_NAME.search(re.sub(QUOTED, '""', text))) and not QUANTIFIED.search(text)


def names_a_file(text: str) -> bool:
    """Tell a file from a sentence by its looks too, so that a mistyped name is reported as missing."""
    return looks_like_a_file(text) or os.path.isfile(text)  # noqa: PTH113 - Path fails on a long sentence


def typed(text: str, role: str) -> Passage:
    return Passage.of(INVISIBLE.sub("", text), f"<{role}>")


def read_sources(inputs: Sequence[str], query: Passage | None = None) -> Sources:
    """Read .csv files last, since the rest shows whether a column of names has atoms or things."""
    files = [*filter(names_a_file, inputs)]
    sentences = [typed(text, f"sentence {n}") for n, text in enumerate(inputs, 1) if text not in files]
    contents, seen = {}, list[Iterable[object]]([[query, *sentences]])
    for file in sorted(dict.fromkeys(files), key=is_named_csv):
        expects_atoms = is_named_csv(file) and not any(map(speak_of_things, seen))
        with opening(file):
            contents[file] = read_sentences(file, expects_atoms=expects_atoms)
        seen.append(contents[file][0])
    sources = Sources([])
    for file in files:
        sources = sources.with_sentences(file, *contents[file])
    return Sources(joined(sources.sentences, sentences), sources.declared)


def speak_of_things(sentences: Iterable[object]) -> bool:
    """Say whether some sentence has a predicate with arguments."""
    return any(isinstance(each, Passage) and re.search(r"\w\"?\(", each.text) for each in sentences)


def declared_by(arguments: Namespace) -> list[Passage]:
    """Give the line that says what --closed-world or --unique-names does."""
    if arguments.closed_world:
        return [Passage.of("closed world", "--closed-world")]
    return [Passage.of("unique names", "--unique-names")] if arguments.unique_names else []


def pose(
    inputs: Sequence[str], arguments: Namespace, *, has_query: bool | None, finding: bool = False
) -> Posed:
    """Read the inputs as one problem. The query is the last input, or stands after ⊨ in the last file.

    `has_query` is None where a query may be left out.
    """
    *sources, last = inputs or [""]
    if has_query and not looks_like_a_file(last):
        query = typed(last, "query")
        return pose_sources(read_sources(sources, query), query, arguments, finding=finding)
    if has_query and not os.path.isfile(last):  # noqa: PTH113
        raise _not_a_query(last)
    posed = pose_sources(read_sources(inputs), None, arguments, finding=finding)
    if has_query and posed.problem.query is None:
        raise _not_a_query(last)
    if has_query is False and posed.problem.query is not None:
        raise ValueError("the sign ⊨ comes before a query, and this command takes only sentences.")
    return posed


def pose_sources(
    sources: Sources, query: Passage | None, arguments: Namespace, *, finding: bool = False
) -> Posed:
    first_order = arguments.first_order or None
    sentences = joined(declared_by(arguments), sources.sentences)
    problem = read_problem(sentences, query, first_order=first_order, names=arguments.names, finding=finding)
    return Posed(problem, knowledge_base(problem, sources.declared, arguments.engine, arguments.timeout))


def variables_note(names: Sequence[str]) -> str:
    return f'{", ".join(names)} {"are" if names[1:] else "is"} read as "for all".'


def _not_a_query(text: str) -> ValueError:
    return ValueError(
        f'{text} looks like a file, but the query belongs here. Write it in quotes, as in "Wet".'
    )


@contextmanager
def opening(file: str) -> Iterator[None]:
    """Put a failure to read the file into plain words."""
    try:
        yield
    except FileNotFoundError:
        raise ValueError(f"{file}: no such file. Check its name and folder.") from None
    except OSError as error:
        raise ValueError(f"cannot read {file}: {error.strerror}.") from None

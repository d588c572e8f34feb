"""Logic homework as courses hand it out. Each course's format is one module here, and one row of FORMATS."""

from collections.abc import Mapping, Sequence

from kb.errors import ParseError
from kb.files import File
from kb.homework import fer, hcmus, swinburne, usc, uta
from kb.homework.format import Format, Options, Solution
from kb.homework.source import Source

__all__ = ["FORMATS", "Solution", "solve"]

FORMATS = {  # in the order in which they are tried on files of unknown format
    "swinburne": Format(swinburne.solve, ["FILE"], swinburne.recognises, swinburne.METHODS),
    "usc": Format(usc.solve, ["FILE"], usc.recognises),
    "hcmus": Format(hcmus.solve, ["FILE"], hcmus.recognises),
    "uta": Format(uta.solve, ["RULES FACTS STATEMENT"], uta.recognises),
    "fer": Format(fer.solve, ["CLAUSES", "CLAUSES COMMANDS"]),
}


class UnknownFormat(ParseError):
    """No format was named, and the files do not show theirs."""


def solve(
    *files: File,
    format: str | None = None,
    method: str | None = None,
    timeout: float | None = None,
    formats: Mapping[str, Format] = FORMATS,
) -> Solution:
    """Answer an assignment's input files as its course asks. `timeout` is the seconds for each question."""
    sources = [Source.read(file) for file in files]
    name = format or recognise(sources, formats)
    if (course := formats.get(name)) is None:
        raise ValueError(f"there is no format {name!r}. Choose from: {', '.join(formats)}.")
    if all(len(call.split()) != len(files) for call in course.calls):
        given = "1 file" if len(files) == 1 else f"{len(files)} files"
        raise ValueError(f"the {name} format takes {' or '.join(course.calls)}, not {given}.")
    if method and method not in course.methods:
        advice = f"Choose from: {', '.join(course.methods)}" if course.methods else "Leave the method out"
        raise ValueError(f"the {name} format has no method {method!r}. {advice}.")
    solution = course.solve(sources, Options(method or next(iter(course.methods), ""), timeout))
    warnings = [warning for source in sources for warning in source.warnings]
    return solution._replace(data={"format": name, **solution.data}, warnings=[*warnings, *solution.warnings])


def recognise(sources: Sequence[Source], formats: Mapping[str, Format] = FORMATS) -> str:
    if not sources:
        raise ValueError("give the assignment's input files.")
    for name, course in formats.items():
        if course.recognises and course.recognises(sources):
            return name
    line, cause = sources[0].first_line(), f"the format is unknown. Name one of {', '.join(formats)}."
    raise UnknownFormat.at(cause, line.source.text, line.offset, line.source.name)

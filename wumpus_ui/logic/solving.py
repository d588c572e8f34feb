"""The command `logic solve`."""

import re
from argparse import Namespace
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from kb import ParseError, homework
from kb.files.text import content_suffix
from kb.homework.format import Format, Options, Solution
from kb.homework.source import Source
from wumpus_ui.common.text import styled
from wumpus_ui.logic.inputs import opening
from wumpus_ui.logic.replies import NO, YES, Reply, any_number_of_digits, respond

TPTP_SUFFIXES = ".p", ".ax", ".tptp"
TPTP_STATEMENT = re.compile(r"^[ \t]*+(?:fof|cnf|t[fch]f|tpi|input_\w+|include)\s*+\(", re.MULTILINE)


def solve_tptp(sources: Sequence[Source], options: Options) -> Solution:
    from kb.homework import szs  # the other formats need no first-order logic

    return szs.solve(sources, options)


def is_named_tptp(file: str) -> bool:
    return content_suffix(file) in TPTP_SUFFIXES


def is_tptp(sources: Sequence[Source]) -> bool:
    return any(is_named_tptp(source.name) or TPTP_STATEMENT.search(source.text) for source in sources)


FORMATS = {"tptp": Format(solve_tptp, ["FILE"], is_tptp), **homework.FORMATS}


def solve(arguments: Namespace) -> None:
    last = arguments.inputs[-1]
    if any(last.lower() in course.methods for course in FORMATS.values()) and not Path(last).exists():
        raise ValueError(f"{last} is a method, not a file. Write --method {last.lower()}.")
    for file in filter(None, [*arguments.inputs, arguments.check]):
        with opening(file):
            Path(file).stat()
    files = arguments.inputs
    is_batch = arguments.format == "tptp" or (not arguments.format and all(map(is_named_tptp, files)))
    with any_number_of_digits():
        if not is_batch or len(files) == 1 or arguments.check:
            respond(lambda: answer(arguments, *files), as_json=arguments.json)
        elif arguments.json:
            respond(lambda: together([answer(arguments, file) for file in files]), as_json=True)
        else:
            for file in files:  # each status is printed as soon as it is known
                respond(partial(answer, arguments, file))


def together(answers: Sequence[Reply]) -> Reply:
    warnings = [warning for each in answers for warning in each.warnings]
    return Reply([], {"problems": [each.data for each in answers]}, warnings)


def answer(arguments: Namespace, *files: str) -> Reply:
    options = {name: getattr(arguments, name) for name in ("format", "method", "timeout")}
    try:
        solution = homework.solve(*files, **options, formats=FORMATS)
    except homework.UnknownFormat as error:
        unmarked = " or ".join(name for name, course in FORMATS.items() if not course.recognises)
        cause = (
            f"the format is unknown. Name it with --format, one of {', '.join(FORMATS)}. "
            f"A {unmarked} file always needs that, since nothing in it shows its format."
        )
        raise ParseError(cause, error.text, error.line, error.column, error.file) from None
    data = solution.data | {"output": solution.lines}
    if arguments.check is None:
        return Reply(styled(solution.lines), data, solution.warnings)
    difference = solution.check(arguments.check)
    if difference is None:
        line = [("correct", YES), (f": {arguments.check} agrees with the right output.", "")]
    else:
        line = [("wrong", NO), (f": {difference}", "")]
    return Reply([line], data | {"correct": difference is None, "difference": difference}, solution.warnings)

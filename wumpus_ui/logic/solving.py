"""The command `logic solve`."""

from argparse import Namespace
from pathlib import Path

from kb import homework
from wumpus_ui.common.text import styled
from wumpus_ui.logic.answers import NO, YES, Answer, any_number_of_digits, respond
from wumpus_ui.logic.inputs import opening


def solve(arguments: Namespace) -> None:
    last = arguments.inputs[-1]
    if (
        any(last.lower() in course.methods for course in homework.FORMATS.values())
        and not Path(last).exists()
    ):
        raise ValueError(f"{last} is a method, not a file. Write --method {last.lower()}.")
    for file in filter(None, [*arguments.inputs, arguments.check]):
        with opening(file):
            Path(file).stat()
    with any_number_of_digits():
        respond(lambda: answer(arguments), as_json=arguments.json)


def answer(arguments: Namespace) -> Answer:
    options = {name: getattr(arguments, name) for name in ("format", "method", "timeout")}
    solution = homework.solve(*arguments.inputs, **options)
    data = solution.data | {"output": solution.lines}
    if arguments.check is None:
        return Answer(styled(solution.lines), data, solution.warnings)
    difference = solution.check(arguments.check)
    if difference is None:
        line = [("correct", YES), (f": {arguments.check} agrees with the right output.", "")]
    else:
        line = [("wrong", NO), (f": {difference}", "")]
    return Answer([line], data | {"correct": difference is None, "difference": difference}, solution.warnings)

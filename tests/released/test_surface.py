"""A program or a script that was written for a release still runs."""

from pathlib import Path

import pytest

from tests.released.public_names import faults_of_command, faults_of_name


def listed(file):
    lines = [
        line for path in Path(__file__).parent.glob(f"*/{file}") for line in path.read_text().splitlines()
    ]
    assert lines
    return lines


def test_every_released_name_takes_the_calls_that_it_took():
    assert [fault for line in listed("names.txt") for fault in faults_of_name(line)] == []


def test_every_released_command_has_the_flags_that_it_had():
    assert [fault for line in listed("commands.txt") for fault in faults_of_command(line)] == []


@pytest.mark.parametrize(
    ("line", "faults"),
    [
        ("textwrap.indent(text, prefix)", []),
        ("textwrap.indent(text, prefix, predicate)", []),
        ("textwrap.indent(_, _)", []),
        ("textwrap.indent(_)", ["requires prefix"]),
        ("textwrap.outdent", ["is gone"]),
        ("textwrap.indent(text)", ["requires prefix"]),
        ("textwrap.indent(text, prefix=)", ["lost prefix=", "requires prefix"]),
        ("textwrap.indent(text, prefix, *, width=)", ["lost width="]),
        ("textwrap.indent(prefix, text)", ["takes its parameters in another order"]),
    ],
)
def test_the_check_notices_what_would_break_a_call(line, faults):
    assert [fault.partition(" ")[2] for fault in faults_of_name(line)] == faults


def test_the_check_notices_a_lost_command_or_flag():
    assert faults_of_command("logic guess --json") == ["logic guess is gone"]
    assert faults_of_command("logic ask --json --loudly") == ["logic ask lost --loudly"]

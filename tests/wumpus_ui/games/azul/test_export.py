"""`azul export`."""

from pathlib import Path

import pytest

from planners.azul.export import export_agent


def test_export_writes_the_agent_with_its_options(wumpus, folder):
    code, out, err = wumpus("azul export champion:seconds=0.5 myTeam.py")
    assert (code, out) == (0, "") and "Wrote myTeam.py" in err
    assert Path("myTeam.py").read_text("utf-8") == export_agent("champion:seconds=0.5")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("mine.py:Agent myTeam.py", "not a built-in agent"),
        ("human myTeam.py", "Export one of: champion"),
        ("champion:width=2 myTeam.py", "no option"),
        ("champion:seconds=0 myTeam.py", "above 0"),
        ("mcts:heuristic=luck myTeam.py", "no heuristic"),
        ("champion nowhere/myTeam.py", "no folder"),
    ],
)
def test_bad_input_gets_one_message_and_writes_nothing(wumpus, folder, line, message):
    Path("myTeam.py").write_text("earlier")
    code, out, err = wumpus(f"azul export {line}")
    assert (code, out, err.count("\n")) == (2, "", 1) and message in err
    assert Path("myTeam.py").read_text() == "earlier"

from pathlib import Path

import pytest

AGENT = """
class Mine:
    def __init__(self, *_, table=""):
        import helper
    def act(self, view): ...
"""


@pytest.mark.parametrize(
    "line",
    [
        "bench textbook --agent own.py:Mine --csv helper.py",
        *(f"random --agent own.py:Mine --{flag} helper.py" for flag in ("output", "html", "save", "actions")),
        "file textbook --agent own.py:Mine --record helper.py",
        "file textbook --agent own.py:Mine:table=table.json --record table.json",
        "azul play own.py:Mine greedy --record helper.py",
        "azul play own.py:Mine:table=table.json greedy --record table.json",
        "azul export greedy helper.py",
        "capture export baseline --style camel helper.py",
        "capture train --opponent own.py:Mine --weights helper.py",
        "capture train --weights table.json",
        "pacman tune small --weights table.json",
    ],
)
def test_no_command_replaces_what_an_agent_may_need(wumpus, line):
    Path("own.py").write_text(AGENT)
    for name in "helper.py", "table.json":
        Path(name).write_text("{}")
    code, _, err = wumpus(line)
    name = line.split()[-1]
    assert (code, Path(name).read_text()) == (2, "{}") and err.startswith("error: cannot") and name in err


def test_an_export_replaces_an_earlier_one(wumpus):
    assert [wumpus(f"azul export {spec} myTeam.py").code for spec in ("greedy", "champion")] == [0, 0]
    assert "The agent champion" in Path("myTeam.py").read_text("utf-8")

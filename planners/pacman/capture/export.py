"""A built-in team as the one file that a contest framework loads."""

from functools import partial
from random import Random
from typing import Any

from planners.export.bundle import bundle
from planners.harness.spec import SpecError, resolve
from planners.pacman.capture import contest
from planners.pacman.capture.match import TEAMS
from planners.pacman.capture.rules import RED, Capture
from planners.pacman.layout import parse_layout

FRAMEWORKS = {"camel": "captureAgents", "snake": "contest.capture_agents"}  # where CaptureAgent is

ENTRY_POINT = """

def {create_team}({first_index}, {second_index}, {is_red}, **options):
    from traceback import print_exc

    from {framework} import CaptureAgent

    entry = BUNDLE.module({adapter!r}).Entry(PLAYER, {style!r}, print_exc)
    return entry.agents(CaptureAgent, {first_index}, {second_index})
"""

RESPELLED = "create_team", "first_index", "second_index", "is_red"

TRIAL_MAZE = """
%%%%%%%%%%%%
%1 .o. ...4%
% %%.  .%% %
%3... .o. 2%
%%%%%%%%%%%%
"""


def built_in_team(spec: str) -> partial[Any]:
    if (name := spec.partition(":")[0]) not in TEAMS:
        raise SpecError(f"{name!r} is not a built-in team. Export one of: {', '.join(TEAMS)}.")
    return resolve(spec, TEAMS)


def export_team(spec: str, style: str) -> str:
    """Give the text of `myTeam.py` (style "camel") or `my_team.py` ("snake") for a team's SPEC."""
    if style not in FRAMEWORKS:
        raise ValueError(f"there is no style {style!r}. Choose {' or '.join(FRAMEWORKS)}.")
    team, adapter = built_in_team(spec), contest.__name__
    title = f"The team {spec.partition(':')[0]}, for Pac-Man capture the flag (http://ai.berkeley.edu)."
    text = bundle(team, adapter, title)
    team(Capture(parse_layout(TRIAL_MAZE)), RED, Random(0))  # a bad option fails here, not in the contest
    names = {name: contest.spell(name, style) for name in RESPELLED}
    return text + ENTRY_POINT.format(**names, framework=FRAMEWORKS[style], adapter=adapter, style=style)

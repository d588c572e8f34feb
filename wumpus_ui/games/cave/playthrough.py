"""Starting a game of Wumpus World, from the command line or from the page."""

import random
import sys
from contextlib import redirect_stdout

from wumpus import Cave, Rules
from wumpus.episode import Run
from wumpus.recording import Puppet, Setting

HUMAN = "human"


def draw_seed() -> int:
    return random.SystemRandom().randrange(1_000_000)


def start_run(cave: Cave, rules: Rules, setting: Setting) -> Run:
    random.seed(f"agent {setting.seed}")  # for a user's agent; not the numbers that made the cave
    agent = (lambda briefing: Puppet()) if setting.agent == HUMAN else setting.agent
    with redirect_stdout(sys.stderr):  # what an agent prints is no part of the report
        return Run(cave, agent, rules, engine=setting.engine, tell_counts=setting.tell_counts)

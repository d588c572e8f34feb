"""The Wumpus World: caves, courses' rules, a referee, and agents that reason with a knowledge base."""

from planners.harness.spec import SpecError
from wumpus.agents import Agent
from wumpus.cave import Cave, MapError
from wumpus.episode import Episode, Step, play, play_tries
from wumpus.formats import load_cave, save_cave
from wumpus.generate import draw_cave, random_cave, solvable_cave
from wumpus.rules import COURSE, RULES, TEXTBOOK, Action, Briefing, Percept, Rules
from wumpus.world import Outcome

__all__ = [
    "COURSE",
    "RULES",
    "TEXTBOOK",
    "Action",
    "Agent",
    "Briefing",
    "Cave",
    "Episode",
    "MapError",
    "Outcome",
    "Percept",
    "Rules",
    "SpecError",
    "Step",
    "draw_cave",
    "load_cave",
    "play",
    "play_tries",
    "random_cave",
    "save_cave",
    "solvable_cave",
]

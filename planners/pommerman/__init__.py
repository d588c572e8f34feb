"""Pommerman, by the rules of the Java engine of Perez-Liebana and others (AIIDE 2019)."""

from planners.pommerman.rules import Pommerman
from planners.pommerman.state import ACTIONS, State, parse_state

__all__ = ["ACTIONS", "Pommerman", "State", "parse_state"]

"""Azul, the tile-drafting board game by Michael Kiesling."""

from planners.azul.rules import Azul
from planners.azul.state import State
from planners.azul.words import describe

__all__ = ["Azul", "State", "describe"]

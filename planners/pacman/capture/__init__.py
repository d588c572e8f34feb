"""Pac-Man capture the flag, by the rules of the UC Berkeley contest (http://ai.berkeley.edu)."""

from planners.pacman.capture.match import Match
from planners.pacman.capture.rules import Capture

__all__ = ["Capture", "Match"]

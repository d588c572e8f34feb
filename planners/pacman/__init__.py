"""Classic Pac-Man, by the rules of the UC Berkeley AI projects (http://ai.berkeley.edu)."""

from planners.pacman.files import load_layout
from planners.pacman.layout import Layout, LayoutError, parse_layout
from planners.pacman.match import Match
from planners.pacman.rules import Pacman

__all__ = ["Layout", "LayoutError", "Match", "Pacman", "load_layout", "parse_layout"]

"""Deciding in any game: one protocol for games, one budget, and algorithms that know no game."""

from planners.game import CHANCE, Game, play
from planners.harness.budget import Budget
from planners.minimax import alphabeta, expectimax, minimax

__all__ = ["CHANCE", "Budget", "Game", "alphabeta", "expectimax", "minimax", "play"]

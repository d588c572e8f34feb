"""Azul's strongest player."""

from planners.agents import AlphaBetaAgent
from planners.azul.rules import Action, State
from planners.budget import Budget


class Champion(AlphaBetaAgent[State, Action]):
    """Searches to the end of the round."""

    usual_budget = Budget(seconds=0.7)

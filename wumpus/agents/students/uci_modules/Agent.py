"""The base class of a MyAI."""

from abc import ABC, abstractmethod
from enum import Enum


class Agent(ABC):
    class Action(Enum):
        TURN_LEFT = 1
        TURN_RIGHT = 2
        FORWARD = 3
        SHOOT = 4
        GRAB = 5
        CLIMB = 6

    @abstractmethod
    def getAction(self, stench: bool, breeze: bool, glitter: bool, bump: bool, scream: bool) -> Action:
        """Choose the next action."""

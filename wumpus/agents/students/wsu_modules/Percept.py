"""What `Process` is given."""

from dataclasses import dataclass


@dataclass(eq=False)
class Percept:
    stench: bool = False
    breeze: bool = False
    glitter: bool = False
    bump: bool = False
    scream: bool = False

    def set_percept(self, stench: bool, breeze: bool, glitter: bool, bump: bool, scream: bool) -> None:
        """The course's PyAgent.py fills in a percept this way."""
        self.stench, self.breeze, self.glitter, self.bump, self.scream = stench, breeze, glitter, bump, scream

"""The built-in knowledge base as a commentator under any rules, even those that its agents refuse."""

from dataclasses import replace

from wumpus import Action, Briefing, Percept, Rules
from wumpus.knowledge.commentary import Commentator


def stops_at_a_kill(rules: Rules) -> bool:
    """After a long shot, the KB could not tell whose stench is gone. So its agents refuse such rules."""
    return rules.arrow_range != 1 and not rules.dead_wumpus_smells


class CarefulCommentator(Commentator):
    """Until a Wumpus dies, it makes no difference whether a dead one smells. It follows any game that far."""

    def __init__(self, briefing: Briefing) -> None:
        self._limited, self.stopped = stops_at_a_kill(briefing.rules), False
        rules = replace(briefing.rules, dead_wumpus_smells=True) if self._limited else briefing.rules
        if rules.pit_chance == 1:  # by such odds, a room without a pit could not exist
            rules = replace(rules, pit_chance=None)
        super().__init__(replace(briefing, rules=rules))

    def follow(self, action: Action | None, percept: Percept) -> None:
        self.stopped |= self._limited and percept.scream
        if not self.stopped:
            super().follow(action, percept)

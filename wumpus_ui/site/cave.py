"""The cave page on a site. A reload ends Python there, so the game is begun again from a bookmark."""

from dataclasses import asdict, replace
from time import monotonic
from typing import Self

from planners.harness.recording import Json
from wumpus import load_cave
from wumpus.recording import Setting, read_cave
from wumpus.rules import RULES
from wumpus_ui.games.cave.advice import ON_A_PAGE, advised
from wumpus_ui.games.cave.playthrough import CavePlaythrough
from wumpus_ui.games.cave.session import CaveSession

FIRST_MAP, FIRST_RULES = "original.txt", "course"
CATCH_UP_SECONDS = 20  # an agent's further steps are left to be played when the visitor asks for them


class SiteSession(CaveSession):
    @classmethod
    def resume(cls, bookmark: Json | None) -> Self:
        if bookmark is None:
            return cls(CavePlaythrough.start(load_cave(FIRST_MAP), RULES[FIRST_RULES], Setting(FIRST_MAP)))
        cave = replace(read_cave(bookmark["cave"]), notes=tuple(bookmark["notes"]))
        session = cls(CavePlaythrough.start(cave, RULES[bookmark["rules"]], Setting(**bookmark["setting"])))
        session.game_id, game, deadline = bookmark["id"], session.game, monotonic() + CATCH_UP_SECONDS
        for action in bookmark["actions"]:
            if game.by_hand:
                game.act([action])
            elif monotonic() < deadline:
                game.step()
                session.page.frames(game.length)
        return session

    def bookmark(self) -> Json:
        run = self.game.run
        return {
            "id": self.game_id,
            "cave": run.world.cave.to_dict(),
            "notes": [advised(note, ON_A_PAGE) for note in run.world.cave.notes],
            "rules": run.world.rules.name,
            "setting": asdict(self.game.setting),
            "actions": [step.action.value for step in run.steps],
        }

"""What the Wumpus World adds to a live page's session: queries, and new caves."""

from dataclasses import replace

from kb import parse
from planners.harness.recording import Json, typed
from wumpus import Cave, Rules, random_cave, solvable_cave
from wumpus.agents import AGENTS
from wumpus.cave import MAX_STACK
from wumpus.formats import bundled_caves, format_cave, parse_cave
from wumpus.generate import draw_cave
from wumpus.recording import Replay, Setting, read_cave
from wumpus.rules import RULES
from wumpus_ui.games.cave.advice import check_start
from wumpus_ui.games.cave.frames import Frames
from wumpus_ui.games.cave.playthrough import CavePlaythrough, goes_by_chance
from wumpus_ui.games.cave.queries import QUERY_SECONDS, answer
from wumpus_ui.games.cave.uploads import opened_cave
from wumpus_ui.games.cave.vocabulary import describe
from wumpus_ui.play.agents import HUMAN, choose_seed
from wumpus_ui.play.session import Session
from wumpus_ui.web.api import BadRequest, Calls, argument

MAX_SIZE = 100  # of a cave that the page makes
MAX_SOLVABLE = 30
MAX_QUERY = 2000  # characters


class CaveSession(Session[CavePlaythrough]):
    links = ({"title": "Logic", "href": "workbench.html"},)

    def __init__(self, game: CavePlaythrough) -> None:
        super().__init__(game)
        self.agents = list(dict.fromkeys([*AGENTS, HUMAN, game.setting.agent]))  # a request can name no other
        self.editable = not isinstance(game.run, Replay)
        self._rolled: tuple[Cave, int] | None = None

    def calls(self) -> Calls:
        """A new game may be for a person or for an agent, so both `act` and `advance` are on offer."""
        watching = {"advance": self.advance, "ask": self.ask, "map": self.map, "try": self.begin_try}
        editing = {"act": self.act, "roll": self.roll, "draw": self.draw, "new": self.new}
        starting = {"open": self.open, "again": self.again, "unseen": self.unseen}
        return watching | editing | starting if self.editable else watching

    def document(self) -> Json:
        document = super().document()
        document["links"] = self.links
        document["live"] |= {"editable": self.editable, "max_size": MAX_SIZE, "max_stack": MAX_STACK}
        document["live"] |= {"agents": self.agents, "rules": {name: describe(RULES[name]) for name in RULES}}
        document["live"]["maps"] = bundled_caves()
        return document

    def ask(self, request: Json) -> Json:
        """Answer a query from the sentences that the KB held in some frame, by default of the latest try."""
        self.check_game(request)
        frame, text = argument(request, "frame", int), argument(request, "query", str)
        pages = [*self.earlier, self.page]
        number = argument(request, "try", int) if "try" in request else len(pages)
        if not (0 < number <= len(pages) and 0 <= frame < len(pages[number - 1].frames())):
            raise BadRequest("there is no such frame")
        if len(text) > MAX_QUERY:
            raise ValueError(f"a query may have at most {MAX_QUERY:,} characters.")
        frames = typed(pages[number - 1].frame_of, Frames)
        try:
            return answer(frames, frame, parse(text))
        except TimeoutError:
            late = f"no answer within {QUERY_SECONDS:g} seconds. Ask something simpler."
            raise TimeoutError(late) from None

    def begin_try(self, request: Json) -> Json:
        """Go on to a later try. An agent first plays those before it to their ends."""
        self.check_game(request)
        game = self.game
        ahead = argument(request, "number", int) - len(game.tries)
        if not 0 < ahead <= game.tries_left:
            raise BadRequest("no such try is to come")
        if game.by_hand and not (game.over and ahead == 1):
            raise ValueError("play this try to its end first.")
        for _ in range(ahead):
            game.next_try()
        self.turn_page()
        return {}

    def roll(self, request: Json) -> Json:
        keys = "size", "pits", "wumpuses", "gold"
        size, pits, wumpuses, gold = (argument(request, key, int) for key in keys)
        solvable, seed = request.get("solvable") is True, choose_seed()
        kind, most = ("solvable caves", MAX_SOLVABLE) if solvable else ("caves", MAX_SIZE)
        if size > most:
            raise ValueError(f"the page rolls {kind} of up to {most}x{most} rooms.")
        if solvable:
            cave = solvable_cave(pits, wumpuses, gold, size=size, seed=seed, rules=_rules(request))
        else:
            cave = random_cave(pits, wumpuses, gold, size=size, seed=seed)
        return self._offer(cave, seed)

    def draw(self, request: Json) -> Json:
        """Roll a cave as the rules' own assignment does."""
        seed = choose_seed()
        return self._offer(draw_cave(_rules(request), seed=seed), seed)

    def map(self, request: Json) -> Json:
        text = format_cave(self._cave(request))
        parse_cave(text)  # a file that the command line would refuse is of no use
        return {"text": text}

    def new(self, request: Json) -> Json:
        self.check_game(request)
        cave, agent = self._cave(request), self._agent(request)
        setting = replace(self.game.setting, agent=agent)
        if self._rolled and cave == self._rolled[0]:
            setting = replace(setting, title="random", seed=self._rolled[1])
        elif cave != self.game.run.world.cave:
            setting = replace(setting, title="edited cave", seed=None)
        self._start(cave, _rules(request), setting)
        return self.document()

    def open(self, request: Json) -> Json:
        """Begin a game in the cave of a map file."""
        self.check_game(request)
        cave, agent = opened_cave(request), self._agent(request)
        if max(cave.width, cave.height) > MAX_SIZE:
            raise ValueError(f"the page opens caves of up to {MAX_SIZE}x{MAX_SIZE} rooms.")
        check_start(cave, "Put the agent (A) in another room of the map.")
        setting = replace(self.game.setting, title=request["name"], agent=agent, seed=None)
        self._start(cave, _rules(request), setting)
        return {}

    def again(self, request: Json) -> Json:
        """Begin the same game afresh."""
        self.check_game(request)
        world = self.game.run.world
        self._start(world.cave, world.rules, self.game.setting)
        return {}

    def unseen(self, request: Json) -> Json:
        """Begin a game by hand in a cave that nobody has seen, under the rules named or the present ones."""
        self.check_game(request)
        rules, seed = _rules(request) if "rules" in request else self.game.run.world.rules, choose_seed()
        setting = replace(self.game.setting, title="random", agent=HUMAN, seed=seed)
        self._start(draw_cave(rules, seed=seed), rules, setting)
        return {}

    def _start(self, cave: Cave, rules: Rules, setting: Setting) -> None:
        if setting.seed is None and goes_by_chance(rules, setting.agent):
            setting = replace(setting, seed=choose_seed())
        self.begin(CavePlaythrough.start(cave, rules, setting, self.game.run.briefing.tries))

    def _offer(self, cave: Cave, seed: int) -> Json:
        self._rolled = cave, seed
        return {"cave": cave.to_dict(), "seed": seed}

    def _agent(self, request: Json) -> str:
        if (agent := argument(request, "agent", str)) not in self.agents:
            raise BadRequest("the agent must be one of those on offer")
        return agent

    def _cave(self, request: Json) -> Cave:
        try:
            cave = read_cave(argument(request, "cave", dict))
        except (KeyError, TypeError):
            raise BadRequest("a cave has width, height, start, pits, wumpuses and gold") from None
        if max(cave.width, cave.height) > MAX_SIZE and cave != self.game.run.world.cave:
            raise ValueError(f"the page makes caves of up to {MAX_SIZE}x{MAX_SIZE} rooms.")
        check_start(cave, "Paint the Start in another room.")
        return cave


def _rules(request: Json) -> Rules:
    if (name := argument(request, "rules", str)) not in RULES:
        raise BadRequest("there are no such rules")
    return RULES[name]

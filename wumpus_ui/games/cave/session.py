"""The live page's side of a game of Wumpus World: stepping, playing by hand, asking, and new caves."""

from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from time import monotonic

from kb import KB, Formula, Verdict, parse
from wumpus import Action, Cave, Rules, random_cave, solvable_cave
from wumpus.agents import AGENTS
from wumpus.episode import Run
from wumpus.formats import format_cave
from wumpus.recording import Puppet, Replay, Setting, read_cave
from wumpus.rules import RULES
from wumpus_ui.games.cave.frames import Film, why
from wumpus_ui.games.cave.playthrough import HUMAN, draw_seed, start_run
from wumpus_ui.web.server import BadRequest, Json, field

MAX_SIZE = 100  # of a cave that the page makes
MAX_SOLVABLE = 30
MAX_STEPS = 200  # in one request
STEP_SECONDS = 0.3  # after which a request returns with the steps that it has
MAX_QUERY = 2000  # characters
QUERY_SECONDS = 2.0


class CaveSession:
    def __init__(self, run: Run, setting: Setting) -> None:
        self.agents = list(dict.fromkeys([*AGENTS, HUMAN, setting.agent]))  # a request can name no other
        self.editable = not isinstance(run, Replay)
        self.calls: dict[str, Callable[[Json], Json]] = {
            "advance": self.advance,
            "ask": self.ask,
            "map": self.map,
        }
        if self.editable:
            self.calls |= {"act": self.act, "roll": self.roll, "new": self.new}
        self.games = 0
        self._rolled: tuple[Cave, int] | None = None
        self._begin(run, setting)

    def _begin(self, run: Run, setting: Setting) -> None:
        self.by_hand = self.editable and setting.agent == HUMAN
        self.film = Film(run, setting, advice=self.by_hand)
        self.games += 1
        self._steps = iter(run)

    def document(self) -> Json:
        live = {"id": self.games, "human": self.by_hand, "editable": self.editable, "max_size": MAX_SIZE}
        return self.film.document(live | {"agents": self.agents, "rules": list(RULES)})

    def advance(self, request: Json) -> Json:
        have, count = self._frames_held(request), min(field(request, "count", int), MAX_STEPS)
        wanted = 0 if self.by_hand else max(have + count - len(self.film.frames), 0)
        deadline = monotonic() + STEP_SECONDS
        for step in islice(self._steps, wanted):
            self.film.add_step(step)
            if monotonic() > deadline:
                break
        return {"frames": self.film.frames[have:], "result": self.film.result()}

    def act(self, request: Json) -> Json:
        have, names = self._frames_held(request), field(request, "actions", list)
        puppet = self.film.run.agent if self.by_hand else None
        if not isinstance(puppet, Puppet):
            raise BadRequest("this game is not played by hand")
        if len(names) > MAX_STEPS or not all(name in [action.value for action in Action] for name in names):
            raise BadRequest("actions must be a short list of the names of actions")
        for name in names:
            puppet.action, puppet.reason = Action(name), "Played by hand."
            if step := next(self._steps, None):
                self.film.add_step(step)
        return {"frames": self.film.frames[have:], "result": self.film.result()}

    def ask(self, request: Json) -> Json:
        """Answer a query from the sentences that the KB held in some frame."""
        self._check_game(request)
        frame, text = field(request, "frame", int), field(request, "query", str)
        if not 0 <= frame < len(self.film.frames):
            raise BadRequest("there is no such frame")
        if len(text) > MAX_QUERY:
            raise ValueError(f"a query may have at most {MAX_QUERY:,} characters.")
        query, commentator = parse(text), self.film.commentator
        try:
            kb = commentator.kb_for(query, self.film.sentences[frame], QUERY_SECONDS)
            verdict = kb.classify(query)
            answer = {"query": str(query), "verdict": verdict.value, "why": None, "worlds": None, "note": ""}
            if verdict is Verdict.UNKNOWN:
                return answer | self._both_worlds(kb, query)
            return answer | {
                "why": why(commentator.reason_for(query if verdict is Verdict.ENTAILED else ~query, kb))
            }
        except TimeoutError:
            raise TimeoutError(
                f"no answer within {QUERY_SECONDS:g} seconds. Ask something simpler."
            ) from None

    def roll(self, request: Json) -> Json:
        size, *counts = (field(request, key, int) for key in ("size", "pits", "wumpuses", "gold"))
        pits, wumpuses, gold = counts
        solvable, seed = request.get("solvable") is True, draw_seed()
        if size > (most := MAX_SOLVABLE if solvable else MAX_SIZE):
            raise ValueError(f"the page rolls {'solvable ' * solvable}caves of up to {most}x{most} rooms.")
        if solvable:
            cave = solvable_cave(pits, wumpuses, gold, size=size, seed=seed, rules=_rules(request))
        else:
            cave = random_cave(pits, wumpuses, gold, size=size, seed=seed)
        self._rolled = cave, seed
        return {"cave": cave.to_dict(), "seed": seed}

    def map(self, request: Json) -> Json:
        return {"text": format_cave(self._cave(request))}

    def new(self, request: Json) -> Json:
        cave, agent = self._cave(request), field(request, "agent", str)
        if agent not in self.agents:
            raise BadRequest("the agent must be one of those on offer")
        setting = replace(self.film.setting, agent=agent)
        if self._rolled and cave == self._rolled[0]:
            setting = replace(setting, title="random", seed=self._rolled[1])
        elif cave != self.film.run.world.cave:
            setting = replace(setting, title="edited cave", seed=None)
        self._begin(start_run(cave, _rules(request), setting), setting)
        return self.document()

    def _check_game(self, request: Json) -> None:
        if field(request, "id", int) != self.games:
            raise ValueError("a new game was begun in another tab. Reload this page.")

    def _frames_held(self, request: Json) -> int:
        self._check_game(request)
        if not 0 <= (have := field(request, "have", int)) <= len(self.film.frames):
            raise BadRequest("there are not so many frames")
        return have

    def _cave(self, request: Json) -> Cave:
        try:
            cave = read_cave(field(request, "cave", dict))
        except (KeyError, TypeError):
            raise BadRequest("a cave has width, height, start, pits, wumpuses and gold") from None
        if max(cave.width, cave.height) > MAX_SIZE and cave != self.film.run.world.cave:
            raise ValueError(f"the page makes caves of up to {MAX_SIZE}x{MAX_SIZE} rooms.")
        return cave

    def _both_worlds(self, kb: KB, query: Formula) -> Json:
        inside = self.film.commentator.rooms_in(kb.atoms + query.atoms)
        known = set(kb.atoms)
        true, false = (self.film.commentator.layout(kb, claim, inside) for claim in (query, ~query))
        assert true and false, "the query can be either"
        strangers = ", ".join([name for name in query.atoms if name not in known][:5])
        note = (
            strangers and f"No sentence mentions {strangers} yet. Atoms look like P2,1, W1,3, B1,1 and S1,2."
        )
        return {"worlds": {"true": true._asdict(), "false": false._asdict()}, "note": note}


def _rules(request: Json) -> Rules:
    if (name := field(request, "rules", str)) not in RULES:
        raise BadRequest("there are no such rules")
    return RULES[name]

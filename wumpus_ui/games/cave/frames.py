"""A game of Wumpus World as the page reads it. Each frame holds only what changed, so the size is linear."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import PurePath
from pkgutil import resolve_name

from planners.harness.recording import Json
from wumpus import Action, Outcome, Percept, Step
from wumpus.agents import AGENTS
from wumpus.agents.explorer import Explorer
from wumpus.agents.logical import LogicalAgent
from wumpus.episode import Run
from wumpus.knowledge.commentary import Commentator, Doubt
from wumpus.knowledge.odds import WINDOW
from wumpus.knowledge.scene import Scene
from wumpus.knowledge.tracker import Knowledge
from wumpus.recording import Setting
from wumpus.rooms import HEADING_NAMES, MAX_SIZE, Room, label, rooms_ahead
from wumpus.rules import GRAB, HEAL
from wumpus.scoring.audit import died_walking
from wumpus.world import World
from wumpus_ui.games.cave.advice import ON_A_PAGE, WITH_FLAGS, advised
from wumpus_ui.games.cave.effects import effect
from wumpus_ui.games.cave.precedents import Precedents
from wumpus_ui.games.cave.report import itemised, settings_in_words
from wumpus_ui.games.cave.vocabulary import describe
from wumpus_ui.play.agents import HUMAN, without_folders

BORROWED = (
    "The actions and reasons are this agent's own. The marks, the knowledge base and the proofs are not: "
    "they show what the built-in knowledge base makes of the same percepts."
)
WITHHELD = "The warnings about this map could give it away. True cave shows them."


def heading(run: Run, setting: Setting, live: Json | None) -> Json:
    cave, rules, briefing = run.world.cave, run.world.rules, run.briefing
    seed = [] if setting.seed is None else [f"seed {setting.seed}"]
    notes = [BORROWED] if borrows_marks(setting.agent) else []
    # A page gets handed in, so leave out the folders.
    shown = replace(setting, title=PurePath(setting.title).name, agent=without_folders(setting.agent))
    wording = ON_A_PAGE if live else WITH_FLAGS
    about_files = (advised(note, wording).partition(": ") for note in cave.notes)
    on_the_map = [PurePath(file).name + colon + remark for file, colon, remark in about_files]
    warnings = [*on_the_map, *(advised(warning, wording) for warning in run.warnings)]
    spoilers = warnings if live and live["human"] else []
    return {
        "game": "wumpus",
        "title": shown.title,
        "subtitle": ", ".join([*settings_in_words(shown, rules), *seed]),
        "warnings": [*([WITHHELD] if spoilers else warnings), *notes],
        "live": live,
        "setup": {
            "cave": cave.to_dict(),
            "agent": setting.agent if live else shown.agent,  # the editor sends it back
            "spoilers": spoilers,
            "rules": rules.name,
            "counts_told": setting.tell_counts,
            "counts": {
                "pits": briefing.pits,
                "wumpuses": 1 if briefing.rules.one_wumpus else briefing.wumpuses,
            },
            "exact_odds": rules.size_told
            and not rules.wumpus_period
            and max(cave.width, cave.height) <= WINDOW,
            **describe(rules),
        },
    }


def is_users(spec: str) -> bool:
    return spec.partition(":")[0] not in (*AGENTS, HUMAN)


def borrows_marks(spec: str) -> bool:
    """Tell whether an agent acts on other knowledge than the page shows."""
    name = spec.partition(":")[0]
    return is_users(spec) or (name != HUMAN and not issubclass(resolve_name(AGENTS[name]), Explorer))


class Frames:
    """Frame k is the state after action k, with all that the percept there proves. Ask for them in order."""

    def __init__(
        self,
        run: Run,
        setting: Setting,
        *,
        advice: bool = False,
        earlier: Sequence[Run] = (),
        knowledge: Knowledge | None = None,
    ) -> None:
        self.run, self.setting, self.earlier = run, setting, earlier
        self.adviser = LogicalAgent(run.briefing) if advice else None
        self.commentator = Commentator(run.briefing, knowledge)
        self.sentences: list[int] = []  # how many the KB holds in each frame
        self.scenes: list[Scene] = []
        self._precedents = Precedents(self.commentator)
        self._world = World(run.world.cave, run.world.rules)  # the run's own may be far ahead
        self._borrowed = borrows_marks(setting.agent)
        self._points: dict[str, int] = {}
        self._held: Counter[str] = Counter()
        self._odds: dict[Room, list[int]] = {}
        self._doubted: set[Room] = set()

    def __call__(self, number: int) -> Json:
        if not number:
            return self._frame(None, self._remember() if self.earlier else {})
        world, step = self._world, self.run.steps[number - 1]
        held, arrows = self._held, world.arrows
        flight = self._flight(step) if step.action is Action.SHOOT else []
        victim = next(filter(world.living.__contains__, flight), None)
        world.perform(step.action, step.wumpus_moves)
        frame: Json = {"action": step.action.value, "reason": self._reason(step), "route": step.route}
        frame |= self._score()
        if step.action is GRAB or step.action is HEAL:
            frame["grabbed"], self._held = next(iter(world.held - held), None), world.held.copy()
        frame["wumpus_moves"], frame["died"] = step.wumpus_moves, world.outcome is Outcome.DIED
        if self.setting.agent == HUMAN:
            frame["reason"] = effect(step, world, held, shot=world.arrows > arrows)
        frame["cause"] = frame["died"] and world.cause
        if world.arrows > arrows:
            frame["killed"] = victim
            frame["arrow"] = [step.room, *flight][-1]  # as far as it could fly: where it hit may be a secret
        return self._frame(step.action, frame)

    def _score(self) -> Json:
        before, after = self._points, itemised(self._world)
        if after == before:
            return {}
        changes = {item: after.get(item, 0) - before.get(item, 0) for item in before | after}
        gains = {item: change for item, change in changes.items() if change}
        self._points = after
        return {"points": after, "gains": len(gains) > 1 and gains}

    def _remember(self) -> Json:
        """Follow the earlier tries, and say what they showed of the cave."""
        commentator, known = self.commentator, self.commentator.knowledge
        for run in self.earlier:
            action = None
            for step in run.steps:
                commentator.follow(action, step.percept)
                if self.adviser:
                    self.adviser.advise(action, step.percept)
                action = step.action
            commentator.restart(died=died_walking(run))
            if self.adviser:
                self.adviser.restart_after(action, died=died_walking(run))
        visited = [[room, _sensed(percept)] for room, percept in known.visited.items()]
        return {"memory": {"visited": visited, "walls": known.walls[:], "period": known.wumpuses.period}}

    def _flight(self, step: Step) -> list[Room]:
        """List the rooms that an arrow would cross. It must not show a wall that the agent is not told of."""
        briefing = self.run.briefing
        ahead = rooms_ahead(step.room, step.heading, briefing.width or MAX_SIZE, briefing.height or MAX_SIZE)
        return list(islice(ahead, briefing.rules.arrow_range))

    def _reason(self, step: Step) -> str:
        """A user's agent has no KB panel of its own, so what it told and learned goes into the log."""
        parts = {"Told": step.told, "Learned": step.learned} if is_users(self.setting.agent) else {}
        notes = [f"{name}: {'; '.join(map(str, items))}." for name, items in parts.items() if items]
        room = self._world.room
        if self._borrowed and room != step.room and room not in self.commentator.knowledge.safe:
            notes.append(f"The KB had not proven {label(room)} safe.")
        return " ".join([step.reason, *notes]).strip()

    def _frame(self, action: Action | None, frame: Json) -> Json:
        world, percept = self._world, self._world.percept()
        frame["percept"] = _sensed(percept)
        if world.outcome is not Outcome.DIED:
            self.commentator.follow(action, percept)
            if "memory" in frame:
                self.commentator.report_all_as_new()
            frame |= self._news() if self._has_news() else {}
        elif world.wumpus_moves:  # one has caught the agent, in a room that was safe until then
            known = self.commentator.knowledge
            frame["lapsed"] = sorted(known.safe | known.wumpuses.found)
        if self.adviser and world.outcome is None:
            advised, reason = self.adviser.advise(action, percept)
            frame["advice"] = {"action": advised.value, "reason": reason}
        always = {"room": world.room, "heading": HEADING_NAMES[world.heading], "score": world.score}
        if world.rules.has_health:
            always["health"] = world.health
        frame["held"] = dict(+world.held) if Action.HEAL in world.rules.actions else None
        self.sentences.append((self.sentences[-1] if self.sentences else 0) + len(frame.get("told", ())))
        self.scenes.append(self.commentator.scene)
        return {key: value for key, value in frame.items() if value} | always

    def _has_news(self) -> bool:
        known = self.commentator.knowledge
        return bool(known.told) or self.scenes[-1] is not self.commentator.scene

    def _news(self) -> Json:
        commentator, known = self.commentator, self.commentator.knowledge
        doubts = commentator.doubts()
        settled = sorted(self._doubted.difference(known.undecided, commentator.tied))
        self._doubted.update(doubt.room for doubt in doubts)
        for room in settled:
            self._doubted.remove(room)
            self._odds.pop(room, None)
        chances = commentator.odds([doubt.room for doubt in doubts if doubt.room in known.undecided])
        odds = {room: [round(100 * chance) for chance in both] for room, both in chances.items()}
        changed = [[*room, *both] for room, both in odds.items() if self._odds.get(room) != both]
        self._odds |= odds
        return {
            "told": self._precedents.hear(),
            "lapsed": known.lapsed,
            "findings": [
                {"room": each.room, "status": each.status, "why": self._precedents.explain(each)}
                for each in known.learned
            ],
            "corpses": [
                {"room": room, "why": self._precedents.prove(room, claim)}
                for room, claim in commentator.corpses()
            ],
            "doubts": [
                _doubt(each) | ({} if each.room in known.undecided else {"fog": True}) for each in doubts
            ],
            "settled": settled,
            "odds": changed,
        }


def frames_in_step(run: Run, setting: Setting) -> Frames | None:
    """Make frames from the agent's own KB, if it is like a page's. Ask for each before the next action."""
    if setting.agent not in AGENTS or setting.engine != "sat" or run.briefing.tries > 1 or run.steps:
        return None
    if not isinstance(run.agent, Explorer):
        return None
    run.agent.is_followed = True
    return Frames(run, setting, knowledge=run.agent.knowledge)


@cache
def _sensed(percept: Percept) -> list[str]:
    return [sense for sense, present in percept._asdict().items() if present]


def _doubt(doubt: Doubt) -> Json:
    room, group, usual, safe, unsafe, clues = doubt
    usually = [kind for kind, rooms in usual.items() if room in rooms]
    worlds = {"safe": safe, "unsafe": unsafe}
    return {"room": room, "group": group, "usually": usually, "clues": [c._asdict() for c in clues], **worlds}

"""A question about a cave: its atoms are checked, and the rules for the rooms that it names are added."""

import re
from collections.abc import Collection, Iterator, Mapping
from itertools import product

from kb import KB, And, Atom, Formula, Iff, Implies, Or, Verdict
from wumpus.knowledge import axioms
from wumpus.knowledge.atoms import DEAD, SCREAM, WUMPUS, atom, atom_key, read_atom
from wumpus.knowledge.commentary import Commentator, Reason
from wumpus.knowledge.odds import WINDOW
from wumpus.knowledge.scene import Layout, Scene
from wumpus.knowledge.trail import Trail
from wumpus.rooms import Room, label, neighbours

# A name as a person may type it, such as p22 or W_1_3.
LOOSE_NAME = re.compile(r"([A-Za-z]+?)_?(?:(\d{1,4})[,_](\d{1,4})|(\d)(\d))(?:_(\d{1,6}))?('*)")

# The values of the query's atoms, since a map cannot show a breeze, and a cave in which they hold.
Example = tuple[Mapping[str, bool], Layout | None]


class Question:
    """A query about the moment of a game at which the KB held its first `count` sentences."""

    def __init__(
        self, query: Formula, commentator: Commentator, scene: Scene, count: int, timeout: float
    ) -> None:
        self.query, self._commentator, self._scene, self._count = query, commentator, scene, count
        self._kb = kb = KB(*commentator.told[:count], timeout=timeout)
        told = set(kb.atoms)
        _refuse_earlier_tries(query, commentator, scene)
        definitions = [
            each for name in query.atoms if name not in told for each in _definition(name, scene, told)
        ]
        kills = [name for name in query.atoms if name in commentator.killed_in]
        definitions += [Implies(Atom(name), _wumpus_of(name)) for name in kills]
        self.named = commentator.rooms_in(name for each in (query, *definitions) for name in each.atoms)
        self._definitions = definitions
        self._rooms = rooms = _rooms(scene, commentator.rooms_in(told), self.named)
        # Tell each kind of rule only if the query is still open without it. This keeps the proof simple.
        for rules in definitions, [*scene.apart(rooms), *scene.missed(rooms)], _totals(scene, kb, rooms):
            kb.tell(*rules)
            self.answer = kb.decide(query)
            if self.answer.verdict is not Verdict.UNKNOWN:
                break

    def reason(self) -> Reason | None:
        """Explain the query or its negation, whichever follows. Give None if neither does."""
        if self.answer.verdict is Verdict.UNKNOWN:
            return None
        proven = self.answer if self.answer.follows else self._kb.decide(~self.query)
        return self._commentator.reason_from(proven.query, proven.reason)

    def examples(self) -> dict[bool, Example]:
        """For an open query, find a world for each truth value, unless the past is too large to follow."""
        query, scene, past = self.query, self._scene, self._commentator.past
        kb, rules, rooms = self._kb, scene.struck(), self._rooms
        periods = sorted({*map(_period, query.atoms)} - {0, scene.hunt.period})
        if past:
            if (whole := past.as_of(self._count)) is None:
                return {}
            kb, rules, rooms = whole, self._definitions, past.rooms
        examples: dict[bool, Example] = {}
        for truth, claim in (True, query), (False, ~query):
            given = rules if past or not kb.ask(~And.of([claim, *rules])) else []
            values = dict(kb.counterexample(~And.of([claim, *given]), query.atoms) or {})
            literals = [axioms.literal(Atom(name), value) for name, value in values.items()]
            examples[truth] = values, scene.layout(kb, [claim, *literals, *given], rooms, periods)
        return examples


def _refuse_earlier_tries(query: Formula, commentator: Commentator, scene: Scene) -> None:
    """A kill of an earlier try stays in the KB, but it would be read as a kill of this one."""
    for name in query.atoms:
        attempt = commentator.killed_in.get(name, scene.attempt)
        if attempt < scene.attempt and (room := read_atom(name)[1]):
            now = f"no scream has come from {label(room)}"
            now = f"ask {scene.dead[room]}" if room in scene.dead else now
            raise ValueError(
                f"{name} speaks of a shot in try {attempt}. Every Wumpus begins each try alive. "
                f"In try {scene.attempt}, {now}."
            )


def _wumpus_of(dead: str) -> Atom:
    """Dead1,4 is true only if W1,4 is. An agent never needs to be told so."""
    return Atom(WUMPUS + dead.removeprefix(DEAD).rstrip("'"))


def _period(name: str) -> int:
    return int(name.rstrip("'").partition("_")[2] or 0)


def _rooms(scene: Scene, met: list[Room], named: list[Room]) -> Collection[Room]:
    """Choose the rooms of a world: all of a small cave, and else those that have come into question."""
    width, height = scene.limits
    if width * height <= WINDOW**2:
        return dict.fromkeys(product(range(1, width + 1), range(1, height + 1)))
    crossed = [room for arrow in scene.arrows for room in scene.flight(arrow)]
    return dict.fromkeys((x, y) for x, y in [*met, *named, *crossed] if x <= width and y <= height)


def _totals(scene: Scene, kb: KB, rooms: Collection[Room]) -> Iterator[Formula]:
    width, height = scene.limits
    for trail, count in scene.counted:
        possible = [room for room in rooms if not kb.ask(~trail.atom(room))]
        if len(possible) <= WINDOW**2:
            yield from scene.totals(trail, count, possible, whole=len(rooms) == width * height)


def _definition(name: str, scene: Scene, told: Collection[str]) -> list[Formula]:
    """Define an atom of which the KB has not been told, or say why it means nothing here."""
    letter, room = read_atom(name)
    if (meant := _corrected(name, scene)) != name:
        if meant not in told:
            _definition(meant, scene, told)
        raise ValueError(f"there is no atom {name}. Did you mean {meant}?")
    if letter == SCREAM and name != letter and not room:
        raise ValueError(f"{name} has not been heard by this step.")
    trail, (width, height) = _trails(scene).get(letter), scene.limits
    if not (room and trail):
        examples = "; ".join(example for example, _ in atom_key(scene.known.rules))
        raise ValueError(f"there is no atom {name}. Atoms look like {examples}.")
    if not (0 < room[0] <= width and 0 < room[1] <= height):
        size = "" if None in scene.walls else f", which is {width}x{height}"
        raise ValueError(f"{name} speaks of {label(room)}, a room outside this cave{size}.")
    if letter == DEAD:
        raise ValueError(f"{name} means nothing yet: no such scream can have come from {label(room)}.")
    if name.endswith("'"):
        raise ValueError(f"{name} has not been sensed by this step. Did you mean {name.rstrip(chr(39))}?")
    period = _period(name)
    if letter != trail.thing.sign_letter:
        return []
    own = [room] if trail is scene.hunt and scene.known.rules.dead_wumpus_smells else []
    causes = [atom(trail.thing.letter, each, 0, period) for each in [*own, *neighbours(room, width, height)]]
    return [Iff(Atom(name), Or.of(causes))]


def _trails(scene: Scene) -> dict[str, Trail]:
    """Give the trail to which each letter belongs."""
    trails = scene.known.pits, scene.hunt, *scene.known.others
    letters = {letter: trail for trail in trails for letter in (trail.thing.letter, trail.thing.sign_letter)}
    return letters | {DEAD: scene.hunt}


def _corrected(name: str, scene: Scene) -> str:
    """Mend a name's case, comma and period, if that makes it an atom of this cave."""
    if name.lower().rstrip("0123456789") == SCREAM.lower():
        return SCREAM + (name[len(SCREAM) :] or "1")
    if not (found := LOOSE_NAME.fullmatch(name)):
        return name
    x, y = map(int, filter(None, found.groups()[1:5]))
    for letter, trail in _trails(scene).items():
        if letter.lower() == found[1].lower():
            period = min(int(found[6] or 0) or trail.period, trail.period)
            return atom(letter, (x, y), len(found[7]), period).name
    return name

"""A question about a cave: its atoms are checked, and the rules for the rooms that it names are added."""

import re
from collections.abc import Collection, Iterator
from itertools import product

from kb import KB, And, Atom, Formula, Iff, Implies, Or, Verdict
from planners.harness.recording import Json
from wumpus.knowledge import axioms
from wumpus.knowledge.atoms import DEAD, SCREAM, WUMPUS, atom, read_atom
from wumpus.knowledge.commentary import Commentator
from wumpus.knowledge.odds import WINDOW
from wumpus.knowledge.scene import Scene
from wumpus.knowledge.trail import Trail
from wumpus.rooms import Room, label, neighbours
from wumpus_ui.games.cave.frames import Frames
from wumpus_ui.games.cave.precedents import why
from wumpus_ui.games.cave.vocabulary import atom_key

QUERY_SECONDS = 2.0
LOOSELY = re.compile(r"([A-Za-z]+?)_?(?:(\d{1,4})[,_](\d{1,4})|(\d)(\d))(?:_(\d{1,6}))?('*)")  # p22, W_1_3


def answer(frames: Frames, frame: int, query: Formula) -> Json:
    """Give the KB's verdict as of a frame, with its proof, or else a world for each truth value."""
    commentator, scene = frames.commentator, frames.scenes[frame]
    kb = KB(*commentator.told[: frames.sentences[frame]], timeout=QUERY_SECONDS)
    told = set(kb.atoms)
    _refuse_earlier_tries(query, commentator, scene)
    meanings = [each for name in query.atoms if name not in told for each in _meaning(name, scene, told)]
    meanings += [Implies(Atom(name), _victim(name)) for name in query.atoms if name in commentator.killed_in]
    named = commentator.rooms_in(name for each in (query, *meanings) for name in each.atoms)
    rooms = _rooms(scene, commentator.rooms_in(told), named)
    # Each kind of rule waits until it is needed, so that a proof is the plainest there is.
    for rules in meanings, [*scene.apart(rooms), *scene.missed(rooms)], _totals(scene, kb, rooms):
        kb.tell(*rules)
        if (verdict := kb.decide(query).verdict) is not Verdict.UNKNOWN:
            break
    reply = {"query": str(query), "verdict": verdict, "why": None, "worlds": None}
    if verdict is not Verdict.UNKNOWN:
        proven = query if verdict is Verdict.ENTAILED else ~query
        return reply | {"why": why(commentator.reason_for(proven, kb))}
    rules, periods = scene.struck(), sorted({*map(_period, query.atoms)} - {0, scene.hunt.period})
    if commentator.past:
        if (whole := commentator.past.as_of(frames.sentences[frame])) is None:
            return reply
        kb, rules, rooms = whole, meanings, commentator.past.rooms
    worlds: Json = {}
    values: Json = {}  # of the query's atoms: a map cannot show a breeze, or an earlier stench
    for truth, claim in ("true", query), ("false", ~query):
        given = rules if commentator.past or not kb.ask(~And.of([claim, *rules])) else []
        model = kb.counterexample(~And.of([claim, *given]), query.atoms)
        values[truth] = dict(model or {})
        literals = [axioms.literal(Atom(name), value) for name, value in values[truth].items()]
        worlds[truth] = scene.layout(kb, [claim, *literals, *given], rooms, periods)
    return reply | {"worlds": worlds, "values": values, "named": named}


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


def _victim(dead: str) -> Atom:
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


def _meaning(name: str, scene: Scene, told: Collection[str]) -> list[Formula]:
    """Define an atom of which the KB has not been told, or say why it means nothing here."""
    letter, room = read_atom(name)
    if (meant := _respelt(name, scene)) != name:
        if meant not in told:
            _meaning(meant, scene, told)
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
    own = [room] * (trail is scene.hunt and scene.known.rules.dead_wumpus_smells)
    causes = [atom(trail.thing.letter, each, 0, period) for each in [*own, *neighbours(room, width, height)]]
    return [Iff(Atom(name), Or.of(causes))]


def _trails(scene: Scene) -> dict[str, Trail]:
    """Give the trail to which each letter belongs."""
    trails = scene.known.pits, scene.hunt, *scene.known.others
    letters = {letter: trail for trail in trails for letter in (trail.thing.letter, trail.thing.sign_letter)}
    return letters | {DEAD: scene.hunt}


def _respelt(name: str, scene: Scene) -> str:
    """Mend a name's case, comma and period, if that makes it an atom of this cave."""
    if name.lower().rstrip("0123456789") == SCREAM.lower():
        return SCREAM + (name[len(SCREAM) :] or "1")
    if not (found := LOOSELY.fullmatch(name)):
        return name
    x, y = map(int, filter(None, found.groups()[1:5]))
    for letter, trail in _trails(scene).items():
        if letter.lower() == found[1].lower():
            period = min(int(found[6] or 0) or trail.period, trail.period)
            return atom(letter, (x, y), len(found[7]), period).name
    return name

"""The "wumpus physics" of Russell and Norvig, section 7.7.1: every sentence that the hybrid agent is told.

The book writes the time as a superscript. Here it follows an underscore:

    L1,2_3          the agent is in (1,2) at time 3      FacingEast_3, HaveArrow_3, WumpusAlive_3
    OK1,2_3         (1,2) is safe to enter then          Breeze_3, Stench_3, Glitter_3, Bump_3, Scream_3
    Arrow1,2_3      an arrow shot then enters (1,2)      Forward_3, TurnLeft_3, TurnRight_3, Shoot_3, ...

P1,2, W1,2, B1,2 and S1,2 have no time. Where there may be several Wumpuses, each room has a WumpusAlive1,2_3.
"""

from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import product

from kb import And, Atom, Formula, Or, at, exactly
from pathing.grid import HEADINGS, Heading, Pose, turn_left, turn_right
from wumpus.knowledge.atoms import atom
from wumpus.rooms import HEADING_NAMES, Room
from wumpus.rules import Action, Briefing, Percept, Rules
from wumpus.things import GOLD, PITS, WUMPUSES

ACTIONS = {
    Action.FORWARD: "Forward",
    Action.LEFT: "TurnLeft",
    Action.RIGHT: "TurnRight",
    Action.SHOOT: "Shoot",
    Action.GRAB: "Grab",
    Action.CLIMB: "Climb",
}

# The atoms


@lru_cache(maxsize=4096)
def fluent(name: str, t: int, room: Room | None = None) -> Atom:
    return at(atom(name, room) if room else name, t)


def facing(heading: Heading, t: int) -> Atom:
    return fluent(f"Facing{HEADING_NAMES[heading].title()}", t)


def wumpus_alive(rules: Rules, room: Room, t: int) -> Atom:
    return fluent("WumpusAlive", t, None if rules.one_wumpus else room)


def living_wumpus(rules: Rules, room: Room, t: int) -> Formula:
    return atom("W", room) & wumpus_alive(rules, room, t)


# What the axioms can describe


def unmet_need(rules: Rules) -> str | None:
    """Name something that the axioms take for granted and these rules deny."""
    needs = {
        "to be told the size of the cave": rules.size_told,
        "Wumpuses that stay in their rooms": rules.wumpus_period is None,
        "a cave with only the usual pits, Wumpuses and gold": set(rules.things) == {PITS, WUMPUSES, GOLD},
        "at most one thing of a kind in a room": not rules.stacks,
        "at most one arrow, or an endless supply": rules.arrows in (0, 1, None),
        "arrows that fly one room, or on to the wall": rules.arrow_range in (1, None),
    }
    return next((need for need, met in needs.items() if not met), None)


def rooms_of(briefing: Briefing) -> list[Room]:
    assert briefing.width and briefing.height, "the size is told"
    return list(product(range(1, briefing.width + 1), range(1, briefing.height + 1)))


def ways_into(room: Room, rooms: Collection[Room]) -> list[Pose]:
    """List the neighbours of a room, each with the heading that leads from it into the room."""
    ways = (((room[0] - dx, room[1] - dy), (dx, dy)) for dx, dy in HEADINGS)
    return [(beside, heading) for beside, heading in ways if beside in rooms]


# Sentences without a time


def atemporal(rules: Rules, rooms: Collection[Room]) -> Iterator[Formula]:
    """B1,1 <=> P1,2 | P2,1, the same for a stench that never ends, and what the rules promise."""
    for room in rooms:
        around = [beside for beside, _ in ways_into(room, rooms)]
        yield atom("B", room).iff(Or.of([atom("P", beside) for beside in around]))
        if rules.dead_wumpus_smells:
            yield atom("S", room).iff(Or.of([atom("W", source) for source in (room, *around)]))
        if rules.hazards_apart:
            yield ~(atom("P", room) & atom("W", room))
    if rules.one_wumpus:
        yield exactly(1, [atom("W", room) for room in rooms])


# Sentences about one time


def percept_sentence(percept: Percept, t: int) -> Formula:
    """MAKE-PERCEPT-SENTENCE: Breeze_3 & ~Stench_3 & ~Glitter_3 & ~Bump_3 & ~Scream_3."""
    return And.of([_is(fluent(sense.title(), t), getattr(percept, sense)) for sense in Percept._fields])


def action_sentence(action: Action, t: int) -> Formula:
    """MAKE-ACTION-SENTENCE: Forward_3 & ~TurnLeft_3 & ... The axioms need to know what was not done, too."""
    return And.of([_is(fluent(name, t), each is action) for each, name in ACTIONS.items()])


def initial_pose(pose: Pose, rooms: Collection[Room]) -> Iterator[Formula]:
    """L1,1_0 & ~L1,2_0 & ..., and FacingEast_0 & ~FacingNorth_0 & ..."""
    yield And.of([_is(fluent("L", 0, room), room == pose[0]) for room in rooms])
    yield And.of([_is(facing(heading, 0), heading == pose[1]) for heading in HEADINGS])


def initial_state(rules: Rules, rooms: Collection[Room], start: Room) -> Iterator[Formula]:
    yield from initial_pose((start, rules.heading), rooms)
    yield _is(fluent("HaveArrow", 0), rules.arrows != 0)
    yield from dict.fromkeys(wumpus_alive(rules, room, 0) for room in rooms)


def in_room(rules: Rules, room: Room, rooms: Collection[Room], t: int) -> Iterator[Formula]:
    """OK1,2_3 <=> ~P1,2 & ~(W1,2 & WumpusAlive_3), and what being in the room says of it."""
    here, ok = fluent("L", t, room), fluent("OK", t, room)
    smelly: Formula = atom("S", room)
    if not rules.dead_wumpus_smells:
        smelly = Or.of([living_wumpus(rules, beside, t) for beside, _ in ways_into(room, rooms)])
    yield ok.iff(~atom("P", room) & ~living_wumpus(rules, room, t))
    yield here.implies(ok)  # only the living have percepts
    yield here.implies(fluent("Breeze", t).iff(atom("B", room)))
    yield here.implies(fluent("Stench", t).iff(smelly))


# Successor-state axioms, from time t to t + 1


def location_axiom(room: Room, rooms: Collection[Room], t: int) -> Formula:
    """Equation 7.3: the agent is in a room if it was there and did not leave, or has just walked in."""
    forward = fluent("Forward", t)
    stayed = fluent("L", t, room) & (~forward | fluent("Bump", t + 1))
    at_the_door = Or.of([fluent("L", t, beside) & facing(way, t) for beside, way in ways_into(room, rooms)])
    return fluent("L", t + 1, room).iff(stayed | forward & at_the_door)


def heading_axiom(heading: Heading, t: int) -> Formula:
    left, right = fluent("TurnLeft", t), fluent("TurnRight", t)
    turned = facing(turn_right(heading), t) & left | facing(turn_left(heading), t) & right
    return facing(heading, t + 1).iff(facing(heading, t) & ~left & ~right | turned)


def arrow_axiom(rules: Rules, t: int) -> Formula:
    """Equation 7.2: HaveArrow_4 <=> HaveArrow_3 & ~Shoot_3, unless the arrows never run out."""
    had = fluent("HaveArrow", t)
    return fluent("HaveArrow", t + 1).iff(had if rules.arrows is None else had & ~fluent("Shoot", t))


def wumpus_axiom(rules: Rules, room: Room, t: int) -> Formula:
    """WumpusAlive_4 <=> WumpusAlive_3 & ~Scream_4. Of several Wumpuses, only the arrow's victim dies."""
    scream = fluent("Scream", t + 1)
    killed = scream if rules.one_wumpus else scream & fluent("Arrow", t, room)
    return wumpus_alive(rules, room, t + 1).iff(wumpus_alive(rules, room, t) & ~killed)


def flight(rules: Rules, rooms: Collection[Room], t: int) -> Iterator[Formula]:
    """Where an arrow shot at time t goes, and that a scream follows just if it meets a living Wumpus."""

    def leaves(room: Room) -> Formula:
        shot_here = fluent("L", t, room) & fluent("Shoot", t) & fluent("HaveArrow", t)
        flies_on = fluent("Arrow", t, room) & ~living_wumpus(rules, room, t)
        return shot_here if rules.arrow_range == 1 else shot_here | flies_on

    for room in rooms:
        comes = [facing(way, t) & leaves(beside) for beside, way in ways_into(room, rooms)]
        yield fluent("Arrow", t, room).iff(Or.of(comes))
    hits = [fluent("Arrow", t, room) & living_wumpus(rules, room, t) for room in rooms]
    yield fluent("Scream", t + 1).iff(Or.of(hits))


def temporal(rules: Rules, rooms: Collection[Room], t: int) -> Iterator[Formula]:
    """The physics for time t: how each fluent follows from time t - 1, and what it says of the cave."""
    if t > 0:
        yield from (location_axiom(room, rooms, t - 1) for room in rooms)
        yield from (heading_axiom(heading, t - 1) for heading in HEADINGS)
        yield arrow_axiom(rules, t - 1)
        yield from dict.fromkeys(wumpus_axiom(rules, room, t - 1) for room in rooms)
    for room in rooms:
        yield from in_room(rules, room, rooms, t)


def _is(proposition: Atom, true: bool) -> Formula:
    return proposition if true else ~proposition

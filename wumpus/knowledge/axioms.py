"""Every sentence that an agent's KB can be told. `tracker` decides when, and about which rooms."""

from collections.abc import Collection, Iterable

from kb import And, Atom, Formula, Iff, Implies, Not, Or, at_least, at_most
from wumpus.knowledge.atoms import BREEZE, DEAD, PIT, STENCH, WUMPUS, atom
from wumpus.rooms import Room
from wumpus.rules import Rules

# Being alive


def safe(room: Room, shot_into: bool) -> Formula:
    """~P1,3 & ~W1,3. It is told of a room that the agent survives in, and asked of the others."""
    return And(Not(atom(PIT, room)), no_living_wumpus(room, shot_into))


def no_living_wumpus(room: Room, shot_into: bool) -> Formula:
    """~W1,3, or ~W1,3 | Dead1,3 where an arrow may have killed. A shot that misses shows it too."""
    absent = Not(atom(WUMPUS, room))
    return Or(absent, atom(DEAD, room)) if shot_into else absent


# Percepts


def breeze(room: Room, neighbours: Iterable[Room], felt: bool) -> list[Formula]:
    """B1,1 <=> P2,1 | P1,2, and B1,1 or ~B1,1."""
    return _sensed(atom(BREEZE, room), felt, PIT, neighbours)


def stench(room: Room, sources: Iterable[Room], smelt: bool, stenches_gone: int) -> list[Formula]:
    """S1,1 <=> W2,1 | W1,2, and S1,1 or ~S1,1."""
    return _sensed(atom(STENCH, room, primes=stenches_gone), smelt, WUMPUS, sources)


def stench_sources(rules: Rules, room: Room, neighbours: list[Room], shot: Collection[Room]) -> list[Room]:
    """List the rooms in which a Wumpus would be smelt from this one, after kills in the rooms `shot`."""
    if rules.dead_wumpus_smells:
        return [room, *neighbours] if room in shot else neighbours
    return [neighbour for neighbour in neighbours if neighbour not in shot]


def can_describe_kills(rules: Rules) -> bool:
    """After a long shot, these sentences could not say whose stench is gone."""
    return rules.arrow_range == 1 or rules.dead_wumpus_smells


def hit(scream: Atom, suspects: Iterable[Room]) -> list[Formula]:
    """Scream1 <=> W1,3 | W1,4, over the rooms on the arrow's way that may hold a Wumpus, and Scream1."""
    return _sensed(scream, True, WUMPUS, suspects)


def killed(scream: Atom, room: Room, nearer: Iterable[Room]) -> Formula:
    """Scream1 & W1,4 & ~W1,3 -> Dead1,4: an arrow kills the first Wumpus that it meets."""
    unshielded = [Not(atom(WUMPUS, other)) for other in nearer]
    return Implies(And(scream, atom(WUMPUS, room), *unshielded), atom(DEAD, room))


def _sensed(sign: Atom, sensed: bool, hazard: str, rooms: Iterable[Room]) -> list[Formula]:
    return [Iff(sign, Or.of([atom(hazard, room) for room in rooms])), sign if sensed else Not(sign)]


# What the rules and the briefing promise


def apart(rules: Rules, rooms: Iterable[Room]) -> list[Formula]:
    """~(P3,1 & W3,1), if a pit and a Wumpus never share a room."""
    return [Not(And(atom(PIT, room), atom(WUMPUS, room))) for room in rooms if rules.hazards_apart]


def nowhere_else(evidence: Formula, room: Room) -> Formula:
    """S1,2 -> ~W3,1: there is only one Wumpus, and the evidence puts it elsewhere."""
    return Implies(evidence, Not(atom(WUMPUS, room)))


def no_more_than(count: int, hazard: str, rooms: Iterable[Room]) -> Formula:
    """at_most(2; P3,1; P2,2; P1,3): the whole cave has 2 pits, so no part of it has more."""
    return at_most(count, [atom(hazard, room) for room in rooms])


def no_fewer_than(count: int, hazard: str, rooms: list[Room], clear: list[Room], others: int) -> Formula:
    """~P1,1 -> at_least(1; P2,1; P1,2): of 2 pits, none is in (1,1), and the one other room has at most 1."""
    limit = at_least(count - others, [atom(hazard, room) for room in rooms])
    return Implies(And.of([Not(atom(hazard, room)) for room in clear]), limit)

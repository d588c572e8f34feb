"""Every sentence that an agent's KB can be told. The trails decide when, and about which rooms."""

from collections.abc import Iterable, Sequence

from kb import And, Atom, Formula, Iff, Implies, Not, Or, at_least, at_most

# Percepts


def sensed(sign: Atom, present: bool, causes: Sequence[Formula]) -> tuple[Formula, Formula]:
    """B1,1 <=> P2,1 | P1,2, and B1,1 or ~B1,1. So too for a stench, a whiff, a glow and a scream."""
    return Iff(sign, Or.of(causes)), literal(sign, present)


def literal(subject: Atom, true: bool) -> Formula:
    return subject if true else Not(subject)


def smelt_among_corpses(stench: Atom, living: Sequence[Formula]) -> Formula:
    """W2,1_3 | W1,2_3 -> S1,1_3. The converse would be false beside a Wumpus that died in another period."""
    return Implies(Or.of(living), stench)


# Wumpuses, alive and dead


def alive(wumpus: Atom, dead: Atom | None) -> Formula:
    """W1,3, or W1,3 & ~Dead1,3 where an arrow may have killed."""
    return wumpus if dead is None else And(wumpus, Not(dead))


def none_alive(wumpus: Atom, dead: Atom | None) -> Formula:
    """~W1,3, or ~W1,3 | Dead1,3. Surviving in the room shows it, and so does a shot that misses."""
    return Not(wumpus) if dead is None else Or(Not(wumpus), dead)


def killed(scream: Atom, target: Formula, nearer: Iterable[Formula], dead: Atom) -> Formula:
    """Scream1 & W1,4 & ~W1,3 -> Dead1,4: an arrow kills the first Wumpus that it meets."""
    return Implies(And(scream, target, *map(Not, nearer)), dead)


def spared(nearer: Sequence[Formula], dead: Atom, dead_before: Atom | None) -> Formula:
    """W1,3 -> ~Dead1,4: it kills no other."""
    return Implies(Or.of(nearer), Not(dead) if dead_before is None else Iff(dead, dead_before))


def stays_dead(dead_before: Atom, dead: Atom) -> Formula:
    """Dead1,4 -> Dead1,4': the prime is for the next scream."""
    return Implies(dead_before, dead)


def came_from(wumpus: Atom, before: Sequence[Formula]) -> Formula:
    """W1,1_2 -> W1,1_1 | W2,1_1 | W1,2_1: between two periods a Wumpus takes one step at most."""
    return Implies(wumpus, Or.of(before))


# What the rules and the briefing promise


def apart(pit: Atom, wumpus: Atom) -> Formula:
    """~(P3,1 & W3,1), if a pit and a Wumpus never share a room."""
    return Not(And(pit, wumpus))


def nowhere_else(evidence: Formula, wumpus: Atom) -> Formula:
    """S1,2 -> ~W3,1: there is only one Wumpus, and the evidence puts it elsewhere."""
    return Implies(evidence, Not(wumpus))


def no_more_than(count: int, hazards: Iterable[Atom]) -> Formula:
    """at_most(2; P3,1; P2,2; P1,3): the whole cave has 2 pits, so no part of it has more."""
    return at_most(count, list(hazards))


def no_fewer_than(count: int, hazards: Iterable[Atom], absent: Iterable[Atom], others: int) -> Formula:
    """~P1,1 -> at_least(1; P2,1; P1,2): of 2 pits, none is in (1,1), and the one other room has at most 1."""
    return Implies(And.of(list(map(Not, absent))), at_least(count - others, list(hazards)))

"""An exercise under the textbook's rules: given these percepts, which rooms are safe? See `kb.exercises`."""

from collections.abc import Iterator, Mapping
from itertools import product
from random import Random

from kb import KB, And, Formula, Verdict
from kb.exercises.sheets import Exercise, joined
from kb.output.documents import Document, Fields, Paragraph, Table, notation
from wumpus.knowledge import axioms
from wumpus.knowledge.atoms import atom
from wumpus.rooms import Room, label, neighbours
from wumpus.things import PITS, WUMPUSES, Thing

TITLE = "The Wumpus World"
INSTRUCTIONS = (
    "The cave has 5 by 5 rooms, exactly one Wumpus and any number of pits; the Wumpus may be in a room with "
    "a pit. A room has a breeze if and only if it shares a wall with a pit's room, and a stench if and only "
    "if it shares one with the Wumpus's. Each map shows what an agent sensed in the rooms that it visited, "
    "which are safe: a breeze, a stench, both or nothing. Room (x,y) is in column x and row y. "
    "Which of the rooms marked ? are certain to be safe? Give your reasons, "
    "and end with a line that starts with “Answer:”."
)
SIDE = 5
LINE = range(1, SIDE + 1)
ROOMS = list(product(LINE, LINE))
BESIDE = {room: frozenset(neighbours(room, SIDE, SIDE)) for room in ROOMS}
HAZARDS = PITS, WUMPUSES
VISITED, ASKED, PIT_CHANCE = 9, 7, 0.25

Percepts = Mapping[Room, list[Thing]]  # the hazards that are sensed in each visited room


def draw(random: Random) -> Exercise | None:
    visited = [(1, 1)]
    while len(visited) < VISITED:
        visited.append(random.choice(frontier(visited)))
    if len(asked := frontier(visited)) != ASKED:
        return None
    cave = {PITS: {room for room in asked if random.random() < PIT_CHANCE}, WUMPUSES: {random.choice(asked)}}
    percepts = {room: [h for h in HAZARDS if cave[h] & BESIDE[room]] for room in sorted(visited)}
    # A room beside one with no percept is plainly safe. One room, and only one, must take more thought.
    cleared = set(asked) - suspects(PITS, percepts) - suspects(WUMPUSES, percepts)
    if not cave[PITS] or sum([] not in map(percepts.get, BESIDE[room]) for room in cleared) != 1:
        return None

    sentences = list(knowledge(percepts))
    kb = KB(*sentences)
    verdicts = {(h, room): kb.classify(atom(h.letter, room)) for room in asked for h in HAZARDS}
    safe = [room for room in asked if all(verdicts[h, room] is Verdict.CONTRADICTED for h in HAZARDS)]
    reasons = {room: [reason(h, room, verdicts[h, room], percepts) for h in HAZARDS] for room in asked}
    answer = And(*(~atom(hazard.letter, room) for room in safe for hazard in HAZARDS))
    solution = Document(
        Fields((label(room), " ".join(words)) for room, words in reasons.items()),
        Paragraph(f"Answer: {joined(list(map(label, safe)))}. The percepts entail {notation(answer)}."),
    )
    marking = {
        "kind": "list",
        "text": "Which rooms are certain to be safe?",
        "choices": list(map(label, asked)),
        "key": list(map(label, safe)),
    }
    question = Document(chart(percepts, asked))
    return Exercise(question, solution, sentences, answer, shape(percepts), marking=marking)


def suspects(hazard: Thing, percepts: Percepts) -> set[Room]:
    """Find the rooms that may hold a hazard. Most maps are rejected, and this is quicker than a KB."""
    rooms = set(ROOMS).difference(
        percepts, *(BESIDE[r] for r, felt in percepts.items() if hazard not in felt)
    )
    signs = [BESIDE[room] for room, felt in percepts.items() if hazard in felt]
    return rooms.intersection(*signs) if hazard is WUMPUSES else rooms


def frontier(visited: list[Room]) -> list[Room]:
    return sorted({room for each in visited for room in BESIDE[each]}.difference(visited))


def knowledge(percepts: Percepts) -> Iterator[Formula]:
    """A stench has been smelt, so there is no need to say that there is at least one Wumpus."""
    yield axioms.no_more_than(1, [atom(WUMPUSES.letter, room) for room in ROOMS])
    for room, hazard in product(percepts, HAZARDS):
        causes = [atom(hazard.letter, each) for each in sorted(BESIDE[room])]
        yield axioms.literal(atom(hazard.letter, room), False)
        yield from axioms.sensed(atom(hazard.sign_letter, room), hazard in percepts[room], causes)


def reason(hazard: Thing, room: Room, verdict: Verdict, percepts: Percepts) -> str:
    """Put into words why the KB says what it does of one hazard in one room."""
    felt = [each for each in percepts if hazard in percepts[each]]
    noun, near = hazard.name.removeprefix("a "), [each for each in percepts if room in BESIDE[each]]
    if quiet := [each for each in near if each not in felt]:
        return f"No {noun}: there is no {hazard.sign} in {label(quiet[0])}."
    if verdict is Verdict.CONTRADICTED:
        far = next(each for each in felt if each not in near)
        return f"No {noun}: the only one is beside {label(far)}, which has a {hazard.sign}."
    if verdict is Verdict.ENTAILED and hazard is PITS:  # one of the breezes is enough to show it
        near = [next(each for each in near if BESIDE[each] & suspects(PITS, percepts) == {room})]
    sign = f"the {hazard.sign} in {joined(list(map(label, near)))}"
    if verdict is Verdict.ENTAILED:
        return f"A {noun}: no other room can account for {sign}."
    return f"Perhaps {hazard.name}: it would fit {sign}."


def chart(percepts: Percepts, asked: list[Room]) -> Table:
    cells = {r: "both" if felt[1:] else felt[0].sign if felt else "nothing" for r, felt in percepts.items()}
    cells |= dict.fromkeys(asked, "?")
    rows = [[f"y = {y}", *(cells.get((x, y), "") for x in LINE)] for y in reversed(LINE)]
    return Table(["", *(f"x = {x}" for x in LINE)], rows)


def shape(percepts: Percepts) -> int:
    """A map that is turned or mirrored is the same exercise."""
    ways = range(SIDE + 1), range(SIDE + 1, 0, -1)
    marks = [(x, y, PITS in felt, WUMPUSES in felt) for (x, y), felt in percepts.items()]
    marks_across = [(y, x, breeze, stench) for x, y, breeze, stench in marks]
    images = product(ways, ways, (marks, marks_across))
    return min(hash(frozenset((xs[x], ys[y], *signs) for x, y, *signs in each)) for xs, ys, each in images)

"""A Wumpus knowledge base of any size, and the unit of time that is measured on it."""

import random
from dataclasses import dataclass
from itertools import product
from statistics import median
from time import process_time

from pysat.formula import IDPool
from pysat.solvers import Glucose4

from wumpus.rooms import Room, neighbours

HAZARD_SHARE = 0.07  # of the rooms, for pits and for Wumpuses alike
SEEN_SHARE = 0.4


@dataclass
class Workload:
    definitions: list[tuple[str, list[str]]]  # a percept, and the atoms whose disjunction it equals
    percepts: list[tuple[str, bool]]
    hazards: list[str]  # each question is whether one of these is provably false

    def sentences(self) -> list[str]:
        defined = [f"{sign} <=> {' | '.join(causes)}" for sign, causes in self.definitions]
        return defined + [name if value else f"~{name}" for name, value in self.percepts]


def wumpus_workload(size: int, seed: int = 0) -> Workload:
    def name(letter: str, room: Room) -> str:
        return f"{letter}_{room[0]}_{room[1]}"

    rng = random.Random(seed)
    rooms = [(x, y) for x, y in product(range(1, size + 1), repeat=2)]
    shuffled, count = rng.sample(rooms, len(rooms)), round(HAZARD_SHARE * len(rooms))
    seen = shuffled[2 * count :][: round(SEEN_SHARE * len(rooms))]
    work = Workload([], [], [])
    for sign, hazard, truth in (
        ("B", "P", set(shuffled[:count])),
        ("S", "W", set(shuffled[count : 2 * count])),
    ):
        for room in rooms:
            work.definitions.append(
                (name(sign, room), [name(hazard, r) for r in neighbours(room, size, size)])
            )
            work.hazards.append(name(hazard, room))
        for room in seen:
            sensed = not truth.isdisjoint(neighbours(room, size, size))
            work.percepts += [(name(sign, room), sensed), (name(hazard, room), False)]
    return work


def definition_clauses(sign: int, causes: list[int]) -> list[list[int]]:
    return [[-sign, *causes], *([sign, -cause] for cause in causes)]


def ask_raw_pysat(work: Workload) -> tuple[list[bool], float]:
    """Answer the questions with a bare incremental Glucose 4, and say how long the questions alone took."""
    number = IDPool().id
    with Glucose4() as solver:
        for sign, causes in work.definitions:
            solver.append_formula(definition_clauses(number(sign), [number(cause) for cause in causes]))
        for atom, value in work.percepts:
            solver.add_clause([number(atom) if value else -number(atom)])
        assumptions = [[number(hazard)] for hazard in work.hazards]
        start = process_time()
        answers = [not solver.solve(assumed) for assumed in assumptions]
        return answers, process_time() - start


def raw_query() -> float:
    """Measure the unit: the mean seconds of one solve() on a 10x10 KB of 1,080 clauses."""
    works = [wumpus_workload(10, seed) for seed in range(10)]
    return median(sum(ask_raw_pysat(work)[1] for work in works) for _ in range(7)) / (200 * len(works))

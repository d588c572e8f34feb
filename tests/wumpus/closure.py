"""An independent oracle: all that can be reached without risk, from a fresh MiniSat at every turn."""

from itertools import product

from pysat.card import CardEnc
from pysat.formula import IDPool
from pysat.solvers import Minisat22


def beside(cave, room):
    x, y = room
    steps = (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)
    return [(a, b) for a, b in steps if 1 <= a <= cave.width and 1 <= b <= cave.height]


def reachable(cave, shoot_suspects=False, counts=False, barred=frozenset()):
    """The rooms that a careful agent can enter under course rules."""
    pool = IDPool()
    number = pool.id
    visited, shot = {cave.start}, set()
    while True:
        clauses = [[number(("W", room)) * (1 if room in cave.wumpuses else -1)] for room in shot]
        if not cave.pits & cave.wumpuses:
            rooms = product(range(1, cave.width + 1), range(1, cave.height + 1))
            clauses += [[-number(("P", room)), -number(("W", room))] for room in rooms]
        for letter, truth in (("P", cave.pits), ("W", cave.wumpuses)) if counts else ():
            everywhere = [
                number((letter, (x + 1, y + 1))) for x in range(cave.width) for y in range(cave.height)
            ]
            clauses += CardEnc.equals(everywhere, len(truth), vpool=pool).clauses
        for room in visited:
            for letter, truth, gone in ("P", cave.pits, set()), ("W", cave.wumpuses, shot):
                near = [r for r in beside(cave, room) if r not in gone]
                variables = [number((letter, r)) for r in near]
                clauses += [variables] if truth.intersection(near) else [[-v] for v in variables]
                clauses += [] if room in gone else [[-number((letter, room))]]
        frontier = {r for room in visited for r in beside(cave, room)} - visited
        with Minisat22(bootstrap_with=clauses) as solver:
            no_pit = {r for r in frontier if not solver.solve([number(("P", r))])}
            suspects = {r for r in frontier - shot if solver.solve([number(("W", r))])}
            targets = {r for r in suspects if shoot_suspects or not solver.solve([-number(("W", r))])}
        if not no_pit - suspects - barred and not targets:
            return visited
        visited |= no_pit - suspects - barred
        shot |= targets

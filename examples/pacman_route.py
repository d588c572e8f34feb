"""What is the shortest way for Pac-Man to eat every dot? SATPLAN finds it, with no search of our own.

Pacman3,1_4 means that he is in column 3, row 1 at time 4, and Dot3,1_4 that a dot still lies there.
The logic project of Berkeley's CS188 sets the same task.
"""

from collections.abc import Iterator

from kb import Atom, Formula, Or, at, satplan

MAZE = """\
%%%%%%%%
%.  %  %
% % P %%
%.%%%.%%
%     %%
%%%%%%%%"""
MOVES = {"North": (0, 1), "South": (0, -1), "East": (1, 0), "West": (-1, 0)}

ROWS = MAZE.splitlines()[::-1]  # y grows upwards
SQUARES = {(x, y): mark for y, row in enumerate(ROWS) for x, mark in enumerate(row) if mark != "%"}
DOTS = [square for square, mark in SQUARES.items() if mark == "."]


def pacman(x: int, y: int, t: int) -> Atom:
    return at(f"Pacman{x},{y}", t)


def dot(x: int, y: int, t: int) -> Atom:
    return at(f"Dot{x},{y}", t)


def init() -> Iterator[Formula]:
    """Say where he is not, too: otherwise the solver would start him in several squares at once."""
    for (x, y), mark in SQUARES.items():
        yield pacman(x, y, 0) if mark == "P" else ~pacman(x, y, 0)
    for x, y in DOTS:
        yield dot(x, y, 0)


def transition(t: int) -> Iterator[Formula]:
    """A successor-state axiom for each fluent, and a precondition axiom for each wall."""
    for x, y in SQUARES:
        ways_in = []
        for move, (dx, dy) in MOVES.items():
            if (x - dx, y - dy) in SQUARES:
                ways_in.append(pacman(x - dx, y - dy, t) & at(move, t))
            if (x + dx, y + dy) not in SQUARES:
                yield pacman(x, y, t).implies(~at(move, t))
        yield pacman(x, y, t + 1).iff(Or.of(ways_in))
    for x, y in DOTS:
        yield dot(x, y, t + 1).iff(dot(x, y, t) & ~pacman(x, y, t + 1))


def goal(t: int) -> list[Formula]:
    return [~dot(x, y, t) for x, y in DOTS]


if __name__ == "__main__":
    plan = satplan(init(), transition, goal, t_max=50, actions=MOVES)
    print(MAZE)
    print("There is no plan of up to 50 moves." if plan is None else f"{len(plan)} moves: {' '.join(plan)}")

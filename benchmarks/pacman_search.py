"""Cost, expansions and time of A* with its default budget: python -m benchmarks.pacman_search [LAYOUT...]"""

import sys
from time import perf_counter

from planners.pacman.mazes import open_layout
from planners.pacman.problems import all_food
from planners.pacman.solver import Solver

MAZES = ["labyrinth", "corners", "lure", "small", "medium", "large", "feast"]


def main() -> None:
    print("| Maze | Dots | Cost | Lower bound | Method | Expanded | Seconds |\n" + "|---" * 7 + "|")
    for name in sys.argv[1:] or MAZES:
        layout = open_layout(name)
        began = perf_counter()
        solver = Solver(all_food(layout))
        solution = solver.solve()
        assert solution
        print(
            f"| {name} | {len(layout.food)} | {solution.cost:.0f} | {solution.lower_bound:.0f} "
            f"| {solution.method} | {solver.expanded:,} | {perf_counter() - began:.2f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()

"""Sets of cells as the bits of one integer, so that four shifts take a step from all of them at once."""

from collections.abc import Collection, Iterable, Iterator
from sys import maxsize

from pathing.grid import Cell

Cells = int  # bit number x * stride + y is set if (x, y) is in the set


class BitGrid:
    """The open cells of a grid. No coordinate is negative.

    >>> grid = BitGrid([(0, 0), (0, 1), (1, 1), (2, 1), (2, 0)])
    >>> grid.distance(grid.pack([(0, 0)]), grid.pack([(2, 0)]))
    4
    """

    def __init__(self, cells: Collection[Cell]) -> None:
        self._stride = max(y for _, y in cells) + 2  # a spare bit keeps each column from the next
        self._open = self.pack(cells)

    def bit(self, cell: Cell) -> Cells:
        return 1 << (cell[0] * self._stride + cell[1])

    def pack(self, cells: Iterable[Cell]) -> Cells:
        return sum(map(self.bit, set(cells)))

    def unpack(self, cells: Cells) -> Iterator[Cell]:
        while cells:
            yield divmod((cells & -cells).bit_length() - 1, self._stride)
            cells &= cells - 1

    def spread(self, cells: Cells) -> Cells:
        """Add every open cell that is one step away."""
        return (cells | cells << 1 | cells >> 1 | cells << self._stride | cells >> self._stride) & self._open

    def rings(self, start: Cells, through: Cells, depth: int = maxsize) -> list[Cells]:
        """Search breadth first: item d holds the cells first met after d steps. Only `through` leads on."""
        found, met, frontier = [start], start, start
        while len(found) <= depth and (ring := self.spread(frontier) & ~met):
            found.append(ring)
            met, frontier = met | ring, ring & through
        return found

    def nearest(self, sources: Cells, targets: Cells) -> tuple[int, Cells]:
        """Give the fewest steps from any source to any target, and the targets that are so near."""
        steps = 0
        while not (reached := sources & targets):
            if (wider := self.spread(sources)) == sources:
                raise ValueError("no target can be reached")
            sources, steps = wider, steps + 1
        return steps, reached

    def distance(self, sources: Cells, targets: Cells) -> int:
        return self.nearest(sources, targets)[0]

    def spanning_length(self, cells: Cells) -> int:
        """Measure a minimum spanning tree of some cells, by Prim's algorithm. A link's length is in steps."""
        tree, length = cells & -cells, 0  # n & -n is the lowest bit of n
        while outside := cells ^ tree:
            steps, joining = self.nearest(tree, outside)
            if steps > 1:  # one of them may offer the others a shorter link
                joining &= -joining
            tree, length = tree | joining, length + steps * joining.bit_count()
        return length


def first_ring(rings: Iterable[Cells], cells: Cells, default: int) -> int:
    """Give the steps to the nearest of some cells, from the rings of a search."""
    for steps, ring in enumerate(rings):
        if ring & cells:
            return steps
    return default

"""The tiles that belong to nobody: the factories and the centre, the bag and the lid."""

from collections.abc import Sequence
from functools import lru_cache
from math import floor
from random import Random

from planners.azul.board import COLOURS

CENTRE = -1  # in place of a factory
FACTORY_SIZE = 4

Counts = tuple[int, ...]  # of each colour, in the order of COLOURS
Deal = tuple[str, ...]  # the tiles of each factory

FULL_BAG: Counts = (20,) * 5
NO_TILES: Counts = (0,) * 5


def spell(counts: Counts) -> str:
    blue, yellow, red, black, white = counts
    return "B" * blue + "Y" * yellow + "R" * red + "K" * black + "W" * white


def add(counts: Counts, tiles: str, sign: int = 1) -> Counts:
    """Count some tiles in, or with a sign of -1 out. The marker is no tile."""
    blue, yellow, red, black, white = counts
    count = tiles.count
    return (
        blue + sign * count("B"),
        yellow + sign * count("Y"),
        red + sign * count("R"),
        black + sign * count("K"),
        white + sign * count("W"),
    )


@lru_cache(1 << 16)
def tidy(tiles: str) -> str:
    """Sort a group of tiles, so that equal groups are equal strings.

    >>> tidy("WKBK")
    'BKKW'
    """
    return "".join(sorted(tiles, key=COLOURS.index))


def draw_deal(bag: Counts, lid: Counts, factories: int, random: Random) -> Deal:
    """Fill the factories from the bag, and when that runs out, from the lid."""
    wanted = FACTORY_SIZE * factories
    tiles = _draw(bag, wanted, random)
    if len(tiles) < wanted:
        tiles += _draw(lid, wanted - len(tiles), random)
    return tuple([tidy(tiles[start : start + FACTORY_SIZE]) for start in range(0, wanted, FACTORY_SIZE)])


def _draw(counts: Counts, wanted: int, random: Random) -> str:
    pool, fraction = list(spell(counts)), random.random  # `random.sample` takes three times as long
    sizes = range(len(pool), 0, -1)[:wanted]
    return "".join([pool.pop(floor(fraction() * size)) for size in sizes])


def after_deal(bag: Counts, lid: Counts, deal: Deal) -> tuple[Counts, Counts]:
    """Give the bag and the lid once a deal has been drawn."""
    tiles = "".join(deal)
    if len(tiles) > sum(bag):
        bag, lid = add(bag, spell(lid)), NO_TILES
    return add(bag, tiles, -1), lid


def can_deal(bag: Counts, lid: Counts, factories: int, deal: Sequence[object]) -> bool:
    """Say whether `draw_deal` could have given this."""
    groups = [each for each in deal if isinstance(each, str) and set(each) <= set(COLOURS)]
    size = min(FACTORY_SIZE * factories, sum(bag) + sum(lid))
    sizes = [min(max(size - FACTORY_SIZE * n, 0), FACTORY_SIZE) for n in range(factories)]
    if list(map(len, groups)) != sizes or list(map(tidy, groups)) != list(deal):
        return False
    tiles = "".join(groups)
    if size <= sum(bag):
        return min(add(bag, tiles, -1)) >= 0
    whole = sum(bag) // FACTORY_SIZE * FACTORY_SIZE  # the bag fills these, and a part of the next factory
    return (
        min(add(bag, tiles[:whole], -1)) >= 0
        and min(add(add(NO_TILES, tiles[: whole + FACTORY_SIZE]), spell(bag), -1)) >= 0
        and min(add(add(bag, spell(lid)), tiles, -1)) >= 0
    )

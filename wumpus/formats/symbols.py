"""What the letters in a room stand for."""

import re
from enum import StrEnum

from wumpus.things import GAS, GOLD, PITS, POTIONS, WUMPUSES


class Symbol(StrEnum):
    AGENT = "A"
    WUMPUS = "W"
    PIT = "P"
    GOLD = "G"
    BREEZE = "B"
    STENCH = "S"
    # The 2024 course added two things, each with its percept.
    GAS = "P_G"
    WHIFF = "W_H"
    POTION = "H_P"
    GLOW = "G_L"


THINGS = {
    Symbol.WUMPUS: WUMPUSES,
    Symbol.PIT: PITS,
    Symbol.GOLD: GOLD,
    Symbol.GAS: GAS,
    Symbol.POTION: POTIONS,
}
MARKS = {  # each percept, with the thing that causes it
    Symbol.BREEZE: Symbol.PIT,
    Symbol.STENCH: Symbol.WUMPUS,
    Symbol.WHIFF: Symbol.GAS,
    Symbol.GLOW: Symbol.POTION,
}
SPELLINGS = {symbol.value: [symbol] for symbol in Symbol} | {"C": [Symbol.GOLD], "HP": [Symbol.POTION]}
DASHES = "-–—−"  # word processors swap one for another

PUNCTUATION = re.compile(rf"[{DASHES}\s,'\"‘’“”]+|\b[/+&;|]\b")  # the latter only between letters, as in W/G
TOKEN = re.compile(r"P ?_ ?G|W ?_ ?H|H ?_ ?P|G ?_ ?L|HP|PG(?!_L)|\S")  # the long ones first


def tokens(text: str) -> list[str]:
    """Cut a room into its symbols, as they are spelt.

    >>> tokens("gWH_P"), tokens("PG, P G")
    (['G', 'W', 'H_P'], ['PG', 'P', 'G'])
    """
    letters = PUNCTUATION.sub(" ", text).upper()
    return [token[0].replace(" ", "") for token in TOKEN.finditer(letters)] if letters.strip("_ ") else []


def read_room(text: str, *, writes_hp: bool = False) -> list[Symbol]:
    """List what a room holds. An unknown symbol raises KeyError.

    A file that writes HP for H_P also writes PG for P_G. In any other, PG is a pit and gold.

    >>> [symbol.name for symbol in read_room("PG") + read_room("PG", writes_hp=True)]
    ['PIT', 'GOLD', 'GAS']
    """
    pg = [Symbol.GAS] if writes_hp else [Symbol.PIT, Symbol.GOLD]
    return [symbol for token in tokens(text) for symbol in (pg if token == "PG" else SPELLINGS[token])]

"""What the letters in a room stand for."""

import re
from enum import StrEnum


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


MARKS = frozenset({Symbol.BREEZE, Symbol.STENCH, Symbol.WHIFF, Symbol.GLOW})  # percepts; the rest are things
SPELLINGS = {symbol.value: symbol for symbol in Symbol} | {"C": Symbol.GOLD}  # a chest
DASHES = "-–—−"  # word processors swap one for another

PUNCTUATION = re.compile(rf"[{DASHES}\s,'\"‘’“”]+|\b[/+&;|]\b")  # the latter only between letters, as in W/G
TOKEN = re.compile(r"P_G|W_H|H_P|G_L|.")  # the long ones first: P_G is neither a pit nor gold


def read_room(text: str) -> list[Symbol]:
    """List what a room holds. An unknown symbol raises KeyError.

    >>> [symbol.name for symbol in read_room("gWH_P")]
    ['GOLD', 'WUMPUS', 'POTION']
    """
    letters = PUNCTUATION.sub("", text).upper()
    return [SPELLINGS[token[0]] for token in TOKEN.finditer(letters)] if letters.strip("_") else []

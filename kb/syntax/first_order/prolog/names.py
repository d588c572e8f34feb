"""Prolog's names as first-order symbols, and back.

A symbol has one use, but a name in Prolog may have several. A further use gets a symbol like "parent/1".
"""

import re
from collections.abc import Mapping
from functools import lru_cache

from kb.syntax.first_order.prolog.grammar import EMPTY, PAIR
from kb.syntax.first_order.signature import Use
from kb.syntax.first_order.spellings import NUMBER, is_keyword, normal_symbol
from kb.syntax.first_order.terms import Term, is_variable

PLAIN = re.compile(r"[a-z]\w*+|-?\d++(?:\.\d++)?")  # what Prolog reads as it stands
USUAL = re.compile(r"[a-t]\w*+", re.ASCII)  # no first-order variable looks like this
FURTHER_USE = re.compile(r'"(.+)/\d+ term"')


@lru_cache(maxsize=1 << 12)
def symbol_of(name: str) -> str:
    """Give the symbol of an atom. '1' is not the number 1, and 'a ' is not a."""
    if USUAL.fullmatch(name) and not is_keyword(name):
        return name
    text = re.sub('["“”„]', "''", name)
    if not text.isprintable() or " ".join(text.split()) != text or not text or re.fullmatch(NUMBER, text):
        text = repr(text).replace("  ", r" \x20")
    return normal_symbol(f'"{text}"')


class Names:
    """The symbols of some clauses, which go on from those that are `known`."""

    def __init__(self, known: Mapping[str, Use]) -> None:
        self.known, self.new = known, dict[str, Use]()

    def use_of(self, symbol: str) -> Use | None:
        return self.known.get(symbol) or self.new.get(symbol)

    def symbol(self, name: str, use: Use) -> str:
        """Give the symbol for one use of a name, and note that it is taken."""
        symbol = self._choice(name, use)
        self.new[symbol] = use
        return symbol

    def has(self, name: str, use: Use) -> bool:
        return self.use_of(self._choice(name, use)) is not None

    def _choice(self, name: str, use: Use) -> str:
        if self.use_of(plain := symbol_of(name)) == use:
            return plain
        bare = plain.strip('"')
        further = f'"{bare}/{use.arity}{"" if use.is_predicate else " term"}"'
        return further if self.use_of(plain) or self.use_of(further) else plain


def in_prolog(term: Term) -> str:
    """Write a value as Prolog does.

    >>> in_prolog(('"[|]"', ('"x"',), ('"[|]"', ("s", ("0",)), "T")))
    '[x, s(0)|T]'
    """
    if is_variable(term):
        return f"_{term}" if type(term) is int else str(term)
    items = []
    while not is_variable(term) and term[0] == f'"{PAIR}"' and len(term) == 3:
        items.append(in_prolog(term[1]))
        term = term[2]
    if items:
        return f"[{', '.join(items)}{'' if term == (symbol_of(EMPTY),) else '|' + in_prolog(term)}]"
    name = name_of(term[0])
    if len(term) == 3 and name in ('"-"', '"+"', '"*"', '"/"', '":"'):
        sides = (in_prolog(side) for side in term[1:])
        return name[1].join(f"({side})" if re.search("[-+*/:]", side) else side for side in sides)
    return f"{name}({', '.join(map(in_prolog, term[1:]))})" if term[1:] else name


def name_of(symbol: str) -> str:
    """Give the name that a constant or a function has in the clauses."""
    if symbol[0] != '"':
        return symbol
    name = further[1] if (further := FURTHER_USE.fullmatch(symbol)) else symbol[1:-1]
    return name if PLAIN.fullmatch(name) or name == EMPTY else f'"{name}"'


def named_as_in_prolog(answers: list[dict[str, str]]) -> list[dict[str, str]]:
    return [{variable: name_of(constant) for variable, constant in answer.items()} for answer in answers]

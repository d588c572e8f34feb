"""A symbol that the key lacks is most often a slip of the pen."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from kb.formula import Formula
from kb.syntax.names import spelling_key
from kb.translations.reading import Setting


class Slip(NamedTuple):
    symbol: str
    meant: str | None  # the symbol of the key or the background that is most like it
    message: str


def slips_in(answer: Formula, key: Formula, setting: Setting) -> Iterator[Slip]:
    known = _uses([key, *setting.background], setting)
    sorts = setting.reading.declared.sorts if setting.reading else None
    by_spelling = {spelling_key(symbol): symbol for symbol in known}
    for symbol, use in _uses([answer], setting).items():
        if symbol in known or (sorts and (sorts.has(symbol) or use == "a constant")):
            continue
        stem = symbol.strip('"').rpartition("/")[0]  # of "Loves/1"
        if stem in known:
            message = f"{stem} is {use} in your sentence, but {known[stem]} in the key."
            yield Slip(stem, stem, f"{message} Yours is written {symbol} here.")
        elif meant := by_spelling.get(spelling_key(symbol)):
            how = "differs only in case" if symbol.lower() == meant.lower() else "looks alike"
            yield Slip(symbol, meant, f"The key has no {symbol}. Did you mean {meant}, which {how}?")
        else:
            near = get_close_matches(spelling_key(symbol), by_spelling, n=1)
            meant = by_spelling[near[0]] if near else None
            guess = f"Did you mean {meant}?" if meant else "Is it a slip?"
            yield Slip(symbol, meant, f"The key has no {symbol}. {guess}")


def _uses(sentences: Sequence[Formula], setting: Setting) -> Mapping[str, str]:
    """Say what each symbol is, such as "a predicate of 2 arguments"."""
    if not setting.reading:
        return {atom: "a proposition" for sentence in sentences for atom in sentence.atoms}
    from kb.syntax.first_order.signature import signature_of

    return {symbol: str(use) for symbol, use in signature_of(sentences).items()}

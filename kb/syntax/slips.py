"""Slips that turn a connective or a heading into an atom, which would silently change the question."""

import re
from collections.abc import Callable, Container, Sequence

from kb.syntax.passage import Passage

HEADINGS = {"ask", "query", "conclusion", "goal", "prove", "therefore"}
HEADING = re.compile(rf"\s*+\[?({'|'.join(HEADINGS)})\]?\.?\s*+", re.IGNORECASE)
GLUES = {"v": "v-?", "V": "V-?", "-": "-"}  # a letter for "or", or what is left of an arrow
_ONE_LETTER = re.compile(r"[^\W\d][\d,_']*")
_SURELY_GLUED = re.compile(r"[A-Z][\d,']*(?:v[A-Z][\d,']*)+|[p-t]\d*(?:v[p-t]\d*)+")


def splittings(name: str) -> list[list[str]]:
    """List the ways in which a name could be several that are glued together."""
    pieces = (re.split(glue, name.strip('"')) for mark, glue in GLUES.items() if mark in name)
    return [[re.sub(r"^\((.*?)\)?$", r"\1", part) for part in parts] for parts in pieces if all(parts)]


def glued_parts(name: str, atoms: Container[str]) -> list[str]:
    """Give the atoms that a name like PvQ is made of, or none. Alive is not suspect, even beside an atom e.

    >>> glued_parts("RainvSnow", ["Rain"]), glued_parts("Eve", ["E"])
    (['Rain', 'Snow'], [])
    """
    for parts in splittings(name):
        if len(set(parts)) > 1:
            used = [part in atoms for part in parts]
            is_capitalised = "v" in name and all(part[:1].isupper() for part in parts)
            are_letters = (
                all(map(_ONE_LETTER.fullmatch, parts)) and abs(ord(parts[0][0]) - ord(parts[1][0])) < 4
            )
            if all(used) or _SURELY_GLUED.fullmatch(name) or (any(used) and (is_capitalised or are_letters)):
                return parts
    return []


def glued_advice(name: str, parts: Sequence[str]) -> str:
    name = name.strip('"')
    fix = "write ->" if name == "-".join(parts) else "put spaces around the v"
    meant = (" -> " if name == "-".join(parts) else " | ").join(parts)
    return (
        f'{name} is read as one name. If you mean {meant}, {fix}. If it is a name, write "{name}" in quotes.'
    )


def check_headings(sentences: Sequence[object], is_mentioned_once: Callable[[str], bool]) -> None:
    """Refuse a lone ASK above further sentences: they are queries, and would be told as facts."""
    for sentence in sentences[:-1]:
        if isinstance(sentence, str | Passage):
            found = HEADING.fullmatch(sentence if isinstance(sentence, str) else sentence.text)
            if found and is_mentioned_once(found[1]):
                cause = f"{found[1]} looks like a heading, so the query under it would be told as a fact."
                advice = f"Give the query apart, or write ({found[1]}) if it is an atom."
                raise Passage.of(sentence).error(f"{cause} {advice}", found.start(1))


def alike_advice(first: str, second: str) -> str:
    odd = next((letter for letter in first + second if not letter.isascii()), None)
    if first.lower() == second.lower():
        how = "differ only in case"
    else:
        how = f"look alike ({odd} is U+{ord(odd):04X})" if odd else "look alike"
    quoted = '"' + second.strip('"') + '"'
    return (
        f"{first} and {second} {how}, and the answer depends on whether they are the same. "
        f"Spell them alike, or write {quoted} in quotes to keep them apart."
    )

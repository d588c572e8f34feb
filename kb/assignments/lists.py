"""A list of answers, in any order: the safe rooms, or the values of x for which a query follows."""

import re
from collections.abc import Collection, Mapping
from functools import partial

from kb.assignments.outcome import RIGHT, Marker, Outcome, wrong
from kb.assignments.table import Table
from kb.assignments.writing import not_understood, statement

FILLERS = {"and", "the", "a", "an", "is", "are", "only", "it", "they", "answers"}
NEGATIONS = {"not", "no", "or", "except", "but"}
NOTHING = re.compile(r"(?i)(?:none|nothing|nobody|no one|no answers?|empty|∅|\{ ?\}|\[ ?\])\.?")


def listing(table: Table) -> Marker:
    key = table.texts("key", required=True) if "key" in table or "query" not in table else _found(table)
    choices = table.texts("choices")
    if choices and (strange := [each for each in key if _words(each) not in map(_words, choices)]):
        raise ValueError(f"{strange[0]} is in the key, but not among the choices.")
    if not all(map(_words, [*key, *choices])):
        raise ValueError("every answer needs a letter or a digit.")
    # The words of the question may come back in the answer: "Hana lives with the zebra".
    fillers = FILLERS.union(filter(str.isalpha, _words(table.text("text", "")))) - NEGATIONS
    known = {_words(each): each for each in (*choices, *key)}
    if len(known) < len({*choices, *key}):
        raise ValueError("two answers differ only in case or punctuation, which marking ignores.")
    return partial(_outcome, {*key}, known, fillers, bool(choices))


def _found(table: Table) -> list[str]:
    from kb.fol.base import FolKB  # which takes a while to load

    query = table.text("query")
    rows = [list(each.values()) for each in FolKB.of(table.problem(query, finding=True)).find(query)]
    return [row[0] if len(row) == 1 else f"({', '.join(row)})" for row in rows]


def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"(?:[~¬]|(?<!\w)-)?\w+", text.casefold().replace("¬", "~")))


def _outcome(
    key: set[str], known: Mapping[tuple[str, ...], str], fillers: Collection[str], is_closed: bool, text: str
) -> Outcome:
    line, said = statement(text), set()
    for item in [] if NOTHING.fullmatch(line) else _items(line):
        words, longest = _words(item), max(map(len, known), default=1)
        is_one_name = re.fullmatch(r"\w+|\w*[(\[].*[)\]]", item) and not NEGATIONS.intersection(words)
        if is_one_name and not is_closed and words not in known and not {*words} <= {*fillers}:
            said.add(item)
            continue
        while words:
            if size := next((n for n in range(longest, 0, -1) if words[:n] in known), 0):
                said.add(known[words[:size]])
            elif words[0] not in fillers:
                raise not_understood(line, "..., ... and ...")
            words = words[size or 1 :]
    if not said and not NOTHING.fullmatch(line):
        raise not_understood(line, "none")
    faults = [f"{each} does not belong in the list." for each in sorted(said - key)]
    if missing := len(key - said):
        faults.append(f"{missing} of the right answers {'is' if missing == 1 else 'are'} missing.")
    return wrong(*faults) if faults else RIGHT


def _items(line: str) -> list[str]:
    """Split a list where no bracket is open. Take "x = Ann, y = Bob" for the pair (Ann, Bob)."""
    line = re.sub(r"^\[(?=[^\]]*\]\.?$|\s*[(\[])|[{}]", " ", line)
    binding = r"\b([a-z]\w*) ?[=/] ?(\w+(?:\([^()]*\))?)"
    if size := len({name for name, _ in re.findall(binding, line)}):
        line = re.sub(rf"{binding}(?:, ?{binding}){{{size - 1}}}", r"(\g<0>)", line) if size > 1 else line
        line = re.sub(binding, r"\2", line)
    items = re.findall(
        r"(?:[(\[][^()\[\]]*+[)\]]|(?<=\b\d),(?=\d\b(?!,\d))|[^,;])++", line.replace(" and ", ";")
    )
    return [item for each in items if (item := each.strip(" ."))]

"""Text that comes together with a Prolog file. A name that its writer may have meant otherwise is refused."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress

from kb.errors import ParseError
from kb.syntax.first_order.parser import draft
from kb.syntax.first_order.prolog.grammar import Clause
from kb.syntax.first_order.signature import Use
from kb.syntax.naming import Shape, shape_of
from kb.syntax.passage import Passage, TableRow

FACT = re.compile(r"\s*+[a-z]\w*+\([^&|~>]*\)\s*+\.\s*+")  # written as in Prolog, with its dot
INITIAL = re.compile(r"\w\d*+")
STATE_IT = "Or add the line: names prolog"


def check_sentences(sentences: Iterable[object]) -> None:
    """Refuse the Ann of Parent(Ann, Bob), which would be anybody, and the x of Man(x), which would not."""
    for each in sentences:
        if not isinstance(each, str | Passage) or isinstance(each, Clause | TableRow):
            continue
        passage = Passage.of(each)
        for name, offset in _free_names(passage).items():
            if name[0] in "_$?" or (FACT.fullmatch(passage.text) and INITIAL.fullmatch(name)):
                continue
            if shape_of(name) is Shape.CAPITALISED and name[0].isupper():
                cause = f"beside a Prolog file, {name} would be a variable and stand for anything."
            elif shape_of(name) is Shape.VARIABLE or _is_letter_in_a_rule(name, passage):
                cause = f"beside a Prolog file, {name} would be one thing and no variable."
            else:
                continue
            ways = f'Write "{name}" in quotes for one thing, or ?{name} for any.'
            raise passage.error(f"{cause} {ways} {STATE_IT}", offset)


def check_query(query: object, signature: Mapping[str, Use]) -> None:
    """Refuse a variable that is spelt like a known thing, such as a table's Ann."""
    if isinstance(query, str | Passage):
        for name, offset in _free_names(passage := Passage.of(query)).items():
            if name[0].isupper() and not INITIAL.fullmatch(name) and signature.get(name) == Use(False, 0):
                cause = f"{name} is the name of a thing, but beside a Prolog file it would be a variable."
                raise passage.error(f'{cause} Write "{name}" in quotes, or use another variable.', offset)


def _is_letter_in_a_rule(name: str, passage: Passage) -> bool:
    return shape_of(name) is Shape.LETTER and bool(re.search("[-=]>|[→⇒↔⇔]", passage.text))


def _free_names(passage: Passage) -> Mapping[str, int]:
    """Give the offset of each name without quotes or a quantifier. Text that only Prolog reads has none."""
    with suppress(ParseError):
        return draft(passage.text, lambda name: not name.lstrip("-")[0].isdigit(), compares=True).free
    return {}

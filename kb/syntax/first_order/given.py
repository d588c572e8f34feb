"""The forms in which a first-order sentence may be given: text, a line of a file, or a formula."""

import re
from contextlib import suppress
from dataclasses import replace

from kb.errors import ParseError
from kb.formula import Atom, Formula
from kb.syntax.first_order.atoms import TOO_DEEP
from kb.syntax.first_order.formulas import Predication, free_variables, height
from kb.syntax.first_order.parser import draft
from kb.syntax.first_order.signature import Use, atoms, uses
from kb.syntax.first_order.spellings import normal_symbol
from kb.syntax.first_order.terms import MAX_DEPTH, depth
from kb.syntax.naming import (
    DECLARATION,
    DOUBTFUL,
    WORLD,
    is_variable_name,
    shape_of,
)
from kb.syntax.passage import CELL, Passage
from kb.syntax.sentences import Sentence, as_formula
from kb.syntax.spellings import QUANTIFIER


def as_declaration(sentence: Sentence) -> Passage | None:
    line = as_passage_or_formula(sentence) if isinstance(sentence, str | Passage) else None
    is_one = isinstance(line, Passage) and (DECLARATION.fullmatch(line.text) or WORLD.fullmatch(line.text))
    return line if is_one else None  # type: ignore[return-value]


def as_passage_or_formula(sentence: Sentence) -> Passage | Formula:
    """A propositional formula means what its text would."""
    if isinstance(sentence, str):
        return Passage.of(sentence)
    if isinstance(sentence, Passage):
        is_cell = CELL.fullmatch(sentence.text) and re.search(rf"[(=≠]|{QUANTIFIER}", sentence.text)
        # A spreadsheet puts quotes round a line.
        return (
            replace(sentence, text=sentence.text.replace('"', " ").partition("#")[0]) if is_cell else sentence
        )
    formula = as_formula(sentence)
    if height(formula) > MAX_DEPTH or any(depth(atom) > MAX_DEPTH + 1 for atom in atoms(formula)):
        raise ValueError(TOO_DEEP)
    if not formula.atoms:
        return formula
    formula = formula.fold(
        lambda part, parts: _atomic(part) if isinstance(part, Atom) else part.rebuilt(parts)
    )
    has_names = any(shape_of(symbol) in DOUBTFUL for symbol, use in uses(formula) if use == Use(False, 0))
    return Passage.of(str(formula)) if has_names or free_variables(formula) else formula


def _atomic(atom: Atom) -> Formula:
    with suppress(ParseError):
        return draft(atom.name, is_variable_name).formula
    return Predication((normal_symbol('"' + atom.name.strip('"') + '"'),))  # such as P[1,2]

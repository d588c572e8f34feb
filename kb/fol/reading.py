"""First-order sentences in the forms that users have at hand: text, formulas and files."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from kb.errors import ParseError
from kb.files import File
from kb.files.sentences import CELL, read_sentences, without_comment, write_kb
from kb.files.text import content_suffix, write_text
from kb.fol.parser import TOO_DEEP, parse, parse_open, parse_query, unbound
from kb.fol.sentences import ForAll, Predication, free_variables, height
from kb.fol.signature import Signature, atoms, declare, uses
from kb.fol.spellings import normal_symbol
from kb.fol.terms import MAX_DEPTH, depth
from kb.formula import Atom, Formula
from kb.sentences import Sentence, as_formula
from kb.spellings import QUANTIFIER

Reading = Callable[[str, Signature], Formula]  # parse, parse_query or parse_open


def as_first_order(sentence: Sentence, read: Reading = parse, signature: Signature | None = None) -> Formula:
    """Read text, or check a formula in the same way. A propositional one means what its text would."""
    signature = {} if signature is None else signature
    if isinstance(sentence, str):
        return read(sentence, signature)
    formula = as_formula(sentence)
    if height(formula) > MAX_DEPTH or any(depth(atom) > MAX_DEPTH + 1 for atom in atoms(formula)):
        raise ValueError(TOO_DEEP)
    if formula.atoms:
        formula = formula.fold(
            lambda part, parts: _atomic(part) if isinstance(part, Atom) else part.rebuilt(parts)
        )
        if free_variables(formula):  # the rules for names decide what they are
            return read(str(formula), signature)
    for symbol, use in uses(formula):
        declare(signature, symbol, use)
    free = free_variables(formula)
    if free and read is parse_query:
        raise ValueError(unbound(free[0]))
    return ForAll.over(free, formula) if read is parse else formula


def _atomic(atom: Atom) -> Formula:
    with suppress(ParseError):
        return parse_open(atom.name)
    return Predication((normal_symbol('"' + atom.name.strip('"') + '"'),))  # such as P[1,2]


def read_file(path: File, signature: Signature) -> list[Formula]:
    """Give the sentences of a .kb file, or the clauses of a DIMACS file."""
    sentences, _ = read_sentences(path, lambda line: read_line(line, signature))
    return [as_first_order(sentence, parse, signature) for sentence in sentences]


def read_line(line: str, signature: Signature) -> Formula:
    cell = CELL.fullmatch(line)  # a spreadsheet puts quotes round a line that has a comma
    is_sentence = cell and re.search(rf"[(=≠]|{QUANTIFIER}", line)
    return parse(without_comment(line.replace('"', " ")) if is_sentence else line, signature)


def write_file(path: File, sentences: Sequence[Formula]) -> None:
    if content_suffix(path) in (".cnf", ".dimacs"):
        raise ValueError(f"cannot write {path}: DIMACS cannot hold first-order sentences. Name a .kb file.")
    write_text(path, write_kb(sentences), pack=True)

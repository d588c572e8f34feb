"""The formulas of a derivation and of its exercise, read in the same logic and with the same names."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from kb.errors import ParseError
from kb.formula import Formula
from kb.grading.calculi import Calculus
from kb.grading.read.derivations import rows_of, splits_of
from kb.grading.steps import remembered
from kb.syntax.first_order.formulas import height
from kb.syntax.first_order.terms import MAX_DEPTH
from kb.syntax.names import QUOTED
from kb.syntax.naming import DECLARATION, is_variable_name
from kb.syntax.parser import parse
from kb.syntax.passage import Passage
from kb.syntax.problem import Problem, read_problem
from kb.syntax.sentences import Sentence

# Carnap's keyboard spellings, and the empty clause.
# Each is replaced by text of its own length, so that errors keep their columns.
_SIGNS = {"_|_": " ⊥ ", "!?": "⊥ ", "□": "⊥", "^": "&", "<>": "↔ ", ">": "→", "-": "~"}
_SIGN = re.compile(rf"{QUOTED}|_\|_|!\?|□|\^|<>|(?<![-=>–−])>(?![>=])|(?<![\w<=←-])-(?=-*+[\w(~¬∀∃])")
_QUANTIFIERS = re.compile(r"(?<!\w)(?:[AE@][s-z])+(?=\s*+(?!V\b|AND|OR)[(\[~¬A-Z∀∃]|\s*+[a-z]\s*+=)")
_OF_A_NAME = re.compile(r"\b[A-Z]\([a-t][,)]")


class Setting(NamedTuple):
    premises: tuple[Formula, ...]
    conclusion: Formula
    read_formula: Callable[[str], Formula]
    is_indirect: bool = False  # whether the premises include the opposite of the conclusion


def is_first_order(proof: str, calculus: Calculus) -> bool:
    """Say whether a derivation has a quantifier, a rule for quantifiers or identity, or in Fitch an F(a)."""
    if re.search("[∀∃]", proof) or (calculus.has_subproofs and _OF_A_NAME.search(proof)):
        return True
    rules = (split.rule for row in rows_of(proof) for split in splits_of(row.text, calculus)[:1])
    return any(re.match("[∀∃=]|CQ|universal|existential", rule) for rule in rules)


@remembered
def setting_of(
    sentences: tuple[Sentence, ...], query: Sentence, calculus: Calculus, first_order: bool, names: str | None
) -> Setting:
    """Read the exercise. For a first-order Fitch proof it has `names logic`, unless it states others."""
    problem = None
    if not first_order:
        with suppress(ParseError):
            problem = read_problem(sentences, query)
    if problem is None or problem.is_first_order or (calculus.has_subproofs and _has_names(problem)):
        problem = _first_order_problem(sentences, query, calculus, names)
    assert problem.query is not None
    reader = _read_first_order if problem.is_first_order else _read_propositional
    juxtaposed = getattr(problem.names, "juxtaposed", False)

    @remembered
    def read_formula(text: str) -> Formula:
        formula = reader(_SIGN.sub(lambda sign: _SIGNS.get(sign[0], sign[0]), text), juxtaposed)
        if (shaped := _shaped(formula, calculus)) is None:
            remark = (
                " In a Fitch proof, each ∧ or ∨ of a chain adds a level." if calculus.has_subproofs else ""
            )
            raise ParseError.at(f"this is nested more than {MAX_DEPTH} deep.{remark}", text, 0)
        return shaped

    def as_given(formula: Formula) -> Formula:
        """No line can state a sentence that is too deep, so that one needs no shaping."""
        return formula if (shaped := _shaped(formula, calculus)) is None else shaped

    return Setting((*map(as_given, problem.sentences),), as_given(problem.query), read_formula)


def _shaped(formula: Formula, calculus: Calculus) -> Formula | None:
    """Give the formula as the rules need it, or None if that is nested too deep for them."""
    with suppress(ValueError):  # a long chain, in pairs, may be too deep for any formula
        if height(shaped := calculus.shaped(formula)) <= MAX_DEPTH:
            return shaped
    return None


def _has_names(problem: Problem) -> bool:
    formulas = [*problem.sentences, *([] if problem.query is None else [problem.query])]
    return any(_OF_A_NAME.match(atom) for formula in formulas for atom in formula.atoms)


def _first_order_problem(
    sentences: Sequence[Sentence], query: Sentence, calculus: Calculus, names: str | None
) -> Problem:
    texts = (Passage.of(each).text for each in sentences if isinstance(each, str | Passage))
    if calculus.has_subproofs and not any(map(DECLARATION.fullmatch, texts)):
        names = names or "logic"
    try:
        return read_problem(sentences, query, first_order=True, names=names)
    except ParseError:
        read_problem(sentences, query, names=names)  # whose message is better for a propositional slip
        raise


def _read_propositional(text: str, _: bool) -> Formula:
    return parse(text)


def _read_first_order(text: str, juxtaposed: bool) -> Formula:
    """Where books differ on a quantifier's reach, it is as short as can be, as in courses on logic."""
    from kb.syntax.first_order.parser import Draft, draft  # which takes a while to load

    text = _QUANTIFIERS.sub(lambda found: found[0].translate(str.maketrans("A@E", "∀∀∃")), text)
    read = draft(text, is_variable_name, juxtaposed=juxtaposed)
    if read.ambiguity and "." not in text:
        read = Draft(text, is_variable_name, juxtaposed, False, settled={*range(len(text))})
        read.formula = read.read()
    read.check_binding()
    return read.formula

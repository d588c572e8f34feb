"""The rules for proofs with unique names or a closed world (Russell and Norvig, sections 8.2.8 and 9.2.1)."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial

from kb.formula import And, Constant, Formula, Not, Or
from kb.proofs.checker.conversion import is_renaming, normal_form
from kb.proofs.checker.derivable import Chaining, NoMeaning, World, compares
from kb.proofs.checker.rule import Context, Rule, table
from kb.proofs.line import Line
from kb.syntax.first_order.declarations import Declarations
from kb.syntax.first_order.formulas import Exists, Predication, free_variables, instantiate
from kb.syntax.first_order.signature import atoms
from kb.syntax.first_order.terms import BUILT_IN, COMPARISONS, EQUALS, Term, Variable

_normal = partial(normal_form, miniscope=False)


def database_rules(declared: Declarations) -> dict[str, Rule]:
    """Give the rows that these declarations allow."""
    rules = [
        Rule("modus ponens", "modus ponens {cited}", _modus_ponens),
        Rule("combine", "true by {cited}", _combination),
        Rule("valid", "true in any world", _combination, cites=0),
        Rule("rename", "rename the variables of {0}", _renaming, cites=1),
    ]
    if declared.has_unique_names:
        rules.append(Rule("different names", "different names", partial(_built_in, {EQUALS}), cites=0))
    if declared.closes_anything:
        rules.append(Rule("comparison", "comparison", partial(_built_in, COMPARISONS), cites=0))
        rules.append(Rule("not derivable", "not derivable", partial(_not_derivable, declared), cites=0))
    return table(*rules)


def _modus_ponens(line: Line, cited: Sequence[Line], _: Context) -> str | None:
    """With the unifier, the first cited line would be false if the others were true and this one false."""
    if cited and _are_sentences([line, *cited]):
        known = {_normal(line.formula, False), *(_normal(each.formula) for each in cited[1:])}
        if _is_shown(_normal(cited[0].formula, False), known, line.unifier):
            return None
    return "with its unifier, the first line that it cites does not give it from the others"


def _combination(line: Line, cited: Sequence[Line], _: Context) -> str | None:
    known = {_normal(each.formula) for each in cited}
    if _are_sentences([line, *cited]) and _is_shown(_normal(line.formula), known, line.unifier):
        return None
    return "with its unifier, the lines that it cites do not make it true"


def _are_sentences(lines: Sequence[Line]) -> bool:
    return not any(free_variables(line.formula) for line in lines)


def _is_shown(formula: Formula, known: set[Formula], witnesses: Mapping[Variable, Term]) -> bool:
    """Say whether known sentences make a formula true, with the witnesses for what is said to exist."""
    match formula:
        case And():
            return all(_is_shown(part, known, witnesses) for part in formula.operands)
        case Or():
            return any(_is_shown(part, known, witnesses) for part in formula.operands)
        case Exists():
            return _is_shown(formula.body, known, witnesses)
    match instance := instantiate(formula, witnesses):
        case Constant():
            return instance.value
        case Predication(atom=("=", left, right)) if left == right:
            return True
    return instance in known


def _renaming(line: Line, cited: Sequence[Line], _: Context) -> str | None:
    if is_renaming(cited[0].formula, line.formula) or is_renaming(line.formula, cited[0].formula):
        return None
    return "it differs from the line that it cites in more than the names of its variables"


def _built_in(signs: Collection[str], line: Line, *_: object) -> str | None:
    is_denied = isinstance(formula := line.formula, Not)
    match formula.operands[0] if is_denied else formula:
        case Predication(atom=(sign, (_,), (_,)) as atom) if sign in signs:
            return None if compares(atom) != is_denied else "it is false"
    return f"it does not compare two constants with {' or '.join(sorted(signs))}"


def _not_derivable(declared: Declarations, line: Line, _: Sequence[Line], context: Context) -> str | None:
    if not isinstance(formula := line.formula, Not) or free_variables(formula):
        return "it is not the negation of a sentence"
    for name, *_terms in atoms(formula):
        if name not in BUILT_IN and not declared.is_closed(name):
            return f"{name} is not closed"
    # It is put back only after the work, so that an error leaves no table half filled.
    chaining = context.work.pop(declared, None)
    chaining = chaining or Chaining(World(context.sentences, context.query, declared), context.deadline)
    try:
        is_derivable = chaining.holds(_normal(formula.operands[0]))
    except NoMeaning as cause:
        return str(cause)
    context.work[declared] = chaining
    return f"the facts and rules do give {formula.operands[0]}" if is_derivable else None

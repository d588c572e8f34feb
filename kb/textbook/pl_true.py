"""PL-TRUE? (Russell and Norvig, section 7.4.2): the truth of a sentence in a model."""

from collections.abc import Mapping
from typing import Any

from kb.clauses.assignment import name_of
from kb.formula import And, Atom, Cardinality, Constant, Formula, Iff, Implies, Not, Or, Xor
from kb.syntax.sentences import Sentence, as_formula


def pl_true(sentence: Sentence, model: Mapping[Any, bool | None] | None) -> bool:
    """Evaluate a sentence. The model's keys are atoms or their names. A value of None is no value.

    >>> pl_true("Rain -> Wet", {"Rain": True, "Wet": False})
    False
    """
    if model is None:
        raise ValueError("there is no model: model() gives None when the sentences contradict each other.")
    formula = as_formula(sentence)
    known = {name_of(atom): bool(value) for atom, value in model.items() if value is not None}
    if (value := truth_value(formula, known)) is None:
        missing = next(name for name in formula.atoms if name not in known)
        raise ValueError(f"the model has no value for {missing}, and the sentence needs one.")
    return value


def truth_value(sentence: Formula, model: Mapping[str, bool]) -> bool | None:
    """Apply the rules of figure 7.8, from the atoms upwards. None: that needs an atom which has no value."""

    def value(part: Formula, operands: list[bool | None]) -> bool | None:
        match part, operands:
            case Atom(), _:
                return model.get(part.name)
            case Constant(), _:
                return part.value
            case And(), _ if False in operands:
                return False
            case Or(), _ if True in operands:
                return True
            case Implies(), [p, q] if p is False or q is True:
                return True
            case Cardinality(), _:
                return _counts_right(part, operands)
            case _ if None in operands:
                return None
            case Not(), [p]:
                return not p
            case Iff(), [p, q]:
                return p == q
            case Xor(), _:
                return operands.count(True) % 2 == 1
        return isinstance(part, And)  # what is left is an & of true operands, a false | or a false ->

    return sentence.fold(value)


def _counts_right(count: Cardinality, operands: list[bool | None]) -> bool | None:
    fewest_true, most_true = operands.count(True), len(operands) - operands.count(False)
    if most_true < count.fewest or fewest_true > count.most:
        return False
    return True if count.fewest <= fewest_true and most_true <= count.most else None

"""PL-TRUE? (Russell and Norvig, section 7.4.2): the truth of a sentence in a model."""

from collections.abc import Mapping
from typing import Any

from kb.clauses.assignment import name_of
from kb.proofs.checker import value_of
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
    if (value := value_of(formula, known)) is None:
        missing = next(name for name in formula.atoms if name not in known)
        raise ValueError(f"the model has no value for {missing}, and the sentence needs one.")
    return value

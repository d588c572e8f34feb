"""The answer of `logic count`: how many models there are, what they weigh, and what is probable."""

import sys
from collections.abc import Mapping
from decimal import Decimal
from typing import Any
from warnings import catch_warnings

from kb import KB, Formula
from wumpus_ui.common.text import counted, styled
from wumpus_ui.logic.answers import Answer, any_number_of_digits, cautions


def count(kb: KB, query: Formula | None = None, weights: Mapping[str, float] | None = None) -> Answer:
    """Count the models. Give the query's probability too, or, for weights with no query, every atom's."""
    shown, file_weights = kb.measure
    models = kb.count()
    with any_number_of_digits():
        projection = "" if shown is None else f", projected on {counted(len(shown), 'variable')}"
        rows = [counted(models, "model") + projection]
    data: dict[str, Any] = {"count": models}
    possible, chances = models > 0, {}
    with catch_warnings(action="ignore", category=UserWarning):  # `idle_weights` says it once, in our form
        if file_weights:
            weight = kb.weighted_count(weights)
            possible, data["weighted_count"] = weight > 0, json_number(weight)
            rows.append(f"weighted count: {weight:.15g}")
        if query is not None:
            chances = {str(query): kb.probability(query, weights)} if possible else {}
            data |= {"query": str(query), "probability": chances.get(str(query))}
        elif weights or file_weights:
            chances = data["probabilities"] = kb.marginals(weights) if possible else {}
    rows += (f"P({name}) = {chance:.6g}" for name, chance in chances.items())
    return Answer(styled(rows), data, cautions(kb, query) + idle_weights(kb, query, weights or {}))


def idle_weights(kb: KB, query: Formula | None, weights: Mapping[str, float]) -> list[str]:
    """Point out the weights that are probably mistakes."""
    shown, file_weights = kb.measure
    known = {*kb.atoms, *file_weights, *(shown or ()), *(() if query is None else query.atoms)}
    warnings = [f"{name} has a weight, but is in no sentence." for name in weights if name not in known]
    if shown is not None and (hidden := known.intersection([*file_weights, *weights]).difference(shown)):
        which = min(hidden) + (f" and {len(hidden) - 1:,} more" if len(hidden) > 1 else "")
        warnings.append(f"weights count only for what c p show or c ind lists, so not for {which}.")
    return warnings


def json_number(number: Decimal) -> float | str:
    """Give as text a number that a reader of JSON would take for 0 or infinity."""
    return (
        float(number)
        if not number or sys.float_info.min < float(number) < sys.float_info.max
        else str(number)
    )

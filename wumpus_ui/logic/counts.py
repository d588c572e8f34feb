"""The answer of `logic count`: how many models there are, what they weigh, and what is probable."""

import sys
from collections.abc import Mapping
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from kb import KB, Formula
from wumpus_ui.common.text import counted, styled
from wumpus_ui.logic.answers import cautions
from wumpus_ui.logic.replies import Reply, any_number_of_digits

if TYPE_CHECKING:
    from kb import FolKB


def count(
    kb: "KB | FolKB", query: Formula | None = None, weights: Mapping[str, float] | None = None
) -> Reply:
    """Count the models. Give the query's probability too, or, for weights with no query, every atom's."""
    if weights and not isinstance(kb, KB):
        raise ValueError("--weight is for propositional logic only. Leave it out.")
    shown, file_weights = kb.measure if isinstance(kb, KB) else (None, None)
    models = kb.count()
    with any_number_of_digits():
        projection = "" if shown is None else f", projected on {counted(len(shown), 'variable')}"
        rows = [counted(models, "model") + projection]
    data: dict[str, Any] = {"count": models}
    possible, chances = models > 0, dict[str, float]()
    if isinstance(kb, KB) and file_weights:
        only_asked = (
            set()
            if query is None
            else {name for name in query.atoms if name not in kb.declared} - {*kb.atoms}
        )
        weight = kb.weighted_count({name: p for name, p in (weights or {}).items() if name not in only_asked})
        possible, data["weighted_count"] = weight > 0, json_number(weight)
        rows.append(f"weighted count: {weight:.15g}")
    if query is not None:
        if possible:
            chance = kb.probability(query, weights) if isinstance(kb, KB) else kb.probability(query)
            chances = {str(query): chance}
        data |= {"query": str(query), "probability": chances.get(str(query))}
    elif isinstance(kb, KB) and (weights or file_weights):
        chances = data["probabilities"] = kb.marginals(weights) if possible else {}
    rows += (f"P({name}) = {chance:.6g}" for name, chance in chances.items())
    return Reply(styled(rows), data, cautions(kb, query))


def json_number(number: Decimal) -> float | str:
    """Give as text a number that a reader of JSON would take for 0 or infinity."""
    return (
        float(number)
        if not number or sys.float_info.min < float(number) < sys.float_info.max
        else str(number)
    )

"""The answer of `logic count`: how many models there are, and how probable."""

from collections.abc import Mapping
from typing import Any

from kb import KB, Formula
from wumpus_ui.common.text import counted, styled
from wumpus_ui.logic.answers import Answer, any_number_of_digits, cautions


def count(kb: KB, query: Formula | None = None, weights: Mapping[str, float] | None = None) -> Answer:
    """Count the models. Give the query's probability too, or, for weights with no query, every atom's."""
    models, warnings = kb.count(), cautions(kb, query)
    with any_number_of_digits():
        lines = styled([counted(models, "model")])
    data: dict[str, Any] = {"count": models}
    known = {*kb.atoms, *(() if query is None else query.atoms)}
    unused = [name for name in weights or () if name not in known]
    warnings += [f"{name} has a weight, but is in no sentence." for name in unused]
    chances = {}
    if query is not None:
        chances = {str(query): kb.probability(query, weights)} if models else {}
        data |= {"query": str(query), "probability": chances.get(str(query))}
    elif weights:
        chances = data["probabilities"] = kb.marginals(weights) if models else {}
    lines += styled(f"P({name}) = {chance:.6g}" for name, chance in chances.items())
    return Answer(lines, data, warnings)

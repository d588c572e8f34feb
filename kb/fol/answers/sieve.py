"""Answers by asking about each candidate. It is slow, but finite models let it end where the prover goes on.

A pattern such as P(F(x)) is dropped whole if nothing need fit it. Otherwise x is given each symbol in turn.
"""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence

from kb.deadline import Deadline
from kb.fol.model import Model
from kb.fol.prover.clause import ANSWER
from kb.fol.prover.store import Store
from kb.fol.question import Question
from kb.fol.rules.horn import MAX_STEPS, TOO_LARGE, nesting, variant
from kb.fol.turns import GaveUp
from kb.formula import Formula
from kb.syntax.first_order.formulas import Exists, free_variables, instantiate
from kb.syntax.first_order.terms import Compound, is_variable, substitute, subterms, variables

MODELS_SHARE = 2.0  # work for each unit that goes to a proof, since most candidates are no answer
MODELS_KEPT = 20


def by_asking(
    sentences: Sequence[Formula],
    query: Formula,
    arities: Mapping[str, int],
    is_known: Callable[[Compound], bool],
    deadline: Deadline,
) -> Iterator[Compound | None]:
    """Yield the answers that are not known by then, and None often. `arities` are those of the functions."""
    patterns = deque([variant((ANSWER, *free_variables(query)))])
    models: deque[Model] = deque(maxlen=MODELS_KEPT)
    store = Store()
    while patterns:
        pattern = patterns.popleft()
        if is_known(pattern):
            continue
        if nesting([pattern]) == TOO_LARGE or len(patterns) > MAX_STEPS:
            raise GaveUp
        unknowns = [term for term in subterms(pattern) if is_variable(term)]  # outermost first
        instance = _instance(query, pattern)
        if not all(model.satisfies(instance) for model in models):  # one model often rules out many
            yield None
            continue
        question = Question(sentences, instance, deadline, models_share=MODELS_SHARE, store=store)
        yield from question.steps()
        if question.model:
            models.append(question.model)
        elif question.follows and not unknowns:
            yield pattern
        elif question.follows:
            terms = ((name, *(~place for place in range(arity))) for name, arity in arities.items())
            patterns += [variant(substitute({unknowns[0]: term}, pattern)) for term in terms]


def _instance(query: Formula, pattern: Compound) -> Formula:
    """Say that the query holds of something that fits the pattern."""
    names = free_variables(query)
    fresh = {number: f"${number}" for number in variables([pattern])}  # no quantifier can capture these
    values = dict(zip(names, substitute(fresh, pattern)[1:], strict=True))
    return Exists.over([*fresh.values()], instantiate(query, values))

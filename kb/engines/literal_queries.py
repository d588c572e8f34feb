"""A fast path for the commonest query: a literal of a known atom, given as text, such as "~P1,2".

It is looked up, and neither parsed nor encoded. Each method gives None for any other query, which then takes
the general way. The answers are the same either way.
"""

from kb.deadline import NEVER, Deadline
from kb.engines.reasoner import Reasoner
from kb.engines.shortcuts import BY_FACTS


def entails(reasoner: Reasoner, query: str, timeout: float | None) -> bool | None:
    name = query.removeprefix("~")
    if not (variable := reasoner.vocabulary.numbers.get(name)):
        return None
    literal = variable if name == query else -variable
    if (solver := reasoner.solver) is not None and literal in solver.store.facts:
        reasoner.answered[BY_FACTS] += 1
        return True
    can_be_false = reasoner.satisfiable([-literal], NEVER if timeout is None else Deadline(timeout))
    reasoner.answered[reasoner.last_means] += 1
    return not can_be_false


def possible_values(reasoner: Reasoner, query: str, timeout: float | None) -> tuple[bool, bool] | None:
    name = query.removeprefix("~")
    if not (variable := reasoner.vocabulary.numbers.get(name)):
        return None
    literal = variable if name == query else -variable
    if reasoner.solver and (value := reasoner.solver.value(literal)) is not None:
        reasoner.answered[BY_FACTS] += 1
        return value, not value
    deadline = NEVER if timeout is None else Deadline(timeout)
    can_be_true, first_means = reasoner.satisfiable([literal], deadline), reasoner.last_means
    can_be_false = reasoner.satisfiable([-literal], deadline)
    reasoner.answered[max(first_means, reasoner.last_means)] += 1
    return can_be_true, can_be_false

"""DPLL (Russell and Norvig, figure 7.17): a backtracking search for a model.

Read `yield f(...)` as a plain recursive call. `kb.clauses.recursion` runs it, so that the depth has no limit.
"""

from kb.clauses.recursion import Recursive, run
from kb.clauses.vocabulary import Literal
from kb.deadline import Deadline
from kb.syntax.sentences import Sentences
from kb.textbook.assignments import Clauses, PartialModel
from kb.textbook.errors import keeping
from kb.textbook.traces import Search


def dpll(*sentences: Sentences, timeout: float | None = None) -> Search:
    """Find a model of the sentences, or show that there is none. Atoms that it never needs are false.

    >>> print(dpll("A <=> ~B"))
    decision: A = true
      pure symbol: B = false
    Satisfiable: A = true, B = false
    """
    deadline, clauses = Deadline(timeout), Clauses(sentences)
    model = PartialModel(clauses, deadline)
    with keeping(lambda: Search(None, tuple(model.steps), gave_up=True)):
        satisfiable = run(_dpll(model))
    return Search(clauses.model(model.true) if satisfiable else None, tuple(model.steps))


def _dpll(model: PartialModel) -> Recursive[bool]:
    if model.every_clause_is_true():
        return True
    if model.some_clause_is_false():
        return False
    if literal := model.find_pure_symbol():
        return (yield _dpll_with(model, literal, "pure symbol"))
    if literal := model.find_unit_clause():
        return (yield _dpll_with(model, literal, "unit"))
    p = model.first_symbol()
    return (yield _dpll_with(model, p, "decision")) or (yield _dpll_with(model, -p, "backtrack"))


def _dpll_with(model: PartialModel, literal: Literal, kind: str) -> Recursive[bool]:
    """The figure's call on a model with one more value. Ours changes the one model, and undoes a failure."""
    model.assign(literal, kind)
    if (yield _dpll(model)):
        return True
    model.unassign(kind)
    return False

"""The prover's answers for a theory: in the user's own sentences, and with what unique names would add."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from functools import cached_property

from kb.deadline import Deadline
from kb.fol.answers.find import Unfinished, find
from kb.fol.decision import DETAIL, REFINEMENT, ProverAnswer
from kb.fol.least_model import decide_by_rules, find_by_rules
from kb.fol.question import Question, short_search
from kb.fol.theory import Theory
from kb.formula import FALSE, Formula
from kb.syntax.first_order.declarations import Declarations
from kb.syntax.first_order.reading import Reading
from kb.syntax.first_order.signature import atoms
from kb.syntax.first_order.terms import EQUALS

_BEYOND_REACH = TimeoutError, ValueError  # too much work, or too many names to keep apart


class TheoryAnswer(ProverAnswer):
    """Beside the told sentences, its question has those that stand for the declarations."""

    def __init__(self, question: Question, told: Sequence[Formula], declared: Declarations) -> None:
        super().__init__(question)
        self._told, self._declared = told, declared

    @cached_property
    def reason(self) -> list[Formula] | None:
        if (used := super().reason) is None or not self._declared.has_unique_names:
            return used
        # What the prover is told of a closed predicate rests on the facts and rules that speak of it.
        own = set(self._told).intersection(used)
        closed = {atom[0] for each in used if each not in own for atom in atoms(each)}
        closed = set(filter(self._declared.is_closed, closed - {EQUALS}))
        return [each for each in self._told if each in own or any(a[0] in closed for a in atoms(each))]

    @cached_property
    def needs_unique_names(self) -> bool:
        if self.follows or self.query == FALSE:
            return False
        with suppress(*_BEYOND_REACH):
            if theory := _with_unique_names(self._told, self.query, self._declared):
                if (
                    answer := decide_by_rules(theory, self.query, self._question.deadline.seconds)
                ) is not None:
                    return answer.follows
                search = short_search(theory.for_the_prover(self.query), self.query, DETAIL)
                return bool(search and search.follows)
        return False


def finds_more_with_unique_names(
    told: Sequence[Formula], query: Formula, declared: Declarations, found: Collection[Mapping[str, str]]
) -> bool:
    """Say whether a short search shows that answers are missing only because two names might be one thing."""
    with suppress(*_BEYOND_REACH):
        if theory := _with_unique_names(told, query, declared):
            limit, deadline = len(found) + 1, Deadline(work=DETAIL)
            try:
                if (more := find_by_rules(theory, query, limit, deadline)) is None:
                    more = find(theory.for_the_prover(query), query, limit, deadline)
            except Unfinished as stop:
                more = stop.answers
            return len(more) > len(found)
    return False


def _with_unique_names(told: Sequence[Formula], query: Formula, declared: Declarations) -> Theory | None:
    """Give None if unique names could change nothing, or if the sentences contradict them."""
    if declared.has_unique_names or all(a[0] != EQUALS for each in (query, *told) for a in atoms(each)):
        return None
    theory = Theory(Reading(declared=Declarations(unique_names=True)), told)
    if not theory.program.others:
        return theory if theory.program.is_consistent(Deadline(work=DETAIL)) else None
    search = short_search(theory.for_the_prover(query), FALSE, REFINEMENT)
    return None if search and search.follows else theory

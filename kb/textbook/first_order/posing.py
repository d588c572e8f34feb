"""What forward and backward chaining share: from sentences to rules, and from a search to its trace."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Protocol

from kb.deadline import Deadline
from kb.fol.answers.find import check_limit
from kb.fol.rules.horn import Rule
from kb.fol.rules.steps import Step
from kb.syntax.first_order.formulas import free_variables
from kb.syntax.first_order.reading import Reading
from kb.syntax.sentences import Sentence, Sentences, gathered
from kb.syntax.slips import alike_advice
from kb.textbook.first_order.horn import horn_rules, query_rules
from kb.textbook.first_order.traces import Chaining


class Chainer(Protocol):
    steps: list[Step]

    def answers(self) -> Iterator[Step]: ...


def pose(
    procedure: Callable[[Sequence[Rule], Sequence[Rule], Deadline], Chainer],
    sentences: Sentences,
    query: Sentence,
    limit: int | None,
    timeout: float | None,
    names: str | None,
) -> Chaining:
    check_limit(limit)
    known = getattr(sentences, "reading", None) or Reading(names)  # a FolKB has settled its names
    reading, told, formula = known.read(gathered(sentences), query, finding=True)
    assert formula is not None
    for name, earlier in reading.look_alikes().items():
        raise ValueError(alike_advice(earlier, name))
    rules = horn_rules(told, formula, deadline := Deadline(timeout))
    search, is_closed = procedure(rules, query_rules(formula, rules), deadline), not free_variables(formula)
    answers = [*islice(search.answers(), 1 if is_closed else limit)]
    return Chaining(formula, tuple(search.steps), tuple(rules), is_closed or len(answers) != limit)

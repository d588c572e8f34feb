"""What forward and backward chaining share: from sentences to rules, and from a search to its trace."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Protocol

from kb.deadline import Deadline
from kb.fol.parser import parse_open
from kb.fol.reading import as_first_order
from kb.fol.sentences import free_variables
from kb.fol.signature import Signature
from kb.fol.textbook.horn import Rule, horn_rules, query_rules
from kb.fol.textbook.traces import Chaining, Step
from kb.sentences import Sentence, Sentences, as_formulas


class Chainer(Protocol):
    steps: list[Step]

    def answers(self) -> Iterator[Step]: ...


def pose(
    procedure: Callable[[Sequence[Rule], Sequence[Rule], Deadline], Chainer],
    sentences: Sentences,
    query: Sentence,
    limit: int | None,
    timeout: float | None,
) -> Chaining:
    check_limit(limit)
    signature: Signature = {}
    told = as_formulas(sentences, read=partial(as_first_order, signature=signature))
    formula = as_first_order(query, parse_open, signature)
    rules = horn_rules(told, formula, deadline := Deadline(timeout))
    search, is_closed = procedure(rules, query_rules(formula, rules), deadline), not free_variables(formula)
    answers = [*islice(search.answers(), 1 if is_closed else limit)]
    return Chaining(formula, tuple(search.steps), tuple(rules), is_closed or len(answers) != limit)


def check_limit(limit: int | None) -> None:
    if limit is not None and (not isinstance(limit, int) or limit < 1):
        raise ValueError(f"the limit on answers is a whole number from 1 up, not {limit!r}.")

"""What forward and backward chaining share: from sentences to rules, and from a search to its trace."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Protocol

from kb.deadline import Deadline
from kb.fol.answers.find import check_limit
from kb.fol.rules.horn import Rule
from kb.fol.rules.steps import Step
from kb.formula import Formula, Implies
from kb.syntax.first_order.formulas import ForAll, Predication, free_variables
from kb.syntax.first_order.reading import Reading
from kb.syntax.first_order.signature import atoms
from kb.syntax.sentences import Sentence, Sentences, gathered
from kb.syntax.slips import alike_advice
from kb.textbook.errors import keeping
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
    successful: bool,
) -> Chaining:
    check_limit(limit)
    told, formula = read_problem(sentences, query, names)
    rules = horn_rules(told, formula, deadline := Deadline(timeout))
    search, is_closed = procedure(rules, query_rules(formula, rules), deadline), not free_variables(formula)
    with keeping(lambda: Chaining(formula, tuple(search.steps), tuple(rules), complete=False)):
        answers = [*islice(search.answers(), 1 if is_closed else limit)]
    is_prolog = getattr(sentences, "reading", Reading()).is_prolog
    trace = Chaining(
        formula, tuple(search.steps), tuple(rules), is_closed or len(answers) != limit, is_prolog
    )
    return trace.successful() if successful else trace


def read_problem(
    sentences: Sentences, query: Sentence, names: str | None
) -> tuple[Sequence[Formula], Formula]:
    """Read the sentences and the query together. The query keeps its free variables."""
    known = getattr(sentences, "reading", None) or Reading(names)  # a FolKB has settled its names
    reading, told, formula = known.read(gathered(sentences), query, finding=True)
    assert formula is not None
    for name, earlier in reading.symbols.look_alikes().items():
        raise ValueError(alike_advice(earlier, name))
    return _needed_for(formula, told) if reading.is_prolog else told, formula


def _needed_for(query: Formula, sentences: Sequence[Formula]) -> list[Formula]:
    """Leave out the rules that the query cannot reach, since some in a Prolog file may not be Horn."""
    conditions, needed = defaultdict[str, set[str]](set), {atom[0] for atom in atoms(query)}
    rules = {each: rule for each in sentences if isinstance(rule := _matrix(each), Implies)}
    heads = {
        each: end.atom[0] for each, rule in rules.items() if type(end := rule.operands[1]) is Predication
    }
    for each, head in heads.items():
        conditions[head].update(atom[0] for atom in atoms(each))
    while new := {name for head in needed for name in conditions[head]} - needed:
        needed |= new
    return [each for each in sentences if each not in heads or heads[each] in needed]


def _matrix(sentence: Formula) -> Formula:
    return _matrix(sentence.body) if isinstance(sentence, ForAll) else sentence

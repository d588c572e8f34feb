"""A model of least cost, where each of some sentences has a cost if it is true."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from math import lcm
from numbers import Rational, Real
from typing import Any

from kb.clauses.assignment import Assignment
from kb.clauses.fast_encoding import encode_fast
from kb.clauses.quotas import spell_out_quotas
from kb.clauses.vocabulary import Clause, Literal, Vocabulary
from kb.counting.counts import Counts
from kb.deadline import Deadline
from kb.formula import Formula

Costs = Mapping[Any, float | Fraction | Decimal]  # by sentences, as text or as formulas


def exact_costs(costs: Costs) -> list[Fraction]:
    """Give the costs as they were written, so that 0.1 + 0.2 is 0.3."""
    if not isinstance(costs, Mapping):
        raise TypeError('best_model takes a dict of sentences and their costs, such as {"Late": 3}')
    return [_exact(sentence, cost) for sentence, cost in costs.items()]


def _exact(sentence: object, cost: object) -> Fraction:
    if isinstance(cost, Rational):
        return Fraction(int(cost.numerator), int(cost.denominator))
    if not isinstance(cost, Real | Decimal):
        raise TypeError(f"the cost of {sentence} must be a number, not {cost!r}")
    if not (written := Decimal(str(cost))).is_finite():
        raise ValueError(f"the cost of {sentence} is {cost}. To rule a sentence out, tell its negation.")
    return Fraction(written)


def _check_known(names: Iterable[str], known: Collection[str]) -> None:
    """Refuse a name that only a cost mentions. If it is misspelt, the cost that was meant would be lost."""
    for name in names:
        if name not in known:
            from difflib import get_close_matches

            by_letters = {each.casefold(): each for each in known}
            nearest = get_close_matches(name.casefold(), by_letters, 1)
            advice = f"Did you mean {by_letters[nearest[0]]}?" if nearest else "Check its spelling."
            raise ValueError(f"{name} has a cost, but is in no sentence. {advice}")


def best_assignment(
    sentences: Iterable[Formula],
    costs: Costs,
    read: Callable[[list[str]], list[Formula]],
    counts: Counts,
    deadline: Deadline,
) -> Assignment | None:
    """Do the work of `KB.best_model`."""
    amounts, formulas, atoms = exact_costs(costs), read(list(costs)), counts.all_atoms()
    _check_known((name for formula in formulas for name in formula.atoms), dict.fromkeys(atoms))
    return cheapest(sentences, atoms, list(zip(formulas, amounts, strict=True)), deadline)


def cheapest(
    sentences: Iterable[Formula],
    atoms: Sequence[str],
    costs: Sequence[tuple[Formula, Fraction]],
    deadline: Deadline,
) -> Assignment | None:
    """Give the atoms' values in a model of the sentences that has the least total cost."""
    from kb.engines.maxsat import maximise  # it imports PySAT, which takes a while

    vocabulary = Vocabulary()
    variables = {name: vocabulary.number(name) for name in atoms}

    def clauses_of(formula: Formula, truth: bool) -> Sequence[Clause]:
        encoding = encode_fast(formula, vocabulary, truth, deadline)
        return spell_out_quotas(encoding, vocabulary, deadline).clauses

    hard = [clause for sentence in deadline.pace(sentences) for clause in clauses_of(sentence, True)]
    soft: dict[Literal, int] = {}
    scale = lcm(*(cost.denominator for _, cost in costs))  # the solver's weights are whole numbers
    for formula, cost in deadline.pace(costs):
        if cost:
            switch = vocabulary.auxiliary()  # if it is true, the formula has its cheaper truth value
            hard += [(*clause, -switch) for clause in clauses_of(formula, cost < 0)]
            soft[switch] = int(abs(cost) * scale)
    if (model := maximise(hard, soft, len(vocabulary.names), deadline)) is None:
        return None
    true = set(model)
    return Assignment({name: variable in true for name, variable in variables.items()})

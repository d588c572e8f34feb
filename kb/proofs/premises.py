"""The clauses that a proof takes from sentences, over the user's own atoms."""

from collections import Counter
from collections.abc import Sequence

from kb.clauses.cnf import Clauses, conjuncts, multiply_out
from kb.clauses.vocabulary import Clause, Literal, Vocabulary
from kb.deadline import Deadline
from kb.engines.shortcuts import Shortcuts
from kb.formula import And, Atom, Cardinality, Constant, Formula, Iff, Implies, Not, Or, Xor

MOST_TAKEN = 1024  # clauses of one large sentence; a proof that needs more is shorter with definitions
MOST_LITERALS = 16 * MOST_TAKEN  # in those clauses together: long ones are slow to find and to read

Premises = dict[Clause, Formula]  # each with its source
Evidence = tuple[bool, frozenset[Literal]]  # a formula's value in a model, and true literals that settle it


def plain_premises(sentences: Sequence[Formula], solver: Shortcuts, deadline: Deadline) -> Premises | None:
    """Collect clauses of the sentences' CNF until they have no model. None: that takes too many.

    The CNF of a large sentence is too long to write down, and a proof needs little of it. So we take one
    clause at a time: one that the model of those taken so far falsifies.
    """
    sources: dict[frozenset[Literal], Formula] = {}

    def take(clauses: list[Clause], source: Formula) -> None:
        for clause in clauses:
            sources.setdefault(frozenset(clause), source)

    large, small = [], []
    for sentence in deadline.pace(sentences):
        for name in sentence.atoms:
            solver.vocabulary.number(name)
        for part, truth in conjuncts(sentence):
            if (clauses := multiply_out(part, truth, solver.vocabulary)) is None:
                large.append((part, truth, sentence))
            else:
                small.append(part)
                take(clauses, sentence)
                solver.add(Clauses(clauses))
    if large and _parity_is_open([part for part, _, _ in large], small):
        return None

    changes: Counter[int] = Counter()
    taken: Counter[Formula] = Counter()
    length: Counter[Formula] = Counter()
    while large and solver.satisfiable([], deadline):
        model = set(solver.model.true)
        for part, truth, sentence in large:
            deadline.check()
            value, literals = _explain(part, model, solver.vocabulary, changes)
            if value != truth:
                if taken[part] == MOST_TAKEN or length[part] > MOST_LITERALS:
                    return None
                taken[part] += 1
                length[part] += len(literals)
                take(clauses := [tuple(-literal for literal in literals)], sentence)
                solver.add(Clauses(clauses))
        if solver.satisfiable([], deadline):
            changes.update(map(abs, solver.model.true - model))
    return {tuple(clause): source for clause, source in sources.items()}


def _parity_is_open(large: list[Formula], small: list[Formula]) -> bool:
    """Foresee too many clauses: each atom that only long xors mention doubles their number."""

    def terms_of(part: Formula, operands: list[set[Formula]]) -> set[Formula]:
        return set().union(*operands) if isinstance(part, Xor | Iff | Not) else {part}

    xors = {part: terms for part in large if len(terms := part.fold(terms_of)) > 2}
    bound = {name for part in (*small, *large) if part not in xors for name in part.atoms}
    free = ({term for term in terms if bound.isdisjoint(term.atoms)} for terms in xors.values())
    return any(2 ** len(terms) > 2 * MOST_TAKEN for terms in free)


def _explain(
    formula: Formula, model: set[Literal], vocabulary: Vocabulary, changes: Counter[int]
) -> Evidence:
    """Evaluate a formula. Where there is a choice of evidence, prefer atoms that have kept their value."""

    def steadiest(number: int, value: bool, operands: list[Evidence]) -> frozenset[Literal]:
        suitable = [literals for found, literals in operands if found == value]
        if number < len(suitable):
            suitable.sort(key=lambda literals: sum(0.01 + changes[abs(literal)] for literal in literals))
        return frozenset().union(*suitable[: max(number, 0)])

    def between(fewest: int, most: int, operands: list[Evidence]) -> Evidence:
        true, size = sum(value for value, _ in operands), len(operands)
        if true < fewest:
            return False, steadiest(size - fewest + 1, False, operands)
        if true > most:
            return False, steadiest(most + 1, True, operands)
        return True, steadiest(fewest, True, operands) | steadiest(size - most, False, operands)

    def combine(part: Formula, operands: list[Evidence]) -> Evidence:
        match part:
            case Atom():
                variable = vocabulary.numbers[part.name]
                return variable in model, frozenset([variable if variable in model else -variable])
            case Not():
                return between(0, 0, operands)
            case And() | Or():
                return between(len(operands) if isinstance(part, And) else 1, len(operands), operands)
            case Implies():
                return between(1, 2, [between(0, 0, operands[:1]), operands[1]])
            case Cardinality():
                return between(part.fewest, part.most, operands)
            case Xor() | Iff():
                odd = sum(value for value, _ in operands) % 2 == 1
                every_literal = frozenset().union(*(literals for _, literals in operands))
                return odd == isinstance(part, Xor), every_literal
        assert isinstance(part, Constant)
        return part.value, frozenset()

    return formula.fold(combine)

"""Finding a resolution refutation that mentions only the user's atoms."""

from collections import Counter
from collections.abc import Iterable, Sequence

from kb.clauses.cnf import Encoding, conjuncts, multiply_out
from kb.clauses.vocabulary import Clause, Literal, Vocabulary
from kb.deadline import Deadline
from kb.engines.engine import Engine
from kb.engines.saturation import Derivation, saturate
from kb.engines.shortcuts import Shortcuts
from kb.formula import And, Atom, Cardinality, Constant, Formula, Iff, Implies, Not, Or, Xor
from kb.proofs.proof import Proof, Step

Evidence = tuple[bool, frozenset[Literal]]  # a formula's value in a model, and true literals that settle it


def refute(sentences: Sequence[Formula], query: Formula, engine: type[Engine], deadline: Deadline) -> Proof:
    """Derive the empty clause from sentences that entail the query, and from its negation."""
    vocabulary = Vocabulary()
    sources = _premises([*sentences, Not(query)], Shortcuts(engine, vocabulary), deadline)
    lines = _refutation(sources, deadline)
    while len(again := _refutation([line for line in lines if not line.parents], deadline)) < len(lines):
        lines = again  # with the unused premises gone, the search takes fewer detours

    given = {line for line in lines if not line.parents}
    lines = [premise for premise in sources if premise in given] + [line for line in lines if line.parents]
    place = {line.clause: number for number, line in enumerate(lines)}
    steps = []
    for line in lines:
        clause = tuple(map(vocabulary.spell, sorted(line.clause, key=abs)))
        parents = tuple(sorted(place[parent.clause] for parent in line.parents))
        steps.append(Step(clause, parents, sources.get(line)))
    return Proof(query, tuple(sentences), tuple(steps))


def _refutation(premises: Iterable[Derivation], deadline: Deadline) -> list[Derivation]:
    empty = saturate(premises, deadline)
    assert isinstance(empty, Derivation), "the premises have no model"
    return empty.lines()


def _premises(
    sentences: Sequence[Formula], solver: Shortcuts, deadline: Deadline
) -> dict[Derivation, Formula]:
    """Collect clauses of the sentences' CNF until they have no model, each with its sentence.

    The CNF of a large sentence is too long to write down, and a proof needs little of it. So we take one
    clause at a time: one that the model of those taken so far falsifies.
    """
    sources: dict[frozenset[Literal], Formula] = {}

    def take(clauses: list[Clause], source: Formula) -> None:
        solver.add(Encoding(clauses))
        for clause in clauses:
            sources.setdefault(frozenset(clause), source)

    large = []
    for sentence in sentences:
        for name in sentence.atoms:
            solver.vocabulary.number(name)
        for part, truth in conjuncts(sentence):
            if (clauses := multiply_out(part, truth, solver.vocabulary)) is None:
                large.append((part, truth, sentence))
            else:
                take(clauses, sentence)

    changes: Counter[int] = Counter()
    while large and solver.satisfiable([], deadline):
        deadline.check()
        model = set(solver.model.true)
        for part, truth, sentence in large:
            value, literals = _explain(part, model, solver.vocabulary, changes)
            if value != truth:
                take([tuple(-literal for literal in literals)], sentence)
        if solver.satisfiable([], deadline):
            changes.update(map(abs, solver.model.true - model))
    return {Derivation(clause): source for clause, source in sources.items()}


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

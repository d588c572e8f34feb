"""Premises over new names, for sentences whose own clauses are too many (Tseitin's extension rule).

A name stands for a part of a sentence, for the xor of the first few operands of one, or for "at least j of
the first few" of a count. All operands are taken in one order, so that sentences about the same atoms share
their names, in whatever order they were written. Xors, `<=>` and `~` inside each other count as one xor.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Sequence
from functools import partial
from itertools import chain, count

from kb.clauses.cnf import conjuncts, multiply_out, tidy
from kb.clauses.vocabulary import Clause, Literal, Vocabulary
from kb.deadline import Deadline
from kb.formula import And, Atom, Cardinality, Constant, Formula, Iff, Implies, Not, Or, Xor

Gate = tuple[list[Clause], list[Clause]]  # what holds if a formula is true, and if it is false
Sum = tuple[set[Formula], bool]  # terms, and whether to negate their xor


class Definitions:
    """The clauses of some sentences. The source of each is a sentence, or the variable that it defines."""

    def __init__(self, sentences: Sequence[Formula], deadline: Deadline) -> None:
        self.deadline, self.vocabulary = deadline, Vocabulary()
        self.sources: dict[Clause, Formula | int] = {}
        self._true = self.vocabulary.auxiliary()  # it is simplified out of every clause
        self._variables: dict[Hashable, int] = {}
        self._literals: dict[Formula, Literal] = {}  # of the terms
        self._meanings: dict[int, Callable[[], Formula]] = {}  # made only for the few that a proof uses
        self._prefixes: dict[tuple[int, Formula], int] = defaultdict(count(1).__next__)  # a trie of operands
        # The operands of the smallest counts come first, so that a total meets them group by group.
        parts = [part for each in sentences for part in each.parts()]
        lists = sorted((part.operands for part in parts if isinstance(part, Xor | Cardinality)), key=len)
        ranked = dict.fromkeys(map(_unsigned, chain(*lists, parts)))
        self._rank = {operand: rank for rank, operand in enumerate(ranked)}
        for sentence in sentences:
            for part, truth in conjuncts(sentence):
                deadline.check()
                if (clauses := multiply_out(part, truth, self.vocabulary)) is None:
                    literal = self._literal(part.fold(self._sum))
                    clauses = [(literal if truth else -literal,)]
                self._take(clauses, sentence)

    def name(self, variables: Collection[int]) -> dict[int, Formula]:
        """Call the defined ones among these variables D[1], D[2] and so on, and give their definitions."""
        stem = "D["
        definitions: dict[int, Formula] = {}
        while any(atom.startswith(stem) for atom in self.vocabulary.numbers):
            stem = "D" + stem
        for number, variable in enumerate(sorted(self._meanings.keys() & variables), 1):
            self.deadline.check()
            name = self.vocabulary.names[variable - 1] = f"{stem}{number}]"
            definitions[variable] = Iff(Atom(name), self._meanings[variable]())
        return definitions

    def _take(self, clauses: Sequence[Clause], source: Formula | int) -> None:
        unmet = (clause for clause in clauses if self._true not in clause)
        for clause in tidy([literal for literal in each if literal != -self._true] for each in unmet):
            self.sources.setdefault(clause, source)

    def _define(
        self, key: Hashable, meaning: Callable[[], Formula], if_true: list[Clause], if_false: list[Clause]
    ) -> Literal:
        """Give a variable for a formula, with the clauses that hold if it is true and if it is false."""
        if key not in self._variables:
            self.deadline.check()
            new = self._variables[key] = self.vocabulary.auxiliary()
            self._meanings[new] = meaning
            self._take([(-new, *clause) for clause in if_true] + [(new, *clause) for clause in if_false], new)
        return self._variables[key]

    def _sum(self, part: Formula, operands: list[Sum]) -> Sum:
        """Write a part as an xor: ~A is A xor true, A <=> B is A xor B xor true, and others are one term."""
        if not isinstance(part, Xor | Iff | Not):
            self._literals[part] = self._gate(part, [*map(self._literal, operands)])
            return {part}, False
        terms: set[Formula] = set()
        negated = not isinstance(part, Xor)
        for more, flip in operands:
            terms ^= more
            negated ^= flip
        return terms, negated

    def _literal(self, total: Sum) -> Literal:
        """Give a literal that is true exactly when the xor is."""
        terms, negated = total
        ordered = [(term, self._literals[term]) for term in sorted(terms, key=self._rank.__getitem__)]
        odd = self._parity(ordered) if ordered else -self._true
        return -odd if negated else odd

    def _gate(self, part: Formula, inputs: list[Literal]) -> Literal:
        """Give a literal that is true exactly when the part is, given such literals for its operands."""
        define = partial(self._define, part, lambda: part)
        match part:
            case Atom():
                return self.vocabulary.number(part.name)
            case Constant():
                return self._true if part.value else -self._true
            case And():
                return define(*_all_of(inputs))
            case Or():
                return define(*reversed(_all_of([-literal for literal in inputs])))
            case Implies():
                return define(*reversed(_all_of([inputs[0], -inputs[1]])))
        assert isinstance(part, Cardinality)
        pairs = zip(part.operands, inputs, strict=True)
        ordered = sorted(pairs, key=lambda pair: self._rank[_unsigned(pair[0])])
        enough, not_more = self._at_least(part.fewest, ordered), -self._at_least(part.most + 1, ordered)
        if self._true in (enough, not_more):
            return not_more if enough == self._true else enough
        return define(*_all_of([enough, not_more]))

    def _parity(self, ordered: list[tuple[Formula, Literal]]) -> Literal:
        prefix, odd = self._prefixes[0, ordered[0][0]], ordered[0][1]
        for size, (operand, literal) in enumerate(ordered[1:], 2):
            prefix = self._prefixes[prefix, operand]
            odd = self._define(prefix, partial(_over, Xor, ordered, size), *_differ(odd, literal))
        return odd

    def _at_least(self, needed: int, ordered: list[tuple[Formula, Literal]]) -> Literal:
        """Count along the operands: j are true if j were before this one, or j - 1 were and it is true."""
        prefix, false = 0, -self._true
        reached = {0: self._true}
        for size, (operand, literal) in enumerate(ordered, 1):
            prefix, before, reached = self._prefixes[prefix, operand], reached, {0: self._true}
            for j in range(max(1, needed - len(ordered) + size), min(needed, size) + 1):
                same, fewer = before.get(j, false), before[j - 1]
                meaning = partial(_over, partial(Cardinality, "at_least", j), ordered, size)
                clauses: Gate = [(fewer,), (same, literal)], [(-same,), (-fewer, -literal)]
                reached[j] = literal if size == 1 else self._define((j, prefix), meaning, *clauses)
        return reached.get(needed, false)


def _unsigned(formula: Formula) -> Formula:
    return formula.operands[0] if isinstance(formula, Not) else formula


def _over(connective: Callable[..., Formula], ordered: list[tuple[Formula, Literal]], size: int) -> Formula:
    return connective(*(operand for operand, _ in ordered[:size]))


def _all_of(literals: list[Literal]) -> Gate:
    return [(literal,) for literal in literals], [tuple(-literal for literal in literals)]


def _differ(a: Literal, b: Literal) -> Gate:
    return [(a, b), (-a, -b)], [(-a, b), (a, -b)]

"""Exact model counts and probabilities, read off a circuit."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal, localcontext
from functools import cached_property
from itertools import islice
from math import prod

from kb.clauses.cnf import Encoding
from kb.clauses.fast_encoding import encode_fast
from kb.clauses.vocabulary import Literal, Vocabulary
from kb.counting.chances import Chances, Cube, cubes
from kb.counting.circuit import Circuit
from kb.counting.constraints import Branch, Constraint, connected, index_of, simplify, variables_of
from kb.counting.measure import WIDE, Measure
from kb.deadline import Deadline
from kb.formula import Formula

MAX_ATOMS = 1_000_000
DEFINITION = 130  # the most clauses that are examined as the definition of one variable
SHORT = 8  # the most variables, and the most cubes, of a query that is read off the circuit
HALF = Decimal("0.5")
DIGITS = 20  # of a weighted count; the arithmetic has 28, and rounding spoils the last few


class ModelCounter:
    """The models of some sentences, by a measure. Inside, the two weights of a shown variable sum to 1.

    With `only_count` it is built sooner, but answers nothing except `count`.
    """

    def __init__(
        self, sentences: Iterable[Formula], measure: Measure, deadline: Deadline, only_count: bool = False
    ) -> None:
        self.measure, self.only_count = measure, only_count
        self._vocabulary = vocabulary = Vocabulary()
        encodings = (
            encode_fast(sentence, vocabulary, deadline=deadline) for sentence in deadline.pace(sentences)
        )
        constraints = [constraint for encoding in encodings for constraint in _constraints(encoding)]
        self.atoms, variables = dict(vocabulary.numbers), set(range(1, len(vocabulary.names) + 1))
        shown = variables if measure.shown is None else set(map(vocabulary.number, measure.shown))
        self._hidden = hidden = variables - shown
        self._weight: defaultdict[Literal, Decimal] = defaultdict(lambda: HALF)
        for name in measure.weights:
            variable = vocabulary.number(name)
            self._weight[variable], self._weight[-variable] = measure.chances(name)
        for variable in hidden:
            self._weight[variable] = self._weight[-variable] = Decimal(1)
        self._weightless = not measure.total(measure.weights if measure.shown is None else measure.shown)

        outcome = simplify(constraints)
        self._refuted = outcome is None
        forced, remaining = outcome or (set(), [])
        lopsided = {abs(literal) for literal, weight in self._weight.items() if weight != HALF} - hidden
        self._defined, remaining = _set_definitions_aside(remaining, lopsided, hidden, deadline)
        self._circuit = Circuit(remaining, hidden, only_count)
        self._root = self._circuit.branch(forced, remaining, variables - self._defined.keys(), deadline)
        # Each shown variable in the circuit halves a model's weight, but just the shown atoms should.
        self._in_circuit, self._forced = variables - hidden - self._defined.keys(), forced
        self._doublings = len(self._in_circuit) - len(shown.intersection(self.atoms.values()))

        # All that a question about a variable needs to take into account:
        self._context = self._defined | {abs(literal): [(1, (literal,))] for literal in forced}
        self._components: dict[int, Chances] = {}
        self._values: list[Decimal] = []
        for part, node in () if only_count else zip(connected(remaining), self._root.parts, strict=True):
            own, chances = variables_of(part), Chances(self._circuit.nodes, node, self._values, self._weight)
            self._context |= dict.fromkeys(own, part)
            self._components |= dict.fromkeys(own, chances)

    def count(self) -> int:
        def models(branch: Branch, values: list[int]) -> int:
            return prod([values[part] for part in branch.parts], start=branch.times) << len(branch.free)

        return 0 if self._refuted else models(self._root, self._circuit.evaluate(models, [], 0))

    def weighted_count(self, atoms: Iterable[str]) -> Decimal:
        """Add up the weights of the models over these atoms: all that are shown, in a sentence or not."""
        with localcontext(WIDE) as context:
            weight = self._whole_weight * Decimal(2) ** self._doublings * self.measure.total(atoms)
            context.prec = DIGITS
            return weight.normalize() + 0  # adding 0 writes 1E+2 as 100

    def probability(self, query: Formula, deadline: Deadline) -> float:
        encoding = encode_fast(query, self._vocabulary, deadline=deadline)
        with localcontext(WIDE):
            self._require_weight()
            return float(self._chance(_constraints(encoding), deadline) * 2 ** len(encoding.auxiliaries))

    def marginals(self, deadline: Deadline) -> dict[str, float]:
        """Give every shown atom's probability."""
        shown = ((name, variable) for name, variable in self.atoms.items() if variable not in self._hidden)
        with localcontext(WIDE):
            self._require_weight()
            return {name: float(self._chance_of_atom(variable, deadline)) for name, variable in shown}

    def _chance_of_atom(self, variable: int, deadline: Deadline) -> Decimal:
        if variable in self._in_circuit:
            return self._chance_of_cube({variable}, deadline)
        return self._chance([(1, (variable,))], deadline)

    def _chance(self, claim: list[Constraint], deadline: Deadline) -> Decimal:
        """Read a short claim off the circuit. Compile any other with the components that it touches."""
        variables = variables_of(claim)
        is_short = len(variables) <= SHORT and variables <= self._in_circuit
        if is_short and len(cases := [*islice(cubes(claim), SHORT + 1)]) <= SHORT:
            return sum((self._chance_of_cube(cube, deadline) for cube in cases), Decimal(0))
        context = self._context_of(variables)
        return self._weigh_afresh(context + claim, deadline) / self._weigh_afresh(context, deadline)

    def _chance_of_cube(self, cube: Cube, deadline: Deadline) -> Decimal:
        """The components are independent of each other, and so is each variable that is in none."""
        chance, by_component = Decimal(1), defaultdict[Chances, Cube](set)
        for literal in cube:
            if component := self._components.get(abs(literal)):
                by_component[component].add(literal)
            elif literal not in self._forced:
                chance *= 0 if -literal in self._forced else self._weight[literal]
        return prod((component.of(own, deadline) for component, own in by_component.items()), start=chance)

    def _weigh(self, branch: Branch, values: list[Decimal]) -> Decimal:
        # A free variable adds a factor of 1, since its two weights sum to that.
        factors = [*map(self._weight.__getitem__, branch.literals), *map(values.__getitem__, branch.parts)]
        return prod(factors, start=Decimal(1))

    @cached_property
    def _whole_weight(self) -> Decimal:
        values = self._circuit.evaluate(self._weigh, self._values, Decimal(0))
        return Decimal(0) if self._refuted or self._weightless else self._weigh(self._root, values)

    def _require_weight(self) -> None:
        if not self._whole_weight:
            if self.count():
                raise ValueError("these weights give every model of the KB probability 0")
            raise ValueError(
                "the KB is inconsistent, so nothing has a probability. kb.why() shows the clash."
            )

    def _weigh_afresh(self, constraints: list[Constraint], deadline: Deadline) -> Decimal:
        if not (outcome := simplify(constraints)):
            return Decimal(0)
        branch = self._circuit.branch(*outcome, set(), deadline)
        return self._weigh(branch, self._circuit.evaluate(self._weigh, self._values, Decimal(0)))

    def _context_of(self, variables: set[int]) -> list[Constraint]:
        context: list[Constraint] = []
        agenda, seen = list(variables), set()
        for variable in agenda:
            if variable in self._context and id(constraints := self._context[variable]) not in seen:
                seen.add(id(constraints))
                context += constraints
                agenda += variables_of(constraints)
        return context


def count_by_size(clauses: Iterable[Sequence[Literal]]) -> list[int]:
    """Count the models of integer clauses in which none, one, two... of their variables are true.

    A true literal weighs x, so the count is a polynomial. With a large power of two for x, it is one integer
    whose digits are the coefficients.

    >>> count_by_size([[1, 2], [2, 3]])
    [0, 1, 3, 1]
    """
    constraints = [(1, tuple(clause)) for clause in clauses]
    variables = variables_of(constraints)
    digit, circuit = len(variables) + 1, Circuit(constraints)

    def polynomial(branch: Branch, values: list[int]) -> int:
        true = sum(literal > 0 for literal in branch.literals)
        free = [1 + (1 << digit)] * len(branch.free)
        return prod([*free, *(values[part] for part in branch.parts)]) << digit * true

    total = 0
    if outcome := simplify(constraints):
        forced, remaining = outcome
        root = circuit.branch(forced, remaining, variables, Deadline())
        total = polynomial(root, circuit.evaluate(polynomial, [], 0))
    return [total >> digit * size & (1 << digit) - 1 for size in range(digit)]


def _constraints(encoding: Encoding) -> list[Constraint]:
    constraints = [(1, tuple(sorted(clause, key=abs))) for clause in encoding.clauses]
    for needed, literals, unless in encoding.quotas:
        if needed > 0:  # `unless` is repeated `needed` times, so that it meets the quota alone
            escape = (unless,) * needed if unless else ()
            constraints.append((needed, tuple(sorted(literals + escape, key=abs))))
    return constraints


def _set_definitions_aside(
    constraints: list[Constraint], kept: set[int], hidden: set[int], deadline: Deadline
) -> tuple[dict[int, list[Constraint]], list[Constraint]]:
    """Take out the variables that are defined and not used, such as the breeze in a room never visited.

    Each model of the rest gives such a variable exactly one value, so it changes no count; but left in, its
    definition would tie together variables that are otherwise independent. A shown variable that hidden ones
    define must stay, because it may be all that tells two models apart.
    """
    index, gone = index_of(constraints), set()
    defined: dict[int, list[Constraint]] = {}
    agenda = list(index)
    for variable in agenda:
        deadline.check()
        if variable in kept or variable in defined:
            continue
        index[variable] = [occurrence for occurrence in index[variable] if occurrence[0] not in gone]
        places = [place for place, _ in index[variable]]
        if not 2 <= len(places) <= DEFINITION:
            continue
        group = [constraints[place] for place in places]
        if _defines(group, variable) and (variable in hidden or hidden.isdisjoint(variables_of(group))):
            defined[variable] = group
            gone.update(places)
            agenda += variables_of(group)
    return defined, [constraint for place, constraint in enumerate(constraints) if place not in gone]


def _defines(group: Sequence[Constraint], variable: int) -> bool:
    """Say whether these constraints always allow the variable one value, and never both."""
    if any(needed > 1 or len(set(map(abs, literals))) < len(literals) for needed, literals in group):
        return False
    if_false = [set(literals) - {variable} for _, literals in group if variable in literals]
    if_true = [set(literals) - {-variable} for _, literals in group if -variable in literals]
    if not all(any(-literal in other for literal in one) for one in if_false for other in if_true):
        return False  # where a resolvent is false, neither value will do
    # Every assignment must falsify a remainder. Mostly propagation shows it; for xor, they list every row.
    remainders = [(1, tuple(rest)) for rest in if_false + if_true]
    widths = {frozenset(map(abs, rest)) for _, rest in remainders}
    whole_table = len(widths) == 1 and len(set(map(frozenset, if_false + if_true))) == 2 ** len(widths.pop())
    return whole_table or simplify(remainders) is None

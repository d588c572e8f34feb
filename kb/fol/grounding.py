"""The search for a finite model, of one thing, then two, and so on, by grounding to propositional clauses.

A world of n things is one sort, with the `Tables` of any finite world. All the instances of a clause can be
very many, so the solver gets only those that its last model makes false. Each is written straight in the
solver's numbers: the formulas of `finite.grounder` make a small search two to four times as slow.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, product, takewhile, zip_longest

from kb.deadline import Deadline
from kb.engines.solvers import Solver
from kb.errors import OutOfWork
from kb.fol.finite.tables import Tables
from kb.fol.model import Model, Things
from kb.formula import Formula
from kb.syntax.first_order.formulas import Predication
from kb.syntax.first_order.sorts import Sorts
from kb.syntax.first_order.terms import EQUALS, Literal, Term, Variable, is_variable, subterms, variables

MAX_ATOMS = 200_000  # of one grounding, so that memory is bounded
MAX_CLAUSES = 300_000
MAX_THINGS = 100
SMALL = 5  # things
EAGER = 100  # a clause with no more instances than this has them all told at once
BATCH = 200  # the most false instances of one clause that are told in a round
FIRST_TRY = 1000  # work for the solver, after which the prover has its turn again
INSTANCE, TRIAL = 0.2, 0.1  # the work of telling one instance, and of trying one value of a variable
THING = "Thing"  # the one sort

Values = dict[Term, int]  # of variables and of terms


class Signature:
    """The arity of each symbol."""

    def __init__(self, atoms: Sequence[Term]) -> None:
        terms = (term for atom in atoms for term in subterms(atom)[1:] if not is_variable(term))
        self.functions = {term[0]: len(term) - 1 for term in terms}
        self.relations = {atom[0]: len(atom) - 1 for atom in atoms if atom[0] != EQUALS}

    def fits(self, size: int) -> bool:
        arities = [*self.relations.values(), *(arity + 1 for arity in self.functions.values())]
        return size <= MAX_THINGS and bool(sum(size**arity for arity in arities) <= MAX_ATOMS)

    def sorts(self, size: int) -> Sorts:
        functions = {name: ((THING,) * arity, THING) for name, arity in self.functions.items()}
        predicates = {name: (THING,) * arity for name, arity in self.relations.items()}
        return Sorts({THING: tuple(range(size))}, functions, predicates)


def finite_models(
    sentences: Sequence[Formula], clauses: Sequence[Sequence[Literal]], deadline: Deadline
) -> Iterator[Model | None]:
    """Yield None often, and then a small model of the sentences, whose clauses these are."""
    written = [part.atom for each in sentences for part in each.parts() if isinstance(part, Predication)]
    shown, whole = Signature(written), Signature(written + [atom for each in clauses for _, atom in each])
    distinct = _distinct_constants(clauses)
    whole.functions = dict.fromkeys(distinct, 0) | whole.functions  # they name the first things
    constants = [name for name, arity in whole.functions.items() if not arity]

    def search(sizes: Iterable[int], named: Sequence[str]) -> Iterator[Model | None]:
        for size in takewhile(whole.fits, sizes):
            yield from Grounding(whole, size, deadline).search(clauses, named)

    # To rule out a size may be as hard as the pigeonhole principle. So past the small sizes, the search takes
    # turns with one in which each constant names a thing of its own.
    least, most = max(1, len(distinct)), len(constants)
    larger = search(count(max(least, SMALL + 1)), distinct)
    unique_names = search(range(most, most + 3) if most > max(least, SMALL) else (), constants)
    turns = chain.from_iterable(zip_longest(larger, unique_names))
    for found in chain(search(range(least, SMALL + 1), distinct), turns):
        if found:
            functions = {name: found.functions[name] for name in shown.functions}
            found = Model(found.size, functions, {name: found.relations[name] for name in shown.relations})
            if not all(found.satisfies(sentence, {}, deadline) for sentence in sentences):
                raise AssertionError("a model of the clauses is no model of their sentences")
        yield found


def _distinct_constants(clauses: Sequence[Sequence[Literal]]) -> list[str]:
    """Pick some constants of which each two are told to differ. No model has fewer things."""
    others = defaultdict[str, set[str]](set)
    for clause in clauses:
        match clause:
            case [(False, ("=", (a,), (b,)))]:
                others[a].add(b)
                others[b].add(a)
    chosen: list[str] = []
    for name in sorted(others, key=lambda name: -len(others[name])):
        if others[name].issuperset(chosen):
            chosen.append(name)
    return chosen


class Grounding:
    def __init__(self, signature: Signature, size: int, deadline: Deadline) -> None:
        self.size, self.deadline, self.solver, self.told = size, deadline, Solver(), 0
        sorts, atoms, constants = signature.sorts(size), count(1), count(1)

        def cell_of(_: str, row: Things) -> dict[int, int]:
            choices = size if row else min(size, next(constants))  # things can be numbered as they are named
            return {value: next(atoms) for value in range(choices)}

        self.tables = Tables(sorts, sorts.predicates, lambda _name, _row: next(atoms), cell_of)
        self.functions, self.relations = self.tables.functions, self.tables.relations

    def search(self, clauses: Sequence[Sequence[Literal]], named: Sequence[str]) -> Iterator[Model | None]:
        """Look for a model in which the `named` constants, which come first, are the first things in order.

        A row of a function may be given several values. Any of them will do, and the first is taken.
        """
        for name in named:
            *earlier, _ = self.functions[name][()].values()
            self.solver.clauses += [(-atom,) for atom in earlier]
        for table in self.functions.values():
            self.solver.clauses += [tuple(cell.values()) for cell in table.values()]
            self.deadline.check(INSTANCE * len(table))
            yield None
        self.deadline.check(TRIAL * sum(map(len, self.relations.values())))  # for making their atoms
        large = []
        for clause in clauses:
            terms = [*dict.fromkeys(term for _, atom in clause for term in subterms(atom)[1:])]
            if self.size ** len(terms) > EAGER:
                large.append(clause)
                continue
            for things in product(range(self.size), repeat=len(terms)):
                self._tell(clause, dict(zip(terms, things, strict=True)))
            yield None
        allowed = FIRST_TRY
        while self.told < MAX_CLAUSES:
            attempt = self.deadline.part(allowed)
            try:
                world = self.solver.solve([], attempt)
            except OutOfWork:
                self.deadline.check(allowed)
                allowed *= 2
                yield None
                continue
            self.deadline.check(1 + attempt.work + TRIAL * len(world or ()))
            if world is None:
                return
            model, before = Model(self.size, *self.tables.read(set(world).__contains__)), self.told
            for clause in large:
                yield from self._tell_false_instances(clause, model)
            if self.told == before:
                yield model
                return
            yield None

    def _tell(self, clause: Sequence[Literal], values: Values) -> None:
        """Tell that, if the clause's variables and terms have these values, one of its literals is true."""
        self.deadline.check(INSTANCE)
        literals: list[int] = []
        for term, value in values.items():
            if not is_variable(term):
                choices = self.functions[term[0]][tuple([values[part] for part in term[1:]])]
                if value not in choices:
                    return
                literals.append(-choices[value])
        for positive, atom in clause:
            things = tuple([values[term] for term in atom[1:]])
            if atom[0] != EQUALS:
                row = self.relations[atom[0]][things]
                literals.append(row if positive else -row)
            elif (things[0] == things[1]) == positive:
                return
        self.solver.clauses.append(tuple(literals))
        self.told += 1

    def _tell_false_instances(self, clause: Sequence[Literal], model: Model) -> Iterator[None]:
        """Give the variables values one by one, and go no further where a literal is already true."""
        literals = sorted(clause, key=lambda literal: len(variables([literal[1]])))
        names, limit = variables(atom for _, atom in literals), self.told + BATCH
        decided: list[list[Literal]] = [[] for _ in range(len(names) + 1)]  # by so many variables
        for literal in literals:
            decided[max((names.index(name) + 1 for name in variables([literal[1]])), default=0)].append(
                literal
            )
        stack: list[dict[Variable, int]] = [{}]
        for tried in count(1):
            if not stack or self.told >= limit:
                return
            if tried % BATCH == 0:
                self.deadline.check(TRIAL * BATCH)
                yield None
            scope = stack.pop()
            if any(model.holds(atom, scope) == positive for positive, atom in decided[len(scope)]):
                continue
            if len(scope) < len(names):
                stack += [scope | {names[len(scope)]: thing} for thing in range(self.size)]
            else:
                terms = (term for _, atom in clause for term in subterms(atom)[1:])
                self._tell(clause, {term: model.value(term, scope) for term in terms})

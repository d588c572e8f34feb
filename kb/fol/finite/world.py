"""The sentences of a problem with sorts, grounded into one propositional KB."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from kb.base import KB
from kb.deadline import Deadline
from kb.fol.finite.atoms import MAX_ATOMS, Atoms, Cell
from kb.fol.finite.connectives import Ground
from kb.fol.finite.definitions import ClosedRelations, definitions_in, is_only_a_definition
from kb.fol.finite.grounder import Grounder, Scope
from kb.fol.finite.interpretation import Interpretation
from kb.fol.finite.tables import Row, Tables
from kb.formula import Atom, Cardinality, Constant, Formula, Not
from kb.proofs.collector import collector_paused
from kb.syntax.first_order.declarations import Declarations
from kb.syntax.first_order.signature import atoms
from kb.syntax.first_order.sorted_reading import is_closed
from kb.syntax.first_order.sorting import Sorting
from kb.syntax.first_order.sorts import Value
from kb.syntax.first_order.terms import BUILT_IN

BATCH = 100  # formulas


class Instance(NamedTuple):
    """A told sentence, with values for its outer variables."""

    sentence: Formula
    scope: Scope


class World:
    """`origins` has the instances behind each sentence of `kb`, except those that give a cell one value."""

    def __init__(self, sentences: Collection[Formula], declared: Declarations, deadline: Deadline) -> None:
        assert declared.sorts
        self.declared, self.sorts, self.atoms = declared, declared.sorts, Atoms(declared.sorts, deadline)
        self.closed = ClosedRelations(sentences, declared, self.atoms, deadline)
        self.grounder = Grounder(self.atoms, declared, self.closed.rows)
        self.kb = KB()
        self._tell(map(Cell.has_one_value, self.atoms.cells.values()), deadline)
        self.origins: defaultdict[Formula, list[Instance]] = defaultdict(list)
        self.grounded: dict[Formula, list[Formula]] = {}  # the sentences of `kb` for each told one
        self.add(sentences, deadline)

    # Telling

    def defines(self, sentences: Iterable[Formula]) -> bool:
        """Say whether any of these bears on a closed predicate. Then all must be grounded again."""
        return any(definitions_in(sentence, self.declared) for sentence in sentences)

    def add(self, sentences: Iterable[Formula], deadline: Deadline) -> None:
        self.grounder.deadline = self.closed.deadline = deadline
        with collector_paused():
            self._tell((each for sentence in sentences for each in self._formulas_of(sentence)), deadline)

    def _formulas_of(self, sentence: Formula) -> Iterator[Formula]:
        formulas = self.grounded[sentence] = []
        if not (is_only_a_definition(sentence) and self.defines([sentence])):
            for scope, ground in self.grounder.instances(sentence, {}):
                formulas.append(formula := as_formula(ground))
                self.origins[formula].append(Instance(sentence, scope))
                yield formula

    def _tell(self, formulas: Iterator[Formula], deadline: Deadline) -> None:
        """Tell them in batches, because `KB.tell` has no time-out."""
        while batch := [*islice(formulas, BATCH)]:
            self.kb.tell(*batch)
            deadline.check(0)

    def remove(self, sentences: Collection[Formula]) -> None:
        for formula in {formula for sentence in sentences for formula in self.grounded.pop(sentence)}:
            self.origins[formula] = [each for each in self.origins[formula] if each.sentence not in sentences]
            if not self.origins[formula]:
                del self.origins[formula]
                if not any(formula == cell.has_one_value() for cell in self._cells_of(formula)):
                    self.kb.retract(formula)

    def _cells_of(self, formula: Formula) -> list[Cell]:
        first = formula.operands[0] if isinstance(formula, Cardinality) else None
        return (
            [cell for cell in self.atoms.cells.values() if first in cell.has.values()]
            if first is not None
            else []
        )

    # Asking

    def ground(self, query: Formula, timeout: float | None, scope: Scope | None = None) -> Formula:
        self.kb.timeout = timeout
        self.grounder.deadline = self.closed.deadline = Deadline(timeout)
        return as_formula(self.grounder.ground(query, scope or {}))

    def find(self, query: Formula, limit: int | None, timeout: float | None) -> list[dict[str, str]]:
        """List the values of the free variables for which the query follows, in the order of their sorts."""
        ranges, deadline = Sorting(self.sorts, None).scope_of(query), Deadline(timeout)
        scopes = (dict(zip(ranges, row, strict=True)) for row in self.atoms.tuples((*ranges.values(),)))
        found = (each for each in deadline.pace(scopes) if self.kb.ask(self.ground(query, timeout, each)))
        return [{str(name): str(value) for name, value in each.items()} for each in islice(found, limit)]

    def predicates(self) -> dict[str, tuple[str | None, ...]]:
        """Give the predicates that are to be found, with the sorts of their places."""
        used = {a[0]: len(a) - 1 for each in self.grounded for a in atoms(each) if a[0] not in BUILT_IN}
        undeclared = {name: (None,) * arity for name, arity in used.items() if not self.sorts.has(name)}
        every = {**self.sorts.predicates, **undeclared}
        return {name: sorts for name, sorts in every.items() if not is_closed(name, self.declared)}

    def unknowns(self) -> list[Atom]:
        """List the atoms to which a model gives a value."""
        predicates = self.predicates()
        if (count := sum(map(self.atoms.size, predicates.values()))) > MAX_ATOMS:
            raise ValueError(
                f"the predicates have {count:,} rows, and a model may have at most {MAX_ATOMS:,}."
            )
        rows = [
            self.atoms.row(name, row)
            for name, sorts in predicates.items()
            for row in self.atoms.tuples(sorts)
        ]
        return [*(atom for cell in self.atoms.cells.values() for atom in cell.has.values()), *rows]

    def count(self) -> int:
        """An atom that is in no sentence doubles the count."""
        return self.kb.count() << len(self.unknowns()) - len(self.kb.atoms)

    def models(self) -> Iterator[Interpretation]:
        unknowns, tables = self.unknowns(), self._tables()
        return (Interpretation(*tables.read(model.__getitem__)) for model in self.kb.models(unknowns))

    def facts(self) -> set[str]:
        """Give the literals that follow. Where a cell's value follows, its other values are left out."""
        found = self.kb.facts(self.unknowns())
        if self.kb.consistent():
            for cell in self.atoms.cells.values():
                if any(atom.name in found for atom in cell.has.values()):
                    found.difference_update(f"~{atom.name}" for atom in cell.has.values())
        meanings = self.atoms.meanings
        return {str(Not(meanings[each[1:]]) if each[0] == "~" else meanings[each]) for each in found}

    def interpretation(self, model: Mapping[str, bool]) -> Interpretation:
        return Interpretation(*self._tables().read(lambda name: model.get(name, False)))

    def _tables(self) -> Tables[str]:
        def cell_of(name: str, row: Row) -> dict[Value, str]:
            return {value: atom.name for value, atom in self.atoms.cells[name, row].has.items()}

        return Tables(
            self.sorts, self.predicates(), lambda name, row: self.atoms.row(name, row).name, cell_of
        )


def as_formula(ground: Ground) -> Formula:
    return Constant(ground) if isinstance(ground, bool) else ground

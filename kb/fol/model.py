"""A finite model (Russell and Norvig, section 8.2): some things, and what each symbol means among them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from kb.deadline import NEVER, Deadline
from kb.formula import And, Cardinality, Constant, Formula, Iff, Implies, Not, Or, Xor
from kb.output.documents import Document, Fields, Paragraph, Table, notation
from kb.output.shown import Shown
from kb.syntax.first_order.formulas import Exists, ForAll, Predication
from kb.syntax.first_order.terms import EQUALS, Term, Variable, is_variable

SHARED_NAMES = "There is no such world in which different names are different things."

Things = tuple[int, ...]


@dataclass(frozen=True, repr=False)
class Model(Shown):
    """The things are the numbers below `size`. A table has a row for each tuple of arguments."""

    size: int
    functions: Mapping[str, Mapping[Things, int]]
    relations: Mapping[str, Mapping[Things, bool]]
    names_must_coincide: bool = False  # whether it is proved that no such model keeps all names apart

    def value(self, term: Term, scope: Mapping[Variable, int]) -> int:
        if is_variable(term):
            return scope[term]
        return self.functions[term[0]][tuple([self.value(part, scope) for part in term[1:]])]

    def holds(self, atom: Term, scope: Mapping[Variable, int]) -> bool:
        things = tuple([self.value(term, scope) for term in atom[1:]])
        return things[0] == things[1] if atom[0] == EQUALS else self.relations[atom[0]][things]

    def satisfies(
        self, formula: Formula, scope: Mapping[Variable, int] | None = None, deadline: Deadline = NEVER
    ) -> bool:
        """Evaluate a sentence, by the definition of truth."""
        scope = scope or {}
        if isinstance(formula, ForAll | Exists):
            deadline.check(0)
            scopes = ({**scope, formula.variable: n} for n in range(self.size))
            cases = (self.satisfies(formula.body, each, deadline) for each in scopes)
            return all(cases) if isinstance(formula, ForAll) else any(cases)
        values = (self.satisfies(operand, scope, deadline) for operand in formula.operands)
        match formula:
            case Predication():
                return self.holds(formula.atom, scope)
            case Not():
                return not next(values)
            case And():
                return all(values)
            case Or():
                return any(values)
            case Implies():
                return not next(values) or next(values)
            case Iff():
                return next(values) == next(values)
            case Xor():
                return sum(values) % 2 == 1
            case Cardinality():
                return formula.fewest <= sum(values) <= formula.most
        assert isinstance(formula, Constant)
        return formula.value

    @cached_property
    def names(self) -> list[list[str]]:
        """The constants that name each thing."""
        return [
            [name for name, table in self.functions.items() if table.get(()) == n] for n in range(self.size)
        ]

    def document(self) -> Document:
        kinds = {name: table for name, table in self.relations.items() if (0,) in table}
        maps = {name: table for name, table in self.functions.items() if (0,) in table}
        heads = ["Thing", "Names", *map(notation, kinds), *map(notation, maps)]
        rows = [
            [
                self._label(n),
                notation(", ".join(names)) if names else "none",
                *("yes" if table[n,] else "no" for table in kinds.values()),
                *(self._label(table[n,]) for table in maps.values()),
            ]
            for n, names in enumerate(self.names)
        ]
        title = Paragraph(f"A world of {self.size} {'thing' if self.size == 1 else 'things'}:")
        notes = [Paragraph(SHARED_NAMES)] if self.names_must_coincide else []
        return Document(title, Table(heads, rows), Fields(self._others()), *notes)

    def _others(self) -> Iterator[tuple[str, str]]:
        for name, relation in self.relations.items():
            if () in relation:
                yield notation(name), "true" if relation[()] else "false"
            elif (0,) not in relation:
                true = [self._tuple(things) for things, holds in relation.items() if holds]
                yield (
                    notation(name),
                    f"holds of {', '.join(true)}, and no others" if true else "holds of nothing",
                )
        for name, table in self.functions.items():
            if () not in table and (0,) not in table:
                yield (
                    notation(name),
                    ", ".join(f"{self._tuple(key)} is {self._label(n)}" for key, n in table.items()),
                )

    def _label(self, thing: int) -> str:
        return f"#{thing + 1}"

    def _tuple(self, things: Things) -> str:
        return f"({', '.join(map(self._label, things))})"

    def to_dict(self) -> dict[str, Any]:
        return {
            "size": self.size,
            "constants": {name: table[()] for name, table in self.functions.items() if () in table},
            "functions": {
                name: [[*things, value] for things, value in table.items()]
                for name, table in self.functions.items()
                if () not in table
            },
            "relations": {
                name: [list(things) for things, holds in table.items() if holds]
                for name, table in self.relations.items()
            },
        }

    __repr__ = Shown.to_text

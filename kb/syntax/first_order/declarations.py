"""What a problem says about its world in lines that are no sentences, such as `closed Parent`."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from kb.formula import And, Formula, Implies, Not
from kb.syntax.first_order.formulas import Exists, ForAll, free_variables
from kb.syntax.first_order.signature import atoms
from kb.syntax.first_order.sorts import KEYWORDS, Sorts
from kb.syntax.first_order.spellings import SYMBOL, normal_symbol
from kb.syntax.first_order.terms import BUILT_IN
from kb.syntax.passage import Passage


@dataclass(frozen=True)
class Declarations:
    """The database semantics of Russell and Norvig's section 8.2.8, in whole or in part.

    An atom of a closed predicate is true only if the facts and rules give it. Closing any predicate also
    makes different names different things.
    """

    closed: frozenset[str] = frozenset()
    is_all_closed: bool = False
    unique_names: bool = False
    sorts: Sorts | None = None  # of a finite world

    @property
    def closes_anything(self) -> bool:
        return self.is_all_closed or bool(self.closed)

    @property
    def has_unique_names(self) -> bool:
        return self.unique_names or self.closes_anything

    def is_closed(self, predicate: str) -> bool:
        return self.is_all_closed or predicate in self.closed

    def are_closed(self, formula: Formula) -> bool:
        """Say whether a formula has predicates, and all of them are closed."""
        names = {atom[0] for atom in atoms(formula)} - BUILT_IN
        return bool(names) and all(map(self.is_closed, names))

    def after(self, line: Passage) -> Declarations:
        """Take in a line that `kb.syntax.naming.WORLD` matches."""
        keyword, rest = line.text.strip().removesuffix(".").split(maxsplit=1)
        if keyword in KEYWORDS:
            return replace(self, sorts=(self.sorts or Sorts()).after(line))
        if keyword == "unique":
            return replace(self, unique_names=True)
        if rest == "world":
            return replace(self, is_all_closed=True)
        if not re.fullmatch(rf"{SYMBOL}(?:\s*+,\s*+{SYMBOL})*+", rest):
            cause = "list the predicates by name, with commas between them, as in: closed Parent, Sibling"
            raise line.error(cause, line.text.index(rest))
        return replace(self, closed=self.closed.union(map(normal_symbol, re.findall(SYMBOL, rest))))

    def lines(self) -> list[str]:
        """Write the lines that declare the same."""
        return [*(self.sorts.lines() if self.sorts else []), *self._closing_lines()]

    def _closing_lines(self) -> list[str]:
        if self.is_all_closed:
            return ["closed world"]
        if self.closed:
            return [
                "closed " + ", ".join('"world"' if name == "world" else name for name in sorted(self.closed))
            ]
        return ["unique names"] if self.unique_names else []

    def meaning_of(self, sentence: Formula) -> Formula:
        """In a rule, a variable that stands only inside one closed negation means "there is none".

        >>> from kb.syntax.first_order.reading import parse
        >>> print(Declarations(is_all_closed=True).meaning_of(parse("Man(x) & ~Wife(y, x) -> Single(x)")))
        forall x. (Man(x) & ~(exists y. Wife(y, x)) -> Single(x))
        """
        names, rule = [], sentence
        while isinstance(rule, ForAll):
            names.append(rule.variable)
            rule = rule.body
        if not (self.closes_anything and names and isinstance(rule, Implies)):
            return sentence
        condition, conclusion = rule.operands
        parts = [*_conjuncts(condition), conclusion]
        local = [name for name in names if sum(name in free_variables(part) for part in parts) == 1]

        def with_local_variables(part: Formula) -> Formula:
            if type(part) is not Not or not self.are_closed(part):
                return part
            return Not(
                Exists.over([name for name in free_variables(part) if name in local], part.operands[0])
            )

        meant = Implies(_in_conjuncts(with_local_variables, condition), conclusion)
        kept = [name for name in names if name in free_variables(meant)]
        return sentence if meant == rule else ForAll.over(kept, meant)


def _conjuncts(formula: Formula) -> list[Formula]:
    if isinstance(formula, And):
        return [part for operand in formula.operands for part in _conjuncts(operand)]
    return [formula]


def _in_conjuncts(change: Callable[[Formula], Formula], formula: Formula) -> Formula:
    if isinstance(formula, And):
        return And(*(_in_conjuncts(change, operand) for operand in formula.operands))
    return change(formula)

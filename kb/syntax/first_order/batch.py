"""Sentences without sorts, read in one batch: which names are variables, and what use each symbol has."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from kb.errors import OtherReading, ParseError
from kb.formula import Formula
from kb.syntax.first_order.atoms import letters_of
from kb.syntax.first_order.facts import CONSTANT, NotPlain, PlainFacts
from kb.syntax.first_order.formulas import ForAll, Ranging, free_variables
from kb.syntax.first_order.parser import Draft
from kb.syntax.first_order.settled import Settled
from kb.syntax.first_order.signature import Signature, Use, declare, uses
from kb.syntax.naming import (
    Doubt,
    Usage,
)
from kb.syntax.passage import Passage
from kb.syntax.sentences import as_formula
from kb.syntax.slips import glued_advice, glued_parts

S = TypeVar("S", bound=Settled)
Drafter = Callable[..., Draft]  # draft or draft_term


class Batch(Generic[S]):
    """Sentences read together. Each is drafted, then the names are judged, then some are read again."""

    def __init__(
        self,
        before: S,
        given: Sequence[Passage | Formula],
        drafter: Drafter,
        facts: PlainFacts,
        *,
        has_query: bool = False,
        finding: bool = False,
    ) -> None:
        self.reading, self.given, self.drafter, self.facts = before, given, drafter, facts
        self.asked = len(given) - 1 if has_query else None
        self.passages = {n: each for n, each in enumerate(given) if isinstance(each, Passage)}
        self.drafts: dict[int, Draft] = {}
        self.juxtaposed = before.juxtaposed or before.names == "logic"
        if not given and (before.names or facts.tell_nothing_new(before.naming)):
            return
        self.redraft(self.passages, before.is_variable)
        if not self.juxtaposed and any(each.needs_juxtaposition() for each in self.drafts.values()):
            self.juxtapose()
        if not before.names:
            self.judge_names(self.asked, finding)
        for n, each in self.drafts.items():
            try:
                each.check_binding()
            except ParseError as error:
                raise self.passages[n].placed(error) from None

    def redraft(self, which: Iterable[int], is_variable: Callable[[str], bool]) -> None:
        notation = {"juxtaposed": self.juxtaposed, "compares": self.reading.declared.closes_anything}
        for n in which:
            try:
                self.drafts[n] = self.drafter(self.passages[n].text, is_variable, **notation)
            except ParseError as error:
                raise self.passages[n].placed(error) from None

    def juxtapose(self) -> None:
        """Read Rxy as R(x, y) from here on, unless an earlier Fa has been taken for one name."""
        n = next(n for n, each in self.drafts.items() if each.needs_juxtaposition())
        for name, use in self.reading.signature.items():
            if use == Use(True, 0) and name not in self.reading.symbols.exact and letters_of(name):
                cause = f"here arguments have no brackets, but {name} was read as one name before."
                raise self.passages[n].error(f"{cause} Begin with: names logic", kind=OtherReading)
        self.juxtaposed = True
        self.redraft(self.passages, self.reading.is_variable)

    def judge_names(self, query: int | None, finding: bool) -> None:
        before, constants = self.reading.naming, _Constants(self.reading.signature, self.quoted())
        usages = {
            n: Usage(d.formula, d.counts, d.predicates, bool(d.bound), self.juxtaposed)
            for n, d in self.drafts.items()
        }
        asked = None if query is None else usages.pop(query, None)
        told, sought = [*usages.values()], set[str]()
        if self.facts.atoms:
            told.append(self.facts.usage([*before.open, *(name for each in told for name in each.names)]))
        try:
            if asked and finding:
                with suppress(Doubt):  # which the query may still settle
                    sought = before.after(told, None, constants).sought(asked.names, constants)
                asked = asked._replace(names={name: 1 for name in asked.names if name not in sought})
            naming = before.after(told, asked, constants)
        except Doubt as doubt:
            raise NotPlain if self.facts.atoms else self.refusal(doubt) from None
        if naming is not before and naming != before:
            self.reading = replace(self.reading, naming=naming)
        if changed := naming.variables ^ before.variables:
            again = [n for n, each in self.drafts.items() if not changed.isdisjoint(each.counts)]
            self.redraft(again, self.reading.is_variable)
        if sought and query is not None:
            self.redraft([query], lambda name: name in sought or self.reading.is_variable(name))

    def quoted(self) -> frozenset[str]:
        return frozenset(name for each in self.drafts.values() for name in each.quoted)

    def symbols(self) -> Signature:
        return {name: use for each in self.drafts.values() for name, use, _ in each.uses}

    def refusal(self, doubt: Doubt) -> ParseError:
        """Point at the doubtful name or, if only earlier sentences have it, at the first of these."""
        name = doubt.name
        places = ((n, (each.free | each.constants).get(name)) for n, each in self.drafts.items())
        n, offset = next((place for place in places if place[1] is not None), (next(iter(self.drafts)), 0))
        ways = f'Write "{name}" in quotes for one thing, or bind {name} with forall.'
        if doubt.was_variable is not None:
            cause = f"{name} was read as {'a variable' if doubt.was_variable else 'one thing'} before"
            cause += f", and this speaks against that. {ways} Or begin with: names logic, or names textbook"
            return self.passages[n].error(cause, offset or 0, OtherReading)
        if not name[0].islower():
            cause = f"{name} is a variable in Prolog and a constant in the textbook. {ways}"
            return self.passages[n].error(f"{cause} Or add the line: names prolog", offset or 0)
        lines = "names logic (one), or names textbook (any)"
        cause = f"{name} may be one thing, or any. {ways} Or add the line: {lines}"
        return self.passages[n].error(cause, offset or 0)

    def closed(self, n: int) -> Formula:
        if not (each := self.drafts.get(n)):
            formula = as_formula(self.given[n])
            if any(isinstance(part, Ranging) for part in formula.parts()):
                raise ValueError(f"{formula} needs the sorts of its own KB. Declare them here too.")
            return ForAll.over(free_variables(formula), formula)
        return ForAll.over([*each.free], each.formula)

    def query(self, finding: bool) -> Formula:
        n = len(self.given) - 1
        formula = self.drafts[n].formula if n in self.drafts else as_formula(self.given[n])
        if not finding and (free := free_variables(formula)):
            name = str(free[0])
            ways = f"Write exists {name} or forall {name}, or use find."
            cause = f"{name} is a variable that no quantifier binds. {ways}"
            raise (
                self.passages[n].error(cause, self.drafts[n].free[name])
                if n in self.drafts
                else ValueError(cause)
            )
        return formula

    def declared(self) -> S:
        """Give the reading after these sentences. Each symbol must keep its one use."""
        before, facts, new, exact = self.reading, self.facts, Signature(), list[str]()
        known = before.symbols.uses

        def note(symbol: str, use: Use) -> None:
            declare({symbol: earlier} if (earlier := known.get(symbol)) else new, symbol, use)

        for n, given in enumerate(self.given):
            if isinstance(given, Formula):
                for symbol, use in uses(given):
                    exact += [] if symbol in known or symbol in new or n == self.asked else [symbol]
                    note(symbol, use)
                continue
            exact += self.drafts[n].quoted
            for symbol, use, offset in self.drafts[n].uses:
                try:
                    note(symbol, use)
                except ValueError as clash:
                    raise given.error(str(clash), offset) from None
        if facts.atoms:
            if facts.exact:
                exact += [name for name in known.lacking(facts.exact) if name not in new]
            for name in facts.constants():
                if (known.get(name) or new.setdefault(name, CONSTANT)) != CONSTANT:
                    raise NotPlain
        symbols = before.symbols.joined(new, exact)
        reading = replace(before, juxtaposed=self.juxtaposed, symbols=symbols)
        self.check_propositions(reading)
        return reading

    def check_propositions(self, reading: Settled) -> None:
        for n, each in self.drafts.items():
            for name, use, offset in each.uses:
                is_suspect = use.is_predicate and not use.arity and name not in reading.symbols.exact
                if is_suspect and (parts := glued_parts(name, reading.signature)):
                    raise self.passages[n].error(glued_advice(name, parts), offset)
                if (
                    is_suspect
                    and self.juxtaposed
                    and reading.signature.get(name[0]) == Use(True, len(name) - 1) != use
                ):
                    applied = f"{name[0]}({', '.join(name[1:])})"
                    cause = f'{name} may be one name, or have arguments. Write "{name}" or {applied}.'
                    raise self.passages[n].error(cause, offset)

    def times_used(self, name: str) -> int:
        return sum(name in each.predicates for each in self.drafts.values())


@dataclass
class _Constants:
    """The names that an earlier sentence has as constants, or one of these has in quotes."""

    signature: Mapping[str, Use]
    quoted: frozenset[str]

    def __contains__(self, name: object) -> bool:
        return name in self.quoted or self.signature.get(str(name)) == Use(False, 0)

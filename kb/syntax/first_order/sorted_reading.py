"""Sentences of a problem with sorts. Its declarations say what each name means, so nothing is guessed."""

import re
from collections.abc import Iterator, Mapping
from math import prod
from typing import TypeGuard

from kb.errors import ParseError
from kb.formula import And, Formula, Implies
from kb.syntax.first_order.arithmetic import NumericDraft, SortedDraft
from kb.syntax.first_order.declarations import Declarations
from kb.syntax.first_order.formulas import ForAll, Predication, Ranging, free_variables
from kb.syntax.first_order.parser import draft
from kb.syntax.first_order.signature import Signature, Use, atoms, declare
from kb.syntax.first_order.sorting import SortError, Sorting
from kb.syntax.first_order.sorts import value_of
from kb.syntax.first_order.terms import BUILT_IN, Compound, variables
from kb.syntax.labels import WORD_LABEL
from kb.syntax.naming import CONVENTIONS, could_be_a_variable
from kb.syntax.passage import Passage

MAX_INSTANCES = 2_000_000  # of one sentence
_THING = r" *+(?:[A-Za-z]\w*+|0|[1-9]\d*+) *+"
_FACT = re.compile(rf" *+[A-Za-z]\w*+\((?:{_THING},)*+{_THING}\)\s*+", re.ASCII)


class SortedReader:
    """`new` gets the use of each predicate that is neither declared nor `known`."""

    def __init__(self, declared: Declarations, names: str | None, known: Mapping[str, Use]) -> None:
        assert declared.sorts
        self.declared, self.sorts, self.known, self.new = declared, declared.sorts, known, Signature()
        self.is_free = CONVENTIONS[names] if names else could_be_a_variable
        has_numbers = any(isinstance(thing, int) for thing in self.sorts.everything)
        self.parser = NumericDraft if has_numbers else SortedDraft

    def sentence(self, given: Passage | Formula) -> Formula:
        if isinstance(given, Passage) and (label := WORD_LABEL.match(given.text)):
            given = given.part(label.end(), len(given.text))
        if (fact := self._plain_fact(given)) is not None:
            return fact
        formula = self._parsed(given)
        formula = self.declared.meaning_of(ForAll.over(free_variables(formula), formula))
        needs_none = len(self.sorts.members) == 1 or self.declared.is_all_closed
        formula = self._checked(
            formula, given, Sorting(self.sorts, None if needs_none else self.declared.closed)
        )
        for part in formula.operands if isinstance(formula, And) else [formula]:
            if isinstance(part, Predication) and is_closed(part.atom[0], self.declared):
                self._check_inside(part.atom, given)
        return formula

    def _plain_fact(self, given: Passage | Formula) -> Formula | None:
        """A problem may have thousands of facts like Edge(1, 2), and these need no parser."""
        if isinstance(given, Passage) and (found := _FACT.fullmatch(given.text)):
            name, *arguments = re.findall(r"\w+", found[0])
            fact, use = Predication((name, *zip(arguments))), self.known.get(name) or self.new.get(name)
            if use == Use(True, len(arguments)) and is_closed_fact(fact, self.declared):
                return fact
        return None

    def _check_inside(self, fact: Compound, given: Passage | Formula) -> None:
        """Refuse a fact with a number outside its sort. Such an atom is false, so it would be lost."""
        name, *terms = fact
        for (number, *parts), sort in zip(terms, self.sorts.arguments_of(name, len(terms)), strict=True):
            if (
                not parts
                and isinstance(value := value_of(number), int)
                and value not in self.sorts.sets[sort]
            ):
                cause = (
                    f"{number} is {f'not in {sort}' if sort else 'in no sort'}, so this fact cannot be true"
                )
                raise _placed(SortError(f"{cause}. Add {number} to a sort, or correct it.", number), given)

    def query(self, given: Passage | Formula, finding: bool) -> Formula:
        formula = self._parsed(given)
        if not finding and (free := free_variables(formula)):
            cause = f"{free[0]} is a variable that no quantifier binds. Write exists or forall, or use find."
            raise _placed(SortError(cause, free[0]), given)
        told = {name for name, use in {**self.known, **self.new}.items() if use.is_predicate}
        return self._checked(formula, given, Sorting(self.sorts, told | self.declared.closed))

    def _parsed(self, given: Passage | Formula) -> Formula:
        if isinstance(given, Formula):
            return given
        try:
            read = draft(
                given.text, lambda name: not self.sorts.has(name) and self.is_free(name), kind=self.parser
            )
            if read.ambiguity:
                raise read.ambiguity
        except ParseError as error:
            raise given.placed(error) from None
        return read.formula

    def _checked(self, formula: Formula, given: Passage | Formula, sorting: Sorting) -> Formula:
        try:
            formula = sorting.sorted(formula)
            for name, *arguments in atoms(formula):
                if name not in BUILT_IN and not self.sorts.has(name):
                    self._note(name, Use(True, len(arguments)))
            free = prod(len(self.sorts.range(sort)) for sort in sorting.scope_of(formula).values())
            if (count := free * self._instances(formula)) > MAX_INSTANCES:
                cause = f"this has {count:,} instances, and a sentence may have at most {MAX_INSTANCES:,}"
                raise SortError(f"{cause}. Use fewer variables, or smaller sorts.", "")
        except SortError as error:
            raise _placed(error, given) from None
        return formula

    def _note(self, name: str, use: Use) -> None:
        try:
            declare({name: self.known[name]} if name in self.known else self.new, name, use)
        except ValueError as clash:
            raise SortError(str(clash), name) from None

    def _instances(self, formula: Formula) -> int:
        """Count the values that are tried for the variables, leaving out those that closed facts give."""
        inner = max(map(self._instances, formula.operands), default=1)
        if not isinstance(formula, Ranging):
            return inner
        given = variables(closed_conditions(formula, self.declared))
        pairs = zip(formula.variables, formula.sorts, strict=True)
        return inner * prod(len(self.sorts.range(sort)) for name, sort in pairs if name not in given)


def check_declaration(line: Passage, declared: Declarations, undeclared: Mapping[str, Use]) -> None:
    """Refuse a line after which the sentences already told, with these predicates, could not be read."""
    if not (sorts := declared.sorts):
        return
    for name in undeclared:
        if sorts.has(name):
            raise line.error(f"{name} is already in use. Declare it before the first sentence that has it.")
        if len(sorts.members) > 1 and not is_closed(name, declared):
            raise line.error(f"{name} has no declaration, and with two sorts it needs one. Declare it first.")


def closed_conditions(formula: Ranging, declared: Declarations) -> Iterator[Compound]:
    """Yield the closed atoms without which an instance of a quantifier's body does not matter."""
    body = formula.body
    if formula.kind == "forall" and not isinstance(body, Implies):
        return
    condition = body.operands[0] if formula.kind == "forall" else body
    for part in condition.operands if isinstance(condition, And) else [condition]:
        if (
            isinstance(part, Predication)
            and is_closed(part.atom[0], declared)
            and _is_plain(part.atom, declared)
        ):
            yield part.atom


def is_closed(name: str, declared: Declarations) -> bool:
    """In a closed world with sorts, a predicate that is declared with its sorts is still to be found."""
    assert declared.sorts
    return name in declared.closed or (
        declared.is_all_closed and name not in BUILT_IN and not declared.sorts.has(name)
    )


def is_closed_fact(sentence: Formula, declared: Declarations) -> TypeGuard[Predication]:
    """Say whether a sentence is a closed predicate of things that fit its places."""
    assert declared.sorts
    if type(sentence) is not Predication or not is_closed(sentence.atom[0], declared):
        return False
    (name, *terms), sorts = sentence.atom, declared.sorts
    places = sorts.arguments_of(name, len(terms))
    return len(places) == len(terms) and all(
        type(term) is tuple and len(term) == 1 and value_of(term[0]) in sorts.sets[sort]
        for term, sort in zip(terms, places, strict=True)
    )


def _is_plain(atom: Compound, declared: Declarations) -> bool:
    assert declared.sorts
    return all(
        type(term) is not tuple or not (term[1:] or term[0] in declared.sorts.functions) for term in atom[1:]
    )


def _placed(error: SortError, given: Passage | Formula) -> ValueError:
    if isinstance(given, Formula):
        return ValueError(f"{given}: {error}")
    found = re.search(rf"(?<!\w){re.escape(error.name)}(?!\w)" if error.name else r"\S", given.text)
    return given.error(str(error), found.start() if found else 0)

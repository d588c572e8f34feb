"""A rule as a comprehension. For new rows of Ancestor, Parent(x, y) & Ancestor(y, z) -> Ancestor(x, z) is

    (((v3,), set2) for (v1,), set2 in groups for (v3, _) in given0(v1, ()))

where `given0` looks up the rows of Parent by their second place. The values of z stay together in `set2`,
because a set is gone through only when one value of it is needed. The source holds only names like these.
Whatever a user wrote reaches it as a value, and never as code. It also looks at the clock before each inner
loop, because a few rows can have very many combinations.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import count
from operator import itemgetter
from time import monotonic
from typing import Any

from kb.deadline import Deadline
from kb.fol.rules.relation import NO_VALUE, Group, Relation, Rows
from kb.fol.rules.rule import Row, Rule
from kb.syntax.first_order.terms import (
    COMPARISONS,
    EQUALS,
    Compound,
    Literal,
    Term,
    Variable,
    number,
    variables,
)

Join = Callable[[Iterable[Group], Deadline], Iterator[Group]]
Relations = Callable[[Hashable], Relation]
Membership = Callable[[Compound], Callable[[Row], bool]]  # gives the test of whether a negated atom holds

OPERATORS = {sign: sign for sign in COMPARISONS}  # only these strings can come into the source
IN_TIME = "if clock() <= end or not deadline.check(0)"


def join(
    rule: Rule, first: int | None, result: Sequence[Term], relations: Relations, holds: Membership
) -> Join:
    """Make the function that takes rows of the `first` premise, and gives the values of `result` for each."""
    source = _Comprehension(holds, rule.tests)
    source.loop_over_groups([] if first is None else rule.premises[first][1:], "groups")
    rest = [atom for place, atom in enumerate(rule.premises) if place != first]

    def effort(atom: Compound) -> tuple[bool, int, int]:
        unknown = sum(not source.knows(term) for term in atom[1:])
        return 0 < unknown == len(atom) - 1, unknown, len(relations(atom[0]).rows)

    while rest:
        rest.remove(atom := min(rest, key=effort))
        source.look_up(atom[1:], relations(atom[0]))
    return source.function(result)


class _Comprehension:
    def __init__(self, holds: Membership, tests: Sequence[Literal]) -> None:
        self.holds, self.tests = holds, [*tests]  # the tests that are not written yet
        self.clauses: list[str] = []
        self.names: dict[Variable, str] = {}
        self.sets: dict[Variable, str] = {}  # of the values of variables that have no loop yet
        self.given: list[object] = []
        self.numbers = count(1)

    def knows(self, term: Term) -> bool:
        return type(term) is tuple or term in self.names or term in self.sets

    def give(self, value: object) -> str:
        self.given.append(value)
        return f"given{len(self.given) - 1}"

    def value(self, term: Term) -> str:
        if type(term) is tuple:
            return self.give(term[0])
        if term in self.sets:
            self.names[term] = f"v{next(self.numbers)}"
            self.clauses += [IN_TIME, f"for {self.names[term]} in {self.sets.pop(term)}"]
        return self.names[term]

    def row(self, terms: Iterable[Term]) -> str:
        return _tuple(map(self.value, terms))

    def look_up(self, terms: Sequence[Term], relation: Relation) -> None:
        places = tuple(place for place, term in enumerate(terms) if self.knows(term))
        if all(map(self.knows, terms[:-1])):
            group = f"{self.give(relation.rows.groups.get)}({self.row(terms[:-1])}, ())"
            self.clauses.append(f"for {(name := f'set{next(self.numbers)}')} in [{group}] if {name}")
            self.match_last(terms, name)
        elif places:
            key = self.row(terms[place] for place in places) if places[1:] else self.value(terms[places[0]])
            others = [None if place in places else term for place, term in enumerate(terms)]
            self.clauses.append(IN_TIME)
            self.loop(others, f"in {self.give(relation.index(places).get)}({key}, ())")
        else:
            self.clauses.append(IN_TIME)
            self.loop_over_groups(terms, self.give(relation.rows.groups.items()))

    def loop_over_groups(self, terms: Sequence[Term], groups: str) -> None:
        name = f"set{next(self.numbers)}"
        self.loop(terms[:-1], f", {name} in {groups}")
        self.match_last(terms, name)

    def match_last(self, terms: Sequence[Term], values: str) -> None:
        """The last term, if there is one, must be in this set of values."""
        for term in terms[-1:]:
            if type(term) is tuple or self.knows(term):
                value = self.value(term)
                self.clauses.append(f"if {value} in {values}")
            else:
                self.sets[term] = values
        self.write_tests()

    def loop(self, terms: Sequence[Term | None], rest_of_clause: str) -> None:
        """Go through rows that must match the terms. None matches anything."""
        targets, checks = [], []
        for term in terms:
            targets.append("_" if term is None else f"v{next(self.numbers)}")
            if term is not None and self.knows(term):
                checks.append(f"if {targets[-1]} == {self.value(term)}")
            elif term is not None:
                self.names[term] = targets[-1]
        self.clauses += [f"for {_tuple(targets)} {rest_of_clause}", *checks]
        self.write_tests()

    def write_tests(self) -> None:
        for test in [test for test in self.tests if all(map(self.knows, variables([test[1]])))]:
            self.tests.remove(test)
            truth = self.truth(test[1])
            self.clauses.append(f"if {'' if test[0] else 'not '}{truth}")

    def truth(self, atom: Compound) -> str:
        if atom[0] == EQUALS:
            return f"{self.value(atom[1])} == {self.value(atom[2])}"
        if atom[0] in OPERATORS:
            left, right = (f"{self.give(number)}({self.value(term)})" for term in atom[1:])
            return f"{left} {OPERATORS[atom[0]]} {right}"
        return f"{self.give(self.holds(atom))}({self.row(atom[1:])})"

    def function(self, result: Sequence[Term]) -> Join:
        key = self.row(result[:-1])
        if result and type(last := result[-1]) is not tuple and last in self.sets:
            values = self.sets[last]
            self.clauses.append(IN_TIME)
        else:
            values = self.row(result[-1:] or [(NO_VALUE,)])
        body = f"(({key}, {values}) for end in [deadline.end] {' '.join(self.clauses)})"
        parameters = ", ".join(f"given{n}" for n in range(len(self.given)))
        made: Join = _compiled(f"lambda {parameters}: lambda groups, deadline: {body}")(*self.given)
        return made


def labelled(names: Sequence[str], rows: Rows) -> list[dict[str, str]]:
    """Make a dict of each row, in order. A dict display is four times as fast as dict(zip(names, row))."""
    keys, values = ([f"{prefix}{n}" for n in range(len(names))] for prefix in ("given", "v"))
    pairs = ", ".join(map("{}: {}".format, keys, values))
    loops = f"for {_tuple(values[:-1])}, group in groups for {values[-1] if values else '_'} in sort(group)"
    function = _compiled(f"lambda groups, sort, {', '.join(keys)}: [{{{pairs}}} {loops}]")
    made: list[dict[str, str]] = function(sorted(rows.groups.items(), key=itemgetter(0)), sorted, *names)
    return made


def _tuple(parts: Iterable[str]) -> str:
    return f"({''.join(f'{part}, ' for part in parts)})"


@lru_cache(maxsize=1024)  # most rules of a large program have one of a few shapes
def _compiled(source: str) -> Any:
    return eval(source, {"__builtins__": {}, "clock": monotonic})

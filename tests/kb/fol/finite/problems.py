"""Random small problems with sorts, and their models, found by trying every interpretation.

Nothing here uses `kb`. A sentence is made as text together with a Python function that gives its truth.

    problem = Problem(Random(seed))
    kb = FolKB(*problem.lines())
    query = problem.sentence()
    assert kb.classify(query.text) == problem.verdict(query)
"""

import operator
import re
from collections.abc import Callable
from itertools import product
from math import prod
from typing import NamedTuple

MAX_INTERPRETATIONS = 300
NUMBERS = [(1, 2), (1, 2, 3), (0, 1, 2), (-1, 0, 1), (0, 2, 3), (2,), (-2, -1, 1, 3), (0, 1, 2, 3, 4)]
NAMES = [("Ann", "Bob"), ("Ann", "Bob", "Cy"), ("Bob", "Cy"), ("Ann",)]
OPERATIONS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": operator.floordiv,
    "%": operator.mod,
}
ORDERS = {
    "<": operator.lt,
    "<=": operator.le,
    "≤": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "≥": operator.ge,
}
CONNECTIVES = {
    "&": operator.and_,
    "|": operator.or_,
    "->": operator.le,
    "<=>": operator.eq,
    "xor": operator.ne,
}
QUANTIFIERS = {
    "forall": all,
    "∀": all,
    "exists": any,
    "∃": any,
    "exists!": lambda cases: sum(cases) == 1,
    "∃!": lambda cases: sum(cases) == 1,
    **{f"exactly {n}": lambda cases, n=n: sum(cases) == n for n in (0, 2)},
    **{f"at_most {n}": lambda cases, n=n: sum(cases) <= n for n in (1, 2)},
    **{f"at_least {n}": lambda cases, n=n: sum(cases) >= n for n in (1, 2)},
}


class Phrase(NamedTuple):
    """A term or a sentence. `value` takes an interpretation, and the values of the variables."""

    text: str
    value: Callable


def applied(name, arguments):
    return f"{name}({', '.join(map(str, arguments))})" if arguments else name


def strict(text, function, parts, otherwise=None):
    """Apply a function to the values of some terms, if they all have one."""

    def value(world, scope):
        values = [part.value(world, scope) for part in parts]
        return otherwise if None in values else function(world, *values)

    return Phrase(text, value)


def arithmetic(sign, left, right):
    def result(_, a, b):
        return None if sign in ("//", "%") and b == 0 else OPERATIONS[sign](a, b)

    return strict(f"({left.text} {sign} {right.text})", result, [left, right])


class Problem:
    """An interpretation is a dict from (symbol, arguments) to a thing or a truth value."""

    def __init__(self, random):
        self.random = random
        self.sorts = {"N": random.choice(NUMBERS)}
        for sort, choices in ("M", NUMBERS), ("Person", NAMES), ("Guest", NAMES):
            if random.random() < 0.35:
                self.sorts[sort] = random.choice(choices)
        self.functions, self.predicates = {}, {}
        while not self.functions and not self.predicates:
            for name in random.sample(["F", "G", "A", "B", "C", "P", "Q", "R"], random.randint(2, 6)):
                self._declare(name)
        self.closed, self.definitions = {}, []
        if random.random() < 0.4:
            self._define()
        ranges = self._ranges()
        self.interpretations = [dict(zip(ranges, row, strict=True)) for row in product(*ranges.values())]
        self.sentences = [self.sentence(is_open=random.random() < 0.2) for _ in range(random.randint(1, 2))]
        while not self.models() and random.random() < 0.85:
            self.sentences = [self.sentence() for _ in self.sentences]

    # The problem and its answers

    def lines(self):
        lines = [f"sort {sort} = {{{', '.join(map(str, its))}}}" for sort, its in self.sorts.items()]
        for name, (places, sort) in self.functions.items():
            lines += [
                f"function {applied(name, places)} -> {sort}" if places else f"constant {name} in {sort}"
            ]
        lines += [f"predicate {applied(name, places)}" for name, places in self.predicates.items()]
        lines += [f"closed {', '.join(self.closed)}"] if self.closed else []
        return [*lines, *self.definitions, *(sentence.text for sentence in self.sentences)]

    def models(self):
        return [it for it in self.interpretations if all(each.value(it, {}) for each in self.sentences)]

    def verdict(self, query):
        truths = frozenset(query.value(model, {}) for model in self.models())
        if len(truths) == 1:
            return "entailed" if True in truths else "contradicted"
        return "unknown" if truths else "inconsistent"

    def facts(self):
        """Give the literals that all models share. Where a value is known, the others are left out."""
        models, facts = self.models(), set()
        for (name, row), values in self._ranges().items():
            term, seen = applied(name, row), {model[name, row] for model in models}
            if len(seen) == 1 and name in self.predicates:
                facts.add(term if True in seen else f"~{term}")
            elif len(seen) == 1:
                facts.add(f"{term} = {seen.pop()}")
            elif name in self.functions:
                facts.update(f"{term} != {value}" for value in values if value not in seen)
        return facts

    # Declarations

    def _ranges(self):
        def rows(places):
            return product(*(self.sorts[sort] for sort in places))

        cells = {(f, row): self.sorts[sort] for f, (its, sort) in self.functions.items() for row in rows(its)}
        return cells | {(p, row): (False, True) for p, its in self.predicates.items() for row in rows(its)}

    def _declare(self, name):
        arity = 0 if name in "ABC" else self.random.choice([1, 1, 2] if name in "FG" else [0, 1, 1, 2])
        result, *places = self.random.choices([*self.sorts], k=arity + 1)
        table = self.predicates if name in "PQR" else self.functions
        table[name] = places if name in "PQR" else (places, result)
        if prod(map(len, self._ranges().values())) > MAX_INTERPRETATIONS:
            del table[name]

    def _define(self):
        """Add closed predicates: by facts, by recursion, with negation and with arithmetic."""
        random, sort = self.random, self.random.choice([*self.sorts])
        things, numbers = self.sorts[sort], self.sorts["N"]
        edges = {(random.choice(things), random.choice(things)) for _ in range(random.randint(1, 4))}
        paths = set(edges)
        for _ in things:
            paths |= {(a, d) for a, b in paths for c, d in edges if b == c}
        self.closed["Edge"] = [sort, sort], edges
        self.definitions += [applied("Edge", edge) for edge in sorted(edges)]
        if random.random() < 0.5:
            self.closed["Path"] = [sort, sort], paths
            self.definitions += ["Edge(x, y) -> Path(x, y)", "Path(x, y) & Edge(y, z) -> Path(x, z)"]
        if random.random() < 0.3:
            self.closed["End"] = [sort], {(a,) for a in things if all(a != b for b, _ in edges)}
            self.definitions.append(f"forall x in {sort}. ~(exists y. Edge(x, y)) -> End(x)")
        if random.random() < 0.5:
            kept, self.functions = self.functions, {}
            condition = self._comparison({"x": "N", "y": "N"})
            self.functions = kept
            rows = {(x, y) for x in numbers for y in numbers if condition.value({}, {"x": x, "y": y})}
            self.closed["Near"] = ["N", "N"], rows
            sign = random.choice(["->", "<=>"])
            self.definitions.append(f"forall x, y in N. {condition.text} {sign} Near(x, y)")

    # Sentences

    def sentence(self, depth=3, is_open=False):
        """If it `is_open`, a free variable stands for every member of the sort that its places imply."""
        if is_open and (found := self.open_sentence()):
            body, things = found
            return Phrase(body.text, lambda world, _: all(body.value(world, {"x": x}) for x in things))
        while True:
            made = self._formula({}, self.random.randint(0, depth))
            if re.search(r"\b[FGABCPQR]\b", made.text):  # or it might be a rule for a closed predicate
                return made

    def open_sentence(self):
        """Give a sentence in which x is free, and the things that x stands for, or None."""
        names = [name for name, places in self.predicates.items() if places]
        if not names:
            return None
        places = self.predicates[name := self.random.choice(names)]
        terms = [Phrase("x", lambda _, scope: scope["x"]), *(self._term(sort, {}, 1) for sort in places[1:])]
        return self._joined(self._row(name, terms), self._formula({}, 1)), self.sorts[places[0]]

    def _formula(self, scope, depth):
        chance = self.random.random()
        if depth == 0:
            return self._atom(scope)
        if chance < 0.1:
            part = self._formula(scope, depth - 1)
            return Phrase(f"~({part.text})", lambda *at: not part.value(*at))
        if chance < 0.5:
            return self._joined(self._formula(scope, depth - 1), self._formula(scope, depth - 1))
        return self._quantified(scope, depth)

    def _joined(self, left, right):
        connective = CONNECTIVES[sign := self.random.choice([*CONNECTIVES, "->", "|"])]
        text = f"({left.text} {sign} {right.text})"
        return Phrase(text, lambda *at: connective(left.value(*at), right.value(*at)))

    def _quantified(self, scope, depth):
        random = self.random
        word = random.choice([*QUANTIFIERS, "forall", "forall", "exists"])
        names = random.sample("xyz", random.choice([1, 1, 2]) if len(scope) < 2 else 1)
        sort = random.choice([*self.sorts])
        inner = scope | dict.fromkeys(names, sort)
        body = self._formula(inner, depth - 1)
        if self.closed and random.random() < 0.4:
            body = self._joined(self._predication(random.choice([*self.closed]), inner), body)
        sign = "" if len(self.sorts) == 1 and random.random() < 0.3 else random.choice([" in ", " ∈ "]) + sort

        def value(world, values):
            rows = product(self.sorts[sort], repeat=len(names))
            return QUANTIFIERS[word](
                body.value(world, values | dict(zip(names, row, strict=True))) for row in rows
            )

        return Phrase(f"({word} {', '.join(names)}{sign}. {body.text})", value)

    def _atom(self, scope):
        random, chance, sort = self.random, self.random.random(), self.random.choice([*self.sorts])
        if chance < 0.45 and (names := [*self.predicates, *self.predicates, *self.closed]):
            return self._predication(random.choice(names), scope)
        if chance < 0.65:
            return self._comparison(scope)
        if chance < 0.7:
            term = self._term(sort, scope)
            return strict(f"{sort}({term.text})", lambda _, it: it in self.sorts[sort], [term], False)
        terms = [self._term(sort, scope) for _ in range(random.randint(2, 4) if chance < 0.8 else 2)]
        if chance < 0.8:
            text = applied("distinct", [term.text for term in terms])
            return strict(text, lambda _, *values: len({*values}) == len(values), terms, False)
        return self._equation(*terms)

    def _equation(self, left, right):
        equal = strict(f"{left.text} = {right.text}", lambda _, a, b: a == b, [left, right], False)
        unequal = Phrase(f"{left.text} != {right.text}", lambda *at: not equal.value(*at))
        return self.random.choice([equal, unequal])

    def _comparison(self, scope):
        left, right = self._term("N", scope, 2), self._term("N", scope, 2)
        if self.random.random() < 0.4:
            return self._equation(left, right)
        order = ORDERS[sign := self.random.choice([*ORDERS])]
        return strict(f"{left.text} {sign} {right.text}", lambda _, a, b: order(a, b), [left, right], False)

    def _predication(self, name, scope):
        places = self.closed[name][0] if name in self.closed else self.predicates[name]
        return self._row(name, [self._term(sort, scope) for sort in places])

    def _row(self, name, terms):
        def holds(world, *row):
            return row in self.closed[name][1] if name in self.closed else world.get((name, row), False)

        return strict(applied(name, [term.text for term in terms]), holds, terms, False)

    def _term(self, sort, scope, depth=1):
        random, things = self.random, self.sorts[sort]
        is_number, chance = isinstance(things[0], int), random.random()

        def fits(other):
            return other == sort or (is_number and isinstance(self.sorts[other][0], int))

        if is_number and depth > 0 and chance < 0.3:
            part = self._term(sort, scope, depth - 1)
            if chance < 0.04:
                return strict(f"abs({part.text})", lambda _, it: abs(it), [part])
            if chance < 0.06:
                return strict(f"(-({part.text}))", lambda _, it: -it, [part])
            return arithmetic(random.choice([*OPERATIONS]), part, self._term(sort, scope, depth - 1))
        names = [f for f, (places, its) in self.functions.items() if fits(its) and (depth >= 0 or not places)]
        if names and random.random() < 0.5:
            places = self.functions[name := random.choice(names)][0]
            parts = [self._term(each, scope, depth - 1) for each in places]
            text = applied(name, [part.text for part in parts])
            return strict(text, lambda world, *row: world.get((name, row)), parts)
        if (names := [name for name, its in scope.items() if fits(its)]) and random.random() < 0.8:
            name = random.choice(names)
            return Phrase(name, lambda _, values: values[name])
        thing = random.choice(things)
        return Phrase(str(thing), lambda *_: thing)

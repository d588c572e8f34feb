"""A model of the given sentences or, if there is a query, a counterexample: a model in which it is false."""

import re
from collections.abc import Iterator, Mapping
from itertools import groupby

from kb import KB, And, Atom, Not
from kb.assignments.outcome import RIGHT, Marker, Outcome, Unclear, wrong
from kb.assignments.table import Table
from kb.assignments.writing import not_understood, statement
from kb.textbook.pl_true import truth_value

VALUES = dict.fromkeys(["true", "t", "1", "⊤"], True) | dict.fromkeys(["false", "f", "0", "⊥"], False)
NEGATIONS = {"~", "¬", "!", "-", "not", r"\neg", r"\lnot"}
FILLERS = {
    "is",
    "are",
    "a",
    "an",
    "and",
    "both",
    "the",
    "let",
    "be",
    "set",
    "to",
    "take",
    "with",
    "when",
    "v",
}
FILLERS |= {"model", "counterexample", "m", r"\land", r"\wedge", r"\mapsto"}
NO_MODEL = re.compile(
    r"(?i)(?:there is |there's )?(?:none|no (?:model|counterexample)|unsatisfiable)\b[^;=]*"
)


def model(table: Table) -> Marker:
    return _Question(table).outcome


class _Question:
    def __init__(self, table: Table) -> None:
        is_counterexample = table.text("kind").lower() == "counterexample" or "query" in table
        table.texts("given", required=not is_counterexample)
        problem = table.problem(table.text("query") if is_counterexample else None)
        if problem.is_first_order:
            raise ValueError("a model or a counterexample can be marked only in propositional logic.")
        self.query = problem.query
        self.demands = [*problem.sentences, *([] if self.query is None else [Not(self.query)])]
        self.has_model = not KB(*self.demands).ask(False)
        self.atoms = {name: name for each in self.demands for name in each.atoms}
        for name, atom in table.pairs("atoms").items():
            if atom not in self.atoms:
                raise ValueError(f"atoms has {atom}, which is in no sentence.")
            self.atoms[name] = atom
        if len(words := table.texts("values")) not in (0, 2):
            raise ValueError('values has a word for true and one for false: values = ["knight", "knave"]')
        self.values = VALUES | {w.lower() + end: w == words[0] for w in words for end in ("", "s")}
        names = "|".join(map(re.escape, sorted(self.atoms, key=len, reverse=True)))
        self.token = re.compile(rf"(?:{names})(?!\w)|\\?\w+|[~¬!⊤⊥|∨?]|-(?=\w)")

    def outcome(self, text: str) -> Outcome:
        line = statement(text)
        if NO_MODEL.fullmatch(line):
            return wrong("there is one.") if self.has_model else RIGHT
        pairs = list(self.assignments(line))
        if not pairs or len(values := dict(pairs)) < len({*pairs}):
            raise self.unclear(line)
        for demand in self.demands:
            if truth_value(demand, values) is False:
                if self.query is not None and demand is self.demands[-1]:
                    return wrong(f"{self.query} is true there, but a counterexample must make it false.")
                return wrong(f"{demand} is false there.")
        if missing := sorted({*self.atoms.values()}.difference(values)):
            literals = [Atom(name) if value else ~Atom(name) for name, value in values.items()]
            if not KB(*literals).ask(And.of(self.demands)):
                raise Unclear(f"no value is given for {', '.join(missing)}, and it matters.")
        return RIGHT

    def assignments(self, line: str) -> Iterator[tuple[str, bool]]:
        """Read "A, ~B", "A = T, B = F", "A and B are true", "true: A, B", or a row under its heads."""
        tokens = list(self.tokens(line))
        runs = [list(run) for _, run in groupby(tokens, key=lambda token: token[0] is None)]
        if len(runs) == 1 and runs[0][0][0]:
            yield from ((str(name), value) for name, value in tokens)
            return
        if len(runs) % 2:
            raise self.unclear(line)
        for pair in zip(runs[::2], runs[1::2], strict=True):
            names, values = pair if pair[0][0][0] else pair[::-1]
            if len(values) not in (1, len(names)) or not all(sign for _, sign in names):
                raise self.unclear(line)
            for place, (name, _) in enumerate(names):
                yield str(name), values[place % len(values)][1]

    def tokens(self, line: str) -> Iterator[tuple[str | None, bool]]:
        """Yield each atom with its sign, and each truth value with None."""
        sign = True
        for word in self.token.findall(line):
            if word.lower() in NEGATIONS:
                sign = not sign
            elif atom := self.atoms.get(word) or self.but_for_case(word, self.atoms):
                yield atom, sign
                sign = True
            elif word.lower() in self.values:
                yield None, self.values[word.lower()] == sign
                sign = True
            elif word.lower() not in FILLERS or (word == "v" and "v(" not in line):
                raise self.unclear(line)

    def but_for_case(self, word: str, atoms: Mapping[str, str]) -> str | None:
        if word.lower() in FILLERS or word.lower() in self.values:
            return None
        alike = {atom for name, atom in atoms.items() if name.lower() == word.lower()}
        return alike.pop() if len(alike) == 1 else None

    def unclear(self, line: str) -> Unclear:
        return not_understood(line, f"{next(iter(self.atoms), 'A')} = true, ...")

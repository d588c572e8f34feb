"""Judging the lines of a derivation: what each may cite, whether its rule fits, and why not."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import islice, permutations, product

from kb.errors import OutOfWork
from kb.formula import FALSE, And, Formula, Implies, Not
from kb.grading.calculi import Calculus
from kb.grading.chains import TOO_LARGE
from kb.grading.entailment import Prover, counterexample
from kb.grading.read.derivations import Citation, Entry
from kb.grading.read.derived_formulas import Setting
from kb.proofs.checker import Checker
from kb.proofs.checker.fitch import ASSUMPTION, NOT_FRESH, PREMISE, SUBPROOF
from kb.proofs.checker.named import BY_CONTRADICTION, is_contradiction
from kb.proofs.checker.shapes import is_same
from kb.proofs.line import Line
from kb.syntax.first_order.formulas import ForAll, Quantifier, free_variables, instantiate, symbols

MOST_REORDERED = 4  # citations. No rule that takes more depends on their order
MOST_GUESSES = 300  # at what a wrong line was meant to be

Places = tuple[int, ...]  # of one cited line, or of the two ends of a subproof


class BadCitation(Exception):
    pass


class DerivationJudge:
    """After `judge`, `faults` and `unread` hold a cause for the place of each entry that has one."""

    def __init__(
        self, setting: Setting, calculus: Calculus, allowed: Collection[str], prover: Prover | None
    ) -> None:
        self.setting, self.calculus, self.allowed, self.prover = setting, calculus, allowed, prover
        self.checker = Checker(setting.premises, setting.conclusion, rules=calculus.rules)
        self.entries: list[Entry] = []
        self.places: dict[int, int] = {}  # by the entries' numbers
        self.labelled: dict[tuple[str, int], int] = {}  # the places again, by prefix and number
        self.cited: dict[int, list[Places]] = {}
        self.faults: dict[int, str] = {}
        self.unread: dict[int, str] = {}
        self.doubtful: set[int] = set()  # wrong or unread, or resting on such a line
        self.given: set[int] = set()  # the assumptions that are premises

    def judge(self, entries: Sequence[Entry]) -> None:
        # Carnap lets a premise be written as an assumption that is never closed.
        for place, entry in enumerate(entries):
            if entry.rule == PREMISE and not entry.scope:
                continue
            if entry.rule != ASSUMPTION or entry.scope != (place,) or not self.is_premise(entry.formula):
                break
            self.given.add(place)
        if not self.given.intersection(entries[-1].scope if entries else ()):
            self.given.clear()
        for place, entry in enumerate(entries):
            scope = tuple(each for each in entry.scope if each not in self.given)
            rule = PREMISE if place in self.given else entry.rule
            self.entries.append(entry._replace(scope=scope, rule=rule))
            self.judge_last()

    def judge_last(self) -> None:
        place, entry = len(self.entries) - 1, self.entries[-1]
        formula = FALSE if entry.formula is None else entry.formula
        rule = entry.rule or (PREMISE if self.is_premise(entry.formula) else "")
        if rule == PREMISE or not self.calculus.has_subproofs:
            formula = self.without_free_variables(formula, rule)
        line = Line(formula, rule, assumptions=frozenset(entry.scope))
        if entry.error:
            self.unread[place] = f"at column {entry.error.column}, {entry.error.cause}"
        else:
            try:
                line = self.as_meant(entry, line)
                if fault := self.fault(place, line):
                    self.faults[place] = fault
            except OutOfWork:
                self.unread[place] = TOO_LARGE
        parents = tuple(each for places in self.cited.get(place, ()) for each in places)
        if place in self.faults or place in self.unread or not self.doubtful.isdisjoint(parents):
            self.doubtful.add(place)
        self.checker.add(line._replace(parents=parents))
        self.places[entry.number] = self.labelled[entry.prefix, entry.number] = place

    def without_free_variables(self, formula: Formula, rule: str) -> Formula:
        """In a premise they mean "for all". Elsewhere each is the name of one thing."""
        if not (free := free_variables(formula)):
            return formula
        return (
            ForAll.over(free, formula) if rule == PREMISE else instantiate(formula, {x: (x,) for x in free})
        )

    def is_same(self, first: Formula, second: Formula) -> bool:
        """The order and the brackets in a chain of ∧ or ∨ count only in a Fitch proof."""
        return first == second or (not self.calculus.has_subproofs and is_same(first, second))

    def is_premise(self, formula: Formula | None) -> bool:
        if formula is None:
            return False
        return formula in self.checker.sentences or any(
            self.is_same(formula, p) for p in self.setting.premises
        )

    def fault(self, place: int, line: Line) -> str | None:
        if free := free_variables(line.formula):
            return f"{free[0]} is a variable that no quantifier binds. Use a name, such as a."
        if line.rule == ASSUMPTION:
            return None
        if line.rule == PREMISE:
            advice = " To assume it, open a subproof with AS." if self.calculus.has_subproofs else ""
            return (
                None
                if self.is_premise(line.formula)
                else f"the premise {line.formula} was not given.{advice}"
            )
        if not line.rule:
            return f"it has no justification. Name a rule and the lines that it uses.{self.refutation(line)}"
        if line.rule == BY_CONTRADICTION and line.rule in self.allowed and not self.entries[place].cited:
            if not self.is_premise(line.formula):
                self.unread[place] = (
                    f"with named rules, only {Not(self.setting.conclusion)} may be assumed. "
                    "Another assumption needs a Fitch proof."
                )
            return None
        try:
            self.cited[place] = [self.find(citation) for citation in self.entries[place].cited]
        except BadCitation as error:
            if not error.args:
                self.doubtful.add(place)
                return None
            return f"{error}{self.refutation(line)}"
        ends = [self.entries[each] for places in self.cited[place] for each in places]
        if unread := [entry for entry in ends if entry.formula is None]:
            self.unread[place] = f"it cites step {unread[0].number}, which was not read."
            return None
        cited = self.lines_at(self.cited[place])
        if line.rule not in self.allowed:
            return f"the rule {line.rule} is not allowed in this exercise.{self.advice(line, cited)}"
        if not (cause := self.misfit(line, cited)):
            return None
        if self.is_blamed_already(place, line):
            return None
        if advice := self.advice(line, cited):
            return f"{cause}.{advice}"
        return f"{cause}.{self.refutation(line, cited, is_about_a_name=NOT_FRESH in cause)}"

    # Citations

    def find(self, citation: Citation) -> Places:
        scope = self.entries[-1].scope
        for number in (citation.first, citation.last):
            if number is not None and number not in self.places:
                raise BadCitation(f"it cites step {number}, but no such step comes before it.")
        first = self.labelled.get((citation.prefix, citation.first), self.places[citation.first])
        its = self.entries[first].scope
        if citation.last is None:
            if its != scope[: len(its)]:
                raise BadCitation(f"step {citation} lies in a closed subproof, so it cannot be cited here.")
            return (first,)
        last = self.labelled.get((citation.prefix, citation.last), self.places[citation.last])
        if not self.calculus.has_subproofs:
            return (first, last)
        if its[-1:] != (first,):
            if first in self.faults or first in self.unread:
                raise BadCitation  # it may have been meant as an assumption, and is listed already
            raise BadCitation(f"{citation} is not a subproof: step {citation.first} is not an assumption.")
        if first in scope:
            raise BadCitation(
                f"the subproof from step {citation.first} is still open. Move this line out of it."
            )
        if its[:-1] != scope[: len(its) - 1]:
            raise BadCitation(
                f"the subproof {citation} lies in a closed subproof, so it cannot be cited here."
            )
        if first not in self.entries[last].scope or first in self.entries[last + 1].scope:
            raise BadCitation(
                f"the subproof from step {citation.first} does not end at step {citation.last}."
            )
        if self.entries[last].scope != its:
            raise BadCitation(f"the subproof {citation} ends inside another, whose assumption is still open.")
        return (first, last)

    def lines_at(self, cited: Sequence[Places], meant: dict[int, Formula] | None = None) -> list[Line]:
        lines = []
        for places in cited:
            if not self.calculus.has_subproofs:  # there 1-3 means 1, 2, 3
                places = (*range(places[0], places[-1] + 1),)
            ends = [self.checker.lines[place] for place in places]
            if meant:
                ends = [
                    e._replace(content=meant.get(p, e.content)) for p, e in zip(places, ends, strict=True)
                ]
            is_subproof = self.calculus.has_subproofs and len(ends) == 2
            lines += [Line(Implies(ends[0].formula, ends[1].formula), SUBPROOF)] if is_subproof else ends
        return lines

    # Rules

    def as_meant(self, entry: Entry, line: Line) -> Line:
        """Of the rules that share a name, choose one that fits, or else the nearest."""
        if len(entry.meanings) < 2:
            return line
        try:
            cited = self.lines_at([self.find(citation) for citation in entry.cited])
        except BadCitation:
            return line

        def objections(each: Line) -> tuple[bool, ...]:
            is_miscounted = self.calculus.rules[each.rule].cites not in (None, len(cited))
            cause = self.misfit(each, cited) or ""
            return bool(cause), each.rule not in self.allowed, NOT_FRESH not in cause, is_miscounted

        return min((line._replace(rule=rule) for rule in entry.meanings), key=objections)

    def misfit(self, line: Line, cited: Sequence[Line]) -> str | None:
        """Say why the line's rule does not fit, in whatever order the citations are taken."""
        causes = []
        for order in permutations(cited) if len(cited) <= MOST_REORDERED else [cited]:
            if (cause := self.checker.fault(line, order)) is None:
                return None
            causes.append(cause)
        if (needed := self.calculus.rules[line.rule].cites) not in (None, len(cited)):
            count = f"{needed} citation{'' if needed == 1 else 's'}"
            return f"{line.rule} does not fit: it needs {count}, and this step has {len(cited)}"
        cause = next((each for each in causes if NOT_FRESH in each), causes[0])
        has_name = cause.startswith(f"{line.rule} ")
        return f"{line.rule} does not fit: it{cause.removeprefix(line.rule)}" if has_name else cause

    def advice(self, line: Line, cited: Sequence[Line]) -> str:
        for rule in self.allowed:
            with suppress(OutOfWork):
                if not self.misfit(line._replace(rule=rule), cited):
                    return f" The rule that fits is {rule}."
        return ""

    def refutation(self, line: Line, cited: Sequence[Line] = (), *, is_about_a_name: bool = False) -> str:
        used = [each.formula for each in cited]
        # With no citation to go by, the line may rest on a wrong one, which is not to be blamed again.
        earlier = [] if cited else [self.checker.lines[place] for place in [*self.faults][-MOST_GUESSES:]]
        assumed = [self.checker.lines[place].formula for place in sorted(line.assumptions)]
        assumed += [each.formula for each in earlier if each.assumptions <= line.assumptions]
        if world := counterexample([*self.setting.premises, *assumed, *used], line.formula, self.prover):
            return f" It does not follow at all. Counterexample: {world}."
        if used and not is_about_a_name and (world := counterexample(used, line.formula, self.prover)):
            return f" It does not follow from what it cites. Counterexample: {world}."
        return ""

    # A mistake is blamed once

    def is_blamed_already(self, place: int, line: Line) -> bool:
        """Say whether this line would be right if a wrong line that it cites were put right."""
        cited = self.cited[place]
        nearby = [line.formula, *(each.formula for each in self.lines_at(cited))]
        for wrong in (each for places in cited for each in places if each in self.faults):
            for meant in self.corrections(wrong, nearby):
                if not self.misfit(line, self.lines_at(cited, {wrong: meant})):
                    self.doubtful.add(place)
                    return True
        return False

    def corrections(self, place: int, nearby: Sequence[Formula]) -> Iterator[Formula]:
        """Yield formulas that the justification of a wrong line does give."""
        line = self.checker.lines[place]
        if line.rule == PREMISE:
            yield from self.setting.premises
        elif place in self.cited:
            cited = self.lines_at(self.cited[place])
            guesses = _guesses([line.formula, *(each.formula for each in cited), *nearby])
            for guess in islice(guesses, MOST_GUESSES):
                if not free_variables(guess) and not self.misfit(line._replace(content=guess), cited):
                    yield guess

    def ending_fault(self) -> str | None:
        last, conclusion = self.entries[-1], self.setting.conclusion
        if last.scope:
            return f"the assumption of step {self.entries[last.scope[-1]].number} is still open."
        reached = self.checker.lines[-1].formula
        with suppress(OutOfWork):
            if self.setting.is_indirect and is_contradiction([reached]):
                return None
        if self.is_same(reached, conclusion):
            return None
        wanted = "a contradiction" if self.setting.is_indirect else f"the conclusion, {conclusion}"
        return f"the last line is not {wanted}."


def _guesses(formulas: Sequence[Formula]) -> Iterator[Formula]:
    """Yield the parts of the formulas, and what one rule can make of those parts."""
    parts = [*dict.fromkeys(part for formula in formulas for part in formula.parts())]
    yield FALSE
    yield from parts
    yield from map(Not, parts)
    for part in parts:
        if isinstance(part, Quantifier):
            for name in sorted(symbols(formulas)):
                yield instantiate(part.body, {part.variable: (name,)})
    for left, right in product(formulas, repeat=2):
        yield And(left, right)

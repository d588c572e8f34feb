"""Finding the faults that may come of our reading, and not of the student's work.

In a layout that is not known, a step may be taken for prose, a heading for a step, or several clauses for
one. Then a step seems wrong, a later one seems to lack a parent, or the proof seems to stop early.
"""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from kb.errors import ParseError
from kb.formula import FALSE, And, Atom, Formula, Iff, Implies
from kb.grading.clauses import LIMITS
from kb.grading.judge import Judge
from kb.grading.read.justification import read_claims
from kb.grading.read.notation import Notation
from kb.grading.steps import Claims, Cue, Excerpt, Step

LAYOUT = "Write one step on each line, as in: 4. Q  from 1, 2"
UNKNOWN_LAYOUT = f"this line could not be read as one step. {LAYOUT}"
MISSPELT = "{} is not in the exercise, which has {}. Spell it as it is there."
RESTARTED = "the numbers begin again here, so it is unclear which steps are cited. Number straight through."

_CLAUSE_SIGN = re.compile(r"[~¬∨|{]|\\(?:neg|lnot|lor|vee)")
_SENTENCE_SIGN = re.compile(r"[-=]>|[→⇒↔⇔⊢⊨]|\|[-=]")
_EMPTY_SIGN = re.compile(r"[□☐◻▢■⊥∅]|\{\s*+\}|\[\s*+\]|(?i:\b(?:nil|false|empty|box)\b)")
_TWO_NUMBERS = re.compile(r"(?<![\d/.-])\d{1,3}(?:,| ?[+&] ?|,? \w{1,5} |, )\(?\d{1,3}(?![\d/-])")
_CONTINUES = re.compile(r"[=≡⇔↔⇒→∨∧&]\s*+[^\s=]|(?:\||v|<?[-=]>) ")
_NEXT_LABEL = re.compile(r"(?<![(\d])\d++[.)] ")
_WORD = re.compile(r"[^\W\d]{2,}+(?![(\w])")
_START = re.compile(r"(?<!\w)[^\W\d]|\"")
_CLAUSE_START = re.compile(r"(?<!\w)[^\W\d]|[\"~¬{]")


class Misreading:
    def __init__(
        self,
        judge: Judge,
        skipped: Sequence[Excerpt],
        notation: Notation,
        judge_of: Callable[[list[Step]], Judge],
    ) -> None:
        self.judge_of = judge_of
        self.judge, self.steps, self.skipped, self.notation = judge, judge.steps, skipped, notation
        self.is_closed = any(step.formula == FALSE for step in self.steps)

    def doubts(self, wrong: Collection[Step]) -> dict[int, str]:
        """Give each line that may have been misread, or is blamed because of one, with the cause."""
        if self.is_closed and not wrong:
            return {}
        logic = [each for each in self.skipped if self.has_literal(each.text)]
        crowded = {step.line for step in self.steps if self.is_crowded(step)} | self.continued(logic)
        clauses = sorted(crowded | {line for line, text in logic if _has_clauses(text)})
        doubts = dict.fromkeys(self.lost_end(clauses), UNKNOWN_LAYOUT)
        restart, in_prose = self.restart(), self.parents_in_prose(wrong, logic)
        for step in wrong:
            if names := self.notation.look_alike(step.formula):
                doubts[step.line] = MISSPELT.format(*names)
            elif step.line in crowded or self.is_no_step(step):
                doubts[step.line] = UNKNOWN_LAYOUT
            elif restart and step.line >= restart and (step.claims.cited or self.is_renumbered(step)):
                doubts |= {restart: RESTARTED, step.line: RESTARTED}
            elif lines := [
                n for n in self.needed_by(step, logic, clauses, {*crowded, *doubts}) if n < step.line
            ] or in_prose.get(step, []):
                doubts.setdefault(lines[-1], UNKNOWN_LAYOUT)
                doubts[step.line] = f"it may rest on line {lines[-1]}, which was not read."
        return doubts

    def needed_by(
        self, step: Step, logic: list[Excerpt], clauses: list[int], doubtful: set[int]
    ) -> list[int]:
        """Find the lines, not read in full, that may have the parents of a step."""
        claims, parents = step.claims, self.judge.citations.parents_of(step)
        names_a_parent = len(claims.cited) > 1 or Cue.RESOLVENT in claims.cues
        if claims.is_premise and not (names_a_parent or (claims.cited and claims.names_the_query)):
            return []
        if cited := [parent.line for parent in parents if parent.line in doubtful]:
            return cited
        unread = sorted({*clauses, *doubtful, *(each.line for each in self.steps if each.error)})
        if missing := [label for label in claims.cited if not self.judge.citations.step_called(label)]:
            names = "|".join(re.escape(str(label.name)) for label in missing)
            named = [line for line, text in logic if re.search(rf"(?<!\d)(?:{names})(?!\d)", text)]
            return named or unread
        return [] if len(parents) > 1 and all(parent.is_labelled for parent in parents) else unread

    def parents_in_prose(self, wrong: Collection[Step], logic: list[Excerpt]) -> dict[Step, list[int]]:
        """Find the steps that are right if skipped lines, such as "so we get Q", give their clauses."""
        last, known = max((step.line for step in wrong), default=0), {step.formula for step in self.steps}
        hidden = [
            Step(None, line, clause, Claims())
            for line, text in logic
            if line < last and (line > self.steps[0].line or not _SENTENCE_SIGN.search(text))
            for clause in dict.fromkeys(self.clauses_in(text[:200]))
            if clause not in known
        ]
        if not hidden:
            return {}
        again = {step: self.loosely_cited(step) if step in wrong else replace(step) for step in self.steps}
        judge = self.judge_of(sorted([*again.values(), *hidden], key=lambda step: step.line))
        judge.refutes_without(())
        if not (right := [step for step in hidden if step not in judge.citations.struck]):
            return {}
        judge = self.judge_of(sorted([*again.values(), *right], key=lambda step: step.line))
        still_wrong = dict(judge.faults())
        mended = (step for step in wrong if again[step] not in still_wrong)
        return {step: [each.line for each in right if each.line < step.line] for step in mended}

    def clauses_in(self, text: str) -> Iterator[Formula]:
        end = 0
        for start in (found.start() for found in _CLAUSE_START.finditer(text)):
            if start >= end and self.notation.begins_with_literal(text[start:].lstrip("{")):
                with suppress(ParseError):
                    clause, size = self.notation.clause_at(text[start:])
                    end = start + size
                    yield clause

    def loosely_cited(self, step: Step) -> Step:
        """Drop the citations that may mean a skipped line: those of no step, or of one that we numbered."""
        claims = step.claims
        sure = [
            n for n in claims.cited if (parent := self.judge.citations.step_called(n)) and parent.is_labelled
        ]
        cues = claims.cues | {Cue.RESOLVENT} if len(claims.cited) > 1 else claims.cues
        return replace(step, claims=replace(claims, cited=tuple(sure), cues=cues))

    def is_crowded(self, step: Step) -> bool:
        """Say whether what was taken for a justification may be more clauses, as in {~P, Q}, {P}."""
        claims = step.claims
        if len(claims.cited) > 1 and not _NEXT_LABEL.search(claims.text):
            return False
        if claims.understood:
            return bool(claims.quoted) and not _WORD.search(claims.text)
        return bool(_CLAUSE_SIGN.search(claims.text)) and self.has_literal(claims.text)

    def continued(self, logic: list[Excerpt]) -> set[int]:
        """Find the steps that go on over a second line."""
        lines = {line - 1 for line, text in logic if _CONTINUES.match(text)}
        return lines | {
            step.line
            for above, step in pairwise(self.steps)
            if above.error and above.is_labelled and not step.is_labelled and not step.claims.text
        }

    def is_no_step(self, step: Step) -> bool:
        """It may be a heading, an unknown sign for the empty clause, the goal, or P -> Q ≡ ~P | Q."""
        formula, claims = step.formula, step.claims
        if isinstance(formula, Atom) and not self.notation.knows(formula.name):
            return self.may_be_a_word(formula.name, step)
        if formula == self.notation.query and claims.cues == {Cue.QUERY}:
            return any(Cue.NEGATED in other.claims.cues for other in self.steps)
        if isinstance(formula, Iff | Implies):
            left, right = formula.operands
            known = {*self.notation.sources, *(other.formula for other in self.steps)}
            if isinstance(formula, Iff):
                with suppress(*LIMITS):
                    return left in known and self.judge.premises.gives(left, replace(step, formula=right))
            is_bare = not (claims.is_premise or claims.cited)
            return is_bare and isinstance(left, And) and known.issuperset(left.operands)
        return False

    def may_be_a_word(self, name: str, step: Step) -> bool:
        """An atom that the exercise lacks is a mistake only where the line is plainly a step."""
        claims = step.claims
        if claims.quoted or not claims.understood:
            return True
        if len(name) > 2 and read_claims(name, self.notation, frozenset()).understood:  # "Negate the query"
            return True
        if claims.is_premise:
            return False
        return (step is self.steps[-1] and not self.is_closed) or (len(name) > 2 and not claims.cited)

    def is_renumbered(self, step: Step) -> bool:
        return step.label is not None and self.judge.citations.labelled[step.label] is not step

    def restart(self) -> int | None:
        """Find the line at which a new section counts from 1 again."""
        for above, step in pairwise(self.steps):
            if (
                step.label
                and step.label.number == 1
                and self.is_renumbered(step)
                and step.line > above.line + 1
            ):
                return step.line
        return None

    def lost_end(self, clauses: list[int]) -> Iterator[int]:
        """Yield the lines that may hold the rest of a proof that stops early."""
        last = self.steps[-1].line if self.steps else 0
        if not self.is_closed:
            yield from (line for line in clauses if line >= last)
            for line, text in self.skipped if self.steps else ():
                if line > last and (_TWO_NUMBERS.search(text) or _EMPTY_SIGN.search(text)):
                    yield line

    def has_literal(self, text: str) -> bool:
        starts = (found.start() for found in _START.finditer(text[:200]))
        return any(self.notation.begins_with_literal(text[start : start + 200]) for start in starts)


def _has_clauses(text: str) -> bool:
    """A line with an arrow restates a sentence, unless it cites steps first."""
    arrow = _SENTENCE_SIGN.search(text)
    return bool(_TWO_NUMBERS.search(text, 0, arrow.start()) if arrow else _CLAUSE_SIGN.search(text))

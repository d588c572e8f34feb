"""FER Zagreb, AI lab 2: clauses with the goal last, or a cookbook and commands. Case does not count."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from kb.answer import Verdict
from kb.base import KB
from kb.errors import ParseError
from kb.formula import Formula
from kb.homework.format import Options, Solution, facts, follows
from kb.homework.source import ClauseNotation, Source, Span, disjunction
from kb.proofs.proof import Proof

NOTATION = ClauseNotation("v", "~", r"\w+", "a name of letters, digits and _")
RULE = "=" * 15
CONCLUSION = re.compile(r"\[conclusion\]\s*+:?\s*+(?P<clause>.*)\sis\s++(?P<word>\w++)\.?", re.IGNORECASE)


class Answer(NamedTuple):
    goal: tuple[str, ...]
    verdict: Verdict
    proof: Proof | None

    @property
    def word(self) -> str:
        return "true" if follows(self.verdict) else "unknown"

    @property
    def right_words(self) -> list[str]:
        """The course's set-of-support search is complete only for consistent clauses."""
        return ["true", "unknown"] if self.verdict is Verdict.INCONSISTENT else [self.word]

    @property
    def conclusion(self) -> str:
        return f"{NOTATION.write(self.goal)} is {self.word}"

    def lines(self) -> Iterator[str]:
        if self.proof:
            given, derived = [], []
            for number, step in enumerate(self.proof.steps, 1):
                clause, parents = step.clause, step.parents
                line = f"{number}. {NOTATION.write(clause) or 'NIL'}"
                if parents:
                    derived.append(f"{line} ({parents[0] + 1}, {parents[1] + 1})")
                else:
                    given.append(line)
            yield from [*given, RULE, *derived, RULE]
        yield f"[CONCLUSION]: {self.conclusion}"

    def to_dict(self) -> dict[str, Any]:
        proof = self.proof.to_dict() if self.proof else None
        return facts(NOTATION.write(self.goal), self.verdict) | {
            "conclusion": self.conclusion,
            "proof": proof,
        }


def solve(sources: Sequence[Source], options: Options) -> Solution:
    told, cooking = sources[0].lines(), len(sources) == 2
    sources[-1].first_line()  # there must be a goal or a command
    commands = [*map(read_command, sources[1].lines())] if cooking else [(told.pop(), "?")]
    answers = list(cook(told, commands, options.timeout))
    questions = [answer.to_dict() for answer in answers]
    return Solution(
        [line for answer in answers for line in answer.lines()],
        {"questions": questions} if cooking else questions[0],
        lambda output: next(differences(answers, output), None),
    )


def read_clause(line: Span) -> tuple[str, ...]:
    if line.text[-1:] in ("?", "+"):
        raise line.error("this is a command. Commands go in a second file, after the file of clauses.")
    return NOTATION.read(line._replace(text=line.text.lower()))


def clauses_in(text: str) -> list[Formula]:
    """Read premises or a goal for the grader, which folds their case itself."""
    source = Source("<clauses>", text)
    return [disjunction(NOTATION.read(line)) for line in source.lines() or [source.content()]]


def read_command(line: Span) -> tuple[Span, str]:
    if (sign := line.text[-1]) not in "?+-−–":
        raise line.part(len(line.text)).error("a command ends with ? to ask, + to add or - to remove.")
    return line.part(0, -1), sign


def cook(told: list[Span], commands: list[tuple[Span, str]], timeout: float | None) -> Iterator[Answer]:
    """Answer each question from the clauses that are present at its turn."""
    kb = KB(timeout=timeout)
    present: dict[frozenset[str], Formula] = {}  # a clause is the same in any order
    for line, sign in [*((line, "+") for line in told), *commands]:
        clause = read_clause(line)
        key, formula = frozenset(clause), disjunction(clause)
        if sign == "?":
            if (verdict := kb.classify(formula)) is Verdict.INCONSISTENT:
                line.warn("the clauses are inconsistent, so everything follows.")
            yield Answer(clause, verdict, kb.prove(formula))
        elif sign == "+":
            kb.tell(present.setdefault(key, formula))
        elif key in present:
            kb.retract(present.pop(key))


def differences(answers: list[Answer], output: Source) -> Iterator[str]:
    """Compare the conclusions, all that the course grades. A goal's literals may be in any order."""
    said = [line for line in output.lines() if line.text.lower().startswith("[conclusion]")]
    for number, (answer, line) in enumerate(zip_longest(answers, said), 1):
        if line is None:
            yield f"conclusion {number} is missing. It should be `[CONCLUSION]: {answer.conclusion}`."
        elif answer is None:
            yield f"conclusion {number} (line {line.line}) is one too many: no question is left."
        elif _concluded(line) not in [(set(answer.goal), word) for word in answer.right_words]:
            yield f"conclusion {number} (line {line.line}) is `{line.text}`, but `{answer.conclusion}`."


def _concluded(line: Span) -> tuple[set[str], str] | None:
    found = CONCLUSION.fullmatch(line.text)
    try:
        return (set(read_clause(line.part(*found.span("clause")))), found["word"].lower()) if found else None
    except ParseError:
        return None

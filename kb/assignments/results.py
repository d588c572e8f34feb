"""Marking a student's file: an outcome for each question."""

from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from kb.assignments.assignment import Assignment, Question
from kb.assignments.headings import answers_in
from kb.assignments.outcome import Marker, Outcome, Status
from kb.assignments.writing import quoted
from kb.errors import ParseError
from kb.grading.marks import UnreadableFile, read_submission

LONGEST_ANSWER = 100_000  # characters


class Marked(NamedTuple):
    question: Question
    outcome: Outcome

    @property
    def points(self) -> Decimal | None:
        """None: the teacher must decide."""
        if self.outcome.status is Status.REVIEW:
            return None
        return self.question.points if self.outcome.status is Status.RIGHT else Decimal(0)

    def to_dict(self) -> dict[str, Any]:
        points = None if self.points is None else plain(self.points)
        data = {"number": self.question.number, "points": points, "out_of": plain(self.question.points)}
        return data | {"status": self.outcome.status.value, "feedback": [*self.outcome.feedback]}


class Result(NamedTuple):
    file: str
    answers: tuple[Marked, ...]

    @property
    def to_review(self) -> list[Marked]:
        return [each for each in self.answers if each.points is None]

    def totals(self) -> dict[str, float]:
        return {
            "points": plain(sum(each.points or Decimal(0) for each in self.answers)),
            "out_of": plain(sum(each.question.points for each in self.answers)),
            "points_to_review": plain(sum(each.question.points for each in self.to_review)),
        }

    def summary(self) -> str:
        points, out_of, pending = self.totals().values()
        return f"{points} of {out_of}" + (f", and {pending} more to review" if self.to_review else "")

    def feedback(self) -> Iterator[str]:
        for marked in self.answers:
            (number, _, out_of, _), (status, feedback) = marked
            points = "?" if marked.points is None else plain(marked.points)
            yield f"Question {number}: {status}, {points} of {plain(out_of)}"
            yield from (f"  {line}" for line in feedback)

    def to_dict(self) -> dict[str, Any]:
        return {"file": self.file, **self.totals(), "questions": [each.to_dict() for each in self.answers]}


def plain(points: Decimal | int) -> float:
    """Give 2 for 2.0."""
    return int(points) if points == int(points) else float(points)


def mark_file(assignment: Assignment, name: str, path: Path) -> Result:
    if not path.is_file():  # a pipe would be waited on for ever
        cause = "it is an empty folder, a broken link, or no ordinary file."
    else:
        try:
            return mark_text(assignment, name, read_submission(path))
        except (ParseError, UnreadableFile) as error:
            cause = error.cause
    return Result(
        name, tuple(Marked(each, Outcome(Status.REVIEW, (cause,))) for each in assignment.questions)
    )


def mark_text(assignment: Assignment, name: str, text: str) -> Result:
    questions = assignment.questions
    proofs = {each.number for each in questions if each.kind == "proof"}
    texts, doubts = answers_in(text, [each.number for each in questions], proofs)
    answers = []
    for question in questions:
        if doubt := doubts.get(question.number):
            outcome = Outcome(Status.REVIEW, (doubt,))
        else:
            outcome = _outcome(question.marker, texts.get(question.number, ""))
        answers.append(Marked(question, outcome))
    return Result(name, tuple(answers))


@lru_cache(maxsize=4096)  # many students give the same short answer
def _outcome(marker: Marker, text: str) -> Outcome:
    if not text:
        return Outcome(Status.BLANK)
    if len(text) > LONGEST_ANSWER:
        return Outcome(Status.REVIEW, (f"the answer has more than {LONGEST_ANSWER:,} characters.",))
    try:
        return marker(text)
    except ParseError as error:
        cause = f"{quoted(error.text.strip())} could not be read: {error.cause}"
    except (ValueError, TimeoutError) as error:
        cause = str(error)
    except RecursionError:
        cause = "the answer is nested too deeply."
    return Outcome(Status.REVIEW, (cause,))

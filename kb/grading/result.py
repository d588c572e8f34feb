"""What grading finds, for a proof of any kind."""

from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from kb.grading.steps import Excerpt


class Fault(NamedTuple):
    text: str
    step: int | str | None  # as the student numbered or lettered it
    line: int


@dataclass(frozen=True)
class Grade:
    """The verdict on a proof. `fault` says why it is not correct, and `step` and `line` say where."""

    steps: int
    fault: str | None = None
    step: int | str | None = None  # as the student numbered or lettered it
    line: int | None = None
    skipped: tuple[Excerpt, ...] = ()  # the lines that were taken for prose
    not_understood: tuple[Excerpt, ...] = ()  # the justifications that could not be checked in full
    warnings: tuple[str, ...] = ()  # about atoms, in the exercise or the proof, that may be meant as one
    faults: tuple[Fault, ...] = ()  # one for each wrong step
    refuted: bool = False  # whether right steps alone lead to the empty clause, or a derivation's conclusion
    unread: tuple[Fault, ...] = ()  # the lines that could not be read or checked. None is held to be wrong
    kind: str = "resolution"  # or the calculus of a derivation

    @property
    def correct(self) -> bool:
        return self.fault is None

    @property
    def right_steps(self) -> int:
        return self.steps - len(self.faults) - len(self.unread)

    def to_dict(self) -> dict[str, Any]:
        data = {"correct": self.correct, **asdict(self)}
        del data["warnings"], data["kind"]
        lists = "skipped", "not_understood", "faults", "unread"
        return data | {key: [each._asdict() for each in data[key]] for key in lists}

"""Which step, or which sentence of the exercise, a label stands for."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kb.formula import Formula, Not
from kb.grading.steps import Label, Step, shared


class Exercise(NamedTuple):
    told: tuple[Formula, ...]
    query: Formula
    named: Mapping[Label, Formula]  # the sentences that have a label, such as R1

    @property
    def sources(self) -> list[Formula]:
        """List what premises may come from: the sentences, and last the negated query."""
        return [*self.told, shared(Not(self.query))]

    def numbered(self, label: Label) -> list[Formula]:
        """Find the sentence that has this number in its label, or else the one at this place."""
        labelled = [sentence for name, sentence in self.named.items() if name[1:] == label[1:]]
        return labelled or self.sources[label.number - 1 : label.number]


class Citations:
    def __init__(self, steps: Sequence[Step], exercise: Exercise) -> None:
        self.labelled = {step.label: step for step in reversed(steps) if step.label}
        self.numbered = {label[1:]: step for label, step in self.labelled.items()}
        self.prefixes = {label.prefix for label in self.labelled} - {""}
        self.struck: set[Step] = set()  # the steps that may not be used
        # R2 and R4 cannot be positions in a list of two sentences: they are a handout's names for them.
        cited = [step.claims.cited[0] for step in steps if len(step.claims.cited) == 1]
        beyond = {label.prefix for label in cited if label.number > len(exercise.told) + 1}
        self.foreign = beyond - self.prefixes - {label.prefix for label in exercise.named} - {""}

    def step_called(self, label: Label) -> Step | None:
        """C3 may stand for 3, and 3 for C3, but not C3 for P3 in a proof that has labels of both kinds."""
        if label in self.labelled or label.prefix in self.prefixes:
            step = self.labelled.get(label) or self.labelled.get(label._replace(prefix=""))
        else:
            step = self.numbered.get(label[1:])
        if not step and label.number and label.suffix.isalpha():  # 2a is the first literal of step 2
            return self.step_called(label._replace(suffix=""))
        return None if step in self.struck else step

    def parents_of(self, step: Step) -> list[Step]:
        return [parent for label in step.claims.cited if (parent := self.step_called(label))]

    def cites_a_handout(self, step: Step) -> bool:
        return len(step.claims.cited) == 1 and step.claims.cited[0].prefix in self.foreign

    def fault_in(self, step: Step) -> str | None:
        for label in step.claims.cited:
            if not (parent := self.step_called(label)):
                return f"it cites step {label}, which does not exist."
            if parent.line >= step.line:
                cited = "itself" if parent is step else f"step {label}, which comes later"
                return f"it cites {cited}. A step can use only earlier ones."
        return None

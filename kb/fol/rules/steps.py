"""One step of forward or backward chaining, and how a substitution is written."""

from collections.abc import Callable
from dataclasses import dataclass, field

from kb.fol.rules.horn import Rule
from kb.syntax.first_order.terms import Compound, Substitution, written

WORDING = {
    "fact": "{atom} is a fact",
    "infer": "infer {atom} by {rule}",
    "goal": "goal {atom}",
    "try": "try {rule}",
    "fail": "no proof of {atom} so far",
    "wait": "{atom} was a goal before: take its answers as they come",
    "answer": "answer the query",
}


def as_text(theta: Substitution) -> dict[str, str]:
    return {str(name): written(value) for name, value in theta.items()}


def braced(bindings: dict[str, str], write: Callable[[object], str] = str) -> str:
    """Write a substitution as the textbook does: {x/John, y/Mother(John)}."""
    return "{" + ", ".join(f"{write(name)}/{write(value)}" for name, value in bindings.items()) + "}"


@dataclass(eq=False, slots=True)
class Step:
    """A step that proves its atom is the root of a proof tree."""

    kind: str  # a key of WORDING
    atom: Compound
    depth: int = 0  # how many goals it lies within
    rule: Rule | None = None
    instance: Rule | None = None  # of the rule, as it is used
    parents: tuple["Step", ...] = field(default=(), repr=False)  # the steps that prove its premises
    round: int | None = None  # of forward chaining; the facts are in round 0

    @property
    def unifier(self) -> dict[str, str]:
        return as_text(self.rule.unifier(self.instance)) if self.rule and self.instance else {}

    def words(self, write: Callable[[object], str]) -> str:
        atom = self.rule.conclusion if self.rule and self.kind == "fact" else self.atom
        words = WORDING[self.kind].format(atom=write(written(atom)), rule=write(self.rule))
        return f"{words}, with {braced(unifier, write)}" if (unifier := self.unifier) else words

    def __str__(self) -> str:
        return self.words(str)

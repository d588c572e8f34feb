"""The lines of a student's proof: what the reader finds in the text, and all that the judge sees of it."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, lru_cache
from typing import NamedTuple

from kb.errors import ParseError
from kb.formula import Formula
from kb.syntax.first_order.terms import Term

# The proofs of a class share most of their clauses and phrases, so each is worked out only once.
remembered = lru_cache(maxsize=8192)


@remembered
def shared(formula: Formula) -> Formula:
    """Give one object for all equal formulas. Then a look-up need not compare them part by part."""
    return formula


Binding = tuple[Term, Term]  # x/John or John/x, as it was written


class Label(NamedTuple):
    """The name of a step: C4 is ("c", 4, ""), 2.1 is ("", 2, ".1"), and iv is ("", 0, "iv")."""

    prefix: str
    number: int
    suffix: str = ""

    @property
    def letters(self) -> str:
        """Give the label if it has no number."""
        return "" if self.prefix or self.number else self.suffix

    @property
    def name(self) -> int | str:
        """Give it as a grade reports it: the number, unless that alone does not tell which step it is."""
        return str(self) if self.letters or self.suffix.startswith(".") else self.number

    def __str__(self) -> str:
        prefix = self.prefix.upper() if len(self.prefix) < 3 else self.prefix + " "
        return self.letters or f"{prefix}{self.number}{self.suffix}"


class Cue(Enum):
    """What a word tells of a step."""

    RESOLVENT = auto()
    PIVOT = auto()  # the literal that comes next is the pivot
    PREMISE = auto()  # from a sentence or from the negated query
    KB = auto()  # from a sentence
    QUERY = auto()
    NEGATED = auto()
    REWRITTEN = auto()  # from one sentence or step
    SAME_SOURCE = auto()
    STEP = auto()  # the number that comes next is a step's
    RESULT = auto()  # the step's own clause may be quoted
    NOTHING = auto()
    UNKNOWN = auto()


class Rule(Enum):
    """A rule that a justification names, where the cited steps do not show it."""

    INSTANCE = auto()
    PARAMODULATION = auto()
    LEMMA = auto()  # this one and the next two are only in the long proofs that `prove` prints
    DEFINITION = auto()
    FROM_DEFINITION = auto()


@dataclass(frozen=True)
class Claims:
    """What a justification says. Its `text` is only for the reader, and for showing it again."""

    text: str = ""
    cues: frozenset[Cue] = frozenset()
    cited: tuple[Label, ...] = ()
    pivots: tuple[Formula, ...] = ()
    quoted: tuple[Formula, ...] = ()  # parents, a source, or a pivot that no word announces
    unifier: tuple[Binding, ...] | None = None
    rule: Rule | None = None
    only_cites: bool = False  # whether it is one citation and nothing more

    @cached_property
    def understood(self) -> bool:
        return Cue.UNKNOWN not in self.cues

    @cached_property
    def names_the_query(self) -> bool:
        return bool(self.cues & {Cue.QUERY, Cue.NEGATED})

    @cached_property
    def names_a_source(self) -> bool:
        return bool(self.cues & {Cue.PREMISE, Cue.KB, Cue.NEGATED})

    @cached_property
    def is_premise(self) -> bool:
        return self.names_a_source or self.names_the_query

    @cached_property
    def is_inference(self) -> bool:
        return len(self.cited) > 1 or Cue.RESOLVENT in self.cues or bool(self.pivots)


@dataclass(eq=False)
class Step:
    label: Label | None  # None for a line without one among lines that have them
    line: int
    formula: Formula
    claims: Claims
    error: ParseError | None = None  # why it cannot be read. Its formula is then true, which says nothing
    other_claims: tuple[Claims, ...] = ()  # what it claims if some letters or numbers are not labels
    is_labelled: bool = True  # False if it has no label, or one that was only counted

    @property
    def name(self) -> str:
        return str(self.label or f"({self.formula})").removeprefix("step ")


class Excerpt(NamedTuple):
    line: int
    text: str

"""The first-order knowledge base: TELL it sentences, and ASK what follows (Russell and Norvig, chapter 9)."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from typing import NamedTuple, Self
from warnings import warn

from kb.base import Verdict
from kb.deadline import Deadline
from kb.files import File
from kb.fol.answers.find import find
from kb.fol.model import Model
from kb.fol.parser import parse, parse_open, parse_query
from kb.fol.proof import Proof
from kb.fol.question import SECONDS, GaveUp, Question
from kb.fol.reading import as_first_order, read_file, write_file
from kb.fol.sentences import free_variables
from kb.fol.signature import Signature, signature_of
from kb.formula import FALSE, Formula, Not
from kb.sentences import Sentence

AFTERTHOUGHT = 0.3  # seconds for a search that can only refine an answer already in hand


class Told(NamedTuple):
    """All that a KB holds. It is replaced whole and never changed, so Ctrl-C cannot leave half a change."""

    sentences: dict[Formula, bool]  # False for one that is only assumed
    signature: Signature


class FolKB:
    """A set of first-order sentences. `timeout` is the seconds allowed for each question.

    Entailment is only semi-decidable. A "no" rests on a model, or on clauses from which nothing more follows,
    and without either comes TimeoutError. No question changes the KB.

    >>> FolKB("forall x. Man(x) -> Mortal(x)", "Man(Socrates)").ask("Mortal(Socrates)")
    True
    """

    def __init__(self, *sentences: Sentence, timeout: float | None = SECONDS) -> None:
        if timeout is not None and not timeout >= 0:
            raise ValueError(f"timeout is a number of seconds, or None for no limit, not {timeout!r}")
        self.timeout = timeout
        self._told = Told({}, {})
        self.tell(*sentences)

    # Telling

    def tell(self, *sentences: Sentence) -> None:
        """Add sentences: all of them, or none if one is faulty. Their free variables are universal."""
        self._add(sentences, for_good=True)

    def retract(self, *sentences: Sentence) -> None:
        """Take back sentences that were told, and with them all that only they entailed."""
        formulas = [as_first_order(sentence) for sentence in sentences]
        for formula in formulas:
            if formula not in self._told.sentences:
                raise ValueError(f"cannot retract {formula}: the KB was not told it in this form")
        self._remove(set(formulas))

    @contextmanager
    def assuming(self, *sentences: Sentence) -> Iterator[Self]:
        """Tell sentences for the length of a `with` block."""
        new = [sentence for sentence in sentences if as_first_order(sentence) not in self._told.sentences]
        assumed = [*map(as_first_order, new)]
        try:
            self._add(new, for_good=False)
            yield self
        finally:
            self._remove({formula for formula in assumed if not self._told.sentences.get(formula)})

    def _add(self, sentences: Iterable[Sentence], *, for_good: bool) -> None:
        signature = self.signature
        formulas = [as_first_order(sentence, parse, signature) for sentence in sentences]
        self._told = Told(self._told.sentences | dict.fromkeys(formulas, for_good), signature)

    def _remove(self, formulas: set[Formula]) -> None:
        kept = {told: for_good for told, for_good in self._told.sentences.items() if told not in formulas}
        self._told = Told(kept, signature_of(kept))

    # Copying, saving and looking inside

    def copy(self) -> Self:
        """Make a KB with the same sentences, which changes independently."""
        return copy(self)

    @classmethod
    def load(cls, path: File, *, timeout: float | None = SECONDS) -> Self:
        """Read a .kb file, with a sentence on each line."""
        return cls(*read_file(path, {}), timeout=timeout)

    def save(self, path: File) -> None:
        """Write a .kb file. A further .gz packs it."""
        write_file(path, self.sentences)

    @property
    def sentences(self) -> tuple[Formula, ...]:
        """What it was told, in order, with every quantifier written out."""
        return tuple(self._told.sentences)

    @property
    def signature(self) -> Signature:
        """Each symbol of the sentences, as a predicate or a function, with its number of arguments."""
        return dict(self._told.signature)

    def __repr__(self) -> str:
        return f"<FolKB of {len(self.sentences)} sentence{'s' * (len(self.sentences) != 1)}>"

    # Asking

    def ask(self, query: Sentence) -> bool:
        """Say whether the KB entails the query."""
        return self.question(query).answer()

    def classify(self, query: Sentence) -> Verdict:
        """Tell apart the four ways in which a query can stand to the KB.

        ENTAILED and CONTRADICTED always rest on a proof, but a KB may hide an inconsistency for ever.
        """
        yes = self.question(query)
        no = Question(self.sentences, Not(yes.query), yes.deadline)
        going = [yes, no]
        while going and not yes.follows and not no.follows:
            question = going.pop(0)
            try:
                question.advance()
            except GaveUp:
                continue
            going += [question] * (question.follows is None)
        if not yes.follows and not no.follows:
            if None in (yes.follows, no.follows):
                raise GaveUp
            return Verdict.UNKNOWN
        proven, other = (yes, no) if yes.follows else (no, yes)
        if not proven.needs_query() or other.answer_within(AFTERTHOUGHT):
            return Verdict.INCONSISTENT
        return Verdict.ENTAILED if proven is yes else Verdict.CONTRADICTED

    def find(self, query: Sentence, limit: int | None = None) -> list[dict[str, str]]:
        """List the values of the query's free variables for which it follows: all, or `limit` of them.

        What holds of everything is listed for each thing that is named. A list that may be incomplete
        comes only as the `answers` of a TimeoutError.

        >>> FolKB("Man(x) -> Mortal(x)", "Man(Socrates)").find("Mortal(x)")
        [{'x': 'Socrates'}]
        """
        formula = as_first_order(query, parse_open, self.signature)
        if not free_variables(formula):
            warn(f"{formula} has no variable to find. A variable is one lower-case letter.", stacklevel=2)
        return find(self.sentences, formula, limit, Deadline(self.timeout))

    def consistent(self) -> bool:
        return not self.ask(FALSE)

    def prove(self, query: Sentence) -> Proof | None:
        """Give a checked refutation of the negated query, or None if the query does not follow."""
        question = self.question(query)
        return question.proof() if question.answer() else None

    def why(self, query: Sentence = FALSE) -> list[Formula] | None:
        """List the told sentences that a proof uses, less any that a short search shows to be spare."""
        question = self.question(query)
        if not question.answer():
            return None
        used = question.used()
        for sentence in used[:]:
            if sentence in used and question.deadline.left() > 2 * AFTERTHOUGHT:
                without = Question([each for each in used if each != sentence], question.query, Deadline())
                if without.answer_within(AFTERTHOUGHT / len(used)):
                    used = without.used()
        return used

    def counterexample(self, query: Sentence) -> Model | None:
        """Give a finite model of the KB in which the query is false, or None if the query follows."""
        question = self.question(query)
        if question.answer():
            return None
        try:
            while not question.model:
                question.advance()
        except TimeoutError:
            cause = "the query does not follow, but no finite counterexample was found, and there may be none"
            raise TimeoutError(cause) from None
        return question.model

    def model(self) -> Model | None:
        """Give a finite model of the sentences, or None if they are inconsistent."""
        return self.counterexample(FALSE)

    def question(self, query: Sentence) -> Question:
        """Begin a search, which holds its refutation or its model once it has an answer."""
        return Question(
            self.sentences, as_first_order(query, parse_query, self.signature), Deadline(self.timeout)
        )

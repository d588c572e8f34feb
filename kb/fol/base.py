"""The first-order knowledge base: TELL it sentences, and ASK what follows (Russell and Norvig, chapter 9)."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import copy
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from kb.answer import Answer, Verdict
from kb.deadline import WORK_PER_SECOND, Deadline
from kb.files import File
from kb.files.sentences import is_named_dimacs, read_sentences, write_kb
from kb.files.text import write_text
from kb.fol.answers.find import find
from kb.fol.decision import ProverAnswer
from kb.fol.distinct import with_distinct_names
from kb.fol.model import Model
from kb.fol.question import SECONDS, GaveUp, Question, short_search
from kb.fol.turns import Turns
from kb.formula import FALSE, Formula, Not
from kb.proofs.proof import Proof
from kb.syntax.first_order.formulas import free_variables, symbols
from kb.syntax.first_order.reading import Reading
from kb.syntax.first_order.signature import Signature, renamed
from kb.syntax.naming import DOUBTFUL, shape_of
from kb.syntax.sentences import Sentence
from kb.syntax.slips import alike_advice
from kb.syntax.stated_logic import split_logic

if TYPE_CHECKING:
    from kb.syntax.problem import Problem

SPELLING_WORK = 2 * WORK_PER_SECOND  # for a search that shows whether a spelling matters


class Told(NamedTuple):
    """All that a KB holds. It is replaced whole and never changed, so Ctrl-C cannot leave half a change."""

    sentences: dict[Formula, bool]  # False for one that is only assumed
    reading: Reading


class FolKB:
    """A set of first-order sentences. `timeout` is the seconds allowed for each question.

    Entailment is only semi-decidable. A "no" rests on a model, or on clauses from which nothing more follows,
    and without either comes TimeoutError. No question changes the KB.

    `names` says which free names are variables: "textbook", "logic" or "prolog". By default the text tells.

    >>> FolKB("forall x. Man(x) -> Mortal(x)", "Man(Socrates)").ask("Mortal(Socrates)")
    True
    """

    def __init__(
        self, *sentences: Sentence, timeout: float | None = SECONDS, names: str | None = None
    ) -> None:
        if timeout is not None and not timeout >= 0:
            raise ValueError(f"timeout is a number of seconds, or None for no limit, not {timeout!r}")
        self.timeout = timeout
        self._told = Told({}, Reading(names))
        self.tell(*sentences)

    # Telling

    def tell(self, *sentences: Sentence) -> None:
        """Add sentences: all of them, or none if one is faulty. Their free variables are universal."""
        reading, formulas, _ = self._told.reading.read(sentences)
        self._told = Told(self._told.sentences | dict.fromkeys(formulas, True), reading)

    def retract(self, *sentences: Sentence) -> None:
        """Take back sentences that were told, and with them all that only they entailed."""
        _, formulas, _ = self._told.reading.read(sentences)
        for formula in formulas:
            if formula not in self._told.sentences:
                raise ValueError(f"cannot retract {formula}: the KB was not told it in this form")
        self._remove(set(formulas))

    @contextmanager
    def assuming(self, *sentences: Sentence) -> Iterator[Self]:
        """Tell sentences for the length of a `with` block."""
        before = self._told
        reading, formulas, _ = before.reading.read(sentences)
        assumed = {formula: False for formula in formulas if formula not in before.sentences}
        during = Told(before.sentences | assumed, reading)
        try:
            self._told = during
            yield self
        finally:
            if self._told is during:
                self._told = before  # and with it, what had been settled about names
            else:
                self._remove({formula for formula in assumed if not self._told.sentences.get(formula)})

    def _remove(self, formulas: set[Formula]) -> None:
        kept = {told: for_good for told, for_good in self._told.sentences.items() if told not in formulas}
        self._told = Told(kept, self._told.reading.of_only(kept))

    # Copying, saving and looking inside

    def copy(self) -> Self:
        """Make a KB with the same sentences, which changes independently."""
        return copy(self)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        sentences, reading = self._told
        if not isinstance(reading, Reading):  # a pickle may hold only the signature
            texts = Reading().read(sentences)[0].written([*sentences])
            self._told = Told(sentences, Reading().read(texts)[0])

    @classmethod
    def of(cls, problem: "Problem", *, timeout: float | None = SECONDS) -> Self:
        """Make the KB of a first-order problem. What its query has settled about names holds too."""
        assert isinstance(problem.names, Reading)
        kb = cls(timeout=timeout)
        reading = problem.names if problem.query is None else problem.names.of_only(problem.sentences)
        kb._told = Told(dict.fromkeys(problem.sentences, True), reading)
        return kb

    @classmethod
    def load(cls, path: File, *, timeout: float | None = SECONDS, names: str | None = None) -> Self:
        """Read a .kb file, with a sentence on each line."""
        sentences, _ = split_logic(read_sentences(path)[0], first_order=True)
        return cls(*sentences, timeout=timeout, names=names)

    def save(self, path: File) -> None:
        """Write a .kb file. A further .gz packs it."""
        if is_named_dimacs(path):
            raise ValueError(
                f"cannot write {path}: DIMACS cannot hold first-order sentences. Name a .kb file."
            )
        write_text(path, write_kb(self.written(), [f"names {self.names}"] if self.names else []), pack=True)

    def written(self) -> list[str]:
        """Write the sentences so that they are read back the same, under the same `names`."""
        return self._told.reading.written(self.sentences)

    @property
    def names(self) -> str | None:
        """How free names are read, if that was stated."""
        return self._told.reading.names

    @property
    def reading(self) -> Reading:
        return self._told.reading

    @property
    def sentences(self) -> tuple[Formula, ...]:
        """What it was told, in order, with every quantifier written out."""
        return tuple(self._told.sentences)

    @property
    def signature(self) -> Signature:
        """Each symbol of the sentences, as a predicate or a function, with its number of arguments."""
        return dict(self._told.reading.signature)

    def __repr__(self) -> str:
        count = len(self.sentences)
        return f"<FolKB of {count} {'sentence' if count == 1 else 'sentences'}>"

    # Asking

    def ask(self, query: Sentence) -> bool:
        """Say whether the KB entails the query."""
        return self.question(query).answer()

    def decide(self, query: Sentence) -> Answer:
        """Give the verdict, with a proof, a counterexample or a reason on demand."""
        return ProverAnswer(self.question(query))

    def classify(self, query: Sentence) -> Verdict:
        """Tell apart the four ways in which a query can stand to the KB.

        ENTAILED and CONTRADICTED always rest on a proof, but a KB may hide an inconsistency for ever.
        """
        yes = self.question(query)
        no = Question(yes.sentences, Not(yes.query), yes.deadline)
        turns: Turns[None] = Turns(yes.deadline)
        for question in yes, no:
            turns.add(question.steps())
        while turns.shares and not yes.follows and not no.follows:
            with suppress(StopIteration, GaveUp):
                turns.advance(turns.next())
        if proven := next((question for question in (yes, no) if question.follows), None):
            if ProverAnswer(proven).clash:
                return Verdict.INCONSISTENT
            return Verdict.ENTAILED if proven is yes else Verdict.CONTRADICTED
        if None in (yes.follows, no.follows):
            raise GaveUp
        return Verdict.UNKNOWN

    def find(self, query: Sentence, limit: int | None = None) -> list[dict[str, str]]:
        """List the values of the query's free variables for which it follows: all, or `limit` of them.

        What holds of everything is listed for each thing that is named. A list that may be incomplete
        comes only as the `answers` of a TimeoutError.

        >>> FolKB("Man(x) -> Mortal(x)", "Man(Socrates)").find("Mortal(x)")
        [{'x': 'Socrates'}]
        """
        formula = self.read(query, finding=True)
        strangers = symbols([formula]) - self._told.reading.signature.keys()  # such as the who of Man(who)
        if not free_variables(formula) and not DOUBTFUL.isdisjoint(map(shape_of, strangers)):
            raise ValueError(f"{formula} has no variable to find. Write one, such as x or ?who, or use ask.")
        return find(self.sentences, formula, limit, Deadline(self.timeout))

    def consistent(self) -> bool:
        return not self.ask(FALSE)

    def prove(self, query: Sentence) -> Proof | None:
        """Give a checked refutation of the negated query, or None if the query does not follow."""
        return self.decide(query).proof

    def why(self, query: Sentence = FALSE) -> list[Formula] | None:
        """List the told sentences that a proof uses, less any that a short search shows to be spare."""
        return self.decide(query).reason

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
        return with_distinct_names(question.model, question)

    def model(self) -> Model | None:
        """Give a finite model of the sentences, or None if they are inconsistent."""
        return self.counterexample(FALSE)

    def question(self, query: Sentence) -> Question:
        """Begin a search, which holds its refutation or its model once it has an answer."""
        return Question(self.sentences, self.read(query), Deadline(self.timeout))

    def read(self, query: Sentence, *, finding: bool = False) -> Formula:
        """Read a query. Refuse it if its answer hangs on whether Socrates and socrates are one symbol."""
        reading, _, formula = self._told.reading.read([], query, finding=finding)
        assert formula is not None
        if alike := reading.look_alikes():
            goals = [] if free_variables(formula) else [formula, Not(formula)]
            if not goals or any(self._needs(alike, goal) for goal in goals):
                raise ValueError(alike_advice(*reversed(next(iter(alike.items())))))
        return formula

    def _needs(self, alike: dict[str, str], goal: Formula) -> bool:
        """Say whether a goal follows if symbols that look alike are the same, but not as they stand."""
        merged = [renamed(sentence, alike) for sentence in self.sentences]
        if not ((search := short_search(merged, renamed(goal, alike), SPELLING_WORK)) and search.follows):
            return False
        return not ((search := short_search(self.sentences, goal, SPELLING_WORK)) and search.follows)

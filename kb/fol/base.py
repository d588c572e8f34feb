"""The first-order knowledge base: TELL it sentences, and ASK what follows (Russell and Norvig, chapter 9)."""

from kb.base import Verdict
from kb.deadline import Deadline
from kb.fol.model import Model
from kb.fol.proof import Proof
from kb.fol.question import GaveUp, Question
from kb.formula import FALSE, Formula, Not
from kb.sentences import Sentence

SECONDS = 10.0  # for a question, unless another limit is given
AFTERTHOUGHT = 0.3  # seconds for a search that can only refine an answer already in hand


class FolKB:
    """A set of first-order sentences. `timeout` is the seconds allowed for each question.

    Entailment is only semi-decidable. A "no" rests on a model, or on clauses from which nothing more follows,
    and without either comes TimeoutError. No question changes the KB.
    """

    def __init__(self, *sentences: Sentence, timeout: float | None = SECONDS) -> None:
        self.timeout = timeout
        self._told: dict[Formula, None] = {}
        self.tell(*sentences)

    def tell(self, *sentences: Sentence) -> None:
        """Add sentences: all of them, or none if one is faulty."""
        self._told = self._told | dict.fromkeys(map(self._read, sentences))

    def _read(self, sentence: Sentence) -> Formula:
        assert isinstance(sentence, Formula)
        return sentence

    @property
    def sentences(self) -> tuple[Formula, ...]:
        return tuple(self._told)

    def ask(self, query: Sentence) -> bool:
        """Say whether the KB entails the query."""
        return self._question(query).answer()

    def classify(self, query: Sentence) -> Verdict:
        """Tell apart the four ways in which a query can stand to the KB.

        ENTAILED and CONTRADICTED always rest on a proof, but a KB may hide an inconsistency for ever.
        """
        yes = self._question(query)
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

    def consistent(self) -> bool:
        return not self.ask(FALSE)

    def prove(self, query: Sentence) -> Proof | None:
        """Give a checked refutation of the negated query, or None if the query does not follow."""
        question = self._question(query)
        return question.proof() if question.answer() else None

    def why(self, query: Sentence = FALSE) -> list[Formula] | None:
        """List the told sentences that a proof uses, less any that a short search shows to be spare."""
        question = self._question(query)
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
        question = self._question(query)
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

    def _question(self, query: Sentence) -> Question:
        return Question(self.sentences, self._read(query), Deadline(self.timeout))

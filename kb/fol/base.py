"""The first-order knowledge base: TELL it sentences, and ASK what follows (Russell and Norvig, chapter 9)."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from copy import copy
from functools import partial
from typing import Any, NamedTuple, Self

from kb.answer import Answer, Verdict
from kb.costs import Costs
from kb.deadline import WORK_PER_SECOND, Deadline
from kb.explaining.step import Step
from kb.files import File
from kb.files.sentences import check_not_prolog, is_named_dimacs, read_sentences, write_kb
from kb.files.text import write_text
from kb.fol.answers.find import Unfinished, check_limit, find
from kb.fol.closed_terms import decide_by_tabling, find_by_tabling
from kb.fol.decision import ProverAnswer
from kb.fol.distinct import with_distinct_names
from kb.fol.finite.costs import best_interpretation
from kb.fol.finite.interpretation import Interpretation
from kb.fol.finite.world import World
from kb.fol.finite_answer import FiniteAnswer
from kb.fol.finite_steps import explain
from kb.fol.least_model import decide_by_rules, find_by_rules
from kb.fol.model import Model
from kb.fol.question import SECONDS, Question, short_search
from kb.fol.theory import Theory
from kb.fol.turns import GaveUp, Turns
from kb.fol.unique_names import TheoryAnswer
from kb.formula import FALSE, Formula, Not
from kb.proofs.collector import collector_paused
from kb.proofs.proof import Proof
from kb.syntax.first_order.declarations import Declarations
from kb.syntax.first_order.facts import facts_of
from kb.syntax.first_order.formulas import free_variables, symbols
from kb.syntax.first_order.prolog.names import named_as_in_prolog
from kb.syntax.first_order.reading import Reading
from kb.syntax.first_order.signature import Signature, renamed
from kb.syntax.naming import DOUBTFUL, shape_of
from kb.syntax.problem import Problem, placing_faults
from kb.syntax.sentences import Sentence
from kb.syntax.slips import alike_advice
from kb.syntax.stated_logic import split_logic

SPELLING_WORK = 2 * WORK_PER_SECOND  # for a search that shows whether a spelling matters


class Told(NamedTuple):
    """What a pickle of a KB holds."""

    sentences: dict[Formula, bool]
    reading: Reading


class FolKB:
    """A set of first-order sentences. `timeout` is the seconds allowed for each question.

    Entailment is only semi-decidable. A "no" rests on a model, or on clauses from which nothing more follows,
    and without either comes TimeoutError. No question changes the KB.

    `names` says which free names are variables: "textbook", "logic" or "prolog". By default the text tells.
    With `unique_names`, different constants are different things. In a `closed_world` they are too, and an
    atom is true only if the facts and rules give it.

    >>> FolKB("forall x. Man(x) -> Mortal(x)", "Man(Socrates)").ask("Mortal(Socrates)")
    True
    """

    def __init__(
        self,
        *sentences: Sentence,
        timeout: float | None = SECONDS,
        names: str | None = None,
        closed_world: bool = False,
        unique_names: bool = False,
    ) -> None:
        if timeout is not None and not timeout >= 0:
            raise ValueError(f"timeout is a number of seconds, or None for no limit, not {timeout!r}")
        self.timeout = timeout
        declared = Declarations(is_all_closed=closed_world, unique_names=unique_names)
        self._theory = Theory(Reading(names, declared=declared))
        self._assumed: set[Formula] = set()  # told only for the length of a `with` block
        self.tell(*sentences)

    # Telling

    def tell(self, *sentences: Sentence) -> None:
        """Add sentences: all of them, or none if one is faulty. Their free variables are universal."""
        with self._theory as theory, collector_paused() if sentences[1:] else nullcontext():
            reading, formulas, _ = theory.reading.read(sentences)
            with placing_faults(sentences, formulas):
                theory.add(formulas, reading)
            if self._assumed:
                self._assumed.difference_update(formulas)

    def tell_rows(self, predicate: str, rows: Iterable[Iterable[object]]) -> None:
        """Tell a fact for each row. Each value is a constant, whatever it looks like."""
        self.tell(*facts_of(predicate, rows))

    def retract(self, *sentences: Sentence) -> None:
        """Take back sentences that were told, and with them all that only they entailed."""
        with self._theory as theory:
            _, formulas, _ = theory.reading.read(sentences)
            for formula in formulas:
                if formula not in theory.sentences:
                    raise ValueError(f"cannot retract {formula}: the KB was not told it in this form")
            theory.remove(set(formulas))
            self._assumed.difference_update(formulas)

    @contextmanager
    def assuming(self, *sentences: Sentence) -> Iterator[Self]:
        """Tell sentences for the length of a `with` block."""
        with self._theory as theory:
            before = theory.reading
            during, formulas, _ = before.read(sentences)
            if during.declared != before.declared:
                raise ValueError("only sentences can be assumed. Tell a declaration to a kb.copy().")
            self._assumed.update(new := theory.add(formulas, during))
        try:
            yield self
        finally:
            with theory:
                gone = {each for each in self._assumed.intersection(new) if each in theory.sentences}
                self._assumed -= gone
                theory.remove(gone, before if theory.reading is during else None)

    # Copying, saving and looking inside

    def copy(self) -> Self:
        """Make a KB with the same sentences, which changes independently."""
        return copy(self)

    def __getstate__(self) -> dict[str, Any]:
        with self._theory as theory:
            kept = {key: value for key, value in vars(self).items() if key not in ("_theory", "_assumed")}
            return kept | {"_told": Told(dict.fromkeys(theory.sentences, True), theory.reading)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update({key: value for key, value in state.items() if key != "_told"})
        sentences, reading = state["_told"]
        if not isinstance(reading, Reading):  # a pickle may hold only the signature
            reading = Reading().read(Reading().read(sentences)[0].written([*sentences]))[0]
        self._theory, self._assumed = Theory(reading, sentences), set()

    @classmethod
    def of(cls, problem: Problem, *, timeout: float | None = SECONDS) -> Self:
        """Make the KB of a first-order problem. What its query has settled about names holds too."""
        assert isinstance(problem.names, Reading)
        kb = cls(timeout=timeout)
        reading = problem.names if problem.query is None else problem.names.of_only(problem.sentences)
        with placing_faults(problem.given, problem.sentences):
            kb._theory.add(problem.sentences, reading)
        return kb

    @classmethod
    def load(
        cls, path: File, *, timeout: float | None = SECONDS, names: str | None = None, **world: bool
    ) -> Self:
        """Read a .kb file with a sentence on each line, a .pl file of facts and rules, or a .csv table."""
        sentences, _ = split_logic(read_sentences(path)[0], first_order=True)
        return cls(*sentences, timeout=timeout, names=names, **world)

    def save(self, path: File) -> None:
        """Write a .kb file. A further .gz packs it."""
        check_not_prolog(path)
        if is_named_dimacs(path):
            raise ValueError(
                f"cannot write {path}: DIMACS cannot hold first-order sentences. Name a .kb file."
            )
        labels = map(self.reading.labels.get, self.sentences)
        write_text(path, write_kb(self.written(), self.reading.lines(), labels), pack=True)

    def written(self) -> list[str]:
        """Write the sentences so that they are read back the same, under the same `names`."""
        return self._theory.reading.written(self.sentences)

    @property
    def names(self) -> str | None:
        """How free names are read, if that was stated."""
        return self._theory.reading.names

    @property
    def reading(self) -> Reading:
        return self._theory.reading

    @property
    def sentences(self) -> tuple[Formula, ...]:
        """What it was told, in order, with every quantifier written out."""
        with self._theory as theory:
            return theory.listed

    @property
    def signature(self) -> Signature:
        """Each symbol of the sentences, as a predicate or a function, with its number of arguments."""
        return dict(self._theory.reading.signature)

    def __repr__(self) -> str:
        count = len(self.sentences)
        return f"<FolKB of {count} {'sentence' if count == 1 else 'sentences'}>"

    # Asking

    def ask(self, query: Sentence) -> bool:
        """Say whether the KB entails the query."""
        return self.decide(query).follows

    def decide(self, query: Sentence) -> Answer:
        """Give the verdict, with a proof, a counterexample or a reason on demand."""
        with self._theory as theory:
            answer, reading = self._without_search(theory, formula := self.read(query)), theory.reading
            if answer is None:
                told, question = theory.listed, self.question(formula)
        if answer is None:
            answer = TheoryAnswer(question, told, reading.declared)
        answer.reading = reading
        return answer

    def classify(self, query: Sentence) -> Verdict:
        """Tell apart the four ways in which a query can stand to the KB.

        ENTAILED and CONTRADICTED always rest on a proof, but a KB may hide an inconsistency for ever.
        """
        with self._theory as theory:
            answer = self._without_search(theory, formula := self.read(query))
            if answer is not None and answer.verdict:
                return answer.verdict
        yes = self.question(formula)
        with theory:
            no = Question(yes.sentences, Not(yes.query), yes.deadline, store=theory.store)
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
        strangers = [
            name for name in symbols([formula]) if name not in self.reading.signature
        ]  # as in Man(who)
        if (
            not free_variables(formula)
            and not self.reading.is_prolog
            and not DOUBTFUL.isdisjoint(map(shape_of, strangers))
        ):
            raise ValueError(f"{formula} has no variable to find. Write one, such as x or ?who, or use ask.")
        check_limit(limit)
        with self._theory as theory:
            if theory.declared.sorts:
                return theory.world(self.timeout).find(formula, limit, self.timeout)
            try:
                if (found := find_by_rules(theory, formula, limit, Deadline(self.timeout))) is not None:
                    return named_as_in_prolog(found) if theory.reading.is_prolog else found
            except TimeoutError as stop:
                raise Unfinished([], getattr(stop, "seconds", None)) from None
            if (found := find_by_tabling(theory, formula, limit, Deadline(self.timeout))) is not None:
                return found
            sentences = theory.for_the_prover(formula)
        return find(sentences, formula, limit, Deadline(self.timeout))

    def consistent(self) -> bool:
        return not self.ask(FALSE)

    def prove(self, query: Sentence) -> Proof | None:
        """Give a checked refutation of the negated query, or None if the query does not follow."""
        return self.decide(query).proof

    def why(self, query: Sentence = FALSE) -> list[Formula] | None:
        """List the told sentences that a proof uses, less any that a short search shows to be spare."""
        return self.decide(query).reason

    def counterexample(self, query: Sentence) -> Model | Interpretation | None:
        """Give a finite model of the KB in which the query is false, or None if the query follows."""
        with self._theory as theory:
            answer = self._without_search(theory, formula := self.read(query))
            if answer is not None and (answer.follows or answer.counterexample):
                model: Model | Interpretation | None = answer.counterexample
                return model
        if (question := self.question(formula)).answer():
            return None
        try:
            while not question.model:
                question.advance()
        except TimeoutError:
            cause = "the query does not follow, but no finite counterexample was found, and there may be none"
            raise TimeoutError(cause) from None
        return with_distinct_names(question.model, question)

    def model(self) -> Model | Interpretation | None:
        """Give a finite model of the sentences, or None if they are inconsistent."""
        return self.counterexample(FALSE)

    # A problem with sorts has finitely many models

    def models(self) -> Iterator[Interpretation]:
        """Yield the models one at a time. Each gives a value to every symbol that is not closed."""
        with self._theory:
            return self._world("models").models()

    def count(self) -> int:
        """Count the models exactly, without listing them."""
        with self._theory:
            return self._world("count").count()

    def probability(self, query: Sentence) -> float:
        """Give the share of the models in which the query is true."""
        with self._theory:
            world = self._world("probability")
            return world.kb.probability(world.ground(self.read(query), self.timeout))

    def best_model(self, costs: Costs) -> Interpretation | None:
        """Give a model in which the true sentences of `costs` cost least, or None if there is no model."""
        with self._theory:
            read = partial(self.read, finding=True)
            return best_interpretation(self._world("best_model"), costs, read, self.timeout)

    def facts(self) -> set[str]:
        """Give the literals that follow, such as Cell(1, 2) = 5 and ~Pit(2, 2)."""
        with self._theory:
            return self._world("facts").facts()

    def explain(self, query: "Sentence | None" = None) -> Iterator[Step]:
        """Yield steps, the easiest first, that reach every entailed literal, the query or a contradiction."""
        with self._theory as theory:
            self._world("explain")
            return explain(theory, None if query is None else self.read(query), self.timeout)

    def _world(self, question: str) -> World:
        if not self._theory.declared.sorts:
            raise ValueError(f"{question} needs a finite world. Declare its things, as in: sort N = {{1..4}}")
        return self._theory.world(self.timeout)

    def _without_search(self, theory: Theory, query: Formula) -> Answer | None:
        """Answer by grounding or by the rule engine. None leaves the query to the prover."""
        if theory.declared.sorts:
            return FiniteAnswer(theory, query, self.timeout)
        answer = decide_by_rules(theory, query, self.timeout)
        return decide_by_tabling(theory, query, self.timeout) if answer is None else answer

    def question(self, query: Sentence) -> Question:
        """Begin the search of the prover, which holds its refutation or its model once it has an answer."""
        query = query if isinstance(query, Formula) else self.read(query)
        with self._theory as theory:
            return Question(theory.for_the_prover(query), query, Deadline(self.timeout), store=theory.store)

    def read(self, query: Sentence, *, finding: bool = False) -> Formula:
        """Read a query. Refuse it if its answer hangs on whether Socrates and socrates are one symbol."""
        reading, _, formula = self._theory.reading.read([], query, finding=finding)
        assert formula is not None
        if alike := reading.symbols.look_alikes():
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

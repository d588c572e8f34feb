"""The knowledge base: TELL it sentences, and ASK what follows (Russell and Norvig, chapter 7)."""

from __future__ import annotations

from _thread import RLock, get_ident  # `threading` would add to the time that `import kb` takes
from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from decimal import Decimal
from typing import TYPE_CHECKING, Any, Self

from kb.answer import Answer, Verdict
from kb.clauses.assignment import Assignment, names_of
from kb.clauses.clause_list import split_loaded
from kb.counting.counts import Atoms, Counts, Weights
from kb.counting.measure import Measure
from kb.deadline import NEVER, Deadline
from kb.engines import literal_queries
from kb.engines.engine import Engine
from kb.engines.reasoner import Reasoner
from kb.engines.resolution import ResolutionEngine
from kb.engines.sat import SatEngine
from kb.engines.shortcuts import BY_FACTS, BY_MODEL, BY_SEARCH, Statistics
from kb.evidence import Evidence, PropositionalAnswer
from kb.files import File
from kb.formula import FALSE, And, Atom, Formula, Iff, Not, Or
from kb.proofs.collector import collector_paused
from kb.proofs.proof import Proof
from kb.syntax.lexicon import Lexicon
from kb.syntax.sentences import Sentence, as_formula
from kb.syntax.slips import alike_advice
from kb.syntax.stated_logic import split_logic

if TYPE_CHECKING:
    from kb.costs import Costs
    from kb.explaining.step import Step
    from kb.syntax.problem import Problem

ENGINES: dict[str, type[Engine]] = {"sat": SatEngine, "resolution": ResolutionEngine}
MANY = 1000  # sentences. The garbage collector would go through so many again and again as they are told
# A copy makes these anew: they follow from the sentences, and a SAT solver can be neither pickled nor shared.
DERIVED = {"_lock", "_lexicon", "_reasoner", "_evidence", "_last_counts", "_assumed", "_assuming_threads"}


class KB:
    """A set of sentences. `timeout` is the seconds allowed for each question; past it comes TimeoutError.

    Unit facts and the last model answer most questions. With `shortcuts=False` the engine answers them all.

    >>> kb = KB("B1,1 <=> P1,2 | P2,1", "~B1,1")
    >>> kb.ask("~P1,2")
    True
    >>> kb.classify("P2,2").value
    'unknown'
    """

    def __init__(
        self, *sentences: Sentence, engine: str = "sat", timeout: float | None = None, shortcuts: bool = True
    ) -> None:
        if engine not in ENGINES:
            raise ValueError(f"there is no engine {engine!r}. Choose from: {', '.join(ENGINES)}.")
        if timeout is not None and not timeout >= 0:
            raise ValueError(f"timeout is a number of seconds, or None for no limit, not {timeout!r}")
        self.timeout = timeout
        self._engine_name, self._shortcuts = engine, shortcuts
        self._lock = RLock()  # threads take turns, a whole call at a time
        self._lexicon = Lexicon()  # reads text into formulas
        self._reasoner = Reasoner(ENGINES[engine], shortcuts)  # holds the formulas, and decides what follows
        self._evidence = Evidence(self._reasoner)  # finds proofs, reasons and counterexamples
        self._last_counts: Counts | None = None
        self._assumed: set[Formula] = set()  # told only for the length of a `with` block
        self._assuming_threads: list[int] = []  # the thread of each such block that is open
        self._declared: Collection[str] = ()  # atoms that a DIMACS header counts, used or not
        self.tell(*sentences)

    # Telling

    def tell(self, *sentences: Sentence) -> None:
        """Add sentences: all of them, or none if one is faulty. Telling one again changes nothing."""
        if len(sentences) < MANY:
            return self._tell(sentences)
        with collector_paused():
            return self._tell(sentences)

    def _tell(self, sentences: Sequence[Sentence]) -> None:
        with self._lock:
            reasoner = self._reasoner
            formulas = self._lexicon.read(sentences, reasoner, reasoner.vocabulary.numbers)
            reasoner.add(formulas)
            if self._assumed:
                self._assumed.difference_update(formulas)

    def add_clause(self, literals: Iterable[Sentence]) -> None:
        """Tell one disjunction of literals, such as ["W1,3", "~W2,2"]."""
        if isinstance(literals, str):
            raise TypeError(f"add_clause takes a list of literals; for text, use tell({literals!r})")
        with self._lock:
            formulas = self._formulas([*literals])
        for formula in formulas:
            if not isinstance(formula.operands[0] if isinstance(formula, Not) else formula, Atom):
                raise ValueError(f"{formula} is not a literal (an atom or its negation); use tell for it")
        self.tell(Or.of(formulas))

    def retract(self, *sentences: Sentence) -> None:
        """Take back sentences that were told, and with them all that only they entailed."""
        formulas = dict.fromkeys(map(as_formula, sentences))
        with self._lock:
            for formula in formulas:
                if formula not in self._reasoner:
                    raise ValueError(f"cannot retract {formula}: the KB was not told it in this form")
            self._reasoner.remove(formulas)
            self._lexicon.forget_labels(formulas)
            self._assumed.difference_update(formulas)

    @contextmanager
    def assuming(self, *sentences: Sentence) -> Iterator[Self]:
        """Tell sentences for the length of a `with` block."""
        thread = get_ident()
        with self._lock:
            formulas = self._formulas(sentences)
            if self._assuming_threads and self._assuming_threads[-1] != thread:
                raise RuntimeError("another thread is assuming sentences in this KB. Give each a kb.copy().")
            new = [formula for formula in formulas if formula not in self._reasoner]
            self._reasoner.add(new)
            self._assumed.update(new)
            self._assuming_threads.append(thread)
        try:
            yield self
        finally:
            with self._lock:
                self._assuming_threads.pop()
                self._reasoner.remove(self._assumed.intersection(new))
                self._assumed.difference_update(new)

    # Asking

    def ask(self, query: Sentence) -> bool:
        """Say whether the KB entails the query: whether no model of the KB makes it false."""
        with self._lock:
            if type(query) is str and not self._lexicon.checks_queries:
                follows = literal_queries.entails(self._reasoner, query, self.timeout)
                if follows is not None:
                    return follows
            return self._reasoner.entails(self._query(query, (False,)), self._deadline())

    def classify(self, query: Sentence) -> Verdict:
        """Tell apart the four ways in which a query can stand to the KB."""
        with self._lock:
            if type(query) is str and not self._lexicon.checks_queries:
                values = literal_queries.possible_values(self._reasoner, query, self.timeout)
                if values is not None:
                    return Verdict.of(*values)
            return Verdict.of(*self._reasoner.possible_values(self._query(query), self._deadline()))

    def decide(self, query: Sentence) -> Answer:
        """Give the verdict, with a proof, a counterexample or a reason on demand."""
        with self._lock:
            formula = self.read(query)
            verdict = self.classify(formula)
            return PropositionalAnswer(formula, verdict, self._evidence, self._lock, self.timeout)

    def consistent(self) -> bool:
        """Say whether the sentences can all be true together."""
        with self._lock:
            return not self._reasoner.entails(self.read(FALSE), self._deadline())

    def model(self) -> Assignment | None:
        """Give a value for each atom that makes all the sentences true, or None if they are inconsistent."""
        with self._lock:
            return self.counterexample(FALSE, self._counts().all_atoms())

    def best_model(self, costs: Costs) -> Assignment | None:
        """Give a model in which the true sentences of `costs` cost least, or None if there is no model."""
        from kb.costs import best_assignment

        with self._lock:
            return best_assignment(self.sentences, costs, self._formulas, self._counts(), self._deadline())

    def facts(self, atoms: Atoms | None = None) -> set[str]:
        """Give every literal that the KB entails, or those of the chosen atoms."""
        with self._lock:
            counts, deadline, reasoner = self._counts(), self._deadline(), self._reasoner
            names = self.atoms if atoms is None else counts.chosen_atoms(atoms)
            number, spell = reasoner.vocabulary.number, reasoner.vocabulary.spell
            literals = (sign * variable for variable in map(number, names) for sign in (1, -1))
            return {spell(each) for each in literals if reasoner.entails_literal(each, deadline)}

    def _deadline(self) -> Deadline:
        return NEVER if self.timeout is None else Deadline(self.timeout)

    # Explaining

    def prove(self, query: Sentence) -> Proof | None:
        """Give a resolution refutation of the negated query, or None if the query does not follow."""
        with self._lock:
            return self._evidence.proof(self._query(query, (False,)), Deadline(self.timeout))

    def why(self, query: Sentence = False) -> list[Formula] | None:
        """List told sentences that entail the query, none of them to spare, or None if it does not follow.

        If the KB is inconsistent, list sentences that contradict each other; that needs no query.
        """
        with self._lock:
            return self._evidence.reason(self._query(query, (False,)), Deadline(self.timeout))

    def explain(self, query: Sentence | None = None) -> Iterator[Step]:
        """Yield steps, the easiest first, that reach every entailed literal, the query or a contradiction."""
        from kb.explaining.puzzle import explain_propositional

        with self._lock:
            return explain_propositional(self, query)

    def counterexample(self, query: Sentence, atoms: Atoms | None = None) -> Assignment | None:
        """Give a model of the KB in which the query is false, or None. `atoms` picks the part to show."""
        with self._lock:
            names = None if atoms is None else names_of(atoms)
            return self._evidence.counterexample(self._query(query, (False,)), self._deadline(), names)

    # Counting

    def models(self, atoms: Atoms | None = None) -> Iterator[Assignment]:
        """Yield the models of the KB as it is at this call, or each of their parts over the chosen atoms."""
        with self._lock:
            return self._counts().models(atoms, self.timeout)

    def count(self, atoms: Atoms | None = None) -> int:
        """Count exactly what `models` would list, without listing it."""
        with self._lock:
            return self._counts().count(atoms, Deadline(self.timeout))

    def weighted_count(self, weights: Weights = None) -> Decimal:
        """Add up the models, each as the product of its literals' weights. A literal with none weighs 1."""
        with self._lock:
            return self._counts().weighted_count(weights, Deadline(self.timeout))

    def probability(self, query: Sentence, weights: Weights = None) -> float:
        """Give P(query | KB), when each atom is true beforehand with its weight (0.5 if it has none)."""
        with self._lock:
            [formula] = self._formulas([query])
            return self._counts(formula.atoms).probability(formula, weights, Deadline(self.timeout))

    def marginals(self, weights: Weights = None) -> dict[str, float]:
        """Give the probability of every atom at once."""
        with self._lock:
            return self._counts().marginals(weights, Deadline(self.timeout))

    def _counts(self, asked: Collection[str] = ()) -> Counts:
        self.check_spellings(asked)
        if self._last_counts is None or self._last_counts.changes != self._reasoner.changes:
            self._last_counts = Counts(self._reasoner, self._declared)
        return self._last_counts

    # Reading text. A question is refused if its answer depends on whether Rain and rain are one atom.

    def read(self, query: Sentence, truths: Sequence[bool] = (False, True)) -> Formula:
        """Read a query. Whether the KB allows it each of the `truths` must not depend on a spelling."""
        with self._lock:
            return self._query(query, truths)

    def _query(self, query: Sentence, truths: Sequence[bool] = (False, True)) -> Formula:
        """Do what `read` does, for a caller that holds the lock."""
        lexicon, reasoner = self._lexicon, self._reasoner
        if isinstance(query, Formula) and not lexicon.checks_queries:
            return query
        [formula] = lexicon.read([query], reasoner, reasoner.vocabulary.numbers)
        if lexicon.checks_queries and (pairs := lexicon.look_alikes()):
            for truth in truths:
                if pair := self.deciding_pair(pairs, formula if truth else Not(formula)):
                    raise ValueError(alike_advice(*pair))
        return formula

    def deciding_pair(self, pairs: Sequence[tuple[str, str]], claim: Formula) -> tuple[str, str] | None:
        """Find the first pair that rules out a possible claim, if each pair so far is taken as one atom."""
        deadline, same = Deadline(self.timeout), [Iff(Atom(first), Atom(second)) for first, second in pairs]

        def is_ruled_out(count: int) -> bool:
            return not self._reasoner.allows(And.of([claim, *same[:count]]), True, deadline)

        with self._lock:
            if not is_ruled_out(len(pairs)) or is_ruled_out(0):
                return None
            return pairs[bisect_left(range(1, len(pairs)), True, key=is_ruled_out)]

    def check_spellings(self, asked: Collection[str] = ()) -> None:
        """Refuse atoms that look alike, before an answer that is about every atom, such as a count."""
        if self._lexicon.checks_queries:
            with self._lock:
                self._lexicon.check_spellings([*self.atoms, *asked])

    def _formulas(self, sentences: Sequence[Sentence]) -> list[Formula]:
        return self._lexicon.read(sentences, self._reasoner, self._reasoner.vocabulary.numbers)

    # Copying and saving

    def copy(self) -> Self:
        """Make a KB with the same sentences, which changes independently."""
        return copy(self)

    def __getstate__(self) -> dict[str, Any]:
        with self._lock:
            kept = {key: value for key, value in vars(self).items() if key not in DERIVED}
            return kept | {"_told": self._reasoner.sentences, "_names": self._lexicon.state()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        KB.__init__(self, engine=state["_engine_name"], shortcuts=state.get("_shortcuts", True))
        self._lexicon = Lexicon(*state.get("_names", ()))
        vars(self).update({key: value for key, value in state.items() if key not in ("_told", "_names")})
        self._starting_with(state["_told"])

    @classmethod
    def of(cls, problem: Problem, declared: Collection[str] = (), **options: Any) -> Self:
        """Make the KB of a propositional problem. `declared` are the variables of its DIMACS files."""
        assert isinstance(problem.names, Lexicon)
        kb = cls(**options)
        kb._lexicon, kb._declared = problem.names, declared
        return kb._starting_with(problem.sentences)

    @classmethod
    def load(
        cls, path: File, *, engine: str = "sat", timeout: float | None = None, shortcuts: bool = True
    ) -> Self:
        """Read a .kb file, with a sentence on each line, or a DIMACS file."""
        from kb.files.sentences import read_sentences

        kb = cls(engine=engine, timeout=timeout, shortcuts=shortcuts)
        lines, kb._declared = read_sentences(path, expects_atoms=True)
        sentences = lines if split_loaded(lines)[0] else split_logic(lines, first_order=False)[0]
        kb._lexicon.propositional = len(sentences) < len(lines)  # the file says so itself
        return kb._starting_with(sentences)

    def _starting_with(self, sentences: Sequence[Sentence]) -> Self:
        loaded, others = split_loaded(sentences)
        if loaded:
            self._reasoner.load(loaded)
        if self._declared:
            from kb.files.dimacs import Variables

            self._lexicon.meet_variables(Variables.of(self._declared).twin_of)
        self.tell(*others)
        return self

    def save(self, path: File) -> None:
        """Write a .kb file, or DIMACS if the name ends in .cnf or .dimacs. A further .gz packs it."""
        from kb.files.dimacs import write_dimacs
        from kb.files.sentences import declarations, is_named_dimacs, write_kb
        from kb.files.text import write_text

        with self._lock:
            if is_named_dimacs(path):
                self.check_spellings()
                text = write_dimacs(self.sentences, self._declared)
            else:
                labels = map(self._lexicon.labels.get, self.sentences)
                text = write_kb(self.written(), declarations(self._declared, self.atoms), labels)
        write_text(path, text, pack=True)

    def written(self) -> list[str]:
        """Write the sentences so that they are read back the same, with quotes on a doubtful atom."""
        with self._lock:
            return self._lexicon.write(self.sentences, self.atoms)

    # Looking inside

    @property
    def engine(self) -> str:
        return self._engine_name

    @property
    def lexicon(self) -> Lexicon:
        """The atoms that it was given as text."""
        return self._lexicon

    @property
    def statistics(self) -> Statistics:
        """How the questions so far were answered: `by_facts`, `by_model` or `by_search`."""
        answered = self._reasoner.answered
        return Statistics(answered[BY_FACTS], answered[BY_MODEL], answered[BY_SEARCH])

    @property
    def measure(self) -> Measure:
        """What its file said about counting: the atoms that are `shown`, and the `weights`."""
        return Measure.of(self._declared)

    @property
    def sentences(self) -> tuple[Formula, ...]:
        """What it was told, in order."""
        with self._lock:
            return tuple(dict.fromkeys(self._reasoner) if self._reasoner.loaded else self._reasoner)

    @property
    def atoms(self) -> tuple[str, ...]:
        """The names in the sentences, in order of first appearance."""
        with self._lock:
            return self._reasoner.atoms

    @property
    def declared(self) -> Collection[str]:
        """The variables of the DIMACS file from which it was loaded, whether or not a clause has them."""
        return self._declared

    @property
    def clauses(self) -> tuple[frozenset[str], ...]:
        """The CNF that is stored. An auxiliary variable, which only a large sentence has, is written $n."""
        spell = self._reasoner.vocabulary.spell
        with self._lock:
            stored = [clause for encoding in self._reasoner.told().values() for clause in encoding.clauses]
        return tuple(dict.fromkeys(frozenset(map(spell, clause)) for clause in stored))

    def __repr__(self) -> str:
        count = self._reasoner.size()
        return f"<KB of {count} {'sentence' if count == 1 else 'sentences'}, engine={self.engine!r}>"

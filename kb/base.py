"""The knowledge base: TELL it sentences, and ASK what follows (Russell and Norvig, chapter 7)."""

from __future__ import annotations

from _thread import RLock, get_ident  # `threading` would add to the time that `import kb` takes
from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from copy import copy
from decimal import Decimal
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any, Self

from kb.answer import Answer, Verdict
from kb.clauses.assignment import Assignment, names_of
from kb.clauses.cnf import Encoding, Unit, encode
from kb.clauses.quotas import spell_out_quotas
from kb.clauses.vocabulary import Literal, Vocabulary
from kb.counting.counter import MAX_ATOMS, ModelCounter
from kb.counting.enumeration import each_model
from kb.counting.measure import PLAIN, Measure
from kb.deadline import NEVER, WORK_PER_SECOND, Deadline
from kb.engines.engine import Engine
from kb.engines.resolution import ResolutionEngine
from kb.engines.sat import SatEngine
from kb.engines.shortcuts import BY_FACTS, BY_MODEL, BY_SEARCH, Shortcuts, Statistics
from kb.files import File
from kb.formula import FALSE, And, Atom, Formula, Iff, Not, Or
from kb.proofs.proof import Proof
from kb.proofs.prover import collector_paused, refute
from kb.proofs.reasons import Mentions, Question
from kb.syntax.lexicon import Lexicon
from kb.syntax.names import looks
from kb.syntax.sentences import Sentence, as_formula
from kb.syntax.slips import alike_advice
from kb.syntax.stated_logic import split_logic

if TYPE_CHECKING:
    from kb.syntax.problem import Problem

Atoms = Iterable[str | Atom]
ENGINES: dict[str, type[Engine]] = {"sat": SatEngine, "resolution": ResolutionEngine}
CLASH_WORK = WORK_PER_SECOND  # for naming the sentences that clash, which is only a warning
GLANCE = 0.01  # the seconds that `prove` spends looking for a quick no, and as many again for 1,000 sentences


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
        self._answered = [0, 0, 0]  # how many questions, by each means
        self._vocabulary = Vocabulary()
        self._lexicon = Lexicon()
        self._told: dict[Formula, Encoding] = {}
        self._is_shared = False  # whether an Answer holds `_told`, so that nothing may be taken out of it
        self._assumed: set[Formula] = set()  # told only for the length of a `with` block
        self._assumers: list[int] = []  # the thread of each such block that is open
        self._declared: Collection[str] = ()  # atoms that a DIMACS header counts, used or not
        self._solver: Shortcuts | None = None
        self._counter: tuple[dict[str, float], ModelCounter] | None = None  # with the weights asked for
        self._index: tuple[Mentions, list[Formula]] | None = None  # updated when a reason is asked for
        self.tell(*sentences)

    # Telling

    def tell(self, *sentences: Sentence) -> None:
        """Add sentences: all of them, or none if one is faulty. Telling one again changes nothing."""
        with self._lock:
            formulas = self._lexicon.read(sentences, self._told, self._vocabulary.numbers)
            self._add(formulas)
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
                if formula not in self._told:
                    raise ValueError(f"cannot retract {formula}: the KB was not told it in this form")
            self._remove(formulas)

    @contextmanager
    def assuming(self, *sentences: Sentence) -> Iterator[Self]:
        """Tell sentences for the length of a `with` block."""
        thread = get_ident()
        with self._lock:
            formulas = self._formulas(sentences)
            if self._assumers and self._assumers[-1] != thread:
                raise RuntimeError("another thread is assuming sentences in this KB. Give each a kb.copy().")
            new = [formula for formula in formulas if formula not in self._told]
            self._add(new)
            self._assumed.update(new)
            self._assumers.append(thread)
        try:
            yield self
        finally:
            with self._lock:
                self._assumers.pop()
                self._remove(self._assumed.intersection(new))

    # Asking

    def ask(self, query: Sentence) -> bool:
        """Say whether the KB entails the query: whether no model of the KB makes it false."""
        claim = self._read(query, (False,))
        # This needs no lock: `_solver` is None while a thread works it, and no thread switch falls in here.
        if type(claim) is int and self._solver and claim in self._solver.store.facts:
            self._answered[BY_FACTS] += 1
            return True
        with self._lock:
            return self._entails(claim, NEVER if self.timeout is None else Deadline(self.timeout))

    def classify(self, query: Sentence) -> Verdict:
        """Tell apart the four ways in which a query can stand to the KB."""
        with self._lock:
            claim = self._read(query, (False, True))
            if type(claim) is int and self._solver and (value := self._solver.value(claim)) is not None:
                self._answered[BY_FACTS] += 1
                return Verdict.of(value, not value)
            deadline = NEVER if self.timeout is None else Deadline(self.timeout)
            can_be_true, first_means = self._allows(claim, True, deadline)
            can_be_false, second_means = self._allows(claim, False, deadline)
            self._answered[max(first_means, second_means)] += 1
        return Verdict.of(can_be_true, can_be_false)

    def decide(self, query: Sentence) -> Answer:
        """Give the verdict, with a proof, a counterexample or a reason on demand."""
        with self._lock:
            self._is_shared = True
            return PropositionalAnswer(self, self.read(query))

    def consistent(self) -> bool:
        """Say whether the sentences can all be true together."""
        with self._lock:
            return not self._entails(self.read(FALSE), Deadline(self.timeout))

    def model(self) -> Assignment | None:
        """Give a value for each atom that makes all the sentences true, or None if they are inconsistent."""
        with self._lock:
            self.check_spellings()
            return self.counterexample(FALSE, self._all_atoms())

    def facts(self, atoms: Atoms | None = None) -> set[str]:
        """Give every literal that the KB entails, or those of the chosen atoms."""
        with self._lock:
            self.check_spellings()
            deadline, spell = Deadline(self.timeout), self._vocabulary.spell
            variables = map(self._vocabulary.number, self.atoms if atoms is None else self._chosen(atoms))
            literals = (literal for variable in variables for literal in (variable, -variable))
            return {spell(literal) for literal in literals if self._entails(literal, deadline)}

    # Explaining

    def prove(self, query: Sentence) -> Proof | None:
        """Give a resolution refutation of the negated query, or None if the query does not follow."""
        with self._lock:
            formula, deadline = self.read(query, (False,)), Deadline(self.timeout)
            # A hard question is left to the prover, whose search gives the answer and its proof at once.
            glance = GLANCE * (1 + len(self._told) / 1000)
            try:
                if not self._entails(formula, Deadline(min(glance, self.timeout or glance))):
                    return None
            except TimeoutError:
                self._answered[BY_SEARCH] += 1
            with collector_paused(), self._denying(formula, deadline) as question:
                return refute(question)

    def why(self, query: Sentence = False) -> list[Formula] | None:
        """List told sentences that entail the query, none of them to spare, or None if it does not follow.

        If the KB is inconsistent, list sentences that contradict each other; that needs no query.
        """
        with self._lock:
            formula, deadline = self.read(query, (False,)), Deadline(self.timeout)
            if not self._entails(formula, deadline):
                return None
            denied = formula if self._has_model(deadline) else FALSE
            with collector_paused(), self._denying(denied, deadline) as question:
                return question.sentences_of(question.minimal_core(question.nearby_core()))

    def counterexample(self, query: Sentence, atoms: Atoms | None = None) -> Assignment | None:
        """Give a model of the KB in which the query is false, or None. `atoms` picks the part to show."""
        with self._lock:
            formula = self.read(query, (False,))
            if self._entails(formula, Deadline(self.timeout)):
                return None
            assert self._solver
            numbers, true = self._vocabulary.numbers, self._solver.model.true
            names = self.atoms + formula.atoms if atoms is None else names_of(atoms)
            return Assignment({name: numbers.get(name, 0) in true for name in names})

    # Counting. A DIMACS file may bring a measure: weights, and the atoms on which to project.

    def models(self, atoms: Atoms | None = None) -> Iterator[Assignment]:
        """Yield the models of the KB as it is at this call, or each of their parts over the chosen atoms."""
        self.check_spellings()
        twin = self.copy()
        names = twin._counted_atoms() if atoms is None else twin._chosen(atoms)
        variables = [twin._vocabulary.number(name) for name in names]
        models = each_model(twin._take_solver(), variables, self.timeout)
        return (Assignment(zip(names, [each > 0 for each in model], strict=True)) for model in models)

    def count(self, atoms: Atoms | None = None) -> int:
        """Count exactly what `models` would list, without listing it."""
        with self._lock:
            deadline = Deadline(self.timeout)
            if atoms is None:
                names, counter = self._counted_atoms(), self._count_with(None, deadline)
            else:
                self.check_spellings()
                names = self._chosen(atoms)
                counter = ModelCounter(self._told, Measure(tuple(names), {}), deadline)
            return counter.count() << sum(name not in counter.atoms for name in names)

    def weighted_count(self, weights: Mapping[str, float] | None = None) -> Decimal:
        """Add up the models, each as the product of its literals' weights. A literal with none weighs 1."""
        with self._lock:
            names, counter = self._counted_atoms(), self._count_with(weights, Deadline(self.timeout))
            return counter.weighted_count(names)

    def probability(self, query: Sentence, weights: Mapping[str, float] | None = None) -> float:
        """Give P(query | KB), when each atom is true beforehand with its weight (0.5 if it has none)."""
        with self._lock:
            [formula], deadline = self._formulas([query]), Deadline(self.timeout)
            counter = self._count_with(weights, deadline, formula.atoms)
            for name in formula.atoms:
                if (name in counter.atoms or name in self._declared) and self.measure.hides(name):
                    raise ValueError(f"{name} has no probability: no c p show or c ind line lists it.")
            return counter.probability(formula, deadline)

    def marginals(self, weights: Mapping[str, float] | None = None) -> dict[str, float]:
        """Give the probability of every atom of the sentences at once."""
        with self._lock:
            deadline = Deadline(self.timeout)
            counter = self._count_with(weights, deadline)
            chances = counter.marginals(deadline)
            if self.measure == PLAIN:
                return chances
            prior = counter.measure.chances  # stands for a variable of the file that is in no clause
            return {name: chances.get(name, float(prior(name)[0])) for name in self._counted_atoms()}

    # Reading text. An answer that hangs on whether Rain and rain are one atom is refused.

    def read(self, query: Sentence, truths: Sequence[bool] = (False, True)) -> Formula:
        """Read a query. Whether the KB allows it each of the `truths` must not depend on a spelling."""
        with self._lock:
            [formula] = self._lexicon.read([query], self._told, self._vocabulary.numbers)
            if self._lexicon.is_wary and (pairs := self._lexicon.look_alikes()):
                for truth in truths:
                    if pair := self.deciding_pair(pairs, formula if truth else Not(formula)):
                        raise ValueError(alike_advice(*pair))
            return formula

    def deciding_pair(self, pairs: Sequence[tuple[str, str]], claim: Formula) -> tuple[str, str] | None:
        """Find the first pair that rules out a possible claim, if each pair so far is taken as one atom."""
        deadline, same = Deadline(self.timeout), [Iff(Atom(first), Atom(second)) for first, second in pairs]

        def is_ruled_out(count: int) -> bool:
            return not self._allows(And.of([claim, *same[:count]]), True, deadline)[0]

        with self._lock:
            if not is_ruled_out(len(pairs)) or is_ruled_out(0):
                return None
            return pairs[bisect_left(range(1, len(pairs)), True, key=is_ruled_out)]

    def check_spellings(self, asked: Collection[str] = ()) -> None:
        """Refuse atoms that look alike, before an answer that is about every atom, such as a count."""
        if self._lexicon.is_wary:
            with self._lock:
                self._lexicon.check_spellings([*self.atoms, *asked])

    def _formulas(self, sentences: Sequence[Sentence]) -> list[Formula]:
        return self._lexicon.read(sentences, self._told, self._vocabulary.numbers)

    # Copying and saving

    def copy(self) -> Self:
        """Make a KB with the same sentences, which changes independently."""
        return copy(self)

    def __getstate__(self) -> dict[str, Any]:
        # The rest follows from the sentences, and a SAT solver can be neither pickled nor shared.
        derived = {"_vocabulary", "_solver", "_counter", "_index", "_answered"}
        derived |= {"_lock", "_is_shared", "_assumed", "_assumers", "_lexicon"}
        with self._lock:
            kept = {key: value for key, value in vars(self).items() if key not in derived}
            return kept | {"_told": self.sentences, "_names": self._lexicon.state()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        KB.__init__(self, engine=state["_engine_name"], shortcuts=state.get("_shortcuts", True))
        self._lexicon = Lexicon(*state.get("_names", ()))
        self.tell(*state["_told"])
        vars(self).update({key: value for key, value in state.items() if key not in ("_told", "_names")})

    @classmethod
    def of(cls, problem: Problem, declared: Collection[str] = (), **options: Any) -> Self:
        """Make the KB of a propositional problem. `declared` are the variables of its DIMACS files."""
        assert isinstance(problem.names, Lexicon)
        kb = cls(**options)
        kb._lexicon, kb._declared = problem.names, declared
        kb.tell(*problem.sentences)
        return kb

    @classmethod
    def load(
        cls, path: File, *, engine: str = "sat", timeout: float | None = None, shortcuts: bool = True
    ) -> Self:
        """Read a .kb file, with a sentence on each line, or a DIMACS file."""
        from kb.files.sentences import read_sentences

        kb = cls(engine=engine, timeout=timeout, shortcuts=shortcuts)
        lines, kb._declared = read_sentences(path)
        sentences, _ = split_logic(lines, first_order=False)
        kb._lexicon.propositional = len(sentences) < len(lines)  # the file says so itself
        kb.tell(*sentences)
        return kb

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
                text = write_kb(self.written(), declarations(self._declared, self.atoms))
        write_text(path, text, pack=True)

    def written(self) -> list[str]:
        """Write the sentences so that they are read back the same, with quotes on a doubtful atom."""
        with self._lock:
            quoted: dict[object, str] = {
                Atom(name): f'"{name}"' for name in self._lexicon.needing_quotes(self.atoms)
            }
            return [
                "".join(quoted.get(piece) or str(piece) for piece in each.pieces()) for each in self.sentences
            ]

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
        return Statistics(self._answered[BY_FACTS], self._answered[BY_MODEL], self._answered[BY_SEARCH])

    @property
    def measure(self) -> Measure:
        """What its file said about counting: the atoms that are `shown`, and the `weights`."""
        return Measure.of(self._declared)

    @property
    def sentences(self) -> tuple[Formula, ...]:
        """What it was told, in order."""
        with self._lock:
            return tuple(self._told)

    @property
    def atoms(self) -> tuple[str, ...]:
        """The names in the sentences, in order of first appearance."""
        return tuple(dict.fromkeys(name for sentence in self.sentences for name in sentence.atoms))

    @property
    def declared(self) -> Collection[str]:
        """The variables of the DIMACS file from which it was loaded, whether or not a clause has them."""
        return self._declared

    @property
    def clauses(self) -> tuple[frozenset[str], ...]:
        """The CNF that is stored. An auxiliary variable, which only a large sentence has, is written $n."""
        spell = self._vocabulary.spell
        with self._lock:
            stored = [clause for encoding in self._told.values() for clause in encoding.clauses]
        return tuple(dict.fromkeys(frozenset(map(spell, clause)) for clause in stored))

    def __repr__(self) -> str:
        return f"<KB of {len(self._told)} sentence{'s' * (len(self._told) != 1)}, engine={self.engine!r}>"

    # Working the solver, which is the engine behind its shortcuts. It is taken out for each job and put back
    # afterwards. So if Ctrl-C stops a job halfway, the half-changed solver is simply gone, and the next job
    # builds one from `_told`.

    def _take_solver(self) -> Shortcuts:
        solver, self._solver = self._solver, None
        if solver is None:
            solver = Shortcuts(ENGINES[self._engine_name], self._vocabulary, self._shortcuts)
            solver.add(*self._told.values())
        return solver

    def _encode(self, formula: Formula, truth: bool = True, deadline: Deadline = NEVER) -> Encoding:
        encoding = encode(formula, self._vocabulary, truth, deadline)
        return spell_out_quotas(encoding, self._vocabulary, deadline) if encoding.quotas else encoding

    def _add(self, formulas: Iterable[Formula]) -> None:
        solver, told, self._counter = self._take_solver(), self._told, None
        before = len(told)
        units: list[Encoding] = []  # these go in first, since they simplify the others
        others: list[Encoding] = []
        try:
            for formula in formulas:
                if formula not in told:
                    told[formula] = encoding = self._encode(formula)
                    (units if type(encoding) is Unit else others).append(encoding)
            solver.add(*units, *others)
        except BaseException:
            while len(told) > before:
                told.popitem()
            raise
        self._solver = solver

    def _remove(self, formulas: Collection[Formula]) -> None:
        solver, self._counter = self._take_solver(), None
        if self._is_shared:
            self._told, self._is_shared = dict(self._told), False
        if self._index:  # it outlives the loss of the newest sentences, if it has not taken them in
            newest = islice(reversed(self._told), min(len(formulas), len(self._told) - len(self._index[1])))
            if {*newest} != {*formulas}:
                self._index = None
        for formula in formulas:
            self._assumed.discard(formula)
            encoding = self._told.pop(formula)
            solver.remove(encoding)
            self._vocabulary.release(encoding.auxiliaries)
        self._solver = solver

    def _read(self, query: Sentence, truths: Sequence[bool]) -> Literal | Formula:
        """Recognise the commonest query, a literal of a known atom, without parsing it."""
        if self._lexicon.is_wary:
            return self.read(query, truths)
        if type(query) is str:
            if query[:1] == "~":
                return -self._vocabulary.numbers.get(query[1:], 0) or self.read(query, truths)
            return self._vocabulary.numbers.get(query) or self.read(query, truths)
        return query if isinstance(query, Formula) else self.read(query, truths)

    def _entails(self, claim: Literal | Formula, deadline: Deadline) -> bool:
        can_be_false, means = self._allows(claim, False, deadline)
        self._answered[means] += 1
        return not can_be_false

    def _has_model(self, deadline: Deadline) -> bool:
        """Check consistency as a step of some other answer: this is no question for the statistics."""
        return self._allows(FALSE, False, deadline)[0]

    def _allows(self, claim: Literal | Formula, truth: bool, deadline: Deadline) -> tuple[bool, int]:
        """Say whether some model of the KB gives the claim this truth value, and how that was found."""
        goal = claim if isinstance(claim, int) else self._encode(claim, truth, deadline)
        solver = self._take_solver()
        if isinstance(goal, int):
            assumptions, added = [goal if truth else -goal], None
        elif not goal.auxiliaries and all(len(clause) == 1 for clause in goal.clauses):
            assumptions, added = [literal for [literal] in goal.clauses], None
        else:  # assumptions cannot say it, so its clauses are added for the length of the question
            assumptions, added = [], goal
            solver.add(goal)
        answer = None
        try:
            answer = solver.satisfiable(assumptions, deadline)
        finally:
            if answer is not None or deadline.ran_out:  # an engine looks at the clock only where it can stop
                if added:
                    solver.remove(added)
                    self._vocabulary.release(added.auxiliaries)
                self._solver = solver
        return answer, solver.answered

    @contextmanager
    def _denying(self, query: Formula, deadline: Deadline) -> Iterator[Question]:
        """Set the negated query beside the sentences, with their index brought up to date."""
        (mentions, indexed), self._index = self._index or (Mentions(()), []), None
        new = list(islice(reversed(self._told.items()), len(self._told) - len(indexed)))
        for sentence, encoding in deadline.pace(reversed(new)):
            mentions.add(encoding)
            indexed.append(sentence)
        self._index = mentions, indexed
        denial = self._encode(query, False, deadline)
        yield Question(query, denial, indexed, mentions, self._vocabulary, ENGINES[self.engine], deadline)
        self._vocabulary.release(denial.auxiliaries)

    def _all_atoms(self) -> list[str]:
        declared = len(self._declared)  # checked first, since a header may declare billions
        if declared > MAX_ATOMS or len(names := dict.fromkeys([*self.atoms, *self._declared])) > MAX_ATOMS:
            raise ValueError(f"models can be counted or listed over at most {MAX_ATOMS:,} atoms")
        return list(names)

    def _chosen(self, atoms: Atoms) -> list[str]:
        """Name the atoms. One that no sentence has is free, unless it looks like a slip for one that has."""
        names, known = names_of(atoms), set(self.atoms)
        if strangers := {looks(name): name for name in names if name not in known}:
            for name in sorted(known.difference(names)):
                if slip := strangers.get(looks(name)):
                    raise ValueError(f"{slip} is in no sentence, but {name} is. Spell them alike.")
        return names

    def _counted_atoms(self) -> Sequence[str]:
        return self._all_atoms() if self.measure.shown is None else self.measure.shown

    def _count_with(
        self, weights: Mapping[str, float] | None, deadline: Deadline, asked: Collection[str] = ()
    ) -> ModelCounter:
        self.check_spellings(asked)
        if self._counter is None or self._counter[0] != (weights or {}):
            measure = self.measure.with_chances(weights or {})
            # An engine finds a contradiction sooner than the counter would, unless large counts are involved.
            plain = not any(encoding.auxiliaries for encoding in self._told.values())
            sentences = [FALSE] if plain and not self._has_model(deadline) else self._told
            self._counter = dict(weights or {}), ModelCounter(sentences, measure, deadline)
        self._check_weights(weights or (), self._counter[1], asked)
        return self._counter[1]

    def _check_weights(self, weighed: Iterable[str], told: ModelCounter, asked: Collection[str]) -> None:
        """Refuse a weight that would change nothing, such as that of a misspelt atom."""
        names = [name if name in told.atoms else Atom(str(name)).name for name in weighed]
        strangers = [name for name in names if name not in told.atoms and name not in self._declared]
        known = {*self.atoms, *asked} if strangers else ()
        for name in (name for name in strangers if name not in known):
            raise ValueError(
                f"{name} has a weight, but is in no sentence. Check its spelling, or leave it out."
            )
        for name in filter(self.measure.hides, names if self.measure.shown is not None else ()):
            if name not in asked:
                raise ValueError(f"the weight of {name} would not count: no c p show or c ind line lists it.")


class PropositionalAnswer(Answer):
    """The evidence comes from the KB itself or, if that has changed since, from one like it was."""

    def __init__(self, kb: KB, query: Formula) -> None:
        self.query, self._verdict = query, kb.classify(query)
        self.follows = self._verdict in (Verdict.ENTAILED, Verdict.INCONSISTENT)
        self._kb, self._told, self._count = kb, kb._told, len(kb._told)

    @contextmanager
    def _as_it_was(self) -> Iterator[KB]:
        with (kb := self._kb)._lock:
            if kb._told is not self._told or len(kb._told) != self._count:
                kb = self._kb = KB(*islice(self._told, self._count), engine=kb.engine, timeout=kb.timeout)
                self._told = kb._told
            yield kb

    @property
    def verdict(self) -> Verdict:
        return self._verdict

    @cached_property
    def proof(self) -> Proof | None:
        with self._as_it_was() as kb:
            proof = kb.prove(self.query) if self.follows else None
            if proof and not proof.check(kb.timeout):
                raise AssertionError(f"the checker rejects the proof of {self.query}")
            return proof

    @cached_property
    def counterexample(self) -> Assignment | None:
        with self._as_it_was() as kb:
            return None if self.follows else kb.counterexample(self.query)

    @cached_property
    def reason(self) -> list[Formula] | None:
        with self._as_it_was() as kb:
            return kb.why(self.query) if self.follows else None

    @cached_property
    def clash(self) -> list[Formula]:
        if self.verdict is not Verdict.INCONSISTENT:
            return []
        deadline = Deadline(self._kb.timeout, work=CLASH_WORK)
        with suppress(TimeoutError), self._as_it_was() as kb, kb._denying(FALSE, deadline) as question:
            return question.sentences_of(question.minimal_core(question.nearby_core()))
        return []

    def names(self, query: Formula) -> tuple[Collection[str], Collection[str]]:
        with self._as_it_was() as kb:
            return kb.atoms, query.atoms

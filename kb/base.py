"""The knowledge base: TELL it sentences, and ASK what follows (Russell and Norvig, chapter 7)."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from typing import Self

from kb.cnf import Encoding, encode
from kb.deadline import Deadline
from kb.engines.engine import Engine
from kb.engines.resolution import ResolutionEngine
from kb.engines.sat import SatEngine
from kb.formula import Atom, Formula, Not, Or
from kb.quotas import spell_out_quotas
from kb.sentences import Sentence, as_formula
from kb.vocabulary import Literal, Vocabulary

ENGINES: dict[str, type[Engine]] = {"sat": SatEngine, "resolution": ResolutionEngine}


class Verdict(StrEnum):
    ENTAILED = "entailed"  # true in every model of the KB
    CONTRADICTED = "contradicted"  # false in every model
    UNKNOWN = "unknown"  # true in some, false in others
    INCONSISTENT = "inconsistent"  # the KB has no model


class KB:
    """A set of sentences. `timeout` is the seconds allowed for each question; past it comes TimeoutError.

    >>> kb = KB("B1,1 <=> P1,2 | P2,1", "~B1,1")
    >>> kb.ask("~P1,2")
    True
    >>> kb.classify("P2,2").value
    'unknown'
    """

    def __init__(self, *sentences: Sentence, engine: str = "sat", timeout: float | None = None) -> None:
        if engine not in ENGINES:
            raise ValueError(f"there is no engine {engine!r}. Choose from: {', '.join(ENGINES)}.")
        if timeout is not None and not timeout >= 0:
            raise ValueError(f"timeout is a number of seconds, or None for no limit, not {timeout!r}")
        self.timeout = timeout
        self._engine_name = engine
        self._vocabulary = Vocabulary()
        self._told: dict[Formula, Encoding] = {}
        self._assumed: set[Formula] = set()  # told only for the length of a `with` block
        self._engine: Engine | None = ENGINES[engine](self._vocabulary)
        self.tell(*sentences)

    # Telling

    def tell(self, *sentences: Sentence) -> None:
        """Add sentences: all of them, or none if one is faulty. Telling one again changes nothing."""
        formulas = [as_formula(sentence) for sentence in sentences]
        self._add(formulas)
        if self._assumed:
            self._assumed.difference_update(formulas)

    def add_clause(self, literals: Iterable[Sentence]) -> None:
        """Tell one disjunction of literals, such as ["W1,3", "~W2,2"]."""
        if isinstance(literals, str):
            raise TypeError(f"add_clause takes a list of literals; for text, use tell({literals!r})")
        formulas = [as_formula(literal) for literal in literals]
        for formula in formulas:
            if not isinstance(formula.operands[0] if isinstance(formula, Not) else formula, Atom):
                raise ValueError(f"{formula} is not a literal (an atom or its negation); use tell for it")
        self.tell(Or.of(formulas))

    def retract(self, *sentences: Sentence) -> None:
        """Take back sentences that were told, and with them all that only they entailed."""
        formulas = dict.fromkeys(map(as_formula, sentences))
        for formula in formulas:
            if formula not in self._told:
                raise ValueError(f"cannot retract {formula}: the KB was not told it in this form")
        self._remove(formulas)

    @contextmanager
    def assuming(self, *sentences: Sentence) -> Iterator[Self]:
        """Tell sentences for the length of a `with` block."""
        new = [formula for formula in map(as_formula, sentences) if formula not in self._told]
        self._add(new)
        self._assumed.update(new)
        try:
            yield self
        finally:
            self._remove(self._assumed.intersection(new))

    # Asking

    def ask(self, query: Sentence) -> bool:
        """Say whether the KB entails the query: whether no model of the KB makes it false."""
        return not self._allows(self._read(query), False, Deadline(self.timeout))

    def classify(self, query: Sentence) -> Verdict:
        """Tell apart the four ways in which a query can stand to the KB."""
        claim, deadline = self._read(query), Deadline(self.timeout)
        can_be_true, can_be_false = self._allows(claim, True, deadline), self._allows(claim, False, deadline)
        if can_be_true:
            return Verdict.UNKNOWN if can_be_false else Verdict.ENTAILED
        return Verdict.CONTRADICTED if can_be_false else Verdict.INCONSISTENT

    def consistent(self) -> bool:
        """Say whether the sentences can all be true together."""
        return self._satisfiable([], Deadline(self.timeout))

    # Looking inside

    @property
    def engine(self) -> str:
        return self._engine_name

    @property
    def sentences(self) -> tuple[Formula, ...]:
        """What it was told, in order."""
        return tuple(self._told)

    @property
    def atoms(self) -> tuple[str, ...]:
        """The names in the sentences, in order of first appearance."""
        return tuple(dict.fromkeys(name for sentence in self._told for name in sentence.atoms))

    @property
    def clauses(self) -> tuple[frozenset[str], ...]:
        """The CNF that is stored. An auxiliary variable, which only a large sentence has, is written $n."""
        spell = self._vocabulary.spell
        stored = (clause for encoding in self._told.values() for clause in encoding.clauses)
        return tuple(dict.fromkeys(frozenset(map(spell, clause)) for clause in stored))

    def __repr__(self) -> str:
        return f"<KB of {len(self._told)} sentence{'s' * (len(self._told) != 1)}, engine={self.engine!r}>"

    # Working the engine. It is taken out for each job and put back afterwards, so if Ctrl-C or the clock
    # stops a job halfway, the half-changed engine is simply gone, and the next job builds one from `_told`.

    def _take_engine(self) -> Engine:
        engine, self._engine = self._engine, None
        if engine is None:
            engine = ENGINES[self._engine_name](self._vocabulary)
            for encoding in self._told.values():
                engine.add(encoding)
        return engine

    def _encode(self, formula: Formula, truth: bool = True) -> Encoding:
        encoding = encode(formula, self._vocabulary, truth)
        if encoding.quotas:
            spell_out_quotas(encoding)
        return encoding

    def _add(self, formulas: Iterable[Formula]) -> None:
        engine, new = self._take_engine(), {}
        for formula in formulas:
            if formula not in self._told and formula not in new:
                encoding = new[formula] = self._encode(formula)
                engine.add(encoding)
        self._told.update(new)
        self._engine = engine

    def _remove(self, formulas: Iterable[Formula]) -> None:
        engine = self._take_engine()
        for formula in formulas:
            self._assumed.discard(formula)
            encoding = self._told.pop(formula)
            engine.remove(encoding)
            self._vocabulary.release(encoding.auxiliaries)
        self._engine = engine

    def _read(self, query: Sentence) -> Literal | Formula:
        """Recognise the commonest query, a literal of a known atom, without parsing it."""
        if type(query) is str:
            if query[:1] == "~":
                return -self._vocabulary.numbers.get(query[1:], 0) or as_formula(query)
            return self._vocabulary.numbers.get(query) or as_formula(query)
        return as_formula(query)

    def _allows(self, claim: Literal | Formula, truth: bool, deadline: Deadline) -> bool:
        """Say whether some model of the KB gives the claim this truth value."""
        if isinstance(claim, int):
            return self._satisfiable([claim if truth else -claim], deadline)
        encoding = self._encode(claim, truth)
        if encoding.auxiliaries or any(len(clause) != 1 for clause in encoding.clauses):
            return self._satisfiable([], deadline, encoding)
        return self._satisfiable([clause[0] for clause in encoding.clauses], deadline)

    def _satisfiable(
        self, assumptions: list[Literal], deadline: Deadline, also: Encoding | None = None
    ) -> bool:
        engine = self._take_engine()
        if also is not None:
            engine.add(also)
        answer = engine.satisfiable(assumptions, deadline)
        if also is not None:
            engine.remove(also)
            self._vocabulary.release(also.auxiliaries)
        self._engine = engine
        return answer

"""Solving a problem as a person would: each step draws new conclusions from a few sentences and earlier ones.

The method follows Bogaerts, Gamba and Guns, "A framework for step-wise explaining how to solve constraint
satisfaction problems" (2021). This file turns formulas into numbers and back, and `easiest` finds the steps.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from kb.answer import Answer
from kb.deadline import Deadline
from kb.engines.reasoner import Reasoner
from kb.engines.sat import SatEngine
from kb.explaining.easiest import Deduction, Piece
from kb.explaining.step import Step, Use
from kb.explaining.subsets import Subsets
from kb.formula import FALSE, And, Atom, Cardinality, Formula, Not
from kb.proofs.proof import Proof
from kb.proofs.prover import refute
from kb.proofs.reasons import Mentions, Question
from kb.syntax.lexicon import Lexicon
from kb.syntax.sentences import KnowledgeBase, Sentence


class Ground(NamedTuple):
    """What a sentence says for some values of its outer variables, as a propositional formula."""

    formula: Formula
    values: Mapping[str, Any] = {}


class Goal(NamedTuple):
    """What the steps lead to: as it is shown, and as a propositional formula."""

    shown: Formula
    formula: Formula


@dataclass
class Puzzle:
    """Told sentences in propositional form. It holds nothing that a later change of the KB alters."""

    sentences: Mapping[Formula, Sequence[Ground]]
    labels: Mapping[Formula, str]
    prove: Callable[[Sequence[Formula], Formula], Proof | None]  # a claim, from only these sentences
    timeout: float | None
    cells: Sequence[Sequence[Atom]] = ()  # just one atom of each is true, and no sentence has to say so
    meaning: Callable[[Formula], Formula] = lambda literal: literal  # how a literal is shown
    setting: str = "logic alone"  # what holds in every step, in words
    _encoder: Reasoner = field(default_factory=lambda: Reasoner(SatEngine, shortcuts=False))
    _formulas: dict[Formula, Formula] = field(default_factory=dict)  # for all that was shown as a conclusion
    _pieces: dict[Formula, Piece] = field(default_factory=dict)

    def explain(self, clash: Answer, asked: tuple[Answer, Formula] | None) -> Iterator[Step]:
        """`clash` says whether false follows. `asked` has the answer to a query, and its ground form."""
        if clash.follows:
            yield from self._steps(clash.reason or [], Goal(FALSE, FALSE))
        elif asked is None:
            yield from self._steps([*self.sentences], None)
        elif (answer := asked[0]).follows:
            yield from self._steps(answer.reason or [], Goal(answer.query, asked[1]))

    def _steps(self, told: Sequence[Formula], goal: Goal | None) -> Iterator[Step]:
        deadline, vocabulary = Deadline(self.timeout), self._encoder.vocabulary
        switches = {vocabulary.auxiliary(): sentence for sentence in told}
        pieces = {
            switch: [self._piece(each.formula, deadline) for each in self.sentences[sentence]]
            for switch, sentence in switches.items()
        }
        background, reached = self._background(deadline), None
        if goal:  # a new variable stands for it: if that is false, so is the goal
            reached = vocabulary.auxiliary()
            background.append([(*each, reached) for each in self._piece(Not(goal.formula), deadline)])
        targets = [sign * variable for variable in vocabulary.numbers.values() for sign in (1, -1)]
        cells = [[vocabulary.number(atom.name) for atom in cell] for cell in self.cells]
        others = {atom: [-other for other in cell if other != atom] for cell in cells for atom in cell}
        deduction = Deduction(pieces, background, targets, others, reached, deadline)

        def shown(literal: int) -> Formula:
            if goal and literal == reached:
                meaning, formula = goal
            else:
                atom = Atom.unchecked(vocabulary.names[abs(literal) - 1])
                meaning = self.meaning(formula := atom if literal > 0 else Not(atom))
            self._formulas[meaning] = formula
            return meaning

        for number, step in enumerate(deduction.steps_to_goal() if goal else deduction.steps(), 1):
            conclusions, facts = (
                tuple(map(shown, sorted(each, key=abs))) for each in (step.conclusions, step.facts)
            )
            yield Step(
                number, conclusions, tuple(switches[each] for each in sorted(step.switches)), facts, self
            )
            deadline.renew()

    def _piece(self, formula: Formula, deadline: Deadline) -> Piece:
        deadline.check(0)
        if formula not in self._pieces:
            self._pieces[formula] = self._encoder.encode(formula, True, deadline).clauses
        return self._pieces[formula]

    def _background(self, deadline: Deadline) -> list[Piece]:
        return [self._piece(Cardinality("exactly", 1, *cell), deadline) for cell in self.cells]

    # What a step gives on demand

    def proof(self, step: Step) -> Proof:
        proof = self.prove([*step.sentences, *step.facts], And.of(step.conclusions))
        assert proof, "the conclusions of a step follow from what it cites"
        return proof

    def principle(self, step: Step) -> str:
        """Say in words why a step holds that cites no sentence."""
        concluded = {self._formulas[each] for each in step.conclusions}
        cited = {self._formulas[each] for each in step.facts}
        for cell in self.cells if cited else ():
            left: set[Formula] = {atom for atom in cell if Not(atom) not in cited}
            if concluded == (left or {FALSE}):
                return f"elimination: no {'other ' if left else ''}value is left"
        return self.setting

    def instances(self, step: Step) -> tuple[Use, ...]:
        """Find instances that give the conclusions, with none of them to spare."""
        grounds = [(sentence, ground) for sentence in step.sentences for ground in self.sentences[sentence]]
        if not any(ground.values for _, ground in grounds):
            return ()
        deadline, vocabulary = Deadline(self.timeout), self._encoder.vocabulary
        denial = Not(And.of([self._formulas[each] for each in step.conclusions]))
        given = [
            self._piece(each, deadline) for each in (denial, *map(self._formulas.__getitem__, step.facts))
        ]
        clauses = [clause for piece in (*given, *self._background(deadline)) for clause in piece]
        pieces = [self._piece(ground.formula, deadline) for _, ground in grounds]
        first = len(vocabulary.names) + 1
        clauses += [(*clause, -switch) for switch, piece in enumerate(pieces, first) for clause in piece]
        switches = range(first, first + len(pieces))
        used = (
            grounds[each - first]
            for each in Subsets(clauses, switches, deadline).minimal([], switches, deadline)
        )
        return tuple(Use(sentence, ground.values) for sentence, ground in used if ground.values)


class Propositional(KnowledgeBase, Protocol):
    timeout: float | None

    @property
    def lexicon(self) -> Lexicon: ...
    def decide(self, query: Sentence) -> Answer: ...


def explain_propositional(kb: Propositional, query: "Sentence | None") -> Iterator[Step]:
    answer, timeout = None if query is None else kb.decide(query), kb.timeout

    def prove(cited: Sequence[Formula], claim: Formula) -> Proof | None:
        deadline, reasoner = Deadline(timeout), Reasoner(SatEngine, shortcuts=False)
        sentences = {sentence: reasoner.encode(sentence, True, deadline) for sentence in cited}
        denial, index = reasoner.encode(claim, False, deadline), Mentions(sentences.values())
        proof = refute(Question(claim, denial, [*sentences], index, reasoner.vocabulary, SatEngine, deadline))
        return proof and proof.checked(timeout)

    puzzle = Puzzle(
        {sentence: [Ground(sentence)] for sentence in kb.sentences}, dict(kb.lexicon.labels), prove, timeout
    )
    return puzzle.explain(kb.decide(FALSE), None if answer is None else (answer, answer.query))

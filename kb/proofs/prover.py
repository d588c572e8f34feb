"""Finding a resolution refutation: the engine searches, and its lemmas are written out as steps."""

from collections.abc import Callable, Sequence
from functools import cache

from kb.clauses.ancestry import ancestry
from kb.clauses.cnf import Encoding
from kb.clauses.vocabulary import Clause, Vocabulary
from kb.deadline import Deadline
from kb.engines.shortcuts import Shortcuts
from kb.formula import Formula, Not
from kb.proofs.definitions import Definitions
from kb.proofs.line import Line
from kb.proofs.premises import plain_premises
from kb.proofs.proof import Proof
from kb.proofs.reasons import Question
from kb.proofs.replay import Derived, Replay

SHORT = 500  # a proof of up to this many steps may be read one by one, so a shorter one is worth a search

Lines = dict[int, Derived]  # what the empty clause rests on, by number; the premises come first


def refute(question: Question) -> Proof | None:
    """Derive the empty clause from the nearest sentences that allow it. None: the query does not follow."""
    denial = question.denial
    for near in question.told.widening(denial, question.deadline):
        if any(sentence.auxiliaries for sentence in (denial, *near)):  # these clauses are not the user's own
            if (core := question.core_among(near)) is not None:
                return _from_core(question, core) or _with_definitions(question, core)
        elif direct := _from_clauses(question, near):
            return _shortened(question, direct, near)
    return None


def _from_clauses(question: Question, near: list[Encoding]) -> Proof | None:
    """Prove from the clauses that the KB has stored, in one search."""
    sentences = question.sentences_of(near)
    encodings = [*sorted(near, key=question.told.place.__getitem__), question.denial]
    if not (lines := _search(question, [clause for each in encodings for clause in each.clauses])):
        return None
    pairs = zip([*sentences, Not(question.query)], encodings, strict=True)
    sources = [sentence for sentence, encoding in pairs for _ in encoding.clauses]
    steps = _steps(lines, sources.__getitem__, question.vocabulary, question.deadline)
    used = {id(step.source) for step in steps}
    return Proof(question.query, tuple(each for each in sentences if id(each) in used), steps)


def _shortened(question: Question, proof: Proof, near: list[Encoding]) -> Proof:
    """If a proof is short, prove again from the engine's core, and give the shorter of the two."""
    if len(proof.steps) > SHORT:
        return proof
    other = _from_core(question, question.core_among(near) or [])
    return other if other and len(other.steps) <= len(proof.steps) else proof


def _search(question: Question, premises: Sequence[Clause]) -> Lines | None:
    """Refute clauses by unit propagation or else by the engine, or give None if they have a model."""
    replay = Replay(premises, question.deadline)
    found = question.engine.decide(premises, question.deadline) if replay.conflict is None else []
    if isinstance(found, set):
        return None
    lines = _used(replay.lines(found), question.deadline)
    if len(lines) > SHORT:
        return lines
    # A reader follows facts forwards more easily, so that order is taken unless it needs more steps.
    forwards = Replay(premises, question.deadline, forwards=True).lines(found)
    return min(_used(forwards, question.deadline), lines, key=len)


def _used(lines: list[Derived], deadline: Deadline) -> Lines:
    """Keep the lines on which the last one rests."""
    used = deadline.pace(ancestry(len(lines) - 1, lambda number: lines[number][1]))
    return {number: lines[number] for number in sorted(used)}


def _from_core(question: Question, core: list[Encoding]) -> Proof | None:
    """Prove over the user's own atoms. None: that takes too many premises."""
    sentences, vocabulary = question.sentences_of(core), Vocabulary()
    solver = Shortcuts(question.engine, vocabulary)
    premises = plain_premises([*sentences, Not(question.query)], solver, question.deadline)
    if premises is None:
        return None
    lines = _search(question, list(premises))
    assert lines, "a core has no model"
    steps = _steps(lines, list(premises.values()).__getitem__, vocabulary, question.deadline)
    return Proof(question.query, tuple(sentences), steps)


def _with_definitions(question: Question, core: list[Encoding]) -> Proof:
    sentences = question.sentences_of(question.minimal_core(core))
    named = Definitions([*sentences, Not(question.query)], question.deadline)
    lines = _search(question, list(named.sources))
    assert lines, "a core has no model"
    premises = (clause for clause, parents in lines.values() if not parents)
    definitions = named.name({abs(literal) for clause in premises for literal in clause})
    sources = [definitions.get(each) if isinstance(each, int) else each for each in named.sources.values()]
    steps = _steps(lines, sources.__getitem__, named.vocabulary, question.deadline)
    return Proof(question.query, tuple(sentences), steps, tuple(definitions.values()))


def _steps(
    lines: Lines, source: Callable[[int], Formula | None], vocabulary: Vocabulary, deadline: Deadline
) -> tuple[Line, ...]:
    """Spell the clauses out, and number the lines afresh."""
    place = dict(zip(lines, range(len(lines)), strict=True))
    spell, steps = cache(vocabulary.spell), []
    for number, (literals, parents) in deadline.pace(lines.items()):
        clause = tuple(map(spell, sorted(literals, key=abs)))
        if parents:
            left, right = place[parents[0]], place[parents[1]]
            steps.append(Line(clause, "resolve", (left, right) if left < right else (right, left)))
        else:
            steps.append(Line(clause, "premise", (), source(number)))
    return tuple(steps)

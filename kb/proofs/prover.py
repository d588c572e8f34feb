"""Finding a resolution refutation: the engine searches, and its lemmas are written out as steps."""

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache

from kb.clauses.cnf import Encoding
from kb.clauses.vocabulary import Clause, Vocabulary
from kb.deadline import Deadline
from kb.engines.shortcuts import Shortcuts
from kb.formula import Formula, Not
from kb.proofs.definitions import Definitions
from kb.proofs.line import Line as Step
from kb.proofs.premises import plain_premises
from kb.proofs.proof import Proof
from kb.proofs.reasons import Question
from kb.proofs.replay import Line, Replay
from kb.proofs.saturation import Derivation, saturate

SHORT = 500  # a proof of up to this many steps may be read one by one, so a shorter one is worth a search
FEW = 150  # clauses; among more, ordered resolution may get lost in a hard part that no proof needs

Lines = dict[int, Line]  # those that the empty clause rests on, in order; a premise goes by its place


@contextmanager
def collector_paused() -> Iterator[None]:
    """A proof is many small objects without a cycle. Searching them for one would take 40% of the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def refute(question: Question) -> Proof | None:
    """Derive the empty clause from the nearest sentences that allow it. None: the query does not follow."""
    denial = question.denial
    for near in question.told.widening(denial, question.deadline):
        if any(sentence.auxiliaries for sentence in (denial, *near)):  # these clauses are not the user's own
            if (core := question.core_among(near)) is not None:
                proof = _from_core(question, core) or _with_definitions(question, core)
                return _shortened(question, proof, near, [core])
        elif direct := _from_clauses(question, near):
            return _shortened(question, direct, near, [])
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


def _shortened(question: Question, proof: Proof, near: list[Encoding], tried: list[list[Encoding]]) -> Proof:
    """Where a proof is short, try other cores: the engine's, and that of ordered resolution."""
    if len(proof.steps) > SHORT or proof.definitions:
        return proof
    cores = [] if tried else [question.core_among(near) or []]
    if sum(len(each.clauses) for each in (question.denial, *near)) <= FEW:
        sources = {Derivation(frozenset(c)): each for each in (question.denial, *near) for c in each.clauses}
        used = {sources.get(line) for line in saturate(sources, question.deadline)}
        if (core := [each for each in near if each in used]) not in cores + tried:
            cores.append(core)
    others = filter(None, (_from_core(question, core) for core in cores))
    return min([*others, proof], key=lambda each: len(each.steps))


def _search(question: Question, premises: Sequence[Clause]) -> Lines | None:
    """Refute clauses by unit propagation or else by the engine, or give None if they have a model."""
    replay = Replay(premises, question.deadline)
    found = question.engine.decide(premises, question.deadline) if replay.conflict is None else []
    if isinstance(found, set):
        return None
    lines = replay.lines(found)
    used = {len(lines) - 1}
    for number in question.deadline.pace(reversed(range(len(lines)))):
        if number in used:
            used.update(lines[number][1])
    return {number: lines[number] for number in sorted(used)}


def _from_core(question: Question, core: list[Encoding]) -> Proof | None:
    """Prove over the user's own atoms, as briefly as we can. None: that takes too many premises."""
    sentences, vocabulary = question.sentences_of(core), Vocabulary()
    solver = Shortcuts(question.engine, vocabulary)
    premises = plain_premises([*sentences, Not(question.query)], solver, question.deadline)
    if premises is None:
        return None
    lines = _shortest(question, list(premises))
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


def _shortest(question: Question, premises: list[Clause]) -> Lines:
    """Where the proof is short, try ordered resolution too, which takes fewer detours than a solver."""
    replayed = _search(question, premises)
    assert replayed, "a core has no model"
    if len(replayed) > SHORT:
        return replayed
    given, deadline = [Derivation(frozenset(clause)) for clause in premises], question.deadline
    lines = saturate(given, deadline)
    while len(again := saturate([line for line in lines if not line.parents], deadline)) < len(lines):
        lines = again  # with the unused premises gone, the search takes fewer detours
    if len(replayed) < len(lines):
        return replayed
    derived = [line for line in lines if line.parents]
    place = {line.clause: number for number, line in enumerate([*given, *derived])}
    numbered = {place[line.clause]: line for line in lines}
    ordered = sorted(numbered, key=lambda number: (bool(numbered[number].parents), number))
    return {n: (numbered[n].clause, tuple(place[p.clause] for p in numbered[n].parents)) for n in ordered}


def _steps(
    lines: Lines, source: Callable[[int], Formula | None], vocabulary: Vocabulary, deadline: Deadline
) -> tuple[Step, ...]:
    """Spell the clauses out, and number the lines afresh."""
    place = dict(zip(lines, range(len(lines)), strict=True))
    spell, steps = cache(vocabulary.spell), []
    for number, (literals, parents) in deadline.pace(lines.items()):
        clause = tuple(map(spell, sorted(literals, key=abs)))
        if parents:
            left, right = place[parents[0]], place[parents[1]]
            steps.append(Step(clause, "resolve", (left, right) if left < right else (right, left)))
        else:
            steps.append(Step(clause, "premise", (), source(number)))
    return tuple(steps)

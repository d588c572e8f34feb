import pickle
from random import Random

import pytest

from kb import KB, Atom, Iff, Not, Or, pl_true
from tests.wumpus.agents.promises import draw_game
from wumpus import Cave, play
from wumpus.episode import Run, play_tries
from wumpus.knowledge import memory
from wumpus.knowledge.memory import WorkingMemory

CAVE = Cave(7, 7, (1, 1), pits={(4, 4), (6, 2)}, wumpuses={(2, 5)}, gold={(7, 7)})


@pytest.mark.parametrize("seed", range(10))
def test_dropping_sentences_changes_no_verdict(seed, monkeypatch):
    monkeypatch.setattr(memory, "CAPACITY", 3)
    random, small, whole = Random(seed), WorkingMemory(), KB()
    truth = {f"A{n}": random.random() < 0.3 for n in range(30)}
    for _ in range(150):
        a, b, c = map(Atom, random.sample(list(truth), 3))
        sentence = random.choice([a, Iff(a, Or(b, c)), Or(a, Not(b), c)])
        sentence = sentence if pl_true(sentence, truth) else Not(sentence)
        small.tell([sentence])
        whole.tell(sentence)
        name = random.choice(list(truth))
        assert small.classify(name) is whole.classify(name)
        query = Or(a, Not(Atom(random.choice(list(truth)))))
        assert small.classify_sentence(query) is whole.classify(query)
    assert len(small.kb.sentences) < len(whole.sentences) / 2


def test_a_contradiction_is_not_dropped():
    small = WorkingMemory()
    small.tell([Atom("A"), Not(Atom("A"))])
    small.drop_settled()
    assert small.classify("B").value == "inconsistent"


@pytest.mark.parametrize("seed", range(20))
def test_an_agent_with_a_small_memory_plays_the_same_game(seed, monkeypatch):
    game = draw_game(seed) | {"agent": "hunter"}
    expected = play_tries(**game)
    monkeypatch.setattr(memory, "CAPACITY", 5)
    assert play_tries(**game) == expected


def test_the_whole_kb_is_written_again_for_whoever_asks(monkeypatch):
    told = [sentence for step in play(CAVE).steps for sentence in step.told]
    monkeypatch.setattr(memory, "CAPACITY", 20)
    run = Run(CAVE)
    for _ in range(40):
        next(iter(run))
    assert run.agent.knowledge.memory.has_dropped
    kb = run.agent.knowledge.kb
    list(run)
    assert kb.sentences == KB(*told).sentences


def test_the_sentences_of_a_late_step_serve_as_their_tuple(monkeypatch):
    plain = play(CAVE).steps
    monkeypatch.setattr(memory, "CAPACITY", 20)
    pairs = zip(play(CAVE).steps, plain, strict=True)
    late = [(step.told, other.told) for step, other in pairs if type(step.told) is not tuple]
    assert late
    for told, expected in late:
        assert (len(told), told[-1], told[1:]) == (len(expected), expected[-1], expected[1:])
        assert (repr(told), hash(told)) == (repr(expected), hash(expected))
        assert expected + told + told == expected * 3 == told + expected * 2
        assert type(copy := pickle.loads(pickle.dumps(told))) is tuple
        assert copy == expected

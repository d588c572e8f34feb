import gc
import random
import signal
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pysat.solvers import Minisat22

from kb import KB, Atom, ParseError, parse
from kb.clauses.store import ClauseStore
from tests.kb import oracle

commands = st.tuples(st.sampled_from(["tell", "tell", "retract", "ask", "assume"]), oracle.sentences)


@settings(max_examples=120, suppress_health_check=list(HealthCheck))
@given(script=st.lists(commands, min_size=4, max_size=14), queries=st.lists(oracle.sentences, max_size=2))
def test_any_sequence_of_tell_retract_and_ask_agrees_with_a_truth_table(
    engine, shortcuts, limits, script, queries
):
    kb, told = KB(engine=engine, shortcuts=shortcuts), {}
    for command, sentence in script:
        if command == "tell":
            kb.tell(sentence.text)
            told[parse(sentence.text)] = sentence
        elif command == "retract" and told:
            kb.retract(told.pop(list(told)[len(sentence.text) % len(told)]).text)
        elif command == "assume":
            with kb.assuming(sentence.text):
                for query in queries:
                    assert kb.classify(query.text) == oracle.verdict([*told.values(), sentence], query)
        for query in [sentence, *queries]:
            expected = oracle.verdict(told.values(), query)
            assert kb.ask(query.text) == (expected in ("entailed", "inconsistent"))
            assert kb.classify(query.text).value == expected
    assert kb.sentences == tuple(told)


@pytest.mark.parametrize("seed", range(6))
def test_a_changing_set_of_hard_clauses_agrees_with_minisat(engine, shortcuts, limits, seed):
    rng, kb, told = random.Random(seed), KB(engine=engine, shortcuts=shortcuts), {}

    def spell(literal):
        return f"x{literal}" if literal > 0 else f"~x{-literal}"

    for _ in range(190):
        clause = [n * rng.choice((1, -1)) for n in rng.sample(range(1, 26), 3)]
        told[" | ".join(map(spell, clause))] = clause
        kb.add_clause(map(spell, clause))
        if rng.random() < 0.3:
            kb.retract(text := rng.choice(list(told)[-rng.choice((2, 200)) :]))
            del told[text]
        query = rng.randint(1, 25) * rng.choice((1, -1))
        with Minisat22(bootstrap_with=told.values()) as solver:
            assert kb.ask(spell(query)) == (not solver.solve([-query]))


@pytest.mark.parametrize("seed", range(3))
def test_facts_and_definitions_that_come_and_go_agree_with_a_truth_table(engine, shortcuts, seed):
    rng, rows = random.Random(seed), set(range(2**7))
    true_in = {f"x{n}": {row for row in rows if row >> n & 1} for n in range(7)}
    true_in |= {f"~{name}": rows - true_in[name] for name in true_in}
    kb, told = KB(engine=engine, shortcuts=shortcuts), {}

    def sentence():
        sign, *causes = rng.sample(list(true_in), rng.choice([1, 2, 3, 4]))
        if not causes:
            return sign, true_in[sign]
        some, right = set().union(*map(true_in.get, causes)), " | ".join(causes)
        defined = f"{sign} <=> {right}", rows - (true_in[sign] ^ some)
        return rng.choice([defined, (f"{sign} | {right}", true_in[sign] | some)])

    for _ in range(300):
        if rng.random() < len(told) / 12:
            kb.retract(gone := rng.choice(list(told)))
            del told[gone]
        else:
            kb.tell(*(new := dict(sentence() for _ in range(rng.randint(1, 2)))))
            told |= new
        models = rows.intersection(*told.values())
        for query, where in (sentence() for _ in range(rng.randint(0, 2))):
            assert kb.ask(query) == (models <= where)
            assert (kb.classify(query) == "unknown") == bool(models & where and models - where)


def test_a_small_sentence_becomes_the_cnf_of_the_textbook():
    expected = [{"~B1,1", "P1,2", "P2,1"}, {"~P1,2", "B1,1"}, {"~P2,1", "B1,1"}]
    assert list(KB("B1,1 <=> P1,2 | P2,1").clauses) == expected


def test_a_sentence_whose_cnf_would_explode_stays_small_and_keeps_its_own_atoms(engine):
    kb = KB(" | ".join(f"X{i} & Y{i}" for i in range(40)), *(f"~X{i}" for i in range(39)), engine=engine)
    assert len(kb.clauses) < 300
    assert kb.ask("Y39")
    assert set(kb.atoms) == {f"{letter}{i}" for letter in "XY" for i in range(40)}


def test_an_inconsistent_kb_entails_everything_until_a_culprit_is_retracted(engine, shortcuts):
    kb = KB("A", "A -> B", "~B", engine=engine, shortcuts=shortcuts)
    assert (kb.consistent(), kb.ask("Z"), kb.classify("Z").value) == (False, True, "inconsistent")
    kb.retract("A")
    assert (kb.consistent(), kb.ask("Z"), kb.classify("A").value) == (True, False, "contradicted")


def test_assuming_what_was_told_does_not_take_it_away():
    kb = KB("A")
    with kb.assuming("A", "B", "C", "D"):
        kb.tell("B")
        kb.retract("C")
    assert kb.sentences == (Atom("A"), Atom("B"))


def test_an_assumption_ends_even_when_the_block_raises():
    kb = KB("A -> B")
    with pytest.raises(ZeroDivisionError), kb.assuming("A"):
        assert kb.ask("B") / 0
    assert not kb.ask("B")


def test_a_failed_tell_or_retract_changes_nothing():
    kb = KB("A")
    with pytest.raises(ParseError):
        kb.tell("B", "C &")
    with pytest.raises(ValueError, match="cannot retract B"):
        kb.retract("A", "B")
    assert kb.sentences == (Atom("A"),)


def test_the_empty_clause_is_false():
    kb = KB()
    kb.add_clause([])
    assert not kb.consistent()


@pytest.mark.parametrize(
    ("call", "error", "advice"),
    [
        (lambda: KB(engine="z3"), ValueError, "sat, resolution"),
        (lambda: KB(timeout=-1), ValueError, "number of seconds"),
        (lambda: KB(["A", "B"]), TypeError, "unpack"),
        (lambda: KB().ask(3), TypeError, "not int"),
        (lambda: KB().add_clause("AB"), TypeError, "list of literals"),
        (lambda: KB().add_clause(["A & B"]), ValueError, "not a literal"),
    ],
)
def test_a_wrong_argument_says_what_to_do(call, error, advice):
    with pytest.raises(error, match=advice):
        call()


def test_running_out_of_time_raises_and_leaves_the_kb_usable(engine, shortcuts):
    hard = oracle.pigeonhole(14)
    kb = KB(*hard, engine=engine, timeout=0.05, shortcuts=shortcuts)
    with pytest.raises(TimeoutError, match=r"0\.05 seconds"):
        kb.ask("Q & R")
    kb.timeout = None
    kb.retract(*hard[:12])
    assert kb.classify("Q").value == "unknown"


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs POSIX timers")
def test_ctrl_c_stops_a_hard_question_every_time(engine):
    hard = oracle.pigeonhole(14)
    kb = KB(*hard, engine=engine, timeout=20)
    gc.collect()  # Python drops an interrupt that falls in the finaliser of an earlier test's solver
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        for _ in range(2):
            with pytest.raises(KeyboardInterrupt):
                signal.setitimer(signal.ITIMER_REAL, 0.1)
                kb.ask("Q")
    finally:
        signal.signal(signal.SIGALRM, before)
    kb.retract(*hard[:12])
    assert not kb.ask("Q")


def test_a_tell_that_is_interrupted_halfway_changes_nothing(monkeypatch):
    def interrupt(self, clauses):
        raise KeyboardInterrupt

    kb = KB("A -> B")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(ClauseStore, "propagate", interrupt)
        kb.tell("A")
    assert kb.classify("B").value == "unknown"


def test_resolution_needs_no_solver_and_kb_loads_no_heavy_library():
    program = (
        "import sys, kb\n"
        "assert kb.KB('A | B', '~A | B', 'A | ~B', engine='resolution').ask('A & B')\n"
        "print(sorted({'pysat', 'sympy', 'networkx'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "[]\n"


@pytest.mark.parametrize("explained_meanwhile", [False, True])
def test_reasons_stay_right_after_the_newest_sentences_are_taken_back(explained_meanwhile):
    kb = KB("A", "A -> B")
    assert kb.why("B") == [*KB("A", "A -> B").sentences]
    with kb.assuming("C", "C -> D"):
        assert kb.why("D") if explained_meanwhile else kb.ask("D")
    kb.tell("B -> D", "E")
    assert kb.why("D") == [*KB("A", "A -> B", "B -> D").sentences]
    kb.tell("D")
    kb.retract("A")
    assert kb.why("D") == [*KB("D").sentences]

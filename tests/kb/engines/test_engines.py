"""Each way of searching against enumeration, and refutations against unit propagation."""

import os
import subprocess
import sys
import tempfile
from contextlib import suppress
from itertools import count, product
from pathlib import Path
from random import Random

import pysolvers
import pytest

from benchmarks import hard
from kb import KB, at_most, deadline
from kb.base import ENGINES
from kb.clauses import quotas
from kb.deadline import NEVER, Deadline
from kb.engines import learning, parity, solvers
from tests.kb import oracle


def random_clauses(rng, variables, size, widths=(1, 2, 3, 3, 3, 3, 3, 3, 3, 4)):
    chosen = (rng.sample(variables, rng.choice(widths)) for _ in range(size))
    return [tuple(rng.choice((n, -n)) for n in clause) for clause in chosen]


def satisfiable(clauses, variables):
    worlds = map(set, product(*((n, -n) for n in variables)))
    return any(not any(map(world.isdisjoint, clauses)) for world in worlds)


def propagation_refutes(clauses, true):
    while True:
        rests = [[n for n in clause if -n not in true] for clause in clauses if true.isdisjoint(clause)]
        shortest = min(rests, key=len, default=None)
        if shortest is None or len(shortest) != 1:
            return shortest == []
        true.add(shortest[0])


def check(found, clauses):
    """A model and a refutation each prove their own answer."""
    if isinstance(found, set):
        assert not any(map(found.isdisjoint, clauses))
        assert sorted(map(abs, found)) == sorted({abs(n) for clause in clauses for n in clause})
    else:
        assert found[-1] == ()
        for place, lemma in enumerate(found):
            assert propagation_refutes(clauses + found[:place], {-n for n in lemma})
    return type(found)


def test_an_engine_gives_a_model_or_lemmas_that_follow_by_propagation(engine, monkeypatch):
    monkeypatch.setattr(learning, "FIRST_ROUND", 1)
    monkeypatch.setattr(learning, "GLUE", 0)
    monkeypatch.setattr(learning, "DECAY", 1e-20)  # so that activities are soon scaled down
    monkeypatch.setattr(solvers, "CONFLICTS", 20)
    rng, cases = Random(1), [[], [()], [(5,), (-5,)]]
    cases += [random_clauses(rng, range(3, 40, 4), rng.randrange(45)) for _ in range(100)]
    cases += [random_clauses(rng, range(1, 31), 135, [3]) for _ in range(15)]
    assert {check(ENGINES[engine].decide(clauses, NEVER), clauses) for clauses in cases} == {set, list}


def refuse(*_):
    raise OSError("read-only file system")


@pytest.mark.parametrize("missing", ["CaDiCaL", "temporary files"])
def test_sat_answers_and_refutes_with_what_there_is(missing, monkeypatch):
    if missing == "CaDiCaL":
        if solvers.CADICAL_FIRST:
            pytest.skip("only CaDiCaL can keep a time limit here")
        monkeypatch.delattr(pysolvers, "cadical195_new")
    else:
        monkeypatch.setattr(tempfile, "TemporaryFile", refuse)
    monkeypatch.setattr(solvers, "FIRST_SLICE", 0)
    monkeypatch.setattr(solvers, "SLICE", 500)
    assert not KB(*oracle.pigeonhole(5)).consistent()
    clauses = random_clauses(Random(2), range(1, 11), 100, [3])
    assert check(ENGINES["sat"].decide(clauses, NEVER), clauses) is list


@pytest.mark.parametrize("in_browser", [False, True])
def test_a_question_that_is_handed_on_gets_a_true_model_or_core_as_clauses_keep_coming(
    monkeypatch, in_browser
):
    monkeypatch.setattr(solvers, "CADICAL_FIRST", in_browser)
    rng, variables = Random(3), range(1, 9)
    real = solvers.Solver._try_minisat
    monkeypatch.setattr(solvers.Solver, "_try_minisat", lambda *a: real(*a) if rng.random() < 0.2 else None)
    for small_cores in [True, False] * 8:
        solver = solvers.Solver(small_cores)
        for _ in range(10):
            solver.clauses += random_clauses(rng, variables, 3)
            [assumed] = random_clauses(rng, variables, 1)
            if (model := solver.solve(list(assumed), NEVER)) is None:
                assert set(solver.core) <= set(assumed)
                assert not satisfiable([*solver.clauses, *zip(solver.core)], variables)
            else:
                assert not any(map(set(model).isdisjoint, [*solver.clauses, *zip(assumed)]))


def test_elimination_refutes_just_the_xors_that_have_no_solution():
    rng, variables, answers = Random(4), range(1, 8), set()
    for _ in range(150):
        clauses = []
        for _ in range(rng.randint(3, 8)):
            odd, chosen = rng.random() < 0.5, rng.sample(variables, rng.randint(1, 4))
            clauses += [c for c in product(*((n, -n) for n in chosen)) if sum(n < 0 for n in c) % 2 == odd]
        [assumed] = random_clauses(rng, variables, 1, [0, 1, 2])
        answers.add(refuted := parity.refutes(clauses, assumed, NEVER))
        assert refuted != satisfiable([*clauses, *zip(assumed)], variables)
        clauses.pop(rng.randrange(len(clauses)))  # what is left of an xor is no xor
        assert not (parity.refutes(clauses, (), NEVER) and satisfiable(clauses, variables))
    assert answers == {True, False}


def test_a_long_xor_entails_itself_shuffled_but_not_its_negation(engine):
    [chain], shuffled = hard.xor_chain(200, Random(5))
    kb = KB("A", chain, engine=engine, timeout=20)
    assert kb.ask(shuffled) and not kb.ask(f"~({shuffled})")
    assert kb.why(shuffled) == [kb.sentences[1]]
    kb.retract(chain)
    assert not kb.ask(shuffled)


def test_resolution_copes_with_a_thousand_conflicts():
    assert not KB(*oracle.pigeonhole(6), engine="resolution", timeout=20).consistent()


def test_a_refutation_can_run_out_of_time(engine):
    with pytest.raises(TimeoutError):
        ENGINES[engine].decide(hard.clauses_of(hard.pigeonhole(14)), Deadline(0.05))


def test_a_time_out_at_any_look_at_the_clock_leaves_the_kb_right(engine, shortcuts, monkeypatch):
    told = [*oracle.pigeonhole(3)[1:], "A | B", "A | ~B", "C xor D"]
    query = "(A | E) & (C | D) & (~C | ~D)"
    for looks in range(40):
        kb = KB(*told, engine=engine, shortcuts=shortcuts, timeout=looks + 0.5)
        with monkeypatch.context() as patch, suppress(TimeoutError):
            patch.setattr(deadline, "monotonic", count().__next__)
            kb.ask(query)
        kb.timeout = None
        assert kb.consistent() and kb.ask(query) and not kb.ask("B") and not kb.ask("C")


def test_a_totalizer_allows_just_the_counts_within_its_bound(monkeypatch):
    monkeypatch.setattr(quotas, "COUNTER_CELLS", 0)
    monkeypatch.setattr(quotas, "QUICK", 0)
    rng = Random(6)
    for size in 12, 17, 30:
        names = [f"X{n}" for n in range(size)]
        for most in range(size + 1):
            kb = KB(at_most(most, names))
            for number in {0, max(most - 1, 0), most, min(most + 1, size), rng.randint(most, size), size}:
                true = rng.sample(names, number)
                world = " & ".join(name if name in true else f"~{name}" for name in names)
                assert kb.ask(f"~({world})") == (number > most)


def test_the_order_of_a_counts_operands_does_not_change_its_clauses():
    names = [f"X{n}" for n in range(30)]
    first, second = (KB(" | ".join(names), at_most(5, each)) for each in (names, Random(7).sample(names, 30)))
    assert set(first.clauses) == set(second.clauses)


CTRL_C_WHILE_SEARCHING = """
import os, signal, subprocess, sys
from benchmarks.hard import pigeonhole
from kb import KB

def on_call(frame, event, function):
    if event == "c_call" and function.__name__ == "cadical195_solve_lim":
        sys.setprofile(None)
        subprocess.Popen(["sh", "-c", f"sleep 0.02; kill -INT {os.getpid()}"])

signal.signal(signal.SIGINT, signal.default_int_handler)
kb = KB(*pigeonhole(14).sentences)
for _ in range(2):
    sys.setprofile(on_call)
    try:
        kb.consistent()
    except KeyboardInterrupt:
        print("stopped")
kb.retract(kb.sentences[0])
print(kb.consistent())
"""


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
def test_ctrl_c_stops_a_long_search_each_time_and_leaves_the_kb_usable():
    command, root = [sys.executable, "-c", CTRL_C_WHILE_SEARCHING], Path(__file__).parents[3]
    result = subprocess.run(command, cwd=root, capture_output=True, text=True, timeout=60, check=False)
    assert (result.stdout, result.stderr) == ("stopped\nstopped\nTrue\n", "")

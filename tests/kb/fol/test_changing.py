"""After any tells, retracts and assumptions, a KB answers as a new one with the same sentences does."""

from random import Random

import pytest

from kb import FolKB, Verdict

SHAPES = ["{p}({a})", "{p}(x) -> {q}(x)", "{p}({a}) -> {q}({b})", "{p}(x) & R(x, y) -> {q}(y)", "R({a}, {b})"]
OPEN = [*SHAPES, "{p}({a}) | {q}({a})", "exists x. {p}(x) & R(x, {a})", "~{p}({a})", "{p}(x)"]
RULES = [*SHAPES, "R(x, y) -> Up(x, y)", "R(x, y) & Up(y, z) -> Up(x, z)", "Up(x, y) & {p}(x) -> {q}(y)"]
CLOSED = [*RULES, "{p}(x) & ~{q}(x) -> Top(x)", "{p}(x) & ~(exists y. R(x, y)) -> Top(x)"]


def draw(random, shapes):
    (p, q), (a, b) = random.sample(["P", "Q", "S", "U"], 2), random.choices(["Ann", "Bob", "Eve"], k=2)
    return random.choice(shapes).format(p=p, q=q, a=a, b=b)


def check_changes(seed, shapes, **options):
    random, kb, told = Random(seed), FolKB(**options), []

    def check(*assumed):
        new = FolKB(*told, *assumed, **options)
        query = draw(random, ["{p}({a})", "Top({a})", "exists x. {p}(x) & {q}(x)"])
        answer = kb.decide(query)
        assert answer.follows == new.ask(query)
        if shapes in (RULES, CLOSED):
            pattern = draw(random, ["Up({a}, x)", "Up(x, {a})", "{p}(x)"])
            assert kb.find(pattern) == new.find(pattern)
        assert kb.signature == new.signature
        if answer.follows:
            assert answer.proof and set(answer.reason) <= set(new.sentences)

    for _ in range(25):
        sentence = draw(random, shapes)
        if random.random() < len(told) / 12:
            kb.retract(told.pop(random.randrange(len(told))))
        elif random.random() < 0.3:
            with kb.assuming(sentence):
                check(sentence)
        elif sentence not in told:
            kb.tell(sentence)
            told.append(sentence)
        check()


@pytest.mark.parametrize("seed", range(3))
def test_changes_between_questions_leave_no_trace(seed):
    check_changes(seed, RULES)
    check_changes(seed, OPEN)
    check_changes(seed, CLOSED, closed_world=True)


def test_a_predicate_is_free_again_once_its_last_rule_is_retracted():
    kb = FolKB("P(x) -> Q(x)", "Q(x) -> S(x)", "P(Ann)", "P(Bob)", "P(Eve)")
    kb.retract("Q(x) -> S(x)")
    kb.tell("S(Ann, Bob)")
    with pytest.raises(ValueError, match="Q is a predicate of 2 arguments here"):
        kb.tell("Q(Ann, Bob)")


def test_the_model_of_a_long_chain_of_rules_has_every_link():
    model = FolKB("P0(Ann)", *(f"P{n}(x) -> P{n + 1}(x)" for n in range(400))).model()
    assert [table[0,] for table in model.relations.values()] == [True] * 401


@pytest.mark.parametrize("order", [1, -1])
def test_questions_along_a_chain_of_rules_share_their_work(order):
    kb = FolKB("P5(Ann)", *(f"P{n}(x) -> P{n + 1}(x)" for n in range(20)))
    for n in range(1, 21)[::order]:
        assert kb.ask(f"P{n}(Ann)") == (n >= 5)
    assert len(kb._theory.program.database._evaluations) == 1
    kb.tell("P2(Bob)")
    assert [kb.ask(f"P{n}(Bob)") for n in (1, 3, 20)] == [False, True, True]


def test_the_rules_give_the_verdict_of_a_no_among_many_facts():
    kb = FolKB("P(x) -> Q(x)", "~(Q(x) & S(x))", "S(Bob)")
    kb.tell_rows("P", range(6000))
    assert kb.decide("Q(Ann)").verdict is Verdict.UNKNOWN
    assert kb.decide("P(Bob)").verdict is Verdict.CONTRADICTED

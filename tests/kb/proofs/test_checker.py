import gc
import pickle
import random
import threading

import pytest

from kb import KB, And, FolKB, Not, Or, Proof, parse
from kb.deadline import Deadline
from kb.fol import clausify
from kb.fol.grading import grade
from kb.fol.question import Question
from kb.grading import conversion, entailment, skolems
from kb.proofs import prover
from kb.proofs.checker import RULES, Checker, Rule, fault_in_skolemisation, table
from kb.proofs.line import Line
from kb.syntax.first_order.formulas import Exists, ForAll, Predication, instantiate


def sentence(text):
    return FolKB(text).sentences[0]


def constants_for_skolem_functions(patch):
    patch(clausify, "variables", lambda terms: [])


def one_skolem_symbol_for_all(patch):
    patch(clausify.Namer, "_fresh", lambda self, stem: iter(lambda: f"{stem}1", None))


def skolem_symbols_that_are_taken(patch):
    patch(clausify.Namer, "_fresh", lambda self, stem: (f"{stem}{n}" for n in range(1, 99)))


def forall_distributed_over_or(patch):
    narrowly = clausify.narrowly

    def faulty(kind, variable, body, deadline):
        if kind is ForAll and isinstance(body, Or):
            return Or.flat([ForAll(variable, operand) for operand in body.operands])
        return narrowly(kind, variable, body, deadline)

    patch(clausify, "narrowly", faulty)


def negation_that_keeps_the_quantifier(patch):
    patch(clausify, "narrowly", lambda kind, variable, body, deadline: ForAll(variable, body))


def or_split_into_clauses(patch):
    distribute = clausify.distribute
    patch(clausify, "distribute", lambda f: distribute(And(*f.operands) if isinstance(f, Or) else f))


def names_without_arguments(patch):
    def faulty(part, truths, namer):
        name = Predication((next(namer.predicates),))
        namer.definitions.append(ForAll("x", name.iff(part)))
        return name

    patch(clausify, "_define", faulty)


def a_name_for_another_part(patch):
    define = clausify._define
    patch(clausify, "_define", lambda part, truths, namer: define(Not(part), truths, namer))


WIDE = " | ".join("(" + " & ".join(f"{stem}{n}(x)" for n in range(6)) + ")" for stem in "PQ")
FAULTS = [  # a fault, an invalid argument that the prover then "proves", and what the checker says
    (
        constants_for_skolem_functions,
        "forall x. exists y. Loves(x, y)",
        "exists y. forall x. Loves(x, y)",
        "must depend on x",
    ),
    (
        one_skolem_symbol_for_all,
        "(exists x. P(x)) & (exists x. Q(x))",
        "exists x. P(x) & Q(x)",
        "not a new symbol",
    ),
    (skolem_symbols_that_are_taken, "exists x. P(x)", "P(Sk1)", "not a new symbol"),
    (forall_distributed_over_or, "forall x. ~P(x) -> Q(x)", "P(A) | Q(B)", "moved inwards"),
    (negation_that_keeps_the_quantifier, "P(A)", "forall x. P(x)", "moved inwards"),
    (or_split_into_clauses, "P(A) | Q(A)", "P(A)", "not a clause of"),
    (names_without_arguments, f"forall x. {WIDE}", "P1(A) | Q1(B)", "every free variable"),
    (
        a_name_for_another_part,
        f"(forall x. {WIDE}) & P0(A) & P1(A) & P2(A) & P3(A) & P4(A) & P5(A)",
        "Q1(A)",
        "its meaning",
    ),
]


@pytest.mark.parametrize(
    ("plant", "told", "query", "complaint"), FAULTS, ids=[row[0].__name__ for row in FAULTS]
)
def test_a_fault_in_the_clausifier_gives_no_false_proof(monkeypatch, plant, told, query, complaint):
    told, query = sentence(told), sentence(query)
    assert not Question([told], query, Deadline(10)).answer()
    plant(monkeypatch.setattr)
    question = Question([told], query, Deadline(10))
    assert question.answer()
    with pytest.raises(AssertionError, match=f"the checker rejects.*{complaint}"):
        question.proof()


@pytest.fixture
def no_remembered_answers():
    """The grader remembers what the prover said, and here the prover changes."""
    caches = conversion.converts_to, entailment._decided, skolems._with_definitions
    for cache in caches:
        cache.cache_clear()
    yield
    for cache in caches:
        cache.cache_clear()


@pytest.mark.usefixtures("no_remembered_answers")
@pytest.mark.parametrize("row", FAULTS, ids=lambda row: row[0].__name__)
def test_a_fault_in_the_clausifier_gives_no_false_mark(monkeypatch, row):
    plant, told, query, _ = row
    plant(monkeypatch.setattr)
    question = Question([sentence(told)], sentence(query), Deadline(10))
    assert question.answer()
    with monkeypatch.context() as unchecked:
        unchecked.setattr(Proof, "checked", lambda proof: proof)
        text = str(question.proof())
    result = grade(text, [told], query, keep_going=True)
    assert not result.correct and not result.refuted


@pytest.mark.parametrize(
    ("before", "after", "is_right"),
    [
        ("forall x. exists y. R(x, y)", "forall z. R(z, F(z))", True),
        ("forall x. P(x) | (exists y. Q(y))", "forall x. P(x) | Q(F(x))", True),
        ("forall x. exists y. R(x, y)", "forall x. R(x, x)", False),
        ("exists y. forall x. R(x, y)", "forall x. R(x, F(x))", False),
        ("exists y. P(y) & Q(y)", "P(A) & Q(B)", False),
        ("exists y. exists z. R(y, z)", "R(A, A)", False),
        ("~(exists y. P(y))", "~P(A)", False),
        ("forall x. exists y. exists z. R(x, y) & R(y, z)", "forall x. R(x, F(x)) & R(F(x), A)", False),
    ],
)
def test_the_side_conditions_of_skolemisation(before, after, is_right):
    assert (fault_in_skolemisation(sentence(before), sentence(after)) is None) == is_right


def test_every_conversion_of_random_sentences_is_accepted(monkeypatch):
    monkeypatch.setattr(clausify, "SMALL", 4)
    rng, rules = random.Random(1), set()

    def text(depth):
        if not depth or rng.random() < 0.1:
            return rng.choice(["P(x)", "Q(y)", "R(x, y)", "R(z, F(x))", "x = A", "S", "true", "false"])
        a, b, c = (f"({text(depth - 1)})" for _ in range(3))
        quantified = [f"{kind} {name}. {a}" for kind in ("forall", "exists") for name in "xyz"]
        joined = [f"{a} {symbol} {b}" for symbol in ("&", "|", "->", "<=>", "xor")]
        count = f"{rng.choice(['at_most', 'at_least', 'exactly'])}({rng.randint(0, 4)}; {a}; {b}; {c})"
        return rng.choice([*quantified, *joined, f"~{a}", f"{a} xor {b} xor {c}", count])

    for _ in range(150):
        told, namer = sentence(f"forall x. ({text(3)})"), clausify.Namer(())
        clauses, checker = clausify.clausify(told, namer), Checker([told], told)
        assert checker.fault_in_conversion(namer.conversion) is None, told
        assert not any(checker.fault(Line(clause, "premise", source=told), []) for clause in clauses), told
        rules |= {line.rule for line in namer.conversion}
    assert rules == {"premise", "definition", "name parts", "normal form", "skolemise"}


def test_substitution_avoids_capture():
    loves_someone = Exists("y", Predication(("Loves", "x", "y", "y1")))
    assert str(instantiate(loves_someone, {"x": ("F", "y"), "y": ("A",)})) == "exists y2. Loves(F(y), y2, y1)"


def test_a_first_order_sentence_has_no_propositional_clause():
    told = sentence("~P(A)")
    assert Checker([told], told).fault(Line((), "premise", source=told), []) == "it is not a clause of ~P(A)"


def modus_ponens(line, cited, context):
    return None if cited[0].formula == cited[1].formula.implies(line.formula) else "it is not the conclusion"


def assume(line, cited, context):
    return None if line.assumptions == {len(context.lines)} else "it must rest on itself"


DIRECT = RULES | table(Rule("MP", "modus ponens {cited}", modus_ponens, 2), Rule("AS", "assumed", assume, 0))


def test_a_table_of_other_rules_gives_a_proof_that_ends_in_the_query():
    told, wet = (parse("Rain -> Wet"), parse("Rain")), parse("Wet")
    lines = (*(Line(each, "premise", source=each) for each in told), Line(wet, "MP", (0, 1)))
    proof = Proof(wet, told, lines, rules=DIRECT)
    assert proof.check()
    assert str(proof).splitlines()[-1] == "3. Wet           modus ponens 1, 2"
    assert proof.to_dict()["steps"][-1]["formula"] == "Wet"
    assert Proof(wet, told, lines).fault() == "line 3: there is no rule 'MP'"
    assert "neither a contradiction nor the query" in Proof(parse("Cold"), told, lines, rules=DIRECT).fault()


def test_an_assumption_can_be_neither_dropped_nor_left_open():
    told, wet, open_ = parse("Rain -> Wet"), parse("Wet"), frozenset([1])
    start = Line(told, "premise", source=told), Line(parse("Rain"), "AS", assumptions=open_)
    for assumptions, complaint in (frozenset(), "drops an assumption"), (open_, "still open"):
        last = Line(wet, "MP", (0, 1), assumptions=assumptions)
        assert complaint in Proof(wet, (told,), (*start, last), rules=DIRECT).fault()


def test_both_logics_give_a_proof_that_can_be_pickled():
    for proof in KB("A", "A -> B").prove("B"), FolKB("forall x. P(x)").prove("exists x. P(x)"):
        copy = pickle.loads(pickle.dumps(proof))
        assert type(proof) is Proof and copy == proof and copy.check()


def test_proving_leaves_the_collector_on_for_other_threads(monkeypatch):
    seen, search = [], prover._search
    monkeypatch.setattr(prover, "_search", lambda *given: seen.append(gc.isenabled()) or search(*given))
    thread = threading.Thread(target=KB("A", "A -> B").prove, args=["B"])
    thread.start()
    thread.join()
    assert seen and all(seen)
    assert KB("A").prove("A") and gc.isenabled()

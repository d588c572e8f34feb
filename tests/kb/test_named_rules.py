"""Derivations by named rules, and chains of equivalences."""

import json
import re
from itertools import pairwise
from random import Random

import pytest
import z3

from kb import And, Atom, Iff, Implies, Not, Or, ParseError, parse
from kb.fol.grading import grade as grade_first_order
from kb.formula import FALSE, TRUE, Constant
from kb.grading import grade
from kb.grading.calculi import CALCULI
from kb.grading.read.chains import is_chain, read_chain
from kb.grading.read.derivations import read_derivation
from kb.grading.read.derived_formulas import setting_of
from kb.grading.rule_names import RULE_NAMES, plain_name
from kb.proofs.checker.laws import LAWS, is_linked
from kb.syntax.first_order.formulas import Exists, ForAll, Predication, Quantifier
from tests.kb.named_proofs import RIGHT, WRONG
from wumpus_ui.main import main

NAMED = CALCULI["named"]


@pytest.fixture
def command(tmp_path, capsys):
    def run(premises, conclusion, proof):
        (tmp_path / "proof.txt").write_text(proof, "utf-8")
        main(["logic", "grade", *premises, conclusion, str(tmp_path / "proof.txt"), "--json"])
        output = capsys.readouterr()
        assert output.out, output.err
        return json.loads(output.out)

    return run


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_proof_is_correct(command, name):
    result = command(*RIGHT[name])
    assert result["correct"], result["fault"]


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_proof_is_told_its_line_and_its_cause_once(command, name):
    *exercise, (line, words) = WRONG[name]
    [fault] = command(*exercise)["faults"]
    assert fault["line"] == line
    assert words in fault["text"]


def test_no_spelling_names_two_rules():
    for rule, others in RULE_NAMES.items():
        assert {NAMED.names[plain_name(name)][0] for name in (rule, *others.split(";")) if name} == {rule}
    assert RULE_NAMES.keys() == NAMED.rules.keys()


@pytest.mark.parametrize(
    "start", ["1. ~A | B  premise", "A -> B\n≡ ~A | B  implication elimination\n1. ~A | B  premise"]
)
def test_a_refutation_is_still_graded_as_one(start):
    proof = f"{start}\n2. A  premise\n3. ~B  negated goal\n4. B  resolution 1, 2\n5. {{}}  resolution 3, 4"
    assert grade(proof, ["A -> B", "A"], "B", keep_going=True).kind == "resolution"


def test_a_chain_that_stops_early_is_unfinished():
    result = grade("~(p -> q)\n≡ ~(~p | q)  implication", [], "~(p -> q) <=> p & ~q")
    assert (result.fault, result.faults, result.line) == ("the chain does not end in p & ~q.", (), 2)


def test_a_slip_in_a_chain_is_blamed_once_and_has_a_counterexample():
    chain = "~(~p | q)\n≡ ~~p | ~q  De Morgan\n≡ p & ~q  double negation"
    [fault] = grade(chain, [], "~(~p | q) <=> p & ~q").faults
    assert re.search(r"only this line is true: p is (true|false), q is \1\.", fault.text)


def test_a_letter_of_the_exercise_is_no_truth_value():
    assert not grade("p & T\n≡ p  identity", [], "p & T <=> p").correct


def test_a_teacher_may_limit_the_laws_and_the_calculus():
    exercise = "~~p\n≡ p  DN", [], "~~p <=> p"
    assert grade(*exercise, rules=["double negation"]).correct
    assert "not allowed" in grade(*exercise, rules=["De Morgan's laws"]).fault
    assert "asks for a Fitch proof" in grade(*exercise, calculus="fitch").fault


def test_an_unknown_law_is_unread_and_not_wrong():
    exercise = "~~p\n≡ p   by magic", [], "~~p <=> p"
    with pytest.raises(ParseError, match="'by magic' is not the name of a law"):
        grade(*exercise)
    result = grade(*exercise, keep_going=True)
    assert (result.correct, result.faults, len(result.unread)) == (False, (), 1)


def test_a_law_is_found_at_many_places_of_a_long_sentence():
    before = And(*(parse(f"~(A{n} & B{n})") for n in range(300)))
    after = And(*(parse(f"~B{n} | ~A{n}") for n in reversed(range(300))))
    assert is_linked(before, after, ["De Morgan"])
    assert not is_linked(before, after & Atom("C"), ["De Morgan"])


def test_a_step_that_would_take_too_much_work_is_unread():
    start = " & ".join(f"(A{n} | B{n})" for n in range(40))
    result = grade(f"{start}\n≡ A0 | B0  distributivity", [], f"{start} <=> A0 | B0", keep_going=True)
    assert not result.correct
    assert "too large" in result.unread[0].text


# Against z3

THING = z3.DeclareSort("Thing")
CONNECTIVES = {And: z3.And, Or: z3.Or, Not: z3.Not, Implies: z3.Implies, Iff: lambda a, b: a == b}
CONNECTIVES |= {ForAll: z3.ForAll, Exists: z3.Exists}


def in_z3(part, sort=THING):
    if isinstance(part, Predication):
        return in_z3(part.atom, z3.BoolSort())
    if isinstance(part, str):
        return z3.Const(part, THING)
    if isinstance(part, tuple):
        return z3.Function(part[0], *[THING] * (len(part) - 1), sort)(*map(in_z3, part[1:]))
    if isinstance(part, Atom | Constant):
        return z3.Bool(part.name) if isinstance(part, Atom) else z3.BoolVal(part.value)
    bound = [in_z3(part.variable)] if isinstance(part, Quantifier) else []
    return CONNECTIVES[type(part)](*bound, *map(in_z3, part.operands))


def follows(sentences, formula):
    solver = z3.SimpleSolver()
    solver.add(*map(in_z3, [*sentences, Not(formula)]))
    return solver.check() != z3.sat


SWAPS = [["∧", "∨", "→"], ["¬", ""], ["∀", "∃"], [*"pqrs"], [*"abc"], [*"PQ"], [*"123456"], [*"TF"]]
SWAPS += [["UI", "EI", "UG", "EG", "MP", "HS", "DS", "Add", "Simp", "CD"]]


def spoiled(proof, random):
    for _ in range(random.choice([1, 1, 2])):
        places = [
            (found, group)
            for group in SWAPS
            for word in filter(None, group)
            for found in re.finditer(rf"\b{word}\b(?!\.)" if word.isalnum() else word, proof)
        ]
        if places:
            found, group = random.choice(places)
            other = random.choice([word for word in group if word != found[0]])
            proof = proof[: found.start()] + other + proof[found.end() :]
    return proof


def check_spoiled(seed):
    """Check each line before the first that is refused. Give their number, and whether none was refused."""
    random = Random(seed)
    premises, conclusion, proof = random.choice([*RIGHT.values(), *WRONG.values()])[:3]
    proof, first_order = spoiled(proof, random), bool(re.search("[∀∃]", proof))
    try:
        result = (grade_first_order if first_order else grade)(proof, premises, conclusion, keep_going=True)
    except ParseError:
        return 0, False
    if result.kind != "named":
        assert not result.correct
        return 0, False
    end = min((each.line for each in (*result.faults, *result.unread)), default=1000)
    setting = setting_of((*premises,), conclusion, NAMED, first_order, None)
    if is_chain(proof):
        links = read_chain(proof, setting.read_formula, None)[0]
        lines = [with_constants(link.formula) for link in links if link.line < end]
        assert all(follows([], Iff(*pair)) for pair in pairwise(lines)), proof
    else:
        lines = [each for each in read_derivation(proof, NAMED, setting.read_formula)[0] if each.line < end]
        chosen = []  # a line about a chosen thing follows only with the line that chose it
        for entry in lines:
            if entry.rule == "existential instantiation":
                chosen.append(entry.formula)
            is_about_one = re.search(r"\b[abc]\b", str(entry.formula))
            assert follows([*setting.premises, *(chosen if is_about_one else ())], entry.formula), proof
    assert not result.correct or follows(setting.premises, setting.conclusion), proof
    return len(lines), result.correct


def with_constants(formula):
    values = {Atom("T"): TRUE, Atom("F"): FALSE, Atom("c"): FALSE}
    return formula.fold(lambda part, operands: values.get(part, part).rebuilt(operands))


def test_no_accepted_line_of_a_spoiled_proof_fails_to_follow():
    assert sum(check_spoiled(seed)[0] for seed in range(60)) > 60


def sentence(random, depth):
    if not depth or random.random() < 0.2:
        return random.choice([Atom("p"), Atom("p"), Atom("q"), TRUE, FALSE])
    kind = random.choice([And, Or, And, Or, Not, Not, Implies, Iff])
    return kind(*(sentence(random, depth - 1) for _ in range(1 if kind is Not else 2)))


FORMS = {
    "double negation": "~~A = A",
    "contraposition": "A -> B = ~B -> ~A",
    "implication elimination": "A -> B = ~A | B",
    "biconditional elimination": "A <=> B = (A -> B) & (B -> A)",
    "De Morgan": "~(A | B) = ~B & ~A",
    "distributivity": "A | (B & C) = (A | B) & (C | A)",
    "identity": "A | false = A",
    "domination": "A | true = true",
    "idempotence": "A & A = A",
    "absorption": "A & (A | B) = A",
    "negation": "A & ~A = false",
    "negated implication": "~(A -> B) = A & ~B",
    "exportation": "A & B -> C = A -> (B -> C)",
}


def use_of(law, random):
    """Give a sentence before and after one use of a law, somewhere inside it."""
    parts = {Atom(name): sentence(random, 2) for name in "ABC"}
    around = Or(sentence(random, 2), Atom("Here")) if random.random() < 0.5 else Atom("Here")
    around = random.choice([And, Or, Implies])(around, sentence(random, 2))

    def filled(formula, values):
        return formula.fold(lambda part, operands: values[part] if part in values else part.rebuilt(operands))

    return [filled(around, {Atom("Here"): filled(parse(side), parts)}) for side in FORMS[law].split(" = ")]


@pytest.mark.parametrize("law", FORMS)
def test_every_use_of_a_law_is_found_in_both_directions(law):
    for seed in range(15):
        before, after = use_of(law, Random(seed))
        assert is_linked(before, after, [law]), (before, after)
        assert is_linked(after, before, [law])


def test_laws_link_only_equivalent_sentences():
    random, linked = Random(0), 0
    for _ in range(500):
        before, after = sentence(random, 2), sentence(random, 2)
        if is_linked(before, after, random.sample([*LAWS], 8)):
            linked += 1
            assert follows([], Iff(before, after))
    assert linked > 10

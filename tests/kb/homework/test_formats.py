"""The courses' formats, against truth tables and literal readings of the procedures, written without `kb`."""

import random
import re
from itertools import combinations, permutations, product
from pathlib import Path

import pytest

from kb import ParseError, homework
from kb.grading import grade

WORLDS = [frozenset(true) for size in range(5) for true in combinations("ABCD", size)]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(text, name="output.txt"):
    Path(name).write_text(text, "utf-8")
    return name


def solve(*texts, **options):
    return homework.solve(*(saved(text, f"{n}.txt") for n, text in enumerate(texts, 1)), **options)


def random_clauses(rng, fewest, most):
    """A literal is an atom with its truth value. A clause may be a tautology."""
    literals = list(product("ABCD", (False, True)))
    return [frozenset(rng.sample(literals, rng.randint(1, 3))) for _ in range(rng.randint(fewest, most))]


def spelled(clause, joiner=" OR ", negation="-"):
    return joiner.join(negation * (not truth) + atom for atom, truth in sorted(clause)) or "{}"


def holds(clause, world):
    return any((atom in world) == truth for atom, truth in clause)


def entails(clauses, goal):
    return all(holds(goal, world) for world in WORLDS if all(holds(clause, world) for clause in clauses))


# uta

MEANINGS = {
    "and": all,
    "or": any,
    "xor": lambda values: sum(values) == 1,
    "not": lambda values: not values[0],
    "if": lambda values: values[0] <= values[1],
    "iff": lambda values: values[0] == values[1],
}


def statement(rng, depth=2):
    if not depth or rng.random() < 0.25:
        atom = rng.choice("ABCD")
        return atom, {world for world in WORLDS if atom in world}
    name = rng.choice(list(MEANINGS))
    size = {"not": 1, "if": 2, "iff": 2}.get(name) or rng.randint(0, 4)
    parts = [statement(rng, depth - 1) for _ in range(size)]
    text = " ".join([rng.choice([name, name.upper()]), *(text for text, _ in parts)])
    return f"({text})", {world for world in WORLDS if MEANINGS[name]([world in true for _, true in parts])}


def test_uta_gives_the_phrase_of_the_truth_table():
    rng, seen = random.Random(1), set()
    for _ in range(100):
        texts, (rules, facts, query) = zip(*(statement(rng) for _ in range(3)), strict=True)
        phrase = {
            (True, False): "definitely true",
            (False, True): "definitely false",
            (True, True): "possibly true, possibly false",
            (False, False): "both true and false",
        }[bool(rules & facts & query), bool((rules & facts) - query)]
        assert solve(*texts).lines == [phrase], texts
        seen.add(phrase)
    assert len(seen) == 4


# hcmus


def rounds_by_the_handout(told, query):
    def useful(clauses):
        return {clause for clause in clauses if len(clause) == len(dict(clause))}

    denial = [frozenset((atom, not truth) for atom, truth in picks) for picks in product(*query)]
    known, rounds = useful(told + denial), []
    while frozenset() not in known and (not rounds or rounds[-1]):
        new = {
            (left - {(atom, True)}) | (right - {(atom, False)})
            for left, right, atom in product(known, known, "ABCD")
            if (atom, True) in left and (atom, False) in right
        }
        rounds.append(useful(new) - known)
        known |= rounds[-1]
    return [sorted(map(spelled, new)) for new in rounds]


def test_hcmus_gives_the_handouts_rounds_and_accepts_them_in_any_order():
    rng = random.Random(2)
    for _ in range(100):
        told, query = random_clauses(rng, 0, 5), random_clauses(rng, 1, 3)
        count = [len(query)] if len(query) > 1 or rng.random() < 0.5 else []
        solution = solve("\n".join(map(str, [*count, *map(spelled, query), len(told), *map(spelled, told)])))
        rounds = rounds_by_the_handout(told, query)
        answer = "YES" if all(entails(told, clause) for clause in query) else "NO"
        assert ([sorted(new) for new in solution.data["rounds"]], solution.lines[-1]) == (rounds, answer)
        lines = [*(line for new in rounds for line in [str(len(new)), *rng.sample(new, len(new))]), answer]
        assert solution.check(saved("\n".join(lines))) is None
        del lines[rng.randrange(len(lines))]
        assert solution.check(saved("\n".join(lines)))


@pytest.mark.parametrize(
    ("output", "difference"),
    [
        ("2/B/-B/3/C/-A/{}/YES", "round 1 lacks `-A OR C`, the resolvent of `-A OR B` and `-B OR C`."),
        ("4/B/-B/C OR -A/C/2/-A/{}/YES", "round 1 has `C` (line 5), which belongs to round 2"),
        ("4/B/-B/-A OR C/B", "round 1 has `B` (line 5), which it has already listed"),
        ("4/B/-B/-A OR C/A", "which is already known from the KB"),
        ("4/B/-B/-A OR C/A OR -A", "which is a tautology"),
        ("3/B OR B/-B/-A OR C/3/C/-A/{}/YES", "`B OR B` (line 2), which repeats a literal: write `B`"),
        ("4/B/-B/-A OR C/A OR C", "which is not the resolvent"),
        ("3/B/-B/-A | C", "`-A | C` (line 4), which is not a clause"),
        ("3/B/-B/-A OR C/3/C/-A/[]/YES", "not a clause like `A OR B` or `{}`"),
        ("2/B/-B/-A OR C/3/C/-A/{}/YES", "round 1 has the count 2 (line 1), but 3 clauses follow"),
        ("3/B/-B/-A OR C/4/C/-A/{}/B/YES", "round 2 has `B` (line 9), which is already known from round 1"),
        ("3/B/-B/-A OR C/YES", "round 2 is missing"),
        ("3/B/-B/-A OR C/3/C/-A/{}/0/YES", "round 3 is one too many"),
        ("3/B/-B/-A OR C/3/C/-A/{}/True", "the last line is `True`. It should be `YES`"),
        (" /", "the output is empty"),
    ],
)
def test_hcmus_names_the_first_difference(output, difference):
    assert difference in solve("C\n3\n-A OR B\n-B OR C\nA").check(saved(output.replace("/", "\n")))


# swinburne


def random_horn(rng):
    rules = [(rng.sample("abcd", rng.choice([0, 0, 1, 1, 2])), rng.choice("abcd")) for _ in range(6)]
    rules = [(body, head) for body, head in rules if head not in body]
    told = "; ".join(f"{'&'.join(body)} => {head}" if body else head for body, head in rules)
    return rules, f"TELL\n{told}\nASK\nd"


def forward_runs(rules, known=()):
    """Yield the list at every moment of every run."""
    yield known
    for head in {head for body, head in rules if set(body) <= set(known)} - set(known):
        yield from forward_runs(rules, (*known, head))


def backward_runs(rules, goal, known=(), above=()):
    """Yield the list after each depth-first proof of the goal, by any rule, with premises in any order."""
    if goal in known:
        yield known
    elif goal not in above:
        for premises in (order for body, head in rules if head == goal for order in permutations(body)):
            lists = [known]
            for premise in premises:
                lists = [new for old in lists for new in backward_runs(rules, premise, old, (*above, goal))]
            yield from ((*each, goal) for each in lists)


def test_swinburne_counts_the_models_and_accepts_just_the_orders_that_chaining_can_give():
    rng = random.Random(3)
    for _ in range(25):
        rules, text = random_horn(rng)
        names = sorted({name for body, head in rules for name in [*body, head]})
        worlds = [set(true) for size in range(5) for true in combinations(names, size)]
        models = [w for w in worlds if all(head in w or not w >= set(body) for body, head in rules)]
        tt, fc, bc = (solve(text, method=method) for method in ("tt", "fc", "bc"))
        if not all("d" in model for model in models):
            assert tt.lines == fc.lines == bc.lines == ["NO"]
            continue
        forward, backward = {run for run in forward_runs(rules) if "d" in run}, set(backward_runs(rules, "d"))
        assert tt.lines == [f"YES: {len(models)}"]
        assert tuple(fc.data["symbols"]) in forward and fc.lines[0].endswith("d")
        assert tuple(bc.data["symbols"]) in backward
        for order in (order for size in range(5) for order in permutations("abcd", size)):
            output = saved("YES: " + ", ".join(order))
            assert (fc.check(output) is None) == (order in forward), (text, order)
            accepted = bc.check(output) is None  # a run may also establish symbols for a rule that then fails
            assert (order in backward) <= accepted <= (order in forward and order[-1] == "d"), (text, order)


def test_backward_chaining_lists_only_its_proof_but_a_student_may_list_a_failed_branch():
    solution = solve("TELL\na & x => q; b => q; a; b; c;\nASK\nq", method="bc")
    assert solution.lines == ["YES: b, q"]
    assert solution.check(saved("YES: a, b, q")) is None
    assert "`c` is never a goal" in solution.check(saved("YES: c, b, q"))
    assert "`a & x => q` needs `a`" in solution.check(saved("YES: q, b"))
    assert "listed twice" in solution.check(saved("YES: b, b, q"))


def test_many_symbols_are_no_obstacle_to_the_truth_table():
    told = "; ".join(f"a{n} || b{n}" for n in range(200))
    assert solve(f"TELL\n{told}\nASK\na7 || b7").lines == [f"YES: {3**200}"]


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("Tell:\nv; v => 2b;\n2b=>true\nAsk:\ntrue;\nEXPECT\nNO", "YES: 1"),
        ("TELL a | b; ¬a ASK b", "YES: 1"),
        ("Test 1: a chain\nTELL\na; a => b\nASK\nb\n-----", "YES: 1"),
        ("TELL\np => P; p\nASK\nP", "YES: 1"),
        ("TELL\np; ~P\nASK\nq", "NO"),
        ("TELL\na;\nASK\na\n& b", "NO"),
        ("TELL\na; b\nASK\n(a &\nb\n) =>\n~a\nEXPECT", "NO"),
        ("TELL\nor => not; or\nASK\nnot", "YES: 1"),
        ("TELL\nask => tell;\nask;\nASK\ntell", "YES: 1"),
        ("TELL\na || b & ~b\nASK\na", "YES: 2"),
        ("TELL\na; ~a\nASK\nb", "YES: 0"),
        ("TELL\nASK\na || ~a", "YES: 1"),
    ],
)
def test_swinburne_files_as_students_write_them(text, answer):
    assert solve(text).lines == [answer]


@pytest.mark.parametrize("method", ["fc", "bc"])
def test_chaining_derives_any_query_from_a_contradiction(method):
    solution = solve("TELL\na; ~a\nASK\nb", method=method)
    assert solution.lines == ["YES: a, b"] and "inconsistent" in solution.warnings[0]
    assert solution.check(saved(solution.lines[0])) is None


@pytest.mark.parametrize(
    ("texts", "accepted", "rejected"),
    [
        (["TELL\na\nASK\na || z"], ["YES: 1", "> YES:2\n0.1 s"], ["YES: 3", "YES", "YES: a", "NO", "1"]),
        (["TELL\na\nASK\na"], ["YES: 1.", "YES: 1.0", "YES - 1"], ["YES: 1.5", "YES: -1"]),
        (["TELL\na\nASK\nb"], ["NO", "NO: 0", "no: a"], ["YES: 1", "NO\nYES: 1"]),
        (["(if A B)", "A", "B"], ["Definitely True."], ["definitely false", "true"]),
    ],
)
def test_a_check_allows_what_the_course_allows(texts, accepted, rejected):
    solution = solve(*texts)
    assert [text for text in accepted + rejected if solution.check(saved(text)) is None] == accepted


# fer


def test_fer_concludes_as_the_truth_table_does_with_a_proof_that_is_graded_correct():
    rng = random.Random(4)
    for _ in range(80):
        *told, goal = clauses = random_clauses(rng, 1, 7)
        lines = [rng.choice([str.upper, str.lower])(spelled(clause, " v ", "~")) for clause in clauses]
        output = solve("\n".join(lines), format="fer").lines
        word = "true" if entails(told, goal) else "unknown"
        assert output[-1] == f"[CONCLUSION]: {lines[-1].lower()} is {word}"
        if word == "true":
            assert grade("\n".join(output), lines[:-1], lines[-1]).correct, output


def test_cooking_answers_from_the_clauses_present_at_each_turn():
    rng = random.Random(5)
    for _ in range(20):
        pool, commands, words = random_clauses(rng, 5, 5), [], []
        present = set(pool[:3])
        for clause, sign in zip(rng.choices(pool, k=20), rng.choices("?+-", k=20), strict=True):
            literals = spelled(clause, " ", "~").lower().split()
            commands.append(f"{' V '.join(rng.sample(literals, len(literals)))} {sign}")
            if sign == "?":
                words.append("true" if entails(present, clause) else "unknown")
            present = {"?": present, "+": present | {clause}, "-": present - {clause}}[sign]
        book = "\n".join(spelled(clause, " v ", "~") for clause in pool[:3])
        output = "\n".join(solve(book, "\n".join(commands), format="fer").lines)
        assert re.findall(r"CONCLUSION.* is (\w+)", output) == words


def test_fer_checks_only_the_conclusions():
    solution = solve("A", "a v B ?\nb ?", format="fer")
    first, second = "any proof\n[CONCLUSION]: B v a is true\n", "[CONCLUSION]: b is unknown\n"
    assert solution.check(saved(first + second)) is None
    assert "conclusion 2 is missing" in solution.check(saved(first))
    assert "conclusion 2 (line 3)" in solution.check(saved(first + second.replace("unknown", "true")))
    assert "conclusion 3 (line 4) is one too many" in solution.check(saved(first + second + second))


# Bad input


@pytest.mark.parametrize(
    ("texts", "options", "message"),
    [
        (["# none\nA v B\nA"], {}, "1.txt:2:1: the format is unknown"),
        ([""], {}, "1.txt:1:1: the file is empty"),
        (["TEL\na\nASK\na"], {}, "1.txt:1:1: expected the word TELL"),
        (["TELL\na;\nASC\na"], {}, "without the word ASK"),
        (["TELL\na;\nASK\n"], {}, "1.txt:3:1: a query must follow"),
        (["TELL\na;\nASK\na; b"], {}, "1.txt:4:4: ASK takes one query"),
        (["TELL\na; a = > b\nASK\nb"], {}, "1.txt:2:6: this connective has a space"),
        (["TELL\na => b\nb\nASK\nb"], {}, "1.txt:2:7: a connective or a ; is missing"),
        (["TELL\na;\n1 & 2 => & c\nASK\nb"], {}, "1.txt:3:10: expected an atom"),
        (["TELL\na;\nb || c\nASK\nb"], {"method": "fc"}, "1.txt:3:1: chaining needs Horn clauses"),
        (["TELL\na\nASK\n~b"], {"method": "bc"}, "1.txt:4:1: chaining proves symbols"),
        (["TELL\nb; p#1 => a\nASK\na"], {}, "1.txt:2:5: expected a connective"),
        (["TELL\na; b\nASK\na\nb"], {}, "1.txt:5:1: this begins a second query"),
        (["TELL\na\nASK\na\nTELL\nb\nASK\nc"], {}, "1.txt:7:1: this begins a second query"),
        (["b;\nTELL\na\nASK\na"], {}, "1.txt:1:1: this comes before TELL"),
        (["Test 1\nb\nTELL\nb => a\nASK\na"], {}, "1.txt:2:1: this comes before TELL"),
        (["A\n2\nA OR B"], {}, "1.txt:2:1: the count says 2, but 1 clause follows"),
        (["1\nA\nB\n1\nA"], {}, "1.txt:1:1: the count says 1, but 2 clauses follow"),
        (["A\nB\n1\nA"], {}, "1.txt:2:1: the number of the KB's clauses must come here"),
        (["A\n-A OR B"], {}, "1.txt:2:1: the number of the KB's clauses must come here"),
        (["1\nA"], {}, "1.txt:1:1: expected the query"),
        (["A\n1\nAORB"], {}, "1.txt:3:1: expected a literal"),
        (["A\n1\nA 0R B"], {}, "1.txt:3:3: expected OR"),
        (["A\n1\nA OR"], {}, "1.txt:3:3: a literal is missing"),
        (["(if A B C)", "", "A"], {}, "1.txt:1:1: if takes 2 operands, not 3"),
        (["A", "\n(or A (not B)", "A"], {}, "2.txt:2:1: this bracket is not closed"),
        (["(or A B) C)", "", "A"], {}, "1.txt:1:10: the statement has ended"),
        (["(nor A B)", "", "A"], {}, "1.txt:1:1: a connective must follow"),
        (["(or not A)", "", "A"], {}, "1.txt:1:5: a connective comes first"),
        (["(not " * 2000 + "A" + ")" * 2000, "", "A"], {}, "nested at most"),
        (["A", "", "# no statement"], {}, "3.txt:1:1: the file is empty"),
        (["a b\na"], {"format": "fer"}, "1.txt:1:3: expected v"),
        (["a", "a ?\nb"], {"format": "fer"}, "2.txt:2:2: a command ends with"),
        (["a ?", "a ?"], {"format": "fer"}, "1.txt:1:1: this is a command"),
    ],
)
def test_a_slip_is_refused_with_its_cause_and_line(texts, options, message):
    with pytest.raises(ParseError, match=re.escape(message)):
        solve(*texts, **options)


@pytest.mark.parametrize("texts", [["A", "", "A\nB"], ["", "A", "A"]])
def test_logic_that_is_left_unread_or_missing_gets_a_warning(texts):
    [warning] = solve(*texts).warnings
    assert re.match(r"\d.txt:\d: .*(only the first|no rules)", warning)


@pytest.mark.parametrize("texts", [["TELL\na\nASK\nZ"], ["Z\n1\nA"], ["A", "B", "Z"]])
def test_a_query_that_may_be_misspelt_gets_a_warning(texts):
    assert solve(*texts).warnings == ["no sentence mentions Z."]


def test_a_list_on_the_line_after_yes_is_not_called_empty():
    assert "is one line" in solve("TELL\na\nASK\na", method="fc").check(saved("YES:\na"))


@pytest.mark.parametrize("texts", [["TELL\nRain => wet; rain\nASK\nwet"], ["(if Rain (not W))", "rain", "W"]])
def test_an_answer_that_depends_on_the_case_of_a_letter_is_refused(texts):
    with pytest.raises(ValueError, match="whether Rain and rain are one symbol"):
        solve(*texts)

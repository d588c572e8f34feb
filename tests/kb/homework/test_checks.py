"""`check` accepts a right output however it is dressed, and none with a mutation that changes its meaning."""

import random
from itertools import combinations, permutations
from pathlib import Path

import pytest

from tests.kb.homework.test_formats import backward_runs, random_clauses, saved, solve, spelled


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def assert_marks(solution, right, wrong):
    for text in right:
        assert solution.check(saved(text)) is None, (Path("1.txt").read_text(), text)
    for text in wrong:
        assert solution.check(saved(text)), (Path("1.txt").read_text(), text)


def test_a_count_is_read_whole():
    for pairs in range(15):
        n, told = 3**pairs, "".join(f"a{i} || b{i}; " for i in range(pairs))
        grouped = [f"{n:,}".replace(",", mark) for mark in ",. _'\u00a0"]
        right = [*grouped, f"{n}.0", f"0{n}", f"{n} models", f"{n} (in 0.2 s)", f"[{n}]"]
        wrong = [
            f"{n}{end}" for end in ("0", ",024", " 024", ".5", "/8", "e3", "^2", ", 7", " or 7", " NO", "k")
        ]
        wrong += [f"-{n}", f"−{n}", f"1,{n}", f".{n}", f"{n + 1}", f"{n + 1:,}"]
        outputs = ([f"YES: {count}" for count in counts] for counts in (right, wrong))
        assert_marks(solve(f"TELL\n{told}q\nASK\nq"), *outputs)


def test_no_is_an_answer_only_as_a_word_of_its_own():
    right = ["No.", "> NO", "NO: 0", "NO (a, b)", "NO errors\nNO"]
    assert_marks(solve("TELL\na\nASK\nb"), right, ["ERROR: NO such file", "NO, YES", "NOT", "no idea"])


@pytest.mark.parametrize("method", ["fc", "bc"])
def test_a_list_holds_symbols_and_nothing_else(method):
    right = ["YES: a, b", "yes: a b", "YES: ['a', 'b']", "YES: a; b.", "YES: a -> b", "YES:a,b,"]
    wrong = [
        "YES: ~a, b",
        "YES: a, -b",
        "YES: -a, b",
        "YES: a || b",
        "YES: a => b",
        "YES: a, b, NO",
        "YES: b",
    ]
    assert_marks(solve("TELL\na; a => b\nASK\nb", method=method), right, wrong)


def searches(rules, goal, known=(), above=()):
    """Give the outcome and the list of every depth-first search, which tries rules until one succeeds."""
    if goal in known or goal in above:
        return {(goal in known, known)}

    def attempts(bodies, known):
        found = set() if bodies else {(False, known)}
        for body in bodies:
            for premises in permutations(body):
                states = {(True, known)}
                for premise in premises:
                    states = {state for state in states if not state[0]} | {  # a rule that fails may stop
                        (ok and proved, new)
                        for ok, old in states
                        for proved, new in searches(rules, premise, old, (*above, goal))
                    }
                for ok, now in states:
                    found |= {(True, (*now, goal))} if ok else attempts(bodies - {body}, now)
        return found

    return attempts({body for body, head in rules if head == goal}, known)


def test_backward_chaining_is_depth_first():
    rng, rejected = random.Random(1), 0
    for _ in range(60):
        facts = rng.randint(2, 3)
        rules = [((), name) for name in "abc"[:facts]]
        for _ in range(rng.randint(3, 4)):
            head = rng.choice("cdqq")
            rules.append(
                (tuple(rng.sample([name for name in "abcdx" if name != head], rng.randint(1, 2))), head)
            )
        told = "; ".join(f"{'&'.join(body)} => {head}" if body else head for body, head in rules)
        runs = {order for ok, order in searches(rules, "q") if ok}
        if not runs:
            continue
        solution = solve(f"TELL\n{told}\nASK\nq", method="bc")
        assert tuple(solution.data["symbols"]) in set(backward_runs(rules, "q"))
        parts = {part for run in runs for size in range(6) for part in combinations(run, size)}
        for order in ((*order, "q") for size in range(5) for order in permutations("abcd", size)):
            fault = solution.check(saved("YES: " + ", ".join(order)))
            assert (order in runs) <= (fault is None) <= (order in parts), (told, order)
            rejected += "depth-first" in (fault or "")
    assert rejected > 20


@pytest.mark.parametrize(
    ("told", "right", "wrong"),
    [
        ("a; b; d; a & b => c; c & d => q", ["abcdq", "dbacq"], ["adbcq", "abdcq"]),
        ("a; b; c; c & b => d; d & c => q; a & d => c", ["abcdq"], ["cbadq"]),
        ("a; b; a => q; b => q", ["aq", "bq"], ["abq"]),
        ("a; b; c; a & c => q; b => q", ["caq", "bq"], ["abq"]),
        ("f; c; b => a; f => a; a => b; a & c => m; m & b => q", ["facmbq", "fabcmq"], ["cfabmq"]),
    ],
)
def test_backward_chaining_finishes_one_premise_before_the_next(told, right, wrong):
    solution = solve(f"TELL\n{told}\nASK\nq", method="bc")
    right, wrong = ([f"YES: {', '.join(order)}" for order in orders] for orders in (right, wrong))
    assert_marks(solution, [*right, *solution.lines], wrong)


def test_chaining_accepts_its_own_list():
    rng = random.Random(2)
    for _ in range(150):
        rules = [(rng.sample("abcdefg", rng.randint(0, 2)), rng.choice("abcdefg")) for _ in range(11)]
        told = [f"{'&'.join(body)} => {head}" if body else head for body, head in rules]
        told += rng.choice([[], [], ["~a || ~b"]])
        query = " & ".join(rng.sample("abcdefg", rng.randint(1, 2)))
        for method in "fc", "bc":
            solution = solve(f"TELL\n{'; '.join(told)}\nASK\n{query}", method=method)
            assert_marks(solution, solution.lines, [])


def negated(literal, sign):
    return literal[1:] if literal[0] == sign else sign + literal


def test_hcmus_notices_a_change_to_any_line():
    rng = random.Random(3)
    for _ in range(40):
        query, *told = map(spelled, random_clauses(rng, 3, 6))
        solution = solve("\n".join([query, str(len(told)), *told]))
        lines = solution.lines
        place = rng.randrange(len(lines))
        line, literals = lines[place], lines[place].split(" OR ")
        if line.isdecimal():
            changes = [str(int(line) + 1), f"-{line}1", f"{line},000"]
        elif line in ("YES", "NO"):
            changes = ["NO" if line == "YES" else "YES", f"NOT {line}", "YES NO"]
        else:
            flipped = " OR ".join([negated(literals[0], "-"), *literals[1:]])
            changes = [f"{line} OR {rng.choice(literals)}", f"{line} OR E", f"{line} AND A", flipped]
        wrong = [
            "\n".join([*lines[:place], new, *lines[place + 1 :]]) for new in [*changes, f"{line}\n{line}", ""]
        ]
        shuffled = "\n\n".join("  OR ".join(reversed(line.split(" OR "))) for line in lines)
        assert_marks(solution, [shuffled], wrong)


@pytest.mark.parametrize(("facts", "query"), [("A", "A"), ("A", "(not A)"), ("A", "B"), ("(or)", "A")])
def test_uta_takes_the_phrase_only_where_it_is_asserted(facts, query):
    solution = solve("(or A B)", facts, query)
    [phrase] = solution.lines
    others = {
        "definitely true",
        "definitely false",
        "possibly true, possibly false",
        "both true and false",
    } - {phrase}
    right = [
        phrase.title() + ".",
        f"(not A) is {phrase}",
        f"{phrase}\n{phrase}",
        f"entails: False\n{phrase}\nTrue",
    ]
    right += [f"{phrase}  # not {other}" for other in others]
    wrong = [f"not {phrase}", f"It isn't {phrase}", f"{phrase}: false", f"{phrase} or false", f"# {phrase}"]
    wrong += [
        phrase.rpartition(" ")[0],
        f"{phrase}\npossibly true",
        *others,
        *(f"{phrase}\n{each}" for each in others),
    ]
    assert_marks(solution, right, wrong)


def test_fer_notices_a_change_to_any_conclusion():
    rng = random.Random(4)
    for _ in range(40):
        *told, goal = (spelled(clause, " v ", "~").lower() for clause in random_clauses(rng, 2, 4))
        solution = solve("\n".join([*told, goal]), format="fer")
        word, literals = solution.lines[-1].split()[-1], goal.split(" v ")
        other = f"{goal} is {'unknown' if word == 'true' else 'true'}"
        right = [f"{' V '.join(literals[::-1]).upper()} is {word}."]
        wrong = [
            f"{goal} is not {word}",
            f"{goal} is false",
            f"{goal} v e is {word}",
            f"{goal} is {word} or not",
        ]
        wrong.append(f"{' v '.join([negated(literals[0], '~'), *literals[1:]])} is {word}")
        (right if solution.data["verdict"] == "inconsistent" else wrong).append(other)
        assert_marks(solution, *([f"[CONCLUSION]: {text}" for text in texts] for texts in (right, wrong)))


def test_fer_allows_for_a_set_of_support_and_for_commands_that_ask_nothing():
    assert_marks(
        solve("a\n~a\nb", format="fer"), ["[CONCLUSION]: b is unknown", "[CONCLUSION]: b is true"], [""]
    )
    assert_marks(solve("a", "b +", format="fer"), [""], ["[CONCLUSION]: b is true"])

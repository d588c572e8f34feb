"""Confirms the written key of `logic exercise` by trying every case. Only the grader is the project's own."""

import re
from functools import cache
from itertools import permutations, product

from kb.grading import grade

CONNECTIVES = {"<=>": "({} == {})", "->": "(not {} or {})", "|": "({} or {})", "&": "({} and {})"}


def in_python(text):
    """Split a formula at its loosest connective."""
    for symbol, form in CONNECTIVES.items():
        for found in re.finditer(re.escape(f" {symbol} "), text):
            left, right = text[: found.start()], text[found.end() :]
            if left.count("(") == left.count(")"):
                return form.format(in_python(left), in_python(right))
    if text[0] == "~":
        return f"(not {in_python(text[1:])})"
    return in_python(text[1:-1]) if text[0] == "(" else text


def truth_table(*texts):
    """Give the set of rows in which each formula is true, and then the set of all the rows."""
    letters = sorted(set(re.findall("[A-Z]", " ".join(texts))))
    rows = set(product((False, True), repeat=len(letters)))
    functions = [eval(f"lambda {', '.join(letters)}: {in_python(text)}") for text in texts]
    return *({row for row in rows if function(*row)} for function in functions), rows


def entailment(question):
    query, *sentences = re.findall("`(.*?)`", question)
    *premises, goal, rows = truth_table(*sentences, query)
    models = rows.intersection(*premises)
    assert models and models <= goal and goal != rows and not any(each <= goal for each in premises)
    return (
        sentences,
        query,
        [n for n, _ in enumerate(premises) if rows.intersection(*premises[:n], *premises[n + 1 :]) <= goal],
    )


def resolution(question, solution, steps=5):
    sentences, query, spare = entailment(question)
    assert len(spare) == 1 and solution.count("| resolve ") == steps
    result = grade(solution, sentences, query)
    assert result.correct and result.steps == 2 * steps + 1 and not result.not_understood


def cnf(question, solution):
    [sentence], stages = re.findall("`(.*?)`", question), re.findall(": `(.*)`$", solution, re.MULTILINE)
    models, *others, rows = truth_table(sentence, *stages)
    assert len(stages) >= 6 and set() < models < rows and all(other == models for other in others)
    clauses = stages[-1].split(" & ")
    assert len(clauses) == 4 and all(re.fullmatch(r"~?\w|\(~?\w( \| ~?\w)+\)", each) for each in clauses)


def horn(question, solution):
    sentences, query, spare = entailment(question)
    known = {each for each in sentences if "->" not in each}
    inferences = re.findall("infer `(.)` by `(.*?)`", solution)
    for symbol, rule in inferences:
        *premises, conclusion = re.findall("[A-Z]", rule)
        assert rule in sentences and known.issuperset(premises) and conclusion == symbol
        known.add(symbol)
    assert query in known and len(inferences) == 5 and len(spare) == 3


def is_true(words, knights):
    """Read a statement as an islander would mean it."""
    a, *more = (knights[name] for name in re.findall(r"\w+", words) if name in knights)
    if words.startswith(("If", "Exactly")) or "same kind" in words:
        return a <= more[0] if words.startswith("If") else (a == more[0]) == ("same kind" in words)
    kinds = [kind == "knight" for kind in re.findall("knight|knave", words)]
    fits = [a == kinds[0], *(b == kinds[-1] for b in more)]
    return any(fits) if words.startswith("At least") else all(fits)


def knights(question, solution):
    said = dict(re.findall(r"(\w+) says: “(.*?)”", question))
    cases = [dict(zip(said, kinds, strict=True)) for kinds in product((False, True), repeat=4)]

    def fitting(speakers, known=()):
        possible = [case for case in cases if set(known) <= case.items()]
        return [case for case in possible if all(case[s] == is_true(said[s], case) for s in speakers)]

    def claims(text):
        return [(name, kind == "knight") for name, kind in re.findall(r"(\w+) is a (knight|knave)", text)]

    *_, wrong, right, answer = solution.strip().split("\n\n")
    assert fitting(said) == [dict(claims(answer))] == [dict(claims(right))]
    assert all(len(fitting(said.keys() - {silent})) > 1 for silent in said)
    for paragraph in wrong, right:
        known = claims(paragraph)
        for n, speaker in enumerate(re.findall(r"By (\w+)'s", paragraph), 1):
            assert fitting([speaker], known[:n]) == fitting([speaker], known[: n + 1])
    assert not fitting(re.findall(r"But then (\w+)", wrong), claims(wrong))


PHRASES = {
    "is in the same house as": "{} == {}",
    "is not in the same house as": "{} != {}",
    "is next door to": "{} - {} in (1, -1)",
    "is one house to the left of": "{} - {} == -1",
    "is somewhere to the left of": "{} < {}",
    "is at one end of row": "{} not in (2, 3)",
    "is in house": "{} == {}",
}


def zebra(question, solution):
    """Every name is read as a variable of Python, whose value is a house."""
    question, solution = (
        re.sub(r"\bthe (?!same|left)|\\", "", text.lower()) for text in (question, solution)
    )
    groups = {title: re.split(", | and ", its) for title, its in re.findall(r"(\w+) are (.*?)\.", question)}
    names = [name for group in groups.values() for name in group]
    said = re.findall(rf"\(\d\) (\w+) ({'|'.join(PHRASES)}) ?(\w*)\.", question)
    clues = [PHRASES[phrase].format(first, second) for first, phrase, second in said]

    def cases(condition, variables=names, among=None):
        among = (
            map(sum, product(permutations((1, 2, 3, 4)), repeat=3), [()] * 24**3) if among is None else among
        )
        return eval(
            f"lambda rows: [row for row in rows for {', '.join(variables)}, in [row] if {condition}]"
        )(among)

    [only] = cases(" and ".join(clues))
    assert len(clues) == 7 and all(cases(" and ".join(clues[:n] + clues[n + 1 :]))[1:] for n in range(7))
    for clue, formula in zip(clues, re.findall(r"clue \d\W+`(.*?)`", solution), strict=True):
        pairs = list(product((1, 2, 3, 4), repeat=2))
        two = [*(name for name in names if name in re.findall(r"\w+", clue)), "_"][:2]
        assert cases(clue, two, pairs) == cases(formula.replace(" = ", " == ").replace("|", "or"), two, pairs)

    def claims(text):
        found = re.findall(r"(\w+) is (in|not in) house (\d(?:(?:,| or) \d)*)", text)
        return {f"{name} {sign} [{n}]" for name, sign, houses in found for n in re.findall(r"\d", houses)}

    concluded = {}
    for number, known, reason in re.findall(r"^step (\d+)\. (from .*?\. )?(.*)", solution, re.MULTILINE):
        concluded[number] = claims(reason)
        assert claims(known) <= {
            c for n in re.findall(r"\d+", known.partition(" is ")[0]) for c in concluded[n]
        }
        cited = [clues[int(n) - 1] for n in re.findall(r"clue (\d)", reason)]
        rules = [
            f"len({{{', '.join(groups[title])}}}) == 4" for title in re.findall(r"that (\w+) are", reason)
        ]
        wrong = " and ".join([*claims(known), *cited, *rules, f"not ({' and '.join(concluded[number])})"])
        used = [name for name in names if name in re.findall(r"\w+", wrong)]
        assert len(cited + rules) <= 1 and not cases(wrong, used, product((1, 2, 3, 4), repeat=len(used)))
    house = dict(zip(names, only, strict=True))
    assert {f"{name} in [{n}]" for name, n in house.items()} <= set().union(*concluded.values())
    rows = re.findall(r"\| (\d) \| (.*) \|", solution)
    assert {name: int(n) for n, row in rows for name in row.split(" | ")} == house
    assert house[re.search(r"answer: (\w+)", solution)[1]] == house["zebra"]


@cache
def beside(room):
    return {(x, y) for x, y in product(range(1, 6), repeat=2) if abs(x - room[0]) + abs(y - room[1]) == 1}


def wumpus(question, solution):
    rows = [line.split("|")[2:-1] for line in question.splitlines() if line.startswith("| y =")]
    cells = {(x, 5 - n): cell.strip() for n, row in enumerate(rows) for x, cell in enumerate(row, 1)}
    felt = {room: cell.replace("both", "breeze stench") for room, cell in cells.items() if cell not in "?"}
    asked = sorted({room for visited in felt for room in beside(visited)} - felt.keys())
    assert (len(felt), len(asked)) == (9, 7) and all(cells[room] == "?" for room in asked)

    def fits(rooms, sign):
        return all(bool(beside(r) & rooms) == (sign in cell) for r, cell in felt.items())

    layouts = [{r for r, pit in zip(asked, pits, strict=True) if pit} for pits in product((0, 1), repeat=7)]
    pits = [rooms for rooms in layouts if fits(rooms, "breeze")]
    lairs = [{room} for room in cells.keys() - felt if fits({room}, "stench")]
    safe = []
    for room in asked:
        [line] = [line for line in solution.splitlines() if line.startswith("- ({},{})".format(*room))]
        for noun, worlds in ("pit", pits), ("Wumpus", lairs):
            there = [room in world for world in worlds]
            assert worlds and f"{'A' if all(there) else 'Perhaps a' if any(there) else 'No'} {noun}:" in line
        safe += [room] * all(room not in world for world in pits + lairs)
    answer = re.search(r"Answer: (.*?)\.", solution)[1]
    assert [(int(x), int(y)) for x, y in re.findall(r"(\d),(\d)", answer)] == safe
    assert sum("nothing" not in map(felt.get, beside(room)) for room in safe) == 1


def unify(question, solution):
    """Solve the equations between the terms by rewriting them, and compare up to the names of variables."""

    def tree(text):
        return eval(re.sub(r"(\w)\(|(\w)", lambda m: f"('{m[1]}', " if m[1] else f"'{m[2]}'", text))

    def put(theta, term):
        return theta.get(term, term) if isinstance(term, str) else tuple(put(theta, each) for each in term)

    def common(whole, equations):
        if not equations:
            return whole
        (a, b), *rest = equations
        a, b = (b, a) if isinstance(b, str) and b.islower() else (a, b)
        if a == b:
            return common(whole, rest)
        if isinstance(a, str) and a.islower():
            return None if a in repr(b) else common(put({a: b}, whole), put({a: b}, rest))
        is_alike = isinstance(a, tuple) and a[0] == b[0]
        return common(whole, [*zip(a, b, strict=True), *rest]) if is_alike else None

    def pattern(term):
        return [repr(term).index(letter) if letter.islower() else letter for letter in repr(term)]

    left, right = map(tree, re.findall("`(.*?)`", question))
    expected, answer = common(left, [(left, right)]), solution.split("Answer: ")[1]
    assert solution.count("Bind") == 3 and answer.startswith("no unifier") == (expected is None)
    if expected:
        bindings = re.split(r", (?=\w/)", re.search("{(.*)}", answer)[1])
        theta = {each[0]: tree(each[2:]) for each in bindings}
        assert put(theta, left) == put(theta, right) and pattern(put(theta, left)) == pattern(expected)


def natural(question, solution):
    sentences, query, spare = entailment(question)
    assert not spare and grade(solution, sentences, query, calculus="fitch").correct
    assert 10 <= len(re.findall(r"(?m)^ ?\d+ \|", solution)) <= 13 and solution.count(" AS") == 2


KINDS = {check.__name__: check for check in (resolution, natural, cnf, horn, knights, zebra, unify, wumpus)}


def exercises_in(key):
    """Split a Markdown key into its questions and their solutions."""
    return [tuple(each.split("### Solution")) for each in re.split(r"## Exercise \d+", key)[1:]]

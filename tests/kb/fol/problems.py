"""Random small first-order problems, and two judges that share no code with the prover."""

from random import Random

import z3

from kb import And, Iff, Implies, Not, Or, Xor
from kb.syntax.first_order.formulas import Exists, ForAll, Predication, Quantifier

RELATIONS = {"Rain": 0, "P": 1, "Q": 1, "R": 2}
FUNCTIONS = {"A": 0, "B": 0, "F": 1, "G": 2}


def problem(seed):
    """Give some sentences and a query. Problems differ in how much they use functions and equality."""
    random = Random(seed)
    nesting, equality = random.choice([0, 0.2, 0.4]), random.choice([0, 0, 0.3, 0.8])

    def term(scope, depth=2):
        if depth and random.random() < nesting:
            name = random.choice("FFG")
            return name, *(term(scope, depth - 1) for _ in range(FUNCTIONS[name]))
        return random.choice([*scope, *scope, ("A",), ("B",)])

    def sentence(scope, depth):
        if depth and random.random() < (0.3 if scope else 0.7):
            name = random.choice("xyz")
            return random.choice([ForAll, ForAll, Exists])(
                name, sentence([*scope, name], depth - random.randint(0, 1))
            )
        if depth and random.random() < 0.8:
            connective = random.choice([And, Or, Or, Implies, Implies, Iff, Xor])
            formula = connective(sentence(scope, depth - 1), sentence(scope, depth - 1))
        elif random.random() < equality:
            formula = Predication(("=", term(scope), term(scope)))
        else:
            name = random.choice([*RELATIONS, "P", "R"])
            formula = Predication((name, *(term(scope) for _ in range(RELATIONS[name]))))
        return Not(formula) if random.random() < 0.25 else formula

    *sentences, query = (sentence([], random.randint(1, 3)) for _ in range(random.randint(2, 6)))
    return sentences, query


THING = z3.DeclareSort("Thing")
SYMBOLS = {name: z3.Function(name, *[THING] * n, z3.BoolSort()) for name, n in RELATIONS.items()}
SYMBOLS |= {name: z3.Function(name, *[THING] * n, THING) for name, n in FUNCTIONS.items()}
SYMBOLS |= {"=": lambda a, b: a == b, And: z3.And, Or: z3.Or, Not: z3.Not, Implies: z3.Implies, Xor: z3.Xor}
SYMBOLS |= {Iff: SYMBOLS["="], ForAll: z3.ForAll, Exists: z3.Exists}


def z3_says(sentences, query):
    """Say whether the query follows, or None if z3 cannot tell."""

    def convert(part):
        if isinstance(part, str):
            return z3.Const(part, THING)
        if isinstance(part, tuple):
            return SYMBOLS[part[0]](*map(convert, part[1:]))
        if isinstance(part, Predication):
            return convert(part.atom)
        bound = [convert(part.variable)] if isinstance(part, Quantifier) else []
        return SYMBOLS[type(part)](*bound, *map(convert, part.operands))

    solver = z3.Solver()
    solver.set(timeout=50)
    solver.add(*map(convert, [*sentences, Not(query)]))
    return {"unsat": True, "sat": False}.get(str(solver.check()))


def is_true(formula, model):
    """Evaluate a sentence in a model's plain data, by writing it as Python."""
    data = model.to_dict()
    meaning = {name: (lambda value=value: value) for name, value in data["constants"].items()}
    for name, rows in data["functions"].items():
        meaning[name] = lambda *things, rows=rows: next(row[-1] for row in rows if row[:-1] == [*things])
    for name, rows in data["relations"].items():
        meaning[name] = lambda *things, rows=rows: [*things] in rows
    patterns = {
        And: "{} and {}",
        Or: "{} or {}",
        Not: "not {}",
        Implies: "{} <= {}",
        Iff: "{} == {}",
        Xor: "{} != {}",
    }

    def python(part):
        if isinstance(part, str):
            return part
        if isinstance(part, tuple):
            return f"{'same' if part[0] == '=' else part[0]}({', '.join(map(python, part[1:]))})"
        if isinstance(part, Predication):
            return python(part.atom)
        if isinstance(part, Quantifier):
            every = "all" if isinstance(part, ForAll) else "any"
            return f"{every}({python(part.body)} for {part.variable} in range({data['size']}))"
        return f"({patterns[type(part)].format(*map(python, part.operands))})"

    return eval(python(formula), meaning | {"same": lambda a, b: a == b})

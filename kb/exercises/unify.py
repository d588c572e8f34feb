"""Unify two atomic sentences. Each takes the same number of bindings, and some then fail."""

from random import Random

from kb.exercises.sheets import Exercise
from kb.formula import FALSE
from kb.output.documents import Document, Outline, Paragraph, notation
from kb.syntax.first_order import unification
from kb.syntax.first_order.formulas import Predication
from kb.syntax.first_order.terms import Substitution, Term, depth, is_variable, subterms, variables, written
from kb.textbook.first_order.unify import Unification, unify

TITLE = "Unification"
INSTRUCTIONS = (
    f"Give the most general unifier of each pair, in the form {notation('{x/A, y/F(A)}')}, "
    'or write "no unifier" and say why. Small letters are variables, and the two sentences share none.'
)
LEFT, RIGHT, CONSTANTS, FUNCTIONS = "xyz", "uw", "AB", {"F": 1, "G": 2}
ARGUMENTS, BINDINGS, DEEPEST = 4, 3, 4
OUTCOMES = ["unifier"] * 4 + ["clash", "occurs check"]


def draw(random: Random) -> Exercise:
    wanted = random.choice(OUTCOMES)  # chosen first, since the outcomes are not equally easy to draw
    while True:
        left, right = (("P", *(term(random, names) for _ in range(ARGUMENTS))) for names in (LEFT, RIGHT))
        theta: Substitution = {}
        unification.unify(left, right, theta)
        if len(theta) == BINDINGS and is_fair(left, right, theta):
            worked = unify(left, right)
            if outcome(worked) == wanted:
                break
    texts = [written(left), written(right)]
    question = Document(Paragraph("Unify {} and {}.".format(*map(notation, texts))))
    common = Predication(unification.resolved(left, theta)) if worked else FALSE
    return Exercise(
        question,
        solution(worked),
        [Predication(left), Predication(right)],
        common,
        shape(left, right),
        marking={"kind": "unifier", "terms": texts},
    )


def term(random: Random, names: str, may_nest: bool = True) -> Term:
    if may_nest and random.random() < 0.35:
        function = random.choice([*FUNCTIONS])
        return function, *(term(random, names, False) for _ in range(FUNCTIONS[function]))
    return random.choice(names) if random.random() < 0.75 else (random.choice(CONSTANTS),)


def is_fair(left: Term, right: Term, theta: Substitution) -> bool:
    """One binding must be put into another, no pair of arguments is already equal, and terms stay short."""
    is_chained = any(name in theta for name in variables(theta.values()))
    is_short = all(depth(unification.resolved(each, theta)) <= DEEPEST for each in (left, right))
    return is_chained and is_short and all(a != b for a, b in zip(left[1:], right[1:], strict=True))


def outcome(worked: Unification) -> str:
    if worked.clash is None:
        return "unifier"
    return "occurs check" if is_variable(worked.clash[0]) else "clash"


def solution(worked: Unification) -> Document:
    line = "Bind {variable} to {value}, which gives {left} and {right}."
    steps = [(0, line.format(**{key: notation(text) for key, text in step.items()})) for step in worked.steps]
    bindings = ", ".join(f"{name}/{value}" for name, value in sorted(worked.items()))
    answer = notation(f"{{{bindings}}}") if worked else f"no unifier, because {worked.why_not(notation)}"
    return Document(Outline(steps), Paragraph(f"Answer: {answer}."))


def shape(left: Term, right: Term) -> int:
    """Number the symbols in order of appearance, so that neither their names nor the two sides matter."""

    def numbered(*atoms: Term) -> tuple[tuple[int, int], ...]:
        numbers: dict[str, int] = {}
        parts = (part for atom in atoms for part in subterms(atom))
        symbols = ((part, 0) if is_variable(part) else (part[0], len(part)) for part in parts)
        return tuple((numbers.setdefault(name, len(numbers)), length) for name, length in symbols)

    return hash(min(numbered(left, right), numbered(right, left)))

"""The named rules of inference: Russell and Norvig's sections 7.5.1 and 9.1, and those of Rosen and Epp.

The order of the cited lines is free, and so are the order and the grouping of ∧ and ∨.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product

from kb.formula import And, Formula, Iff, Implies, Not, Or
from kb.proofs.checker.laws import LAWS, is_linked
from kb.proofs.checker.rule import Context, Rule, table
from kb.proofs.checker.shapes import Shape, Shapes, is_same
from kb.proofs.line import Line
from kb.syntax.first_order.formulas import (
    Exists,
    ForAll,
    Predication,
    Quantifier,
    free_variables,
    instantiate,
)
from kb.syntax.first_order.terms import Substitution, Term, Variable, is_variable, subterms, written

Inference = Callable[..., bool]  # gets the shapes, the conclusion, and then the cited lines
EXISTENTIAL_INSTANTIATION = "existential instantiation"
BY_CONTRADICTION = "proof by contradiction"


# Connectives


def modus_ponens(shapes: Shapes, result: Shape, conditional: Shape, *facts: Shape) -> bool:
    return conditional is shapes.make(Implies, shapes.make(And, *facts), result)


def modus_tollens(shapes: Shapes, result: Shape, conditional: Shape, denial: Shape) -> bool:
    if conditional.kind is not Implies:
        return False
    a, b = conditional.parts
    return denial in shapes.opposites(b) and result in shapes.opposites(a)


def and_elimination(shapes: Shapes, result: Shape, both: Shape) -> bool:
    return bool(shapes.without(both.chained(And), result.chained(And)))


def conjunction(shapes: Shapes, result: Shape, *facts: Shape) -> bool:
    return result is shapes.make(And, *(facts if len(facts) > 1 else facts * 2))


def addition(shapes: Shapes, result: Shape, fact: Shape) -> bool:
    return bool(shapes.without(result.chained(Or), fact.chained(Or)))


def hypothetical_syllogism(shapes: Shapes, result: Shape, *links: Shape) -> bool:
    if len(links) < 2 or any(each.kind is not Implies for each in (result, *links)):
        return False
    reached, goal = result.parts
    following = {link.parts[0]: link.parts[1] for link in links}
    for _ in links:
        if reached not in following:
            return False
        reached = following.pop(reached)
    return reached is goal


def disjunctive_syllogism(shapes: Shapes, result: Shape, either: Shape, *denials: Shape) -> bool:
    if not (denials and (denied := shapes.without(either.chained(Or), result.chained(Or)))):
        return False
    choices = product(*map(shapes.opposites, denials))
    return any(shapes.make(Or, *each) is shapes.make(Or, *denied) for each in choices)


def resolution(shapes: Shapes, result: Shape, first: Shape, second: Shape) -> bool:
    left, right = set(first.chained(Or)), set(second.chained(Or))
    wanted = set(result.chained(Or)) - {shapes.false}
    for denial in (part for part in second.chained(Or) if part.kind is Not):
        if left.issuperset(pivot := denial.parts[0].chained(Or)):
            shapes.spend(len(left) + len(right))
            if left.difference(pivot).union(right - {denial}) - {shapes.false} == wanted:
                return True
    return False


def constructive_dilemma(shapes: Shapes, result: Shape, either: Shape, *conditionals: Shape) -> bool:
    cases = _cases(conditionals)
    return either is shapes.make(Or, *cases[0]) and result is shapes.make(Or, *cases[1])


def destructive_dilemma(shapes: Shapes, result: Shape, either: Shape, *conditionals: Shape) -> bool:
    starts, ends = (shapes.make(Or, *map(shapes.negation, side)) for side in _cases(conditionals))
    return either is ends and result is starts


def proof_by_cases(shapes: Shapes, result: Shape, either: Shape, *conditionals: Shape) -> bool:
    starts, ends = _cases(conditionals)
    return either is shapes.make(Or, *starts) and set(ends) == {result}


def _cases(cited: Sequence[Shape]) -> tuple[list[Shape], list[Shape]]:
    """Give both sides of the conditionals, which may stand in one conjunction."""
    conditionals = [part for each in cited for part in each.chained(And) if part.kind is Implies]
    return [each.parts[0] for each in conditionals], [each.parts[1] for each in conditionals]


def contradiction_rule(shapes: Shapes, result: Shape, conditional: Shape) -> bool:
    return any(conditional is shapes.make(Implies, each, shapes.false) for each in shapes.opposites(result))


def biconditional_introduction(shapes: Shapes, result: Shape, *cited: Shape) -> bool:
    if result.kind is not Iff:
        return False
    directions = shapes.make(Implies, *result.parts), shapes.make(Implies, *reversed(result.parts))
    return shapes.make(And, *cited) is shapes.make(And, *directions)


def biconditional_modus_ponens(shapes: Shapes, result: Shape, both: Shape, side: Shape) -> bool:
    return both.kind is Iff and both.parts in ((side, result), (result, side))


def biconditional_to_conditional(shapes: Shapes, result: Shape, both: Shape) -> bool:
    return both.kind is Iff and result.kind is Implies and result.parts in (both.parts, both.parts[::-1])


def conditional_absorption(shapes: Shapes, result: Shape, conditional: Shape) -> bool:
    if conditional.kind is not Implies:
        return False
    return result is shapes.make(Implies, conditional.parts[0], shapes.make(And, *conditional.parts))


def false_introduction(shapes: Shapes, result: Shape, fact: Shape, denial: Shape) -> bool:
    return result is shapes.false and denial is shapes.negation(fact)


def is_contradiction(formulas: Iterable[Formula]) -> bool:
    """Say whether their conjuncts include false, or both A and ¬A."""
    shapes = Shapes()
    wholes = [*map(shapes.of, formulas)]
    parts = {*wholes, *(part for whole in wholes for part in whole.chained(And))}
    denied = (part.parts[0] for part in parts if part.kind is Not)
    return shapes.false in parts or any(parts.issuperset(each.chained(And)) for each in denied)


def by_contradiction(line: Line, cited: Sequence[Line], context: Context) -> str | None:
    if is_same(line.formula, context.query) and is_contradiction(each.formula for each in cited):
        return None
    return f"{BY_CONTRADICTION} goes from false, or from A and ¬A, to the conclusion"


def inference(name: str, form: str, fits: Inference, cites: int | None = None) -> Rule:
    """Make a row of the table. Each cited line is tried in turn as the first, which is the main premise."""

    def judge(line: Line, cited: Sequence[Line], _: Context) -> str | None:
        shapes = Shapes()
        result, given = shapes.of(line.formula), [shapes.of(each.formula) for each in cited]
        orders = ([main, *given[:place], *given[place + 1 :]] for place, main in enumerate(given))
        return None if any(fits(shapes, result, *order) for order in orders) else f"{name} goes from {form}"

    return Rule(name, f"{name} from {{cited}}", judge, cites)


def law(name: str) -> Rule:
    def judge(line: Line, cited: Sequence[Line], _: Context) -> str | None:
        if is_linked(cited[0].formula, line.formula, [name]):
            return None
        return f"{name} does not turn {cited[0].formula} into {line.formula}"

    return Rule(name, f"{name} from {{cited}}", judge, 1)


# Quantifiers. A free variable is taken for a name, as in "let c be any element".


def names_in(*formulas: Formula) -> set[Term]:
    terms = (term for atom in _atoms(formulas) for argument in atom[1:] for term in subterms(argument))
    constants = {term for term in terms if not is_variable(term) and len(term) == 1}
    return constants.union(*map(free_variables, formulas))


def _atoms(formulas: Sequence[Formula]) -> list[Term]:
    return [part.atom for formula in formulas for part in formula.parts() if isinstance(part, Predication)]


def instances(
    general: Formula, kind: type[Quantifier], targets: Sequence[Formula], shapes: Shapes
) -> Iterator[tuple[Formula, Substitution]]:
    """Drop leading quantifiers of a kind, and put in terms that the targets have in the same places."""
    found: dict[Variable, dict[Term, None]] = {}
    patterns, atoms = _atoms([general]) if isinstance(general, kind) else [], _atoms(targets)
    shapes.spend(len(patterns) * len(atoms))
    pairs = list(product(patterns, atoms))
    for pattern, term in pairs:
        shapes.spend(1)
        if is_variable(pattern):
            found.setdefault(pattern, {})[term] = None
        elif not is_variable(term) and (pattern[0], len(pattern)) == (term[0], len(term)):
            pairs += zip(pattern[1:], term[1:], strict=True)
    dropped: list[Variable] = []
    while isinstance(general, kind):
        dropped.append(general.variable)
        general = general.body
        used = [name for name in dict.fromkeys(dropped) if name in free_variables(general)]
        for terms in product(*(found.get(name, ()) for name in used)):
            theta = dict(zip(used, terms, strict=True))
            yield instantiate(general, theta), theta


def terms_put_in(general: Formula, kind: type[Quantifier], instance: Formula) -> list[Term] | None:
    """Give the terms that make the one an instance of the other, or None if there are none."""
    shapes = Shapes()
    wanted = shapes.of(instance)
    for each, theta in instances(general, kind, [instance], shapes):
        if shapes.of(each) is wanted:
            return [*theta.values()]
    return None


def universal_instantiation(line: Line, cited: Sequence[Line], _: Context) -> str | None:
    if terms_put_in(cited[0].formula, ForAll, line.formula) is None:
        return "universal instantiation goes from ∀x A to A with one term for every x"
    return None


def existential_generalisation(line: Line, cited: Sequence[Line], _: Context) -> str | None:
    if terms_put_in(line.formula, Exists, cited[0].formula) is None:
        return "existential generalisation goes from A with a term for x to ∃x A"
    return None


def existential_instantiation(line: Line, cited: Sequence[Line], context: Context) -> str | None:
    if (names := terms_put_in(cited[0].formula, Exists, line.formula)) is None:
        return "existential instantiation goes from ∃x A to A with a new name for every x"
    places = {
        "a premise": context.sentences,
        "the conclusion": [context.query],
        "an earlier line": [each.formula for each in (*cited, *context.lines)],
    }
    for place, formulas in places.items():
        if taken := [name for name in names if name in names_in(*formulas)]:
            return f"the name {written(taken[0])} is not fresh: it is in {place}. Choose a new name"
    return _fault_in_names(names)


def universal_generalisation(line: Line, cited: Sequence[Line], context: Context) -> str | None:
    if (names := terms_put_in(line.formula, ForAll, cited[0].formula)) is None:
        return "universal generalisation goes from A with an arbitrary name for every x to ∀x A"
    chosen, left = witnesses(context.lines), names_in(line.formula)
    for name in names:
        shown = written(name)
        if name in names_in(*context.sentences):
            return f"the name {shown} is not fresh, so not arbitrary: it is in a premise"
        if name in chosen:
            return f"the name {shown} is not fresh, so not arbitrary: existential instantiation chose it"
        if name in left:
            return f"the name {shown} is not fresh: it is still in the line"
        if dependent := sorted(written(each) for each in left if name in chosen.get(each, ())):
            return f"the name {shown} is not fresh here: {dependent[0]} was chosen for it"
    return _fault_in_names(names)


def _fault_in_names(terms: Sequence[Term]) -> str | None:
    if compound := [term for term in terms if not is_variable(term) and len(term) > 1]:
        return f"this rule needs a name, and {written(compound[0])} is not one"
    return "each variable needs a name of its own" if len(set(terms)) < len(terms) else None


def witnesses(lines: Sequence[Line]) -> dict[Term, set[Term]]:
    """Give each name that existential instantiation chose, with the names on which the choice depends."""
    chosen: dict[Term, set[Term]] = {}
    seen: set[Term] = set()
    for line in lines:
        names = names_in(line.formula)
        if line.rule == EXISTENTIAL_INSTANTIATION:
            causes = names.union(*(chosen.get(name, ()) for name in names))
            chosen |= dict.fromkeys(names - seen, causes)
        seen |= names
    return chosen


def universal(name: str, form: str, fits: Inference, cites: int | None = None) -> Rule:
    """Make the rule that instantiates a universal sentence and uses the instance, in one step."""

    def judge(line: Line, cited: Sequence[Line], _: Context) -> str | None:
        shapes = Shapes()
        for place, general in enumerate(cited):
            targets = [each.formula for each in (line, *cited[:place], *cited[place + 1 :])]
            result, *facts = map(shapes.of, targets)
            for instance, _theta in instances(general.formula, ForAll, targets, shapes):
                if facts and fits(shapes, result, shapes.of(instance), *facts):
                    return None
        return f"{name} goes from {form}"

    return Rule(name, f"{name} from {{cited}}", judge, cites)


NAMED = table(
    inference("modus ponens", "A → B and A to B", modus_ponens),
    inference("modus tollens", "A → B and ¬B to ¬A", modus_tollens, 2),
    inference("and-elimination", "A ∧ B to A, or to B", and_elimination, 1),
    inference("conjunction", "A and B to A ∧ B", conjunction),
    inference("addition", "A to A ∨ B", addition, 1),
    inference("hypothetical syllogism", "A → B and B → C to A → C", hypothetical_syllogism),
    inference("disjunctive syllogism", "A ∨ B and ¬A to B", disjunctive_syllogism),
    inference("resolution", "A ∨ B and ¬A ∨ C to B ∨ C", resolution, 2),
    inference("proof by cases", "A ∨ B, A → C and B → C to C", proof_by_cases),
    inference("constructive dilemma", "A ∨ B, A → C and B → D to C ∨ D", constructive_dilemma),
    inference("destructive dilemma", "¬C ∨ ¬D, A → C and B → D to ¬A ∨ ¬B", destructive_dilemma),
    inference("contradiction rule", "¬A → false to A", contradiction_rule, 1),
    *map(law, LAWS),
    inference("biconditional introduction", "A → B and B → A to A ⇔ B", biconditional_introduction),
    inference("biconditional modus ponens", "A ⇔ B and one side to the other", biconditional_modus_ponens, 2),
    inference("biconditional to conditional", "A ⇔ B to A → B, or to B → A", biconditional_to_conditional, 1),
    inference("conditional absorption", "A → B to A → A ∧ B", conditional_absorption, 1),
    inference("false introduction", "A and ¬A to false", false_introduction, 2),
    Rule(BY_CONTRADICTION, f"{BY_CONTRADICTION} from {{cited}}", by_contradiction),
    *(
        Rule(name, f"{name} from {{cited}}", judge, 1)
        for name, judge in {
            "universal instantiation": universal_instantiation,
            "universal generalisation": universal_generalisation,
            EXISTENTIAL_INSTANTIATION: existential_instantiation,
            "existential generalisation": existential_generalisation,
        }.items()
    ),
    universal("universal modus ponens", "∀x (A → B) and A with a term for x to B with it", modus_ponens),
    universal(
        "universal modus tollens", "∀x (A → B) and ¬B with a term for x to ¬A with it", modus_tollens, 2
    ),
)

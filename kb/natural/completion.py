"""Finishing a Fitch proof from the lines that it has: only the premises, or a student's own as well."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from kb.deadline import Deadline
from kb.errors import OutOfWork
from kb.formula import FALSE, And, Formula, Iff, Implies, Not, Or
from kb.natural.layout import Layout, Row
from kb.natural.search import WRITTEN, Search, Situation, Step, Subproof, has_no_rule

MAX_WORK = 200_000  # to find a proof
SHORTENING_WORK = 5_000  # for each attempt at a shorter one
WIDTHS = 2, 4


def completed(rows: Sequence[Row], goal: Formula, seconds: float | None = None) -> list[Row]:
    """Add lines until the goal, which must follow from the premises, stands last."""
    deadline = Deadline(seconds, work=MAX_WORK)
    search = Search(deadline)
    best = finish(search, rows, goal)
    with suppress(OutOfWork):
        for width in WIDTHS:
            search.width, search.deadline = width, deadline.part(SHORTENING_WORK)
            best = min(best, finish(search, rows, goal), key=len)
    return best


def finish(search: Search, rows: Sequence[Row], goal: Formula) -> list[Row]:
    """End each open subproof, the innermost first, with what it is good for. Then prove the goal."""
    layout = Layout(rows)
    aims = aims_of_open_subproofs(search, rows, goal)
    while layout.scope:
        aim, last = aims.pop(), layout.rows[-1]
        if aim is not None and (last.formula, last.scope) != (aim, layout.scope):
            layout.end_with(search.prove(situation_in(layout, search), aim))
        layout.scope = layout.scope[:-1]
    last_rows = [(row.formula, row.scope) for row in layout.rows[-1:] if row.rule != "PR"]
    if last_rows != [(goal, ())]:
        situation = situation_in(layout, search)
        if goal not in situation.known and not search.follows(situation.unused, goal):
            raise ValueError(why_no_proof(rows, goal))
        layout.end_with(search.prove(situation, goal))
    return layout.rows


def why_no_proof(rows: Sequence[Row], goal: Formula) -> str:
    formulas = [*(row.formula for row in rows), goal]
    part = next(part for formula in formulas for part in formula.parts() if has_no_rule(part))
    return f"natural deduction has no rule for {part}. Write it with ~, &, |, ->, <=> and false."


def situation_in(layout: Layout, search: Search) -> Situation:
    """Gather the lines and the closed subproofs that the next line may cite."""
    steps = [Step(row.formula, WRITTEN) for row in layout.rows if layout.is_open(row.scope)]
    depth = len(layout.scope)
    ends = {  # the last line of each subproof, which must not lie in a deeper one
        row.scope[:n]: place for place, row in enumerate(layout.rows) for n in range(1, depth + 2)
    }
    subproofs, results = {}, []
    for scope, last in ends.items():
        if layout.is_open(scope[:-1]) and not layout.is_open(scope) and layout.rows[last].scope == scope:
            assumed, reached = layout.rows[scope[-1]].formula, layout.rows[last].formula
            subproof = subproofs[assumed, reached] = Subproof(Step(assumed, WRITTEN), Step(reached, WRITTEN))
            layout.written[subproof] = scope[-1], last
            if reached != FALSE:
                results.append(Step(Implies(assumed, reached), "→I", (subproof,)))
            elif isinstance(assumed, Not):
                results.append(Step(assumed.operands[0], "IP", (subproof,)))
            else:
                results.append(Step(Not(assumed), "¬I", (subproof,)))
    return search.knowing(Situation(subproofs=subproofs), [*steps, *results])


def aims_of_open_subproofs(search: Search, rows: Sequence[Row], goal: Formula) -> list[Formula | None]:
    """Guess the last line of each open subproof, the outermost first. None: it leads to nothing of use."""
    layout, aims = Layout(rows), list[Formula | None]()
    scope = layout.scope
    for depth, first in enumerate(scope):
        layout.scope = scope[:depth]
        outside = situation_in(layout, search)
        assumed = rows[first].formula
        given = [*outside.unused, assumed]
        candidates = [*purposes(assumed, goal, [*outside.known]), FALSE]
        aim = next((each for each in candidates if search.follows(given, each)), None)
        aims.append(aim)
        goal = goal if aim is None else aim
    return aims


def purposes(assumed: Formula, goal: Formula, known: Sequence[Formula]) -> Iterator[Formula]:
    """Yield the last lines with which a subproof from this assumption would serve some rule."""
    conditions = [each.operands[0] for each in known if isinstance(each, Implies | Not)]
    conditions += [side for each in known if isinstance(each, Iff) for side in each.operands]
    goals = [goal, *conditions]
    for each in goals:  # the list grows
        if isinstance(each, And | Or):
            goals += each.operands
        elif isinstance(each, Implies | Iff) and each.operands[0] == assumed:
            yield each.operands[1]
        elif isinstance(each, Iff) and each.operands[1] == assumed:
            yield each.operands[0]
        if each == Not(assumed) or (each is goal and assumed == Not(goal)):
            yield FALSE
    if any(isinstance(each, Or) and assumed in each.operands for each in known):
        yield goal

"""SATPLAN (Russell and Norvig, figure 7.22): a plan is a model of the start, the transitions and the goal."""

from collections.abc import Callable, Iterable

from kb.base import KB
from kb.formula import And, Atom, Formula, Not
from kb.syntax.sentences import Sentences, as_formulas, exactly

Timed = Callable[[int], Sentences]  # what holds at a given time


def at(name: str | Atom, t: int) -> Atom:
    """Give the atom that says that a fluent holds, or that an action is taken, at time t.

    >>> at("HaveArrow", 0), at("L1,2", 3)
    (parse('HaveArrow_0'), parse('L1,2_3'))
    """
    if type(t) is not int or t < 0:
        raise ValueError(f"a time is a whole number from 0 up, not {t!r}")
    bare = (name if isinstance(name, Atom) else Atom(name)).name.strip('"')
    return Atom(f'"{bare}_{t}"')  # the quotes go if the name needs none


def satplan(
    init: Sentences,
    transition: Timed,
    goal: Timed,
    t_max: int,
    *,
    actions: Iterable[str],
    engine: str = "sat",
    timeout: float | None = None,
) -> list[str] | None:
    """Find a shortest plan of at most `t_max` actions, or return None. `timeout` is for each length tried.

    `init` describes time 0, `transition(t)` leads from t to t + 1, and `goal(t)` is the goal, met at t.

    >>> def switch(t):
    ...     return at("Lit", t + 1).iff(at("Lit", t) ^ at("Press", t))
    >>> satplan("~Lit_0", switch, lambda t: at("Lit", t), 5, actions=["Wait", "Press"])
    ['Press']
    """
    names, cnf = _check_arguments(transition, goal, t_max, actions), _start(init, engine, timeout)

    for t in range(t_max + 1):
        reached = translate_to_sat(cnf, transition, goal, names, t)
        model = sat_solver(cnf, reached, names, t)
        if model is not None:
            return _checked(extract_solution(model, names, t), cnf, reached)
    return None


def translate_to_sat(cnf: KB, transition: Timed, goal: Timed, actions: list[str], t: int) -> Formula:
    """The figure translates all t steps afresh. Ours adds the last, and keeps the goal apart: it moves on."""
    if t > 0:
        action_exclusion = exactly(1, [at(action, t - 1) for action in actions])
        cnf.tell(action_exclusion, *as_formulas(transition(t - 1)))
    return And.of(as_formulas(goal(t)))


def sat_solver(cnf: KB, reached: Formula, actions: list[str], t: int) -> dict[str, bool] | None:
    """Find a model in which the goal is reached, and give its values for the actions."""
    wanted = (at(action, step).name for step in range(t) for action in actions)
    return cnf.counterexample(Not(reached), wanted)


def extract_solution(model: dict[str, bool], actions: list[str], t: int) -> list[str]:
    return [action for step in range(t) for action in actions if model[at(action, step).name]]


def _check_arguments(transition: Timed, goal: Timed, t_max: int, actions: Iterable[str]) -> list[str]:
    for name, given in ("transition", transition), ("goal", goal):
        if not callable(given):
            raise TypeError(f"{name} is a function of the time, such as lambda t: at('Home', t)")
    if type(t_max) is not int or t_max < 0:
        raise ValueError(f"t_max is a whole number from 0 up, not {t_max!r}")
    if isinstance(actions, str) or not (names := list(dict.fromkeys(actions))):
        raise ValueError(f"actions is a list of one name or more, such as ['Left', 'Right'], not {actions!r}")
    return names


def _start(init: Sentences, engine: str, timeout: float | None) -> KB:
    cnf = KB(*as_formulas(init), engine=engine, timeout=timeout)
    if clash := cnf.why():
        raise ValueError(f"init contradicts itself: {'; '.join(map(str, clash))}")
    return cnf


def _checked(plan: list[str], cnf: KB, reached: Formula) -> list[str]:
    """A solver sets whatever is left open to suit itself, such as being in two places (section 7.7.4)."""
    cnf.tell(*(at(action, step) for step, action in enumerate(plan)))
    if cnf.ask(reached):
        return plan
    failure, success = cnf.counterexample(reached), cnf.counterexample(Not(reached))
    assert failure and success, "the plan can go either way"
    loose = next(name for name in success if success[name] != failure[name])
    raise ValueError(
        f"the plan {plan} reaches the goal only by luck: nothing settles atoms such as {loose}. Give each "
        "fluent a value in init and a successor-state axiom in transition, and list every action."
    )

"""Backward chaining over Horn clauses (Russell and Norvig, section 7.5.4)."""

from typing import NamedTuple

from kb.clauses.recursion import Recursive, run
from kb.deadline import Deadline
from kb.syntax.problem import read_propositional
from kb.syntax.sentences import Sentence, Sentences
from kb.textbook.errors import check_steps, keeping
from kb.textbook.horn import FALSE, Rule, goals_of, horn_rules
from kb.textbook.traces import Chaining, ChainStep, fired

MAX_STEPS = 200  # of a plain depth-first search, unless another limit is given


def backward_chain(
    sentences: Sentences,
    query: Sentence,
    timeout: float | None = None,
    *,
    depth_first: bool = False,
    max_steps: int = MAX_STEPS,
    successful: bool = False,
) -> Chaining:
    """Start from the query, and make goals of the premises of the rules that conclude it.

    With `depth_first` nothing is remembered, so a cycle of rules runs until `max_steps`.

    >>> print(backward_chain(["Rain", "Rain -> Wet"], "Wet"))
    goal Wet
      try Rain -> Wet
        goal Rain
          Rain is a fact
      infer Wet by Rain -> Wet
    Wet follows
    """
    *told, formula = read_propositional(sentences, [query])
    rules = horn_rules(told, timeout)
    goals = goals_of(formula)
    search = _DepthFirst(rules, max_steps, Deadline(timeout)) if depth_first else _Backward(rules)
    with keeping(lambda: Chaining(formula, None, tuple(search.steps), tuple(rules))):
        entailed = all(map(search.prove, goals)) or (FALSE in search.rules and search.prove(FALSE))
    trace = Chaining(formula, entailed, tuple(search.steps), tuple(rules))
    return trace.successful() if successful else trace


class _DepthFirst:
    """Try the rules in the order given, and their premises from left to right.

    Read `yield f(...)` as a plain recursive call, as in `dpll.py`.
    """

    def __init__(self, rules: list[Rule], max_steps: int, deadline: Deadline) -> None:
        self.rules: dict[str, list[Rule]] = {}
        for rule in rules:
            self.rules.setdefault(rule.conclusion, []).append(rule)
        self.max_steps, self.deadline = max_steps, deadline
        self.steps: list[ChainStep] = []

    def prove(self, goal: str) -> bool:
        return run(self.by_some_rule(goal, 0))

    def by_some_rule(self, goal: str, depth: int) -> Recursive[bool]:
        self.note(ChainStep("goal", goal, depth=depth))
        for rule in self.rules.get(goal, []):
            if (yield self.by_all_premises(rule, depth + 1)):
                self.note(fired(rule, depth + 1))
                return True
        self.note(ChainStep("fail", goal, depth=depth + 1))
        return False

    def by_all_premises(self, rule: Rule, depth: int) -> Recursive[bool]:
        if rule.premises:
            self.note(ChainStep("try", rule.conclusion, rule, depth))
        for premise in rule.premises:
            if not (yield self.by_some_rule(premise, depth + 1)):
                return False
        return True

    def note(self, step: ChainStep) -> None:
        self.deadline.check()
        check_steps(len(self.steps), self.max_steps)
        self.steps.append(step)


class _Attempt(NamedTuple):
    rule: Rule
    depth: int
    done: int = 0  # how many of its premises are proved


class _Backward:
    """A depth-first search in which each goal is pursued once.

    A rule waits for its next premise, and goes on when that is proved, whenever and by whatever route. So a
    cycle neither loops nor loses a proof, and the time is linear in the size of the rules.
    """

    def __init__(self, rules: list[Rule]) -> None:
        self.rules: dict[str, list[Rule]] = {}
        for rule in sorted(rules, key=lambda rule: bool(rule.premises)):  # facts first
            self.rules.setdefault(rule.conclusion, []).append(rule)
        self.proved: set[str] = set()
        self.waiting: dict[str, list[_Attempt]] = {}  # for each goal so far, the rules that need it next
        self.stack: list[_Attempt | ChainStep] = []  # beneath a goal's rules lies the report of their failure
        self.steps: list[ChainStep] = []

    def prove(self, goal: str) -> bool:
        if goal not in self.waiting:
            self.pursue(goal, 0)
        while self.stack and goal not in self.proved:
            match self.stack.pop():
                case _Attempt() as attempt if attempt.rule.conclusion not in self.proved:
                    self.advance(*attempt)
                case ChainStep() as failure if failure.atom not in self.proved:
                    self.steps.append(failure)
        return goal in self.proved

    def pursue(self, goal: str, depth: int) -> None:
        self.steps.append(ChainStep("goal", goal, depth=depth))
        self.waiting[goal] = []
        self.stack.append(ChainStep("fail", goal, depth=depth + 1))
        self.stack += [_Attempt(rule, depth + 1) for rule in reversed(self.rules.get(goal, []))]

    def advance(self, rule: Rule, depth: int, done: int) -> None:
        if rule.premises and not done:
            self.steps.append(ChainStep("try", rule.conclusion, rule, depth))
        while done < len(rule.premises) and rule.premises[done] in self.proved:
            done += 1
        if done == len(rule.premises):
            self.steps.append(fired(rule, depth))
            self.proved.add(rule.conclusion)
            self.stack += reversed(self.waiting[rule.conclusion])
            return
        premise = rule.premises[done]
        if premise in self.waiting:
            self.steps.append(ChainStep("wait", premise, depth=depth + 1))
        else:
            self.pursue(premise, depth + 1)
        self.waiting[premise].append(_Attempt(rule, depth, done + 1))

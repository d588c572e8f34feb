"""Backward chaining over Horn clauses (Russell and Norvig, section 7.5.4)."""

from typing import NamedTuple

from kb.syntax.problem import read_propositional
from kb.syntax.sentences import Sentence, Sentences
from kb.textbook.horn import FALSE, Rule, goals_of, horn_rules
from kb.textbook.traces import Chaining, ChainStep, fired


def backward_chain(sentences: Sentences, query: Sentence, timeout: float | None = None) -> Chaining:
    """Start from the query, and make goals of the premises of the rules that conclude it.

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
    search = _Backward(rules)
    entailed = all(map(search.prove, goals_of(formula))) or (FALSE in search.rules and search.prove(FALSE))
    return Chaining(formula, entailed, tuple(search.steps), tuple(rules))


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

"""Forward and backward chaining over Horn clauses (Russell and Norvig, section 7.5.4 and figure 7.15).

A goal clause, such as ~A | ~B, is the rule A & B -> false. Sentences from which false follows entail
everything, so both procedures watch for it, and their answer is always that of KB.ask.
"""

from collections import defaultdict, deque
from dataclasses import dataclass
from typing import NamedTuple

from kb.clauses.cnf import conjuncts, multiply_out
from kb.clauses.vocabulary import Clause, Vocabulary
from kb.formula import Atom, Constant, Formula
from kb.properties import Sentences, as_formulas
from kb.sentences import Sentence, as_formula
from kb.textbook.cnf_stages import cnf_stages
from kb.textbook.dpll import indented

FALSE = "false"  # no atom can have this name


class Rule(NamedTuple):
    """A Horn clause. With no premises, it is a fact."""

    premises: tuple[str, ...]
    conclusion: str

    def __str__(self) -> str:
        return f"{' & '.join(self.premises)} -> {self.conclusion}" if self.premises else self.conclusion


WORDING = {
    "fact": "{atom} is a fact",
    "infer": "infer {atom} by {rule}",
    "goal": "goal {atom}",
    "try": "try {rule}",
    "wait": "{atom} was a goal before, and is not proved so far",
    "fail": "no proof of {atom} so far",
}


class Step(NamedTuple):
    kind: str  # a key of WORDING; forward chaining has only "fact" and "infer"
    atom: str
    rule: Rule | None = None
    depth: int = 0  # how many goals it lies within

    def __str__(self) -> str:
        return WORDING[self.kind].format(atom=self.atom, rule=self.rule)


@dataclass(frozen=True)
class Chaining:
    """It is true when the query is entailed."""

    query: Formula
    entailed: bool
    steps: tuple[Step, ...]

    def __bool__(self) -> bool:
        return self.entailed

    def __str__(self) -> str:
        verdict = f"{self.query} {'follows' if self.entailed else 'does not follow'}"
        if any(step.atom == FALSE and step.kind in ("fact", "infer") for step in self.steps):
            verdict += ", as everything does: the sentences are inconsistent"
        return "\n".join([*(indented(step.depth, str(step)) for step in self.steps), verdict])


def forward_chain(sentences: Sentences, query: Sentence) -> Chaining:
    """Start from the facts, and fire each rule when the last of its premises is known.

    >>> print(forward_chain(["Rain", "Rain -> Wet"], "Wet"))
    Rain is a fact
    infer Wet by Rain -> Wet
    Wet follows
    """
    rules, formula = horn_rules(sentences), as_formula(query)
    wanted = set(_goals(formula))
    count = [len(rule.premises) for rule in rules]  # of the premises that are not yet known
    needing = defaultdict(list)
    for index, rule in enumerate(rules):
        for premise in rule.premises:
            needing[premise].append(index)
    agenda = deque(rule for rule in rules if not rule.premises)
    inferred: dict[str, Step] = {}
    while agenda and wanted and FALSE not in inferred:
        rule = agenda.popleft()
        if rule.conclusion not in inferred:
            inferred[rule.conclusion] = _fired(rule)
            wanted.discard(rule.conclusion)
            for index in needing[rule.conclusion]:
                count[index] -= 1
                if count[index] == 0:
                    agenda.append(rules[index])
    return Chaining(formula, not wanted or FALSE in inferred, tuple(inferred.values()))


def backward_chain(sentences: Sentences, query: Sentence) -> Chaining:
    """Start from the query, and make goals of the premises of the rules that conclude it.

    >>> print(backward_chain(["Rain", "Rain -> Wet"], "Wet"))
    goal Wet
      try Rain -> Wet
        goal Rain
          Rain is a fact
      infer Wet by Rain -> Wet
    Wet follows
    """
    search, formula = _Backward(horn_rules(sentences)), as_formula(query)
    entailed = all(map(search.prove, _goals(formula))) or (FALSE in search.rules and search.prove(FALSE))
    return Chaining(formula, entailed, tuple(search.steps))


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
        self.stack: list[_Attempt | Step] = []  # beneath a goal's rules lies the report of their failure
        self.steps: list[Step] = []

    def prove(self, goal: str) -> bool:
        if goal not in self.waiting:
            self.pursue(goal, 0)
        while self.stack and goal not in self.proved:
            match self.stack.pop():
                case _Attempt() as attempt if attempt.rule.conclusion not in self.proved:
                    self.advance(*attempt)
                case Step() as failure if failure.atom not in self.proved:
                    self.steps.append(failure)
        return goal in self.proved

    def pursue(self, goal: str, depth: int) -> None:
        self.steps.append(Step("goal", goal, depth=depth))
        self.waiting[goal] = []
        self.stack.append(Step("fail", goal, depth=depth + 1))
        self.stack += [_Attempt(rule, depth + 1) for rule in reversed(self.rules.get(goal, []))]

    def advance(self, rule: Rule, depth: int, done: int) -> None:
        if rule.premises and not done:
            self.steps.append(Step("try", rule.conclusion, rule, depth))
        while done < len(rule.premises) and rule.premises[done] in self.proved:
            done += 1
        if done == len(rule.premises):
            self.steps.append(_fired(rule, depth))
            self.proved.add(rule.conclusion)
            self.stack += reversed(self.waiting[rule.conclusion])
            return
        premise = rule.premises[done]
        if premise in self.waiting:
            self.steps.append(Step("wait", premise, depth=depth + 1))
        else:
            self.pursue(premise, depth + 1)
        self.waiting[premise].append(_Attempt(rule, depth, done + 1))


def horn_rules(sentences: Sentences) -> list[Rule]:
    """Read the clauses of each sentence's CNF as rules, or name a sentence that is not Horn."""
    vocabulary, rules = Vocabulary(), []
    for sentence in as_formulas(sentences):
        for clause in _clauses(sentence, vocabulary):
            conclusions = [vocabulary.spell(literal) for literal in clause if literal > 0]
            if len(conclusions) > 1:
                written = " | ".join(map(vocabulary.spell, clause))
                raise ValueError(
                    f"{sentence} is not a Horn sentence: its clause {written} "
                    "has more than one positive literal. Use KB.ask, which takes any sentence."
                )
            premises = tuple(vocabulary.spell(-literal) for literal in clause if literal < 0)
            rules.append(Rule(premises, conclusions[0] if conclusions else FALSE))
    return list(dict.fromkeys(rules))


def _clauses(sentence: Formula, vocabulary: Vocabulary) -> list[Clause]:
    """Give a CNF with no auxiliary variables, since their definitions would not be Horn."""
    clauses: list[Clause] = []
    for part, truth in conjuncts(sentence):
        small = multiply_out(part, truth, vocabulary)
        if small is None:
            cnf = cnf_stages(part if truth else ~part)[-1].formula
            small = multiply_out(cnf, True, vocabulary)
            assert small is not None, "a CNF has nothing left to multiply"
        clauses += small
    return clauses


def _goals(query: Formula) -> list[str]:
    goals = []
    for part, truth in conjuncts(query):
        if isinstance(part, Atom) and truth:
            goals.append(part.name)
        elif not isinstance(part, Constant):
            raise ValueError(f"chaining proves atoms, alone or joined by &. For {query}, use KB.ask.")
        elif part.value != truth:
            goals.append(FALSE)
    return goals


def _fired(rule: Rule, depth: int = 0) -> Step:
    return Step("infer" if rule.premises else "fact", rule.conclusion, rule, depth)

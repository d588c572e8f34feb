"""PL-FC-ENTAILS? (Russell and Norvig, figure 7.15): forward chaining over Horn clauses."""

from collections import defaultdict, deque

from kb.syntax.problem import read_propositional
from kb.syntax.sentences import Sentence, Sentences
from kb.textbook.horn import FALSE, Rule, goals_of, horn_rules
from kb.textbook.traces import Chaining, fired


def forward_chain(
    sentences: Sentences, query: Sentence, timeout: float | None = None, *, successful: bool = False
) -> Chaining:
    """Start from the facts, and fire each rule when the last of its premises is known.

    >>> print(forward_chain(["Rain", "Rain -> Wet"], "Wet"))
    Rain is a fact
    infer Wet by Rain -> Wet
    Wet follows
    """
    *told, formula = read_propositional(sentences, [query])
    rules = horn_rules(told, timeout)
    goals = set(goals_of(formula))
    entailed, inferred = pl_fc_entails(rules, goals) if goals else (True, {})
    trace = Chaining(formula, entailed, tuple(map(fired, inferred.values())), tuple(rules))
    return trace.successful() if successful else trace


def pl_fc_entails(rules: list[Rule], goals: set[str]) -> tuple[bool, dict[str, Rule]]:
    """Say whether all the goals follow, and give each symbol that was inferred with the rule that did it."""
    count = [len(rule.premises) for rule in rules]
    inferred: dict[str, Rule] = {}
    queue = deque((rule.conclusion, rule) for rule in rules if not rule.premises)
    with_premise, unproven = _by_premise(rules), set(goals)
    while queue:
        p, reason = queue.popleft()
        unproven.discard(p)
        if not unproven or p == FALSE:
            return True, inferred | {p: reason}
        if p not in inferred:
            inferred[p] = reason
            for c in with_premise[p]:
                count[c] -= 1
                if count[c] == 0:
                    queue.append((rules[c].conclusion, rules[c]))
    return False, inferred


def _by_premise(rules: list[Rule]) -> defaultdict[str, list[int]]:
    index = defaultdict(list)
    for c, rule in enumerate(rules):
        for premise in rule.premises:
            index[premise].append(c)
    return index

"""The list of symbols that a run of forward or backward chaining establishes, and whether a list is one."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from kb.formula import Formula
from kb.homework.format import Options
from kb.homework.source import symbol, unquoted
from kb.textbook.backward_chaining import backward_chain
from kb.textbook.horn import FALSE, Rule, goals_of
from kb.textbook.pl_fc_entails import forward_chain


class Chain:
    def __init__(self, sentences: Sequence[Formula], query: Formula, options: Options) -> None:
        self.backward = options.method == "bc"
        self.run = (backward_chain if self.backward else forward_chain)(sentences, query, options.timeout)
        self.rules, self.goals = self.run.rules, goals_of(query)

    def symbols(self) -> list[str]:
        """List the symbols in the order in which they are established. Backwards, only those of the proof."""
        fired = {rule.conclusion: rule for rule in self.run.fired}
        needed = _behind([*self.goals, FALSE], fired.values()) if self.backward and self.run else fired
        symbols = [name for name in fired if name in needed and name != FALSE]
        return [*dict.fromkeys([*symbols, *self.goals])] if self.run else symbols  # from false, all follows

    def faults(self, listed: list[str]) -> Iterator[str]:
        """Rules may fire in any order, so each symbol need only be a fact or follow from those before it."""
        rules, known = _by_conclusion(self.rules), set[str]()
        relevant = _behind([*self.goals, FALSE], self.rules)
        for word in listed:
            name = symbol(word).name
            ways = rules[name] + rules[FALSE] * (name in self.goals)
            if name in known:
                yield f"`{word}` is listed twice."
            elif not ways:
                yield f"`{word}` is listed, but it is no fact and no rule concludes it."
            elif not any(known.issuperset(rule.premises) for rule in ways):
                lacking = next(premise for premise in ways[0].premises if premise not in known)
                needs = unquoted(f"`{str(ways[0]).replace('->', '=>')}` needs `{lacking}`")
                yield f"`{word}` does not follow from the symbols listed before it: {needs}."
            elif self.backward and name not in relevant:
                yield f"`{word}` is never a goal: no rule on the way to the query needs it."
            elif self.backward and known.issuperset(self.goals):
                yield f"`{word}` comes after the query, where backward chaining stops."
            known.add(name)
        yield from (
            f"the list lacks the query, `{unquoted(goal)}`." for goal in self.goals if goal not in known
        )


def _by_conclusion(rules: Iterable[Rule]) -> defaultdict[str, list[Rule]]:
    index = defaultdict(list)
    for rule in rules:
        index[rule.conclusion].append(rule)
    return index


def _behind(goals: list[str], rules: Iterable[Rule]) -> set[str]:
    """Give the goals, the premises of the rules that conclude them, and so on."""
    index, found, stack = _by_conclusion(rules), set(goals), list(goals)
    while stack:
        new = {premise for rule in index[stack.pop()] for premise in rule.premises} - found
        found |= new
        stack += new
    return found

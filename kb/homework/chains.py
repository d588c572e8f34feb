"""The list of symbols that a run of forward or backward chaining establishes, and whether a list is one."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from kb.deadline import Deadline
from kb.formula import Formula
from kb.homework.format import Options
from kb.homework.source import symbol, unquoted
from kb.textbook.backward_chaining import backward_chain
from kb.textbook.horn import FALSE, Rule, goals_of
from kb.textbook.pl_fc_entails import forward_chain, pl_fc_entails

SEPARATOR = re.compile(r"(?:[\s,;.'()\[\]{}→]|->)++")  # as programs print a list
QUERY = "?"  # the goal above all others, whose premises are the query's symbols


class Chain:
    def __init__(self, sentences: Sequence[Formula], query: Formula, options: Options) -> None:
        self.backward = options.method == "bc"
        self.run = (backward_chain if self.backward else forward_chain)(sentences, query, options.timeout)
        self.goals, self.timeout = goals_of(query), options.timeout
        self.ways: defaultdict[str, list[Rule]] = defaultdict(list)  # the rules that establish each symbol
        for rule in self.run.rules:
            self.ways[rule.conclusion].append(rule)
        for goal in set(self.goals):
            self.ways[goal] += self.ways[FALSE]  # from false, all follows

    def symbols(self) -> list[str]:
        """List the symbols in the order in which they are established. Backwards, only those of the proof."""
        fired = {rule.conclusion: rule for rule in self.run.fired}
        symbols = _premises_first(self.goals, fired) if self.backward and self.run else [*fired]
        return [
            name for name in dict.fromkeys(symbols + self.goals if self.run else symbols) if name != FALSE
        ]

    def faults(self, text: str) -> Iterator[str]:
        """Rules may fire in any order, so forwards each symbol need only follow from those before it."""
        known: dict[str, list[Rule]] = {}  # each symbol so far, with the rules that may have established it
        relevant = self._behind(self.goals)
        for word in filter(None, SEPARATOR.split(text)):
            if not re.fullmatch(r"\w+", word):
                yield f"`{word}` is listed, but it is not a symbol."
                continue
            ways = self.ways[name := symbol(word).name]
            ready = [rule for rule in ways if all(premise in known for premise in rule.premises)]
            if name in known:
                yield f"`{word}` is listed twice."
            elif not ways:
                yield f"`{word}` is listed, but it is no fact and no rule concludes it."
            elif not ready:
                lacking = next(premise for premise in ways[0].premises if premise not in known)
                needs = unquoted(f"`{str(ways[0]).replace('->', '=>')}` needs `{lacking}`")
                yield f"`{word}` does not follow from the symbols listed before it: {needs}."
            elif self.backward and name not in relevant:
                yield f"`{word}` is never a goal: no rule on the way to the query needs it."
            elif self.backward and all(goal in known for goal in self.goals):
                yield f"`{word}` comes after the query, where backward chaining stops."
            known[name] = ready
        yield from (
            f"the list lacks the query, `{unquoted(goal)}`." for goal in self.goals if goal not in known
        )
        if self.backward and (stray := self._out_of_order(known)):
            yield (
                f"`{unquoted(stray)}` is no goal at its place. Backward chaining is depth-first: "
                "it finishes one premise before it begins the next, and tries another rule only if one fails."
            )

    def _out_of_order(self, listed: dict[str, list[Rule]]) -> str | None:
        """Name a symbol that no depth-first search establishes at its place in the list.

        Read from its end, the list goes down from each goal to its subgoals: first the premises of the rule
        that succeeded, and then whatever the rules that failed had established. We give each symbol to the
        deepest open goal that can take it, since that leaves the most goals open for the rest.
        """
        deadline = Deadline(self.timeout)
        open_goals = {QUERY: [Rule(tuple(self.goals), QUERY)]}  # each with the rules that may have proved it
        for name in reversed(listed):
            while open_goals:
                deadline.check()
                goal = next(reversed(open_goals))
                open_goals[goal] = [rule for rule in open_goals[goal] if name in rule.premises]
                if open_goals[goal] or name in self._behind_failures(goal, open_goals, listed):
                    break
                del open_goals[goal]
            else:
                return name
            open_goals[name] = listed[name]
        return None

    def _behind_failures(self, goal: str, open_goals: Collection[str], listed: Collection[str]) -> set[str]:
        """Give the subgoals of the goal's rules that fail. A subgoal that is already open fails too."""
        if len(self.ways[goal]) < 2:
            return set()
        subgoals = self._behind((name for rule in self.ways[goal] for name in rule.premises), open_goals)
        rules = [rule for name in subgoals for rule in self.ways[name] if rule.conclusion != FALSE]
        _, provable = pl_fc_entails(rules, {QUERY})
        failing = [rule for rule in self.ways[goal] if any(name not in provable for name in rule.premises)]
        proved = provable.keys() & listed  # these have their own place in the list, after their subgoals
        # The other open goals may have been pursued only afterwards.
        surely_open = [goal, *self.goals] if len(self.goals) == 1 else [goal]
        return self._behind((name for rule in failing for name in rule.premises), surely_open, proved)

    def _behind(
        self, goals: Iterable[str], without: Collection[str] = (), ends: Collection[str] = ()
    ) -> set[str]:
        """Give the goals, the premises of the rules that conclude them, and so on, down to the `ends`."""
        found, stack = set[str](), list(goals)
        while stack:
            if (name := stack.pop()) not in found and name not in without:
                found.add(name)
                if name not in ends:
                    stack += [premise for rule in self.ways[name] for premise in rule.premises]
        return found


def _premises_first(goals: list[str], fired: Mapping[str, Rule]) -> list[str]:
    """Walk a proof depth-first. A goal that no rule concluded follows from false."""
    order, seen = [], set()
    stack = [(goal, False) for goal in reversed(goals)]
    while stack:
        name, is_proved = stack.pop()
        if is_proved:
            order.append(name)
        elif name not in seen:
            seen.add(name)
            premises = (fired.get(name) or fired[FALSE]).premises
            stack += [(name, True), *((premise, False) for premise in reversed(premises))]
    return order

"""A run of forward chaining: the symbols in the order in which they are inferred, each with its rule."""

import re
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from kb.assignments.outcome import RIGHT, Marker, Outcome, Unclear, wrong
from kb.assignments.writing import plain_lines, quoted
from kb.formula import And, Atom, Formula, Implies
from kb.syntax.problem import Problem

ARROW = r"[-=]+>|[→⇒⊃]|\\(?:[Rr]ightarrow|to|implies)\b"
BEFORE_CONCLUSION = r"\b(?:so|gives?|infer|hence|therefore|thus|then|get|add|derive|conclude)\b|∴"
BEFORE_REASON = r"\b(?:by|from|using|because|since|via|rule)\b|[(\[:]"


class Rule(NamedTuple):
    premises: frozenset[str]  # none for a fact
    conclusion: str


def chaining(problem: Problem) -> Marker:
    if problem.is_first_order or not isinstance(problem.query, Atom):
        raise ValueError("chaining needs a query that is one propositional symbol.")
    rules = [_as_rule(sentence) for sentence in problem.sentences]
    names = sorted({name for each in problem.sentences for name in each.atoms}, key=len, reverse=True)
    symbol = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)")
    return partial(_outcome, rules, problem.query.name, symbol)


def _as_rule(sentence: Formula) -> Rule:
    if isinstance(sentence, Atom):
        return Rule(frozenset(), sentence.name)
    if isinstance(sentence, Implies):
        body, head = sentence.operands
        if isinstance(head, Atom) and all(isinstance(part, And | Atom) for part in body.parts()):
            return Rule(frozenset(body.atoms), head.name)
    raise ValueError(f"chaining needs facts, and rules such as A & B -> C, but {sentence} is neither.")


def _outcome(rules: Sequence[Rule], query: str, symbol: re.Pattern[str], text: str) -> Outcome:
    known = {rule.conclusion for rule in rules if not rule.premises}
    faults, skipped = [], False
    for line in plain_lines(text):
        if known.issuperset(symbol.findall(line)):  # a fact, a summary, or prose
            skipped |= not symbol.search(line)
            continue
        if re.match(r"(?i)(?:to )?(?:prove|proof|goal|query)\b", line):
            continue
        claimed = _claim(line, rules, symbol)
        if claimed not in rules:
            faults.append(f"{quoted(line)}: no rule gives {claimed.conclusion} from these symbols.")
        elif missing := sorted(claimed.premises - known):
            if not re.search(f"{BEFORE_CONCLUSION}|{BEFORE_REASON}", line, re.IGNORECASE):
                raise Unclear(f"{quoted(line)} cannot fire yet, but it may be only a copy of the rule.")
            faults.append(f"{quoted(line)}: {missing[0]} has not been inferred yet.")
        known.add(claimed.conclusion)  # a mistake is blamed once
    if faults:
        return wrong(*faults)
    if query not in known and skipped:
        raise Unclear(f"{query} is not reached, but some lines name no symbol of the question.")
    return RIGHT if query in known else wrong(f"no step is wrong, but {query} is not reached.")


def _claim(line: str, rules: Sequence[Rule], symbol: re.Pattern[str]) -> Rule:
    """Read "infer E by C & G -> E", "E from C, G", "C and G give E", "E (rule 6)" or "C & G -> E"."""
    if not re.search(r"(?i)\b(?:not|never|cannot|no)\b|n't", line):
        *before, after = re.split(f"{ARROW}|{BEFORE_CONCLUSION}", line, flags=re.IGNORECASE)
        earlier, later = symbol.findall(" ".join(before)), symbol.findall(after)
        if len(later) == 1 and (premises := frozenset(earlier) - {later[0]}):
            return Rule(premises, later[0])
        first, *reason = re.split(BEFORE_REASON, line, maxsplit=1, flags=re.IGNORECASE)
        if len(heads := symbol.findall(first)) == 1 and (cited := symbol.findall("".join(reason))):
            return Rule(frozenset(cited) - {heads[0]}, heads[0])
        numbers = [int(each) for each in re.findall(r"\d{1,4}", symbol.sub("", line))]
        if len(numbers) == 1 and 0 < numbers[0] <= len(rules):
            rule = rules[numbers[0] - 1]
            if symbol.findall(line) == [rule.conclusion]:
                return rule
    raise Unclear(f'{quoted(line)} was not understood. Write each step as in "infer C by A & B -> C".')

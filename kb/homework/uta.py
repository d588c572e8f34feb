"""UT Arlington, CSE 4308 and 5360: rules, facts and a statement in prefix notation, in three files."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from kb.answer import Verdict
from kb.base import KB
from kb.formula import And, Formula, Iff, Implies, Not, Or
from kb.homework.format import Options, Solution, facts, refuse_look_alikes
from kb.homework.source import Source, Span, symbol
from kb.syntax.confusions import atom_warnings
from kb.syntax.sentences import exactly

CONNECTIVES: dict[str, tuple[int | None, Callable[[list[Formula]], Formula]]] = {  # None: any number
    "and": (None, And.of),
    "or": (None, Or.of),
    "xor": (None, partial(exactly, 1)),  # our own xor is parity
    "not": (1, lambda operands: Not(*operands)),
    "if": (2, lambda operands: Implies(*operands)),
    "iff": (2, lambda operands: Iff(*operands)),
}
PHRASES = {
    Verdict.ENTAILED: "definitely true",
    Verdict.CONTRADICTED: "definitely false",
    Verdict.UNKNOWN: "possibly true, possibly false",
    Verdict.INCONSISTENT: "both true and false",
}
REASONS = {
    Verdict.ENTAILED: "the statement is true in every model of the rules and facts",
    Verdict.CONTRADICTED: "the statement is false in every model of the rules and facts",
    Verdict.UNKNOWN: "the statement is true in some models of the rules and facts, and false in others",
    Verdict.INCONSISTENT: "the rules and facts have no model",
}
CLAIM = re.compile(  # a phrase, with any words beside it that change its meaning
    r"\b(?:(?:not|never|\w+n t) )?(?:definitely|possibly|both)"
    r"(?: (?:(?:definitely|possibly|both|and|or|not) )*+(?:true|false)\b)++"
)
PREFIX = re.compile(r"^[^\S\n]*+\(\s*+(?:and|or|xor|iff?)\s", re.IGNORECASE | re.MULTILINE)


def recognises(sources: Sequence[Source]) -> bool:
    return len(sources) == 3 or any(PREFIX.search(source.text) for source in sources)


def solve(sources: Sequence[Source], options: Options) -> Solution:
    rules, given, question = sources
    kb = KB(*map(read_statement, [*rules.lines(), *given.lines()]), timeout=options.timeout)
    query = read_statement(asked := question.first_line())
    for second in question.lines()[1:2]:
        second.warn("only the first statement of this file is the query.")
    if not rules.lines():
        rules.content().warn("the file has no rules.")
    refuse_look_alikes(kb, [~query, query], question)
    verdict = kb.classify(query)
    data = facts(asked.text, verdict) | {"result": PHRASES[verdict]}
    return Solution(
        [PHRASES[verdict]], data, partial(difference, verdict), atom_warnings(kb.atoms, query.atoms)
    )


def read_statement(line: Span) -> Formula:
    """Read a symbol, or a connective and its operands in brackets.

    >>> read_statement(Source("rules.txt", "(if A (xor B C D))").first_line())
    parse('A -> exactly(1; B; C; D)')
    """
    operands: list[Formula] = []
    opened: list[tuple[Span, str, list[Formula]]] = []  # a bracket, its connective, and the operands outside
    for token in line.find(r"\(\s*+\w*+|\w++|\S"):
        if operands and not opened and token.text != ")":
            raise token.error("the statement has ended. Check its brackets, or give this a line of its own.")
        if token.text[0] == "(":
            if (connective := token.text[1:].strip().lower()) not in CONNECTIVES:
                raise token.error(f"a connective must follow this bracket: {', '.join(CONNECTIVES)}.")
            opened.append((token, connective, operands))
            operands = []
        elif token.text == ")":
            if not opened:
                raise token.error("this bracket closes nothing. Remove it, or add a (.")
            bracket, connective, outside = opened.pop()
            outside.append(_applied(connective, operands, bracket))
            operands = outside
        elif token.text.lower() in CONNECTIVES:
            raise token.error(f"a connective comes first in its own brackets: ({token.text} ...).")
        elif re.match(r"\w", token.text):
            operands.append(symbol(token.text))
        else:
            raise token.error(f"expected a symbol or a bracket, but found {token.text!r}.")
    if opened:
        raise opened[-1][0].error("this bracket is not closed on its line. Add a ).")
    return operands[0]


def _applied(connective: str, operands: list[Formula], bracket: Span) -> Formula:
    wanted, meaning = CONNECTIVES[connective]
    if wanted not in (None, len(operands)):
        takes = "1 operand" if wanted == 1 else f"{wanted} operands"
        raise bracket.error(f"{connective} takes {takes}, not {len(operands)}.")
    try:
        return meaning(operands)
    except ValueError as too_deep:
        raise bracket.error(str(too_deep)) from None


def difference(verdict: Verdict, output: Source) -> str | None:
    """Capitals, punctuation and other words do not count."""
    lines = (" ".join(re.findall(r"[a-z]+", line.text.lower())) for line in output.lines())
    said = dict.fromkeys(claim for line in lines for claim in CLAIM.findall(line))
    if " ".join(said) == PHRASES[verdict].replace(",", ""):
        return None
    found = " and ".join(f"`{claim}`" for claim in said) or "none of the four phrases"
    return f"the output says {found}, but the answer is `{PHRASES[verdict]}`: {REASONS[verdict]}."

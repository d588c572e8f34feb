"""USC, CSCI 561: counted queries and first-order sentences, answered with TRUE or FALSE for each query."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from kb.deadline import WORK_PER_SECOND
from kb.errors import ParseError
from kb.formula import FALSE, Formula
from kb.homework.format import Options, Solution
from kb.homework.source import Source, Span, blocks_of

ATOM = re.compile(r"(?<!\w)(\w++)\s*+\(\s*+(\w++(?:\s*+,\s*+\w++)*+)\s*+\)")
STRAY = r"\w+|[^\s~¬&^∧|∨=>⇒→()]"  # outside an atom
NOTATION = "A sentence has atoms such as Likes(x, Ann), joined by ~, &, | and =>. There are no functions."


def recognises(sources: Sequence[Source]) -> bool:
    lines = [line.text for line in sources[0].lines()]
    return any(map(str.isdecimal, lines)) and any(map(ATOM.search, lines))


def solve(sources: Sequence[Source], options: Options) -> Solution:
    from kb.fol.base import FolKB  # the other courses need no first-order logic
    from kb.fol.question import SECONDS

    asked, told = read(sources[0])
    queries = [sentence(line, is_query=True) for line in asked]
    kb = FolKB(*map(sentence, told), timeout=options.timeout or SECONDS, names="textbook")
    answers = [*map(kb.ask, queries)]
    is_inconsistent = all(answers) and _is_inconsistent(kb.sentences)
    questions = [{"query": line.text, "entailed": yes} for line, yes in zip(asked, answers, strict=True)]
    return Solution(
        [*map(_word, answers)],
        {"questions": questions},
        lambda output: next(differences(asked, answers, output), None),
        ["the knowledge base is inconsistent, so everything follows."] if is_inconsistent else [],
    )


def _is_inconsistent(sentences: Sequence[Formula]) -> bool:
    from kb.fol.question import short_search

    search = short_search(sentences, FALSE, WORK_PER_SECOND)
    return bool(search and search.follows)


def read(source: Source) -> tuple[list[Span], list[Span]]:
    """Give the queries, which have a count or else one line, and the sentences."""
    first = source.first_line()
    uncounted, blocks = blocks_of(source.lines())
    if len(uncounted) > 1:
        raise uncounted[1].error("the number of sentences must come here, after the query.")
    groups = [uncounted] if uncounted else []
    for count, lines in blocks:
        if len(groups) == 2:
            raise count.error("expected a sentence or the end of the file, but found another count.")
        if float(count.text) != len(lines):  # int() refuses a very long number
            following = "1 line follows" if len(lines) == 1 else f"{len(lines)} lines follow"
            raise count.error(f"the count says {count.text}, but {following}. Correct one of them.")
        groups.append(lines)
    if len(groups) < 2 or not groups[0]:
        raise first.error("expected the queries, then the number of sentences, and then those sentences.")
    return groups[0], groups[1]


def sentence(line: Span, is_query: bool = False) -> Formula:
    """Read a line. A query with a variable asks whether there is a value for it."""
    from kb.syntax.first_order.formulas import Exists, free_variables
    from kb.syntax.first_order.reading import Reading

    outside = line._replace(text=ATOM.sub(lambda atom: " " * len(atom[0]), line.text))
    if strays := outside.find(STRAY):
        raise strays[0].error(f"cannot read {strays[0].text!r} here. {NOTATION}")
    text = ATOM.sub(_in_our_notation, line.text).replace("^", "&")
    try:
        _, _, formula = Reading("textbook").read([], text, finding=True)
    except ParseError:
        raise line.error(f"a bracket, a connective or an atom is missing or misplaced. {NOTATION}") from None
    assert formula is not None
    return Exists.over(free_variables(formula), formula) if is_query else formula


def _in_our_notation(atom: re.Match[str]) -> str:
    """Give each name a prefix, so that none is a keyword, and a predicate may share a constant's name."""
    names = re.findall(r"\w+", atom[2])
    terms = [f"?v_{name}" if name[0].islower() else f'"C_{name}"' for name in names]
    return f' "P{len(terms)}_{atom[1]}"({", ".join(terms)}) '


def differences(asked: Sequence[Span], answers: Sequence[bool], output: Source) -> Iterator[str]:
    words = output.content().find(r"[^\s,;]+")
    for number, (query, answer, word) in enumerate(zip_longest(asked, answers, words), 1):
        if query is None:
            yield f"`{word.text}` (line {word.line}) is one answer too many."
        elif word is None or word.text.upper() != _word(answer):
            found = "is missing" if word is None else f"is `{word.text}` (line {word.line})"
            why = f"`{query.text}` {'follows' if answer else 'does not follow'}"
            yield f"answer {number} {found}. It should be `{_word(answer)}`, since {why}."


def _word(entailed: bool) -> str:
    return "TRUE" if entailed else "FALSE"

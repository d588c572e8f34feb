"""Swinburne, COS30019: TELL and ASK, answered by a count of models, or by forward or backward chaining."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from kb.base import KB
from kb.errors import ParseError
from kb.formula import Formula
from kb.homework.chains import Chain
from kb.homework.format import Options, Solution, cautions, facts, follows, refuse_look_alikes
from kb.homework.source import Source, Span, unquoted
from kb.syntax.names import RESERVED
from kb.syntax.parser import parse
from kb.textbook.horn import goals_of, horn_rules

METHODS = "tt", "fc", "bc"
# In capitals a heading may stand anywhere. In small letters it could be a symbol, so it must begin a line.
HEADING = r"(?m)\b{0}\b[ \t]*+:?|^[ \t]*+(?i:{0})[ \t]*+(?::|$)"
TELL, ASK = HEADING.format("TELL"), HEADING.format("ASK")
# A line, and any that can only continue it: there is a connective on one side of the break.
QUERY = r"[^\s;](?:[&|>~(][ \t]*+\n|\n(?=[ \t]*+(?:[&|)]|<?=>))|.)*+"
AWKWARD_SYMBOL = re.compile(rf"\b(?:\d\w*+|{'|'.join(RESERVED)})\b")  # our parser needs quotes
SLIPS = {
    r"=\s++>|<\s++=>|\|\s++\|": "this connective has a space in it. Remove the space.",
    r"(?<=\w)(?:\s++\w|\s*+[(~]|,)": "a connective or a ; is missing here.",
}

# In an output. "NO such file" is no answer, and in small letters the word must begin its line.
ANSWER = r"(?m)\b(?:YES\b|NO\b(?![ \t]++[^\W\d])).*|^[ \t]*+(?i:yes|no)\b(?![ \t]++[^\W\d]).*"
LEAD = re.compile(r"\s*+(\w++)(?:[\s:=,!>]|\.(?!\d)|[-–](?=[\s>]))*+")  # YES, and the punctuation after it
COUNT = re.compile(r"[(\[]?(?P<number>\d(?:[\d\s,.'’_]*\d)?)\b\D*?(?:\(.*\)\W*+)?")  # 1,024 models (0.1 s)
THOUSANDS = re.compile(r"[1-9]\d{0,2}(\D)\d{3}(?:\1\d{3})*+")

Faults = Callable[[str], Iterator[str]]  # of the text after YES


def recognises(sources: Sequence[Source]) -> bool:
    return bool(sources[0].content().find(HEADING.format("(?:TELL|ASK)")))


def solve(sources: Sequence[Source], options: Options) -> Solution:
    told, asked = read(sources[0])
    sentences, query = [*map(read_sentence, told)], read_sentence(asked)
    kb = KB(*sentences, timeout=options.timeout)
    refuse_look_alikes(kb, [~query], sources[0])
    verdict = kb.classify(query)
    data = facts(asked.text.strip(), verdict) | {"method": options.method}
    faults: Faults
    if options.method == "tt":
        data["models"] = models = kb.count()
        wider = models << len({*query.atoms} - {*kb.atoms})
        details, faults = str(models), partial(faults_in_count, str(models), str(wider))
    else:
        try:
            chain = Chain(sentences, query, options)
        except ValueError:  # find its place
            for sentence, span in zip(sentences, told, strict=True):
                _require(horn_rules, sentence, span, "chaining needs Horn clauses, such as a & b => c.")
            _require(goals_of, query, asked, "chaining proves symbols, alone or joined by &.")
            raise
        data["symbols"] = symbols = [*map(unquoted, chain.symbols())]
        details, faults = ", ".join(symbols), chain.faults
    answer = f"YES: {details}" if follows(verdict) else "NO"
    return Solution([answer], data, partial(difference, answer, faults), cautions(kb, query, verdict))


def read(source: Source) -> tuple[list[Span], Span]:
    """Find the sentences and the query. What follows the query, often an expected answer, is left alone."""
    first, text = source.first_line(), source.content()
    if not (tells := text.find(TELL)):
        raise first.error(f"expected the word TELL, but found {first.text.split()[0]!r}.")
    start = tells[0].offset + len(tells[0].text)
    for line in text.part(0, tells[0].offset).find(r"\S.*"):
        if re.search(r"\w\s*+(?:;\s*+$|&|\||<?=>)|~\w", line.text) or _has_only_symbols(
            line, text.part(start)
        ):
            raise line.error("this comes before TELL. Move it below, or put # before it if it is a title.")
    if not (asks := text.part(start).find(ASK)):
        raise source.lines()[-1].error("the file ends without the word ASK. Put it before the query.")
    if not (after := text.part(asks[0].offset + len(asks[0].text)).find(QUERY)):
        raise asks[0].error("a query must follow ASK.")
    query, *more = after[0].find(r"[^\s;][^;]*+")
    if more:
        raise more[0].error("ASK takes one query. Join them with &, or give each a file.")
    told = text.part(start, asks[0].offset)
    for second in [*asks[1:], *(line for line in after[1:2] if _has_only_symbols(line, told))]:
        raise second.error(
            "this begins a second query. Give each a file, or put # before it if it is a remark."
        )
    return told.find(r"[^\s;][^;]*+"), query


def _has_only_symbols(line: Span, sentences: Span) -> bool:
    words = set(re.findall(r"\w+", line.text))
    return bool(words) and words <= set(re.findall(r"\w+", sentences.text))


def read_sentence(span: Span) -> Formula:
    for pattern, cause in SLIPS.items():
        for slip in span.find(pattern):
            raise slip.error(cause)
    text = AWKWARD_SYMBOL.sub(r'"\g<0>"', span.text.rstrip()).replace("\n", " ")
    try:
        return parse(text)
    except ParseError as error:
        raise span.part(len(unquoted(text[: error.column - 1]))).error(error.cause) from None


def _require(reader: Callable[[Formula], object], formula: Formula, span: Span, cause: str) -> None:
    try:
        reader(formula)
    except ValueError:
        raise span.error(f"{cause} Use the method tt.") from None


def difference(answer: str, faults: Faults, output: Source) -> str | None:
    """Other lines do not count, nor does a number or a list after NO."""
    said = output.content().find(ANSWER)
    if len(said) != 1:
        return f"the output has {len(said) or 'no'} lines with YES or NO. It should be one line: `{answer}`."
    _, word, details = LEAD.split(said[0].text.rstrip(), maxsplit=1)
    if not answer.startswith(word.upper()):
        reason = "the query does not follow" if answer == "NO" else "the query follows"
        return f"the output says {word}, but {reason}: the answer is `{answer}`."
    if answer == "NO":
        return "the output says both NO and YES. The answer is `NO`." if "YES" in details else None
    if not details:
        return f"nothing follows YES on its line. The answer is one line: `{answer}`."
    return next(faults(details), None)


def faults_in_count(models: str, wider: str, details: str) -> Iterator[str]:
    """The handout leaves open whether the table also has columns for symbols that only the query has."""
    if not re.match(r"\W*+\d", details):
        yield f"YES lacks the number of models, {models}. A list of symbols needs the method fc or bc."
    elif _number(details) not in (models, wider) or re.search(r"\bNO\b", details):
        yield f"the output counts {details}, but the number of models of the knowledge base is {models}."


def _number(details: str) -> str | None:
    """Give the digits of the one number that the text states.

    >>> _number("1,024 models"), _number("3.0"), _number("3 or 4")
    ('1024', '3', None)
    """
    if not (found := COUNT.fullmatch(details)):
        return None
    number = found["number"]
    return (
        re.sub(r"\D", "", number) if THOUSANDS.fullmatch(number) else re.sub(r"^0+(?=\d)|\.0+$", "", number)
    )

"""HCMUS, CSC14003: a query and counted clauses, answered with each round of PL-RESOLUTION."""

import re
from collections.abc import Collection, Iterator, Sequence

from kb.base import KB
from kb.clauses.rewriting import TooManyLiterals
from kb.errors import ParseError
from kb.formula import And
from kb.homework.format import Options, Solution, cautions, facts
from kb.homework.source import Block, ClauseNotation, Source, Span, blocks_of, disjunction
from kb.proofs.checker import opposite
from kb.textbook.errors import TooManyClauses
from kb.textbook.pl_resolution import EMPTY, pl_resolution
from kb.textbook.traces import Resolution, TextClause

NOTATION = ClauseNotation("OR", "-", r"[A-Z]\d*", "a capital letter")


def recognises(sources: Sequence[Source]) -> bool:
    return any(re.fullmatch(r"\d+|-?[A-Z] +OR .*", line.text) for line in sources[0].lines())


def solve(sources: Sequence[Source], options: Options) -> Solution:
    asked, told = read(sources[0])
    kb, query = KB(*map(disjunction, told), timeout=options.timeout), And.of([*map(disjunction, asked)])
    verdict = kb.classify(query)
    try:
        right = pl_resolution(kb, query, timeout=options.timeout)
    except (TooManyClauses, TooManyLiterals) as error:
        raise ValueError(
            f"{sources[0].name}: {error.cause} The last line would be {_last(kb.ask(query))}."
        ) from None
    rounds = [[*map(written, new)] for new in right.rounds]
    lines = [line for new in rounds for line in [str(len(new)), *new]]
    return Solution(
        [*lines, _last(bool(right))],
        facts([*map(NOTATION.write, asked)], verdict) | {"rounds": rounds},
        lambda output: next(differences(right, output), None),
        cautions(kb, query, verdict),
    )


def read(source: Source) -> tuple[list[tuple[str, ...]], list[tuple[str, ...]]]:
    """Give the clauses of the query, which has a count or else one line, and those of the KB."""
    first = source.first_line()
    uncounted, blocks = blocks_of(source.lines())
    groups = [[*map(NOTATION.read, uncounted)]] if uncounted else []
    if len(uncounted) > 1:
        raise uncounted[1].error("the number of the KB's clauses must come here, after the query.")
    for count, lines in blocks:
        if len(groups) == 2:
            raise count.error("expected a clause or the end of the file, but found another count.")
        groups.append([*map(NOTATION.read, lines)])
        if not _counts(count, lines):
            raise count.error(f"the count says {count.text}, but {_following(lines)}. Correct one of them.")
    if len(groups) < 2 or not groups[0]:
        raise first.error("expected the query, then the number of the KB's clauses, and then those clauses.")
    return groups[0], groups[1]


def written(clause: Collection[str]) -> str:
    return NOTATION.write(sorted(clause, key=lambda literal: (literal.lstrip("~"), literal))) or "{}"


def differences(right: Resolution, output: Source) -> Iterator[str]:
    """Compare round by round. The order of the clauses within a round is free."""
    lines = output.lines()
    last = lines.pop().text if lines and len(lines[-1].text) > 1 and lines[-1].text.isalpha() else None
    uncounted, blocks = blocks_of(lines)
    if uncounted:
        yield f"line {uncounted[0].line} should be the number of new clauses in round 1."
    for number, (block, _) in enumerate(zip(blocks, right.rounds, strict=False), 1):
        yield from (f"round {number} {fault}." for fault in _faults_in_round(right, number, block))
    rounds, ending = len(right.rounds), "gives `{}`" if right else "gives no new clause"
    if len(blocks) < rounds:
        new = right.rounds[len(blocks)]
        example = f"It gives {_derivation(new[0], right)}" if new else "It gives no new clause, so it is `0`"
        yield f"round {len(blocks) + 1} is missing. {example}."
    if len(blocks) > rounds:
        yield f"round {rounds + 1} is one too many: round {rounds} {ending}, and so is the last."
    if (last or "").upper() != (answer := _last(bool(right))):
        found = f"is `{last}`" if last else "is missing"
        yield f"the last line {found}. It should be `{answer}`, since round {rounds} {ending}."


def _faults_in_round(right: Resolution, number: int, block: Block) -> Iterator[str]:
    count, lines = block
    try:
        listed = [
            EMPTY if line.text.replace(" ", "") == "{}" else frozenset(NOTATION.read(line)) for line in lines
        ]
    except ParseError as error:
        yield f"has `{error.text.strip()}` (line {error.line}), which is not a clause like `A OR B` or `{{}}`"
        return
    theirs, ours = set(listed), right.rounds[number - 1]
    yield from (f"lacks {_derivation(clause, right)}" for clause in ours if clause not in theirs)
    unlisted = set(ours)
    for line, clause in zip(lines, listed, strict=True):
        if clause and len(line.text.split()) > 2 * len(clause) - 1:
            yield f"has `{line.text}` (line {line.line}), which repeats a literal: write `{written(clause)}`"
        elif clause not in unlisted:
            yield f"has `{line.text}` (line {line.line}), {_why_not(clause, right, number)}"
        unlisted.discard(clause)
    if not _counts(count, lines):
        yield f"has the count {count.text} (line {count.line}), but {_following(lines)}"


def _why_not(clause: TextClause, right: Resolution, number: int) -> str:
    if any(opposite(literal) in clause for literal in clause):
        return "which is a tautology"
    if clause not in right.parents:
        return "which is not the resolvent of two clauses known at its start (given tautologies are dropped)"
    due = next((n for n, new in enumerate(right.rounds, 1) if clause in new), 0)
    if due == number:
        return "which it has already listed"
    if due > number:
        return f"which belongs to round {due}: a round resolves only the clauses known at its start"
    return f"which is already known from {f'round {due}' if due else 'the KB or the negated query'}"


def _derivation(clause: TextClause, right: Resolution) -> str:
    first, second = map(written, right.parents[clause])
    return f"`{written(clause)}`, the resolvent of `{first}` and `{second}`"


def _counts(count: Span, lines: list[Span]) -> bool:
    return float(count.text) == len(lines)  # int() refuses a very long number


def _following(lines: list[Span]) -> str:
    return "1 clause follows" if len(lines) == 1 else f"{len(lines)} clauses follow"


def _last(entailed: bool) -> str:
    return "YES" if entailed else "NO"

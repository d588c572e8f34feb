"""The rules of resolution, for the clauses of either logic."""

from collections.abc import Sequence

from kb.formula import Formula
from kb.proofs.checker.first_order import follows, is_clause_of_stage
from kb.proofs.checker.propositional import is_clause_of, is_resolvent
from kb.proofs.checker.rule import Context, Rule, table
from kb.proofs.line import Line


def _premise(line: Line, _: Sequence[Line], context: Context) -> str | None:
    content, source = line.content, line.source
    if source is None or source not in context.sources:
        return "its source is neither a told sentence nor the negated query"
    if isinstance(content, Formula):
        return None if content == source else "it is not the sentence that it cites"
    is_propositional = bool(content) and isinstance(content[0], str)
    if (is_propositional or not content) and is_clause_of(content, source, context.meanings or {}):
        return None
    stages = [*context.stages.get(source, ()), source]
    if not is_propositional and any(is_clause_of_stage(content, stage) for stage in stages):
        return None
    return f"it is not a clause of {source}"


def _resolve(line: Line, cited: Sequence[Line], context: Context) -> str | None:
    clause, left, right = line.content, cited[0].content, cited[1].content
    if type(clause) is type(left) is type(right) is tuple and left and type(left[0]) is str:
        is_right = line.source is None and is_resolvent(clause, left, right)
        return None if is_right else "it is not a resolvent of the lines that it cites"
    return _first_order(line, cited, context)


def _first_order(line: Line, cited: Sequence[Line], _: Context) -> str | None:
    for each in line, *cited:
        if isinstance(each.content, Formula) or any(isinstance(literal, str) for literal in each.content):
            return f"the rule '{line.rule}' needs clauses, all of one logic"
    if line.source is not None:
        return "a derived clause has no source"
    # The later of two parents is the one whose variables get primes.
    in_order = cited if sorted(line.parents) == [*line.parents] else cited[::-1]
    if follows(line, [each.clause for each in in_order]):
        return None
    return f"with its unifier, the rule '{line.rule}' does not give it from the lines that it cites"


RESOLUTION = table(
    Rule("premise", "from {source}", _premise, cites=0),
    Rule("resolve", "resolve {0}, {1}", _resolve, cites=2),
    Rule("factor", "factor {0}", _first_order, cites=1),
    Rule("paramodulate", "paramodulate {0}, {1}", _first_order, cites=2),
    Rule("rewrite", "rewrite {1} by {0}", _first_order, cites=2),
    Rule("reflexivity", "resolve {0} by reflexivity", _first_order, cites=1),
    Rule("factor equations", "factor the equations of {0}", _first_order, cites=1),
)

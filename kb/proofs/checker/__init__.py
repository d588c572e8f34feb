"""The checker: all that a proof must trust. It imports no prover and no clausifier, so their faults show.

A calculus is a table of `Rule`s. To add one, give a `Proof` or a `Checker` the table `RULES | table(...)`.
"""

from collections.abc import Iterable, Mapping, Sequence

from kb.deadline import NEVER, Deadline
from kb.formula import FALSE, Formula
from kb.proofs.checker.conversion import CONVERSION, defined_by, fault_in_skolemisation
from kb.proofs.checker.first_order import is_clause_of_stage, primed
from kb.proofs.checker.propositional import (
    is_clause_of,
    is_resolvent,
    meanings_of,
    opposite,
    propagation_refutes,
    resolvents,
    value_of,
    written,
)
from kb.proofs.checker.resolution import RESOLUTION
from kb.proofs.checker.rule import Context, Rule, table
from kb.proofs.line import Line

__all__ = [
    "RULES",
    "Checker",
    "Context",
    "Rule",
    "fault_in_skolemisation",
    "is_clause_of",
    "is_clause_of_stage",
    "is_resolvent",
    "meanings_of",
    "opposite",
    "primed",
    "propagation_refutes",
    "resolvents",
    "table",
    "value_of",
    "written",
]

RULES: Mapping[str, Rule] = RESOLUTION | CONVERSION


class Checker(Context):
    """Judges the lines of one proof.

    >>> from kb import parse
    >>> checker = Checker([parse("Rain -> Wet")], parse("Wet"))
    >>> checker.fault(Line(("Rain", "Wet"), "premise", source=parse("Rain -> Wet")), [])
    'it is not a clause of Rain -> Wet'
    """

    def __init__(
        self,
        sentences: Iterable[Formula],
        query: Formula,
        definitions: Sequence[Formula] = (),
        rules: Mapping[str, Rule] = RULES,
    ) -> None:
        super().__init__(sentences, query, definitions)
        self.rules = rules

    def fault(self, line: Line, cited: Sequence[Line]) -> str | None:
        """Say why a line does not follow by its rule from the lines that it cites, or give None."""
        if (rule := self.rules.get(line.rule)) is None:
            return f"there is no rule '{line.rule}'"
        if rule.cites is not None and rule.cites != len(cited):
            return f"the rule '{rule.name}' cites {rule.cites} of the earlier lines, not {len(cited)}"
        for each in cited:
            if each.assumptions and not rule.discharges and not each.assumptions <= line.assumptions:
                return "it drops an assumption of a line that it cites"
        return rule.judge(line, cited, self)

    def add(self, line: Line) -> None:
        """Take a line into the proof. Its symbols are no longer new, and a name that it defines counts."""
        if line.rule == "definition" and (defined := defined_by(line.formula, self.symbols())):
            (symbol, *parameters), meaning = defined
            self.predicates[symbol] = parameters, meaning
        self.lines.append(line)

    def fault_in_lines(self, lines: Sequence[Line], deadline: Deadline = NEVER) -> str | None:
        """Judge and add each line in turn, up to the first that is wrong. Parents are places in `lines`."""
        self.deadline = deadline
        for number, line in enumerate(deadline.pace(lines)):
            if not line.parents:
                deadline.check(0)  # a premise of a large sentence takes longer than any other line
            cited = []
            for parent in line.parents:
                if not 0 <= parent < number:
                    return f"line {number + 1}: it cites a line that does not come before it"
                cited.append(lines[parent])
            if fault := self.fault(line, cited):
                return f"line {number + 1}: {fault}"
            self.add(line)
        return None

    def fault_in_conversion(self, lines: Sequence[Line], deadline: Deadline = NEVER) -> str | None:
        """Judge the lines from sources to Skolem forms. Premises may then be clauses of those forms."""
        if fault := self.fault_in_lines(lines, deadline):
            return f"in the conversion to clauses, {fault}"
        sources: list[Formula | None] = []
        for line in lines:
            sources.append(sources[line.parents[0]] if line.parents else line.source)
            if line.rule == "skolemise" and not line.assumptions:
                self.stages.setdefault(sources[-1], []).append(line.formula)
        return None

    def fault_in_proof(self, lines: Sequence[Line], deadline: Deadline = NEVER) -> str | None:
        """Judge a whole proof. It ends in a contradiction or in the query, with no assumption open."""
        if self.meanings is None:
            return "a definition does not define a new name"
        if fault := self.fault_in_lines(lines, deadline):
            return fault
        if not lines or lines[-1].formula not in (FALSE, self.query):
            return "the last line is neither a contradiction nor the query"
        return "an assumption is still open at the last line" if lines[-1].assumptions else None

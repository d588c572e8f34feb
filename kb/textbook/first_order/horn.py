"""From sentences and a query to the Horn rules on which chaining works (section 9.3.1)."""

from collections.abc import Iterable, Sequence

from kb.clauses.cnf import conjuncts
from kb.deadline import Deadline
from kb.fol.clausify import Namer, standardise
from kb.fol.prover.clause import ANSWER
from kb.fol.rules.horn import Rule, from_falsehood
from kb.formula import TRUE, And, Formula, Not, Or
from kb.syntax.first_order.formulas import Exists, Predication, disjunction, free_variables, symbols
from kb.syntax.first_order.terms import (
    EQUALS,
    Literal,
)
from kb.textbook.first_order.cnf_stages import fol_cnf_stages


def _obstacle(clause: Sequence[Literal]) -> str | None:
    """Say why chaining cannot use a clause, if it cannot."""
    if any(atom[0] == EQUALS for _, atom in clause):
        return "has an equation, and chaining knows nothing of equality"
    return "has more than one positive literal" if sum(positive for positive, _ in clause) > 1 else None


def horn_rules(sentences: Sequence[Formula], query: Formula, deadline: Deadline) -> list[Rule]:
    """Read the clauses of each sentence's CNF as rules. What is said to exist gets a Skolem symbol."""
    rules, namer = [], Namer(symbols([*sentences, query]))
    for sentence in sentences:
        deadline.check()
        for clause in _clauses(fol_cnf_stages(sentence, namer)[-1].formula):
            if cause := _obstacle(clause):
                raise ValueError(
                    f"{sentence} is not a Horn sentence: its clause {disjunction(clause)} {cause}. "
                    "Use ask or find, which take any sentence."
                )
            rules.append(Rule.of(clause))
    return [*dict.fromkeys(rules)]


def _clauses(cnf: Formula) -> Iterable[list[Literal]]:
    for clause in cnf.operands if isinstance(cnf, And) else [] if cnf == TRUE else [cnf]:
        literals = clause.operands if isinstance(clause, Or) else [clause]
        signed = ((False, each.operands[0]) if isinstance(each, Not) else (True, each) for each in literals)
        yield [(positive, part.atom) for positive, part in signed if isinstance(part, Predication)]


def query_rules(query: Formula, rules: Sequence[Rule]) -> list[Rule]:
    """Give the rules that conclude an answer: an atom whose arguments are the query's free variables."""
    body, goals = standardise(query), []
    while isinstance(body, Exists):
        body = body.body
    for part, truth in conjuncts(body):
        if not isinstance(part, Predication) or not truth or part.atom[0] == EQUALS:
            raise ValueError(
                f"chaining proves predicates, alone or joined by &. For {query}, use ask or find."
            )
        goals.append(part.atom)
    answer = (ANSWER, *free_variables(query))
    return [Rule(tuple(goals), answer), *from_falsehood(answer, rules)]

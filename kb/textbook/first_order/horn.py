"""From sentences and a query to the Horn rules on which chaining works (section 9.3.1)."""

from collections.abc import Sequence

from kb.clauses.cnf import conjuncts
from kb.deadline import Deadline
from kb.fol.clausify import Namer, standardise
from kb.fol.prover.clause import ANSWER
from kb.fol.rules.horn import Rule, from_falsehood
from kb.formula import Formula
from kb.syntax.first_order.formulas import Exists, Predication, disjunction, free_variables, symbols
from kb.syntax.first_order.terms import (
    EQUALS,
    Literal,
)
from kb.textbook.errors import NotAGoal, NotHorn
from kb.textbook.first_order.cnf_stages import clauses_of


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
        for clause in clauses_of(sentence, namer):
            if cause := _obstacle(clause):
                raise NotHorn(sentence, str(disjunction(clause)), cause, first_order=True)
            rules.append(Rule.of(clause))
    return [*dict.fromkeys(rules)]


def query_rules(query: Formula, rules: Sequence[Rule]) -> list[Rule]:
    """Give the rules that conclude an answer: an atom whose arguments are the query's free variables."""
    body, goals = standardise(query), []
    while isinstance(body, Exists):
        body = body.body
    for part, truth in conjuncts(body):
        if not isinstance(part, Predication) or not truth or part.atom[0] == EQUALS:
            raise NotAGoal(query, first_order=True)
        goals.append(part.atom)
    answer = (ANSWER, *free_variables(query))
    return [Rule(tuple(goals), answer), *from_falsehood(answer, rules)]

"""Horn clauses, as the rules on which forward and backward chaining work (section 7.5.3).

A goal clause, such as ~A | ~B, is the rule A & B -> false. Sentences from which false follows entail
everything, so both procedures watch for it, and their answer is always that of KB.ask.
"""

from typing import Any, NamedTuple

from kb.clauses.cnf import conjuncts
from kb.deadline import Deadline
from kb.formula import Atom, Constant, Formula
from kb.syntax.sentences import Sentences, as_formulas
from kb.textbook.cnf_stages import clauses_of
from kb.textbook.errors import NotAGoal, NotHorn

FALSE = "false"  # no atom can have this name


class Rule(NamedTuple):
    """A Horn clause. With no premises, it is a fact."""

    premises: tuple[str, ...]
    conclusion: str

    def __str__(self) -> str:
        return f"{' & '.join(self.premises)} -> {self.conclusion}" if self.premises else self.conclusion

    def to_dict(self) -> dict[str, Any]:
        return {"premises": list(self.premises), "conclusion": self.conclusion}


def horn_rules(sentences: Sentences, timeout: float | None = None) -> list[Rule]:
    """Read the clauses of each sentence's CNF as rules, or name a sentence that is not Horn.

    The clock is here because this is the slow part: chaining takes time linear in the rules.
    """
    rules, deadline = [], Deadline(timeout)
    for sentence in as_formulas(sentences):
        for clause in clauses_of(sentence):
            deadline.check()
            conclusions = [literal for literal in clause if literal[0] != "~"]
            if len(conclusions) > 1:
                raise NotHorn(sentence, " | ".join(clause), "has more than one positive literal")
            premises = tuple(literal[1:] for literal in clause if literal[0] == "~")
            rules.append(Rule(premises, conclusions[0] if conclusions else FALSE))
    return list(dict.fromkeys(rules))


def goals_of(query: Formula) -> list[str]:
    goals = []
    for part, truth in conjuncts(query):
        if isinstance(part, Atom) and truth:
            goals.append(part.name)
        elif not isinstance(part, Constant):
            raise NotAGoal(query)
        elif part.value != truth:
            goals.append(FALSE)
    return goals

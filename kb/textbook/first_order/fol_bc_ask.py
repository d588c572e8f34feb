"""FOL-BC-ASK (Russell and Norvig, figure 9.6): backward chaining, with tabling (section 9.4.4).

Each goal is pursued once, and its answers are kept in a table. A rule that needs the goal again takes those
answers as they come. So left-recursive and symmetric rules neither loop nor lose a proof.
"""

from kb.fol.question import SECONDS
from kb.fol.rules.tabled import Backward
from kb.syntax.sentences import Sentence, Sentences
from kb.textbook.first_order.posing import pose
from kb.textbook.first_order.traces import Chaining


def fol_bc_ask(
    sentences: Sentences,
    query: Sentence,
    limit: int | None = None,
    timeout: float | None = SECONDS,
    *,
    names: str | None = None,
) -> Chaining:
    """Start from the query, and make goals of the premises of the rules whose conclusion unifies with it.

    >>> print(fol_bc_ask(["Man(Socrates)", "Man(y) -> Mortal(y)"], "Mortal(x)"))
    goal Mortal(x)
      try Man(y) -> Mortal(y)
        goal Man(y)
          Man(Socrates) is a fact
      infer Mortal(Socrates) by Man(y) -> Mortal(y), with {y/Socrates}
    answer the query, with {x/Socrates}
    Mortal(x) follows with {x/Socrates}
    """
    return pose(Backward, sentences, query, limit, timeout, names)

"""ASKVARS (Russell and Norvig, section 8.3.1): every binding of a query's variables that can be proved.

No one method always ends, so several take turns and pool their answers. Each of them, if it comes to an end,
has found all that there are.
"""

from collections.abc import Iterator, Sequence
from itertools import islice, product

from kb.deadline import WORK_PER_SECOND, Deadline
from kb.errors import OutOfTime
from kb.fol.answers.bounds import by_horn_bounds
from kb.fol.answers.literals import AnswerSearch, under_every_name
from kb.fol.answers.sieve import by_asking
from kb.fol.clausify import Namer, clausify
from kb.fol.prover.clause import ANSWER, Rule, derive
from kb.fol.prover.schedule import SCHEDULE, Strategy
from kb.fol.question import short_search
from kb.fol.rules.horn import TOO_LARGE, nesting, variant
from kb.fol.turns import GaveUp, Turns
from kb.formula import And, Formula, Implies
from kb.syntax.first_order.formulas import ForAll, Predication, free_variables, symbols
from kb.syntax.first_order.terms import (
    EQUALS,
    Compound,
    Literal,
    Term,
    substitute,
    subterms,
    variables,
    written,
)
from kb.syntax.first_order.unification import UnifierTooLarge, match

Bindings = list[dict[str, str]]
Method = Iterator[Compound | None]  # it yields answers, and None when another may have a turn
COMPARISON = 0.05 * WORK_PER_SECOND  # for showing that a long answer only repeats a short one
TIDYING = WORK_PER_SECOND  # for all such comparisons


class Unfinished(TimeoutError):
    """The list may be incomplete. `answers` were proved, and `seconds` is None if time would not help."""

    def __init__(self, answers: Bindings, seconds: float | None) -> None:
        super().__init__()
        self.answers, self.seconds = answers, seconds

    def __str__(self) -> str:
        return self.worded("a limit")

    def worded(self, limit: str) -> str:
        """Give the message, with these words for the way to set a limit."""
        within = (
            GaveUp.LIMITS if self.seconds is None else f"{self.seconds:g} seconds; allow a longer timeout"
        )
        advice = f". Found so far: {len(self.answers):,}. To stop at so many, give {limit}."
        return f"no complete list of answers within {within}{advice if self.answers else ''}"


def find(sentences: Sequence[Formula], query: Formula, limit: int | None, deadline: Deadline) -> Bindings:
    check_limit(limit)
    finder = Finder(sentences, query, deadline)
    try:
        finder.search(limit)
        return finder.bindings(limit, deadline)
    except TimeoutError as stop:
        so_far = finder.bindings(1000 if finder.general else None, Deadline())
        raise Unfinished(so_far, stop.seconds if isinstance(stop, OutOfTime) else None) from None


class Finder:
    """An answer is an atom, with a term in the sentences' own symbols for each variable of the query."""

    def __init__(self, sentences: Sequence[Formula], query: Formula, deadline: Deadline) -> None:
        self.sentences, self.query, self.deadline = sentences, query, deadline
        self.anything = (ANSWER, *free_variables(query))
        parts = (part for formula in (*sentences, query) for part in formula.parts())
        atoms = [part.atom for part in parts if isinstance(part, Predication)]
        terms = dict.fromkeys(term for atom in atoms for term in subterms(atom)[1:] if type(term) is tuple)
        self.arities = {term[0]: len(term) - 1 for term in terms}
        self.names = [term for term in terms if not variables([term])]
        self.has_equality = any(atom[0] == EQUALS for atom in atoms)
        self.particular: dict[Compound, None] = {}
        self.general: list[Compound] = []  # the answers that have a variable
        self.same: dict[tuple[Compound, Compound], bool] = {}
        self.tidying = 0.0

    # Searching

    def search(self, limit: int | None) -> None:
        turns: Turns[Compound | None] = Turns(self.deadline)
        for method in self.methods():
            turns.add(method)
        while turns.shares:
            method = turns.next()
            try:
                while answer := turns.advance(method):
                    if self.add(answer) and (self.is_known(self.anything) or self.has_enough(limit)):
                        return
            except StopIteration:
                return
            except (GaveUp, RecursionError, UnifierTooLarge):
                turns.remove(method)
        raise GaveUp

    def methods(self) -> list[Method]:
        goal = ForAll.over(self.anything[1:], Implies(self.query, Predication(self.anything)))
        namer, clauses = Namer(symbols([*self.sentences, goal])), list[Sequence[Literal]]()
        for sentence in *self.sentences, goal:
            self.deadline.check()
            clauses += clausify(sentence, namer)
        return [
            by_horn_bounds(self.sentences, clauses, self.anything, self.is_new, self.deadline),
            *(self.by_resolution(clauses, strategy) for strategy in SCHEDULE),
            by_asking(self.sentences, self.query, self.arities, self.is_known, self.deadline),
        ]

    def by_resolution(self, clauses: Sequence[Sequence[Literal]], strategy: Strategy) -> Method:
        terms = (term for clause in clauses for _, atom in clause for term in subterms(atom)[1:])
        skolems = {term[0] for term in terms if type(term) is tuple} - self.arities.keys()
        if self.has_equality:
            is_open = any(self.arities.values()) or not self.names
            clauses = under_every_name(clauses, [*self.names, "x"] if is_open else [*self.names])
        premises = [derive(clause, Rule.PREMISE, (), {}) for clause in clauses]
        for premise in premises:
            premise.is_goal = any(atom[0].startswith("$") for _, atom in premise.literals)
        yield from AnswerSearch(premises, skolems, strategy, self.deadline).answers(self.anything)

    def add(self, answer: Compound) -> bool:
        if nesting([answer]) == TOO_LARGE:
            raise GaveUp
        if not self.is_new(answer):
            return False
        if variables([answer]):
            self.general = [each for each in self.general if not match(answer, each, {})] + [variant(answer)]
        else:
            self.particular[answer] = None
        return True

    def is_new(self, answer: Compound) -> bool:
        """A Skolem witness is no answer: it says that there is something, and not what."""
        terms = (term for term in subterms(answer)[1:] if type(term) is tuple)
        return all(term[0] in self.arities for term in terms) and not self.is_known(answer)

    def is_known(self, answer: Compound) -> bool:
        return answer in self.particular or any(match(each, answer, {}) for each in self.general)

    def has_enough(self, limit: int | None) -> bool:
        if limit is None or (len(self.particular) < limit and not self.general):
            return False
        return len(self.bindings(limit, self.deadline)) == limit

    # Listing

    def bindings(self, limit: int | None, deadline: Deadline) -> Bindings:
        """List the answers as text, the simplest first."""
        names = [str(name) for name in self.anything[1:]]
        answers = sorted(
            islice(deadline.pace(self.listed()) if limit is None else self.listed(), limit), key=_size
        )
        return [dict(zip(names, map(written, answer[1:]), strict=True)) for answer in answers]

    def listed(self) -> Iterator[Compound]:
        """Leave out Father(John) where Henry is listed, and is known to be the same."""
        kept: dict[Compound, None] = {}
        for answer in self.instances():
            is_long = self.has_equality and nesting([answer]) > 1
            if answer not in kept and not (is_long and any(self.repeats(answer, other) for other in kept)):
                kept[answer] = None
                yield answer

    def instances(self) -> Iterator[Compound]:
        """What holds of everything is said of each thing that is named. If none is, it keeps a variable."""
        yield from sorted(
            (a for a in self.particular if not any(match(g, a, {}) for g in self.general)), key=_size
        )
        names = sorted(self.names, key=_size)
        for answer in self.general:
            unknowns = variables([answer])
            for values in product(names, repeat=len(unknowns)) if names else [self.stand_ins(answer)]:
                yield substitute(dict(zip(unknowns, values, strict=True)), answer)

    def stand_ins(self, answer: Compound) -> tuple[Term, ...]:
        """Call each variable after the query's variable in whose value it stands alone, if there is one."""
        own = dict(zip(answer[:0:-1], self.anything[:0:-1], strict=True))
        return tuple(own.get(unknown, f"v{unknown}") for unknown in variables([answer]))

    def repeats(self, answer: Compound, shorter: Compound) -> bool:
        """If that is not soon shown, the answer stays: it is no less true."""
        pairs = [(a, b) for a, b in zip(answer[1:], shorter[1:], strict=True) if a != b]
        is_worth_asking = self.tidying < TIDYING and all(a[1:] and not variables([a, b]) for a, b in pairs)
        if (answer, shorter) not in self.same and is_worth_asking:
            same = And.of([Predication((EQUALS, a, b)) for a, b in pairs])
            search = short_search(self.sentences, same, COMPARISON)
            self.same[answer, shorter] = bool(search and search.follows)
            self.tidying += search.deadline.work if search else COMPARISON
        return self.same.get((answer, shorter), False)


def _size(term: Term) -> tuple[int, str]:
    return len(subterms(term)), written(term)


def check_limit(limit: int | None) -> None:
    if limit is not None and (not isinstance(limit, int) or limit < 1):
        raise ValueError(f"the limit on answers is a whole number from 1 up, not {limit!r}.")

"""Does a query follow? Searches for a proof take turns with one for a model, until one has an answer."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from kb.deadline import WORK_PER_SECOND, Deadline
from kb.fol.chaining import Prover, refute_by_tabling
from kb.fol.clausify import Namer, clauses_of
from kb.fol.grounding import finite_models
from kb.fol.model import Model
from kb.fol.prover.clause import ProverClause, Rule, derive
from kb.fol.prover.loop import Search
from kb.fol.prover.relevance import nearest_first, triggered
from kb.fol.prover.schedule import PORTFOLIO, SCHEDULE, Strategy
from kb.fol.prover.store import Store, is_horn
from kb.fol.transcript import Transcript, refutation
from kb.fol.turns import GaveUp, Turns
from kb.formula import Formula, Not
from kb.proofs.collector import collector_paused
from kb.proofs.proof import Proof
from kb.syntax.first_order.terms import Literal, is_variable, subterms

SECONDS = 10.0  # for a question, unless another limit is given
PROVING = sum(strategy.share for strategy in SCHEDULE)
MODELS_SHARE = 0.15  # the work for a model, for each unit that goes to a proof
LONG = 2 * WORK_PER_SECOND  # few proofs take more, so from then on the two kinds of search share equally
HEAD_START = 300  # the work that the first strategy does alone. Most exercises need no more
LATE = 1600  # the handicap with which the portfolio joins in
TAKEN_OVER = 0.8  # the part of the first strategies' shares that then goes to the portfolio
TABLING_SHARE, WIDENING_SHARE = 2, 2  # beside the shares of the strategies
MANY = 200  # with more sentences, the search starts from those nearest the query
NEAREST = 16  # it takes so many at first, and then four times as many each time
MAX_TRIGGERED = 600  # the most sentences that a strategy of the portfolio takes, of a larger KB


class Question:
    """`follows` is None until `advance` has found a refutation, a model or a saturated set of clauses."""

    def __init__(
        self,
        sentences: Sequence[Formula],
        query: Formula,
        deadline: Deadline,
        goals: Collection[Formula] = (),
        models_share: float = MODELS_SHARE,
        store: Store | None = None,
    ) -> None:
        """The search favours the negated query, and any of the sentences that are among the `goals`."""
        self.sentences, self.query, self.deadline = sentences, query, deadline
        self.follows: bool | None = None
        self.model: Model | None = None
        self.refutation: list[ProverClause] = []
        with collector_paused():
            self._basis, self._converted = (store or Store()).converted(sentences, Not(query), deadline)
        self._goals = dict.fromkeys([Not(query), *(filter(goals.__contains__, sentences) if goals else ())])
        self._premises: dict[Formula, list[ProverClause]] = {}  # made when a search first needs them
        self._turns: Turns[ProverClause | Model | None] = Turns(deadline)
        self._provers: list[Prover] = []
        # In a large KB, the searches that take in every sentence wait while the nearest ones are tried.
        wait = len(sentences) if len(sentences) > MANY else 0
        if wait:
            self._add(self._widening(), WIDENING_SHARE, 0)
        opening = {self._saturation(self._converted, strategy): strategy.share for strategy in SCHEDULE}
        for place, (prover, share) in enumerate(opening.items()):
            self._add(prover, share, wait + min(place, 1) * HEAD_START)
        self._add(self._portfolio(opening), TAKEN_OVER * PROVING, LATE)
        if self._basis.is_horn and all(map(is_horn, self._converted[Not(query)].clauses)):
            self._add(self._tabling(), TABLING_SHARE, wait + HEAD_START)
        self._models = self._finite_models()
        self._turns.add(self._models, models_share * PROVING, handicap=1 + models_share * wait)
        self._long = deadline.work + LONG  # converting the sentences does not count

    # The searches. None of them does any work before its first turn

    def _add(self, prover: Prover, share: float, handicap: float) -> None:
        self._provers.append(prover)
        self._turns.add(prover, share, handicap)

    def _clauses(self, sources: Iterable[Formula]) -> list[ProverClause]:
        clauses: list[ProverClause] = []
        for source in self.deadline.pace(sources):
            if source not in self._premises:
                own = [derive(literals, Rule.PREMISE, (), {}) for literals in self._converted[source].clauses]
                for clause in own:
                    clause.is_goal = source in self._goals
                self._premises[source] = own
            clauses += self._premises[source]
        return clauses

    def _saturation(self, sources: Iterable[Formula], strategy: Strategy) -> Prover:
        search = Search(self._clauses(sources), strategy, self.deadline)
        yield from search.run()
        return search.is_complete

    def _portfolio(self, opening: Iterable[Prover]) -> Prover:
        """Let very different strategies take turns. A hard problem is mostly easy for one of them."""
        turns: Turns[ProverClause | None] = Turns(self.deadline)
        for strategy in PORTFOLIO:
            turns.add(self._among_relevant(strategy), strategy.share)
        self._scale(opening, 1 - TAKEN_OVER)
        while turns.shares:
            try:
                yield turns.advance(turns.next())
            except StopIteration as end:
                if end.value:
                    return True
        self._scale(opening, 1 / (1 - TAKEN_OVER))
        return False

    def _scale(self, provers: Iterable[Prover], factor: float) -> None:
        for prover in self._turns.shares.keys() & provers:
            self._turns.shares[prover] *= factor

    def _among_relevant(self, strategy: Strategy) -> Prover:
        """In a large KB, search only the sentences that the goals trigger. Such a search cannot say "no"."""
        if len(self.sentences) <= MANY:
            return (yield from self._saturation(self._converted, strategy))
        relevant = triggered(self._basis, self._converted, self._goals, strategy.tolerance, self.deadline)
        yield from self._saturation([*islice(relevant, len(self._goals) + MAX_TRIGGERED)], strategy)
        return False

    def _widening(self) -> Prover:
        """Try more and more of the sentences nearest the query. Only a search of them all can say "no"."""
        further = nearest_first(self._basis, self._converted, self._goals)
        near = [*islice(further, NEAREST)]
        while 2 * len(near) <= len(self.sentences):
            rounds = HEAD_START + 3 * len(near)
            yield from islice(self._saturation(near, SCHEDULE[0]), rounds)
            if not (more := [*islice(further, 3 * len(near))]):
                break
            near += more
        return False

    def _tabling(self) -> Prover:
        return (yield from refute_by_tabling(self._clauses(self._converted), self.deadline))

    def _finite_models(self) -> Iterator[Model | None]:
        clauses = [clause.literals for clause in self._clauses(self._converted)]
        yield from finite_models([*self._converted], clauses, self.deadline)

    # Taking turns

    def answer(self) -> bool:
        with collector_paused():
            while self.follows is None:
                self.advance()
        return self.follows

    def steps(self) -> Iterator[None]:
        """Search for the answer as one that takes turns with others."""
        while self.follows is None:
            self.advance()
            yield None

    def model_within(self, work: float) -> Model | None:
        """Go on looking for a model of a query that is known not to follow."""
        self.deadline.renew()
        end = self.deadline.work + work
        with suppress(TimeoutError):
            while not self.model and self.deadline.work < end:
                self.advance()
        return self.model

    def advance(self) -> None:
        """Work for a moment. Once it is known that the query does not follow, all the work is for a model."""
        if not (shares := self._turns.shares):
            raise GaveUp
        if self.deadline.work > self._long and self._models in shares:
            shares[self._models] = max(shares[self._models], PROVING)
        try:
            found = self._turns.advance(self._turns.next())
        except StopIteration as end:
            if end.value:  # a prover has drawn all conclusions
                self._settle(False)
            return
        if isinstance(found, Model):
            self.model = found
            self._settle(False)
        elif found:
            self.refutation = refutation(found)
            self._settle(True)

    def _settle(self, follows: bool) -> None:
        self.follows = follows
        for search in [*self._provers, self._models] if follows or self.model else self._provers:
            self._turns.remove(search)
        self._provers = []

    # The evidence

    def used(self) -> list[Formula]:
        """List the sentences on which the refutation rests."""
        places = self._basis.places
        return sorted(filter(places.__contains__, self._sources()), key=places.__getitem__)

    def needs_query(self) -> bool:
        return Not(self.query) in self._sources()

    def _sources(self) -> set[Formula]:
        lines = set(self.refutation)
        return {source for source, clauses in self._premises.items() if not lines.isdisjoint(clauses)}

    def proof(self) -> Proof:
        """Write out the refutation, and check it."""
        lines, used = self.refutation, tuple(self.used())
        taken = {*self._basis.mentions, *self._converted[Not(self.query)].symbols}
        namer = Namer(taken)  # converting again numbers only the symbols of the used sentences
        clauses = {source: clauses_of(source, namer) for source in dict.fromkeys([*used, Not(self.query)])}
        transcript = Transcript(self._renumbering(clauses))
        needed = set(lines)
        for source in clauses:
            for premise in filter(needed.__contains__, self._premises.get(source, ())):
                transcript.add_premise(premise, source)
        for line in (line for line in lines if line.parents):
            transcript.add_inference(line)
        return Proof(self.query, used, tuple(transcript.steps), conversion=tuple(namer.conversion)).checked()

    def _renumbering(self, converted: dict[Formula, list[tuple[Literal, ...]]]) -> dict[str, str]:
        """Pair the search's new symbols with those that the proof's own sentences get."""
        renumbering: dict[str, str] = {}
        for source, again in converted.items():
            for ours, theirs in zip(self._converted[source].clauses, again, strict=True):
                for (_, a), (_, b) in zip(ours, theirs, strict=True):
                    pairs = zip(subterms(a), subterms(b), strict=True)
                    renumbering |= {s[0]: t[0] for s, t in pairs if not is_variable(s)}
        return renumbering


def short_search(sentences: Sequence[Formula], query: Formula, work: float) -> Question | None:
    """Give the question if so much work answers it. The outcome is the same on every machine."""
    with suppress(TimeoutError):
        question = Question(sentences, query, Deadline(work=work))
        question.answer()
        return question
    return None

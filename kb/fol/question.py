"""Does a query follow? Searches for a proof take turns with one for a model, until one has an answer."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from time import perf_counter

from kb.deadline import Deadline
from kb.fol.clausify import Namer, clausify
from kb.fol.grounding import finite_models
from kb.fol.model import Model
from kb.fol.proof import Proof
from kb.fol.prover.clause import Clause, Rule, derive
from kb.fol.prover.loop import SCHEDULE, Search
from kb.fol.transcript import Transcript, ancestry
from kb.formula import Formula, Not
from kb.syntax.first_order.formulas import symbols
from kb.syntax.first_order.terms import is_variable, subterms

SECONDS = 10.0  # for a question, unless another limit is given
MODELS_SHARE = 0.15  # of the time
LONG = 2.0  # seconds. Few proofs take longer, so from then on the two kinds of search have equal time
HEAD_START = 300  # the work that the first strategy does alone. Most exercises need no more


class Question:
    """`follows` is None until `advance` has found a refutation, a model or a saturated set of clauses."""

    models_share = MODELS_SHARE

    def __init__(
        self,
        sentences: Sequence[Formula],
        query: Formula,
        deadline: Deadline,
        goals: Collection[Formula] = (),
    ) -> None:
        """The search favours the negated query, and any of the sentences that are among the `goals`."""
        self.sentences, self.query, self.deadline = sentences, query, deadline
        self.follows: bool | None = None
        self.model: Model | None = None
        self.refutation: list[Clause] = []
        sources = dict.fromkeys([*sentences, Not(query)])
        self.namer, self.premises = Namer(symbols(sources), deadline), dict[Clause, Formula]()
        for source in sources:
            for literals in clausify(source, self.namer):
                deadline.check()
                self.premises[clause := derive(literals, Rule.PREMISE, (), {})] = source
                clause.is_goal = source in goals or source == Not(query)
        searches = (Search([*self.premises], strategy, deadline) for strategy in SCHEDULE)
        self._searches = {search: search.run() for search in searches}
        self._models: Iterator[Model | None] | None = finite_models(
            [*sources], [clause.literals for clause in self.premises], deadline
        )
        self._proving = self._modelling = 0.0  # seconds spent

    def answer(self) -> bool:
        while self.follows is None:
            self.advance()
        return self.follows

    def answer_within(self, seconds: float) -> bool | None:
        """Give None, and no error, if there is no answer so soon."""
        end = perf_counter() + seconds
        with suppress(TimeoutError):
            while self.follows is None and perf_counter() < end:
                self.advance()
        return self.follows

    def model_within(self, seconds: float) -> Model | None:
        """Go on looking for a model of a query that is known not to follow."""
        end = perf_counter() + seconds
        with suppress(TimeoutError):
            while not self.model and perf_counter() < end:
                self.advance()
        return self.model

    def advance(self) -> None:
        """Work for a moment. Once it is known that the query does not follow, all the work is for a model."""
        self.deadline.check()
        start = perf_counter()
        due = max(self.models_share * self._proving, self._proving - LONG)
        if self._models and (not self._searches or self._modelling < due):
            self._seek_model(self._models)
            self._modelling += perf_counter() - start
        elif self._searches:
            self._seek_proof()
            self._proving += perf_counter() - start
        else:
            raise GaveUp

    def _seek_model(self, models: Iterator[Model | None]) -> None:
        try:
            if model := next(models):
                self.follows, self.model, self._searches, self._models = False, model, {}, None
        except StopIteration:
            self._models = None

    def _seek_proof(self) -> None:
        """Turns go by work done, and not by the clock, so that the same proof is found every time."""
        first = next(iter(self._searches))
        search = min(
            self._searches, key=lambda each: (each.work + HEAD_START * (each is not first)) / each.share
        )
        try:
            if empty := next(self._searches[search]):
                self.follows, self.refutation, self._searches, self._models = True, ancestry(empty), {}, None
        except StopIteration:
            del self._searches[search]
            if search.is_complete:
                self.follows, self._searches = False, {}

    def used(self) -> list[Formula]:
        """List the sentences on which the refutation rests."""
        sources = self._sources()
        return [sentence for sentence in self.sentences if sentence in sources]

    def needs_query(self) -> bool:
        return Not(self.query) in self._sources()

    def _sources(self) -> set[Formula]:
        return {self.premises[line] for line in self.refutation if not line.parents}

    def proof(self) -> Proof:
        """Write out the refutation, and check it."""
        lines, used = self.refutation, tuple(self.used())
        reserved = frozenset(self.namer.taken)
        transcript = Transcript(self._renumbering(Proof(self.query, used, (), reserved)))
        needed = set(lines)
        for premise in filter(needed.__contains__, self.premises):
            transcript.add_premise(premise, self.premises[premise])
        for line in (line for line in lines if line.parents):
            transcript.add_inference(line)
        proof = Proof(self.query, used, tuple(transcript.steps), reserved)
        assert proof.check(), "the prover is sound"
        return proof

    def _renumbering(self, proof: Proof) -> dict[str, str]:
        """Pair the search's new symbols with those that the proof's own sentences get."""
        again = {source: iter(clauses) for source, clauses in proof.premises()[0].items()}
        renumbering: dict[str, str] = {}
        for clause, source in self.premises.items():
            if source in again:
                ours, theirs = clause.literals, Clause(next(again[source]), Rule.PREMISE).literals
                for (_, a), (_, b) in zip(ours, theirs, strict=True):
                    pairs = zip(subterms(a), subterms(b), strict=True)
                    renumbering |= {s[0]: t[0] for s, t in pairs if not is_variable(s)}
        return renumbering


class GaveUp(TimeoutError):
    """No search can go on, so more time would not help."""

    def __str__(self) -> str:
        return "no answer within the limits on the size of terms and on memory"

"""Does a query follow? Searches for a proof take turns with one for a model, until one has an answer."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress

from kb.deadline import WORK_PER_SECOND, Deadline
from kb.fol.clausify import Namer, clausify
from kb.fol.grounding import finite_models
from kb.fol.model import Model
from kb.fol.prover.clause import ProverClause, Rule, derive
from kb.fol.prover.loop import SCHEDULE, Search
from kb.fol.transcript import Transcript, refutation
from kb.fol.turns import Turns
from kb.formula import Formula, Not
from kb.proofs.proof import Proof
from kb.syntax.first_order.formulas import symbols
from kb.syntax.first_order.terms import Literal, is_variable, subterms

SECONDS = 10.0  # for a question, unless another limit is given
PROVING = sum(strategy.share for strategy in SCHEDULE)
MODELS_SHARE = 0.15  # the work for a model, for each unit that goes to a proof
LONG = 2 * WORK_PER_SECOND  # few proofs take more, so from then on the two kinds of search share equally
HEAD_START = 300  # the work that the first strategy does alone. Most exercises need no more


class Question:
    """`follows` is None until `advance` has found a refutation, a model or a saturated set of clauses."""

    def __init__(
        self,
        sentences: Sequence[Formula],
        query: Formula,
        deadline: Deadline,
        goals: Collection[Formula] = (),
        models_share: float = MODELS_SHARE,
    ) -> None:
        """The search favours the negated query, and any of the sentences that are among the `goals`."""
        self.sentences, self.query, self.deadline = sentences, query, deadline
        self.follows: bool | None = None
        self.model: Model | None = None
        self.refutation: list[ProverClause] = []
        sources = dict.fromkeys([*sentences, Not(query)])
        self.namer, self.premises = Namer(symbols(sources), deadline), dict[ProverClause, Formula]()
        for source in sources:
            for literals in clausify(source, self.namer):
                deadline.check()
                self.premises[clause := derive(literals, Rule.PREMISE, (), {})] = source
                clause.is_goal = source in goals or source == Not(query)
        self._turns: Turns[ProverClause | Model | None] = Turns(deadline)
        self._provers: dict[Iterator[ProverClause | Model | None], Search] = {}
        for strategy in SCHEDULE:
            search = Search([*self.premises], strategy, deadline)
            self._turns.add(prover := search.run(), strategy.share, HEAD_START if self._provers else 0)
            self._provers[prover] = search
        self._models = finite_models([*sources], [clause.literals for clause in self.premises], deadline)
        self._turns.add(self._models, models_share * PROVING, handicap=1)

    def answer(self) -> bool:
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
        if self.deadline.work > LONG and self._models in shares:
            shares[self._models] = max(shares[self._models], PROVING)
        try:
            found = self._turns.advance(search := self._turns.next())
        except StopIteration:
            if search in self._provers and self._provers[search].is_complete:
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
        self._provers = {}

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
        namer = Namer(self.namer.taken)  # converting again numbers only the symbols of the used sentences
        clauses = {source: clausify(source, namer) for source in dict.fromkeys([*used, Not(self.query)])}
        transcript = Transcript(self._renumbering(clauses))
        needed = set(lines)
        for premise in filter(needed.__contains__, self.premises):
            transcript.add_premise(premise, self.premises[premise])
        for line in (line for line in lines if line.parents):
            transcript.add_inference(line)
        return Proof(self.query, used, tuple(transcript.steps), conversion=tuple(namer.conversion)).checked()

    def _renumbering(self, converted: dict[Formula, list[tuple[Literal, ...]]]) -> dict[str, str]:
        """Pair the search's new symbols with those that the proof's own sentences get."""
        again = {source: iter(clauses) for source, clauses in converted.items()}
        renumbering: dict[str, str] = {}
        for clause, source in self.premises.items():
            if source in again:
                ours, theirs = clause.literals, ProverClause(next(again[source]), Rule.PREMISE).literals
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


class GaveUp(TimeoutError):
    """No search can go on, so more time would not help."""

    LIMITS = "the limits on the size of terms and on memory"

    def __str__(self) -> str:
        return f"no answer within {self.LIMITS}"

"""A KB for a long game. It drops the sentences that have nothing more to say.

Once every atom of a sentence has a proven value, those values say all that the sentence does. So the values
are filed away, and the KB starts again from the other sentences. A value is told to it again as soon as a
sentence or a question names the atom. Every verdict is therefore the one that the whole KB would give.
"""

from collections.abc import Iterable, Sequence
from math import inf

from kb import KB, Atom, Formula, Not, Verdict
from wumpus.knowledge import axioms

CAPACITY = 4000  # the sentences that are told before any is dropped: those of about 1,000 rooms
VALUES = {Verdict.ENTAILED: True, Verdict.CONTRADICTED: False}


class WorkingMemory:
    """
    >>> from kb import parse
    >>> memory = WorkingMemory()
    >>> memory.tell([parse("B <=> P | Q"), parse("~B"), parse("C <=> Q | R")])
    >>> memory.classify("P").value, memory.classify("Q").value
    ('contradicted', 'contradicted')
    >>> memory.drop_settled()
    >>> memory.kb.sentences
    (parse('C <=> Q | R'), parse('~Q'))
    """

    def __init__(self, engine: str = "sat", shortcuts: bool = True) -> None:
        self._engine, self._shortcuts = engine, shortcuts
        self.kb = KB(engine=engine, shortcuts=shortcuts)
        self.has_dropped = False
        self._space: float = CAPACITY  # for more sentences
        self._proven: dict[str, bool] = {}  # the values that `kb` is known to entail
        self._filed: dict[str, bool] = {}  # those of the atoms that it no longer names

    def tell(self, sentences: Sequence[Formula]) -> None:
        if self._space < 0:
            self.drop_settled()
        self._space -= len(sentences)
        if self.has_dropped:
            sentences = [*sentences, *self._recall(_names_in(*sentences))]
        self.kb.tell(*sentences)

    def classify(self, name: str) -> Verdict:
        """Classify an atom."""
        if name in self._filed:
            self.kb.tell(*self._recall([name]))
        if (verdict := self.kb.classify(name)) in VALUES:
            self._proven[name] = VALUES[verdict]
        return verdict

    def classify_sentence(self, query: Formula) -> Verdict:
        if self.has_dropped:
            for name in query.atoms:  # this recalls each atom's value, or may find it
                self.classify(name)
        return self.kb.classify(query)

    def keep_all(self, told: Iterable[Formula]) -> KB:
        """Give the whole KB, and drop nothing from now on. `told` is read only if something was dropped."""
        if self.has_dropped:
            self.kb = KB(*told, engine=self._engine, shortcuts=self._shortcuts)
            self.has_dropped, self._filed = False, {}
        self._space = inf
        return self.kb

    def drop_settled(self) -> None:
        """Start a new KB from the sentences that have an atom in doubt, if they are the smaller part."""
        proven, sentences = self._proven, self.kb.sentences
        kept = []
        for sentence in sentences:
            subject = sentence.operands[0] if isinstance(sentence, Not) else sentence
            if isinstance(subject, Atom):
                proven[subject.name] = subject is sentence
            else:
                kept.append(sentence)
        kept = [sentence for sentence in kept if not all(map(proven.__contains__, _names_in(sentence)))]
        if 2 * len(kept) < len(sentences) and self.kb.consistent():
            self._filed |= proven
            self._proven, self.has_dropped = {}, True
            sentences = (*kept, *self._recall(_names_in(*kept)))
            self.kb = KB(*sentences, engine=self._engine, shortcuts=self._shortcuts)
        self._space = max(CAPACITY, len(sentences))  # so the time spent here stays linear

    def _recall(self, names: Iterable[str]) -> list[Formula]:
        """Take the values of these atoms out of the file, as literals."""
        filed = self._filed
        return [axioms.literal(Atom(name), filed.pop(name)) for name in names if name in filed]


def _names_in(*sentences: Formula) -> list[str]:
    """List the atoms, with repeats. For these small sentences it is much quicker than `Formula.atoms`."""
    parts = [*sentences]
    for part in parts:
        parts += part.operands
    return [part.name for part in parts if type(part) is Atom]

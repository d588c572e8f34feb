"""All that a first-order KB has been told, and what its engines keep of that between questions."""

from __future__ import annotations

from _thread import RLock
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import count, islice
from typing import Self
from weakref import WeakSet

from kb.deadline import NEVER, Deadline
from kb.fol.finite.world import World
from kb.fol.prover.store import Store
from kb.fol.rules.completion import completion
from kb.fol.rules.program import Program
from kb.formula import Formula
from kb.syntax.first_order.declarations import Declarations
from kb.syntax.first_order.formulas import Predication
from kb.syntax.first_order.reading import Reading
from kb.syntax.first_order.signature import atoms, signature_of
from kb.syntax.first_order.terms import COMPARISONS

MANY = 1000  # so many sentences are indexed as they are told, so that the first question is not slow


class Theory:
    """Use it in a `with` block, which makes threads take turns."""

    def __init__(self, reading: Reading, sentences: Iterable[Formula] = ()) -> None:
        self.reading = reading
        self._numbers = count()
        self.sentences = self._numbered(sentences)  # the numbers rise in the order of telling
        self._listed: tuple[Formula, ...] | None = None  # the same, until they change
        self._program: Program | None = None  # it is taken out for a change, so Ctrl-C leaves none half made
        self._snapshots = WeakSet[Callable[[], Theory]]()  # of `sentences`: none may be taken out under them
        self._world: World | None = None  # with sorts, in its place. It may lack the latest sentences
        self._retracted: list[Formula] = []  # facts whose names the reading may still have
        self._uses: Counter[str] | None = None  # how many sentences have each symbol. Counted only if needed
        self.store = Store()  # of the prover's clauses
        self._lock = RLock()

    def __enter__(self) -> Self:
        self._lock.acquire()
        return self

    def __exit__(self, *_: object) -> None:
        self._lock.release()

    @property
    def declared(self) -> Declarations:
        return self.reading.declared

    # Changing it

    def add(self, formulas: Iterable[Formula], reading: Reading) -> list[Formula]:
        """Add sentences, with the reading that they lead to, and give those that are new."""
        told, program, self._program = self.sentences, self._program, None
        uses, self._uses = self._uses, None
        if reading.declared is not self.declared and reading.declared != self.declared:
            told = self._numbered(map(reading.declared.meaning_of, told))
            program = uses = self._world = None
        new = self._numbered([formula for formula in formulas if formula not in told] if told else formulas)
        if reading.declared.sorts:
            program = None
        elif program:
            program.add(new)
        elif reading.declared.closes_anything or len(new) >= MANY:  # a faulty rule is refused now
            program = Program([*told, *new], reading.declared)
        self._listed = None
        told.update(new)
        if uses is not None:
            uses.update(_symbols_of(new))
        self.sentences, self.reading, self._program, self._uses = told, reading, program, uses
        return [*new]

    def _numbered(self, sentences: Iterable[Formula]) -> dict[Formula, int]:
        numbered: dict[Formula, int] = {}
        for sentence, number in zip(sentences, self._numbers, strict=False):
            numbered.setdefault(sentence, number)
        return numbered

    def remove(self, formulas: Collection[Formula], reading: Reading | None = None) -> None:
        """Take sentences out. Give the `reading` of those that stay, if it is known."""
        program, self._program = self._program, None
        world, self._world, self._listed = self._world, None, None
        uses, self._uses = self._uses, None
        if self._snapshots:
            self.sentences, self._snapshots = dict(self.sentences), WeakSet()
        for formula in formulas:
            del self.sentences[formula]
        if uses is not None:
            uses.subtract(_symbols_of(formulas))
        self._uses = uses
        self.reading = reading or self._reading_without(formulas)
        self._program = program if program and program.remove(formulas) else None
        if world and not world.defines(formulas):
            world.remove(world.grounded.keys() & formulas)
            self._world = world

    def _reading_without(self, removed: Collection[Formula]) -> Reading:
        """Forget the symbols that no sentence has any longer. Those of a few facts in a large KB can wait."""
        self._retracted += removed
        if {*map(type, removed)} <= {Predication} and 100 * len(self._retracted) < len(self.sentences):
            return self.reading
        retracted, self._retracted = self._retracted, []
        if self.reading.naming.open or len(retracted) >= len(self.sentences):
            return self.reading.of_only(self.sentences)
        if self._uses is None:
            self._uses = Counter(_symbols_of(self.sentences))
        unused = {name for name in _symbols_of(retracted) if not self._uses[name]}
        return self.reading.without([each for each in retracted if each not in self.sentences], unused)

    def snapshot(self) -> Callable[[], Theory]:
        """Give a function that gives the theory as it is now: itself, or if it has changed a copy."""
        told, size, reading = self.sentences, len(self.sentences), self.reading
        kept: list[Theory] = []

        def as_it_was() -> Theory:
            if not kept and self.sentences is told and len(told) == size:
                return self
            if not kept:
                kept.append(Theory(reading, islice(told, size)))
            return kept[0]

        self._snapshots.add(as_it_was)
        return as_it_was

    # For its engines

    @property
    def listed(self) -> tuple[Formula, ...]:
        """The sentences. It is the same tuple while they stay the same, which the prover's store can tell."""
        if self._listed is None:
            self._listed = tuple(self.sentences)
        return self._listed

    @property
    def program(self) -> Program:
        self._program = self._program or self.new_program()
        return self._program

    def world(self, timeout: float | None) -> World:
        """Ground the sentences that have not been, and give the result."""
        world, self._world, deadline = self._world, None, Deadline(timeout)
        new = [*islice(reversed(self.sentences), len(self.sentences) - len(world.grounded))] if world else []
        if world and not world.defines(new):
            world.add(reversed(new), deadline)
        else:
            world = World(self.sentences, self.declared, deadline)
        self._world, world.kb.timeout = world, timeout
        return world

    def new_program(self, *more: Formula) -> Program:
        return Program([*self.sentences, *more], self.declared)

    def for_the_prover(self, query: Formula) -> Sequence[Formula]:
        """Give the sentences, and further ones that say what the declarations do."""
        if not self.declared.has_unique_names:
            return self.listed
        signature = signature_of(everything := [*self.sentences, query])
        signs = {atom[0] for each in everything for atom in atoms(each)} & COMPARISONS.keys()
        return tuple(dict.fromkeys([*self.sentences, *completion(self.program, signature, signs, NEVER)]))

    def in_order(self, sentences: Collection[Formula | None]) -> list[Formula]:
        """List those of these that were told, in the order in which they were."""
        told = [each for each in sentences if each is not None and each in self.sentences]
        return sorted(told, key=self.sentences.__getitem__)


def _symbols_of(sentences: Iterable[Formula]) -> Iterator[str]:
    return (name for sentence in sentences for name in signature_of([sentence]))

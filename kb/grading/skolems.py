"""Is a student's clause one of a sentence's, under some names for the variables and the Skolem symbols?

Each Skolem symbol of the student's must stand for one of ours throughout the proof. It may have its arguments
in any order, and further ones on which ours does not depend, as it does without miniscoping.
"""

from collections.abc import Iterator, Sequence
from itertools import permutations, product
from typing import NamedTuple

from kb.deadline import Deadline
from kb.formula import FALSE, Cardinality, Formula, Iff, Xor
from kb.grading.clauses import (
    DEFINED,
    Clause,
    atoms_in,
    closed,
    is_plain,
    is_plain_clause,
    is_tautology,
    readings,
    spelled,
    without_trivial,
)
from kb.grading.cnf import OURS, Conversion, conversions
from kb.grading.entailment import Prover, entails, propositional
from kb.grading.steps import remembered
from kb.proofs.checker import Checker, is_clause_of, is_clause_of_stage
from kb.syntax.first_order.formulas import free_variables
from kb.syntax.first_order.terms import Literal, Term, Variable, is_variable, variables


class Meaning(NamedTuple):
    """What a student's symbol stands for: ours, and the places at which it has our arguments."""

    symbol: tuple[Formula, str]
    arity: int
    places: tuple[int, ...]


class Naming(NamedTuple):
    variables: dict[Variable, Term]  # the student's, by ours
    symbols: dict[str, Meaning]  # by the student's names
    extra: frozenset[tuple[str, Term]] = frozenset()  # the further arguments of each of our Skolem symbols


NO_NAMES = Naming({}, {})


@remembered
def _plain_clauses(source: Formula) -> set[frozenset[Literal]] | None:
    """Give the clauses of a sentence that propositional logic can express, and otherwise None."""
    if not is_plain(atoms_in(source)):
        return None
    return {frozenset(clause) for each in conversions(source) for clause in each.clauses}


@remembered
def _has_plain_clause(source: Formula, clause: Clause) -> bool:
    """A clause with a literal too many follows, but is a mistake: ~P | Q | R is no clause of P -> Q & R."""
    if (clauses := _plain_clauses(source)) is None:
        return False
    if (literals := frozenset(clause)) in clauses:
        return True
    if _has_one_cnf(source) or is_tautology(clause) or any(each < literals for each in clauses):
        return False
    return (
        is_plain_clause(clause)
        and {atom for _, atom in clause} <= set(atoms_in(source))
        and is_clause_of(spelled(clause), propositional(source))
    )


@remembered
def _has_one_cnf(source: Formula) -> bool:
    """Counts, xor and chains of <=> can be written out in ways that give other clauses."""
    return bool(conversions(source)) and not any(
        isinstance(part, Cardinality | Iff | Xor) for part in source.parts()
    )


@remembered
def _with_definitions(source: Formula, prover: Prover) -> list[Conversion]:
    """The prover may name parts of a sentence. Give its clauses, if the checker confirms them."""
    clauses, lines = prover.clausify(source)
    checker = Checker([source], FALSE)
    if all(line.rule != "name parts" for line in lines) or checker.fault_in_conversion(lines):
        return []
    stages = checker.stages[source]
    return [Conversion([each for each in clauses if any(is_clause_of_stage(each, s) for s in stages)], {})]


def _adds_nothing(clause: Clause, others: Sequence[Clause]) -> bool:
    return is_tautology(clause) or any(set(other) < set(clause) for other in others)


def _is_one_to_one(naming: Naming) -> bool:
    """Say whether the student's symbols stand for different ones of ours, all from one conversion."""
    ours = {meaning.symbol[1] for meaning in naming.symbols.values()}
    return len(ours) == len(naming.symbols) and len({name.rpartition(" ")[0] for name in ours}) < 2


class Matcher:
    """Finds the namings under which one source has a clause.

    If it is `lenient`, any term may stand for a Skolem term. That shows what a wrong clause was meant to be.
    """

    def __init__(
        self, source: Formula, effort: Deadline, prover: Prover | None, lenient: bool = False
    ) -> None:
        self.source, self.effort, self.prover, self.lenient = source, effort, prover, lenient

    def namings(self, clause: Clause) -> Iterator[Naming]:
        clause = without_trivial(clause)
        if _has_plain_clause(self.source, clause):
            yield NO_NAMES
            return
        candidates = []
        if _plain_clauses(self.source) is None:
            candidates = [(each, each.like(clause)) for each in conversions(self.source)]
        if self.prover:
            candidates += [(each, each.clauses) for each in _with_definitions(self.source, self.prover)]
        for conversion, alike in candidates:
            for ours in (each for each in alike if len(each) == len(clause)):
                for naming in self._literals(ours, clause, NO_NAMES):
                    inner = ((s, name) for s, _ in naming.extra for name in conversion.inner.get(s, ()))
                    if self.lenient or naming.extra.isdisjoint(
                        (s, naming.variables.get(name)) for s, name in inner
                    ):
                        yield naming

    def namings_of_stage(self, stage: Formula) -> list[Naming]:
        """Find the namings under which the source has every clause of a partly converted sentence.

        A needless clause, or two witnesses for one, is a mistake unless the stage entails its source.
        """
        if stage == self.source:
            return [NO_NAMES]
        if not conversions(stage):
            return []
        clauses, free = conversions(stage)[0].clauses, free_variables(stage)
        joint = self._joint_namings(clauses, free)
        exact = any(map(_is_one_to_one, joint))
        if not joint:
            kept = [each for each in clauses if next(self.namings(each), None)]
            if len(kept) < len(clauses) and all(
                _adds_nothing(each, kept) for each in clauses if each not in kept
            ):
                joint = self._joint_namings([each for each in kept if not is_tautology(each)], free)
        if not (joint and (exact or self.lenient or entails(closed(stage), self.source, self.prover))):
            return []
        # What the stage still says to exist has symbols of ours, which mean nothing in another step.
        return [
            each._replace(symbols={k: v for k, v in each.symbols.items() if not k.startswith(OURS)})
            for each in joint
        ]

    def _joint_namings(self, clauses: list[Clause], free: Sequence[Variable]) -> list[Naming]:
        joint = [NO_NAMES]
        bound = set(variables(atom for clause in clauses for _, atom in clause)).difference(free)
        for clause in clauses:
            merged = (
                Naming(
                    old.variables | {name: name for name in new.variables.values()},
                    old.symbols | new.symbols,
                    old.extra | new.extra,
                )
                for new, old in product(self.namings(clause), joint)
                if old.symbols | new.symbols == new.symbols | old.symbols and bound.isdisjoint(new.symbols)
            )
            joint = [
                *{(frozenset(n.variables), frozenset(n.symbols.items()), n.extra): n for n in merged}.values()
            ]
            self.effort.check(len(joint))
        return joint

    def _literals(self, ours: Clause, theirs: Clause, naming: Naming) -> Iterator[Naming]:
        if not ours:
            yield naming
        for place, (positive, atom) in enumerate(theirs):
            for way in readings(atom) if positive == ours[0][0] else ():
                for wider in self._terms([(ours[0][1], way)], naming):
                    self.effort.check()
                    yield from self._literals(ours[1:], [*theirs[:place], *theirs[place + 1 :]], wider)

    def _terms(self, pairs: list[tuple[Term, Term]], naming: Naming) -> Iterator[Naming]:
        """Match each term of ours with the student's. Only a Skolem term leaves a choice."""
        while pairs:
            ours, theirs = pairs.pop()
            if is_variable(ours):
                is_free = is_variable(theirs) and theirs not in naming.variables.values()
                if naming.variables.get(ours, theirs if is_free else None) != theirs:
                    return
                naming = naming._replace(variables=naming.variables | {ours: theirs})
            elif ours[0].startswith(OURS):
                for arguments, wider in self._new_symbol(ours, theirs, naming):
                    yield from self._terms([*pairs, *zip(ours[1:], arguments, strict=False)], wider)
                return
            elif is_variable(theirs) or (ours[0], len(ours)) != (theirs[0], len(theirs)):
                return
            else:
                pairs += zip(ours[1:], theirs[1:], strict=True)
        yield naming

    def _new_symbol(self, ours: Term, theirs: Term, naming: Naming) -> Iterator[tuple[list[Term], Naming]]:
        """Yield each way to find our arguments among the student's."""
        name, *given = (theirs,) if is_variable(theirs) else theirs
        is_defined = ours[0].startswith(f"{OURS}Def")
        if self.lenient and not is_defined:
            yield [], naming._replace(extra=naming.extra | {(ours[0], theirs)})
            return
        if is_defined != bool(DEFINED.fullmatch(name)):
            return
        if not is_defined and not (all(map(is_variable, given)) and len(set(given)) == len(given)):
            return
        for places in permutations(range(len(given)), len(ours) - 1):
            self.effort.check()
            meaning = Meaning((self.source, ours[0]), len(given), places)
            if naming.symbols.get(name, meaning) == meaning and not (is_defined and len(given) > len(places)):
                extra = {(ours[0], term) for place, term in enumerate(given) if place not in places}
                wider = Naming(naming.variables, naming.symbols | {name: meaning}, naming.extra | extra)
                yield [given[place] for place in places], wider
            if is_defined:
                return

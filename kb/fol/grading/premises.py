"""Is a student's clause one of a sentence's, under some names for the variables and the Skolem symbols?

Each Skolem symbol of the student's must stand for one of ours throughout the proof. It may have its arguments
in any order, and further ones on which ours does not depend, as it does without miniscoping.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import count, permutations, product
from typing import NamedTuple

from kb.clauses.rewriting import eliminate_iff, write_out_counts
from kb.fol.clausify import (
    Namer,
    clausify,
    counts_of,
    distribute,
    narrowly,
    normal_form,
    skolemise,
    standardise,
)
from kb.fol.grading.inference import Effort, without_trivial
from kb.fol.grading.notation import DEFINED
from kb.fol.prover.clause import readings
from kb.formula import Formula, Iff, Not, Xor
from kb.grading.notation import remembered
from kb.syntax.first_order.formulas import Exists, ForAll, Quantifier, free_variables
from kb.syntax.first_order.terms import Literal, Term, Variable, is_variable, variables

MOST_CLAUSES = 500  # past it, only the clauses with definitions are known
OURS = "\0"  # begins our own new symbols, so that none is a name in the exercise or the proof


class Meaning(NamedTuple):
    """What a student's symbol stands for: ours, and the places at which it has our arguments."""

    symbol: tuple[Formula, str]
    arity: int
    places: tuple[int, ...]


class Naming(NamedTuple):
    variables: dict[Variable, Term]  # the student's, by ours
    symbols: dict[str, Meaning]  # by the student's names
    extra: frozenset[tuple[str, Term]] = frozenset()  # the further arguments of each of our Skolem symbols


class Conversion(NamedTuple):
    clauses: list[Sequence[Literal]]
    inner: dict[str, set[str]]  # the universal variables that each Skolem symbol is chosen before


@remembered
def conversions(source: Formula) -> list[Conversion]:
    """Convert a sentence without miniscoping, with it, and as the prover does, which may define names.

    The textbook's way with <=> gives further clauses, which are tautologies only if it has no quantifier.
    """
    namer, found = Namer(()), []
    namer.predicates = (f"{OURS}Def{number}" for number in count())
    plain = _plain(source)
    forms = [] if is_too_large(source) else [plain]
    if forms and (textbook := eliminate_iff(plain)) != plain and not is_too_large(textbook):
        forms.append(textbook)
    for way, (form, quantify) in enumerate(product(forms, [_in_place, narrowly])):
        normal = standardise(normal_form(form, True, quantify))
        inner = {f"{OURS}{way} {part.variable}": _universals(part) for part in _existentials(normal)}
        namer.skolems = iter(inner)
        found.append(Conversion([*map(without_trivial, distribute(skolemise(normal, namer)))], inner))
    namer.skolems = (f"{OURS}{number}" for number in count())
    clauses = [*map(without_trivial, clausify(source, namer))]
    if namer.definitions or plain != source or not found:
        found.append(Conversion(clauses, {}))
    return found


@remembered
def is_too_large(source: Formula) -> bool:
    return _plain(source).fold(counts_of)[True] > MOST_CLAUSES


def _plain(source: Formula) -> Formula:
    return write_out_counts(source).fold(_without_xor)


def _without_xor(part: Formula, operands: list[Formula]) -> Formula:
    return reduce(lambda a, b: Not(Iff(a, b)), operands) if isinstance(part, Xor) else part.rebuilt(operands)


def _in_place(kind: type[Quantifier], variable: str, body: Formula) -> Formula:
    return kind(variable, body)


def _existentials(formula: Formula) -> Iterator[Exists]:
    """Yield them in the order in which they are Skolemised."""
    yield from [formula] if isinstance(formula, Exists) else []
    for operand in formula.operands:
        yield from _existentials(operand)


def _universals(formula: Formula) -> set[str]:
    return {part.variable for part in formula.parts() if isinstance(part, ForAll)}


def _is_tautology(clause: Sequence[Literal]) -> bool:
    return any((not positive, atom) in clause for positive, atom in clause)


def _is_one_to_one(naming: Naming) -> bool:
    """Say whether the student's symbols stand for different ones of ours, all from one conversion."""
    ours = {meaning.symbol[1] for meaning in naming.symbols.values()}
    return len(ours) == len(naming.symbols) and len({name.rpartition(" ")[0] for name in ours}) < 2


class Matcher:
    """Finds the namings under which one source has a clause.

    If it is `lenient`, any term may stand for a Skolem term. That shows what a wrong clause was meant to be.
    """

    def __init__(self, source: Formula, effort: Effort, lenient: bool = False) -> None:
        self.source, self.effort, self.lenient = source, effort, lenient

    def namings(self, clause: Sequence[Literal]) -> Iterator[Naming]:
        clause = without_trivial(clause)
        for clauses, inner in conversions(self.source):
            for ours in (each for each in clauses if len(each) == len(clause)):
                for naming in self._literals(ours, clause, Naming({}, {})):
                    later = {
                        (s, naming.variables.get(name)) for s, _ in naming.extra for name in inner.get(s, ())
                    }
                    if self.lenient or naming.extra.isdisjoint(later):
                        yield naming

    def namings_of_stage(self, stage: Formula, loses_nothing: Callable[[], bool]) -> list[Naming]:
        """Find the namings under which the source has every clause of a partly converted sentence.

        A new tautology, or two witnesses for one, is a mistake unless the stage `loses_nothing`.
        """
        clauses = conversions(stage)[0].clauses
        needed = [each for each in clauses if not _is_tautology(each)]
        joint = self._joint_namings(clauses, free_variables(stage))
        exact = any(map(_is_one_to_one, joint))
        if not joint and needed != clauses:
            joint = self._joint_namings(needed, free_variables(stage))
        # What the stage still says to exist has symbols of ours, which mean nothing in another step.
        return [
            each._replace(symbols={k: v for k, v in each.symbols.items() if not k.startswith(OURS)})
            for each in (joint if joint and (exact or self.lenient or loses_nothing()) else ())
        ]

    def _joint_namings(self, clauses: list[Sequence[Literal]], free: Sequence[Variable]) -> list[Naming]:
        joint = [Naming({}, {})]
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
            self.effort.spend(len(joint))
        return joint

    def _literals(
        self, ours: Sequence[Literal], theirs: Sequence[Literal], naming: Naming
    ) -> Iterator[Naming]:
        if not ours:
            yield naming
        for place, (positive, atom) in enumerate(theirs):
            for way in readings(atom) if positive == ours[0][0] else ():
                for wider in self._terms([(ours[0][1], way)], naming):
                    self.effort.spend()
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
            self.effort.spend()
            meaning = Meaning((self.source, ours[0]), len(given), places)
            if naming.symbols.get(name, meaning) == meaning and not (is_defined and len(given) > len(places)):
                extra = {(ours[0], term) for place, term in enumerate(given) if place not in places}
                wider = Naming(naming.variables, naming.symbols | {name: meaning}, naming.extra | extra)
                yield [given[place] for place in places], wider
            if is_defined:
                return


Symbols = dict[str, Meaning]


class Skolems:
    """The meanings that the student's symbols may have, in groups that depend on each other."""

    def __init__(self) -> None:
        self.groups: dict[frozenset[str], list[Symbols]] = {}
        self.first_uses: dict[str, str] = {}  # the step of each

    def admit(self, choices: list[Symbols], step: str, effort: Effort) -> bool:
        """Take on the symbols of one more premise, if they can keep the meanings that they have."""
        names = frozenset(choices[0])
        related = [group for group in self.groups if group & names]
        choices = [*{frozenset(each.items()): each for each in choices if each.keys() == names}.values()]
        for group in related:
            effort.spend(len(choices) * len(self.groups[group]))
            pairs = product(choices, self.groups[group])
            choices = [new | old for new, old in pairs if new | old == old | new]
        if choices:
            self.groups = {group: each for group, each in self.groups.items() if group not in related}
            self.groups[names.union(*related)] = choices
            self.first_uses = dict.fromkeys(names, step) | self.first_uses
        return bool(choices)

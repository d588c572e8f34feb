"""The names of the atoms in one KB's text, checked for likely mistakes, such as Rain beside rain, or PvQ.

A name is exact if it was written in quotes or came in a Formula. Exact names are never questioned. Each other
new name costs a look-up or two, and the sentences are examined only if it is suspect.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Container, Iterable, Sequence
from functools import lru_cache

from kb.errors import OtherReading, ParseError
from kb.formula import Atom, Formula
from kb.syntax.fast_parsing import parse_fast
from kb.syntax.instances import Instances, pairs
from kb.syntax.names import spelling_key
from kb.syntax.parser import Parser, parse_with_names
from kb.syntax.passage import Passage
from kb.syntax.sentences import Sentence, as_formula
from kb.syntax.slips import HEADINGS, alike_advice, check_headings, glued_advice, glued_parts, splittings

_is_plain = re.compile("[a-uw-z0-9,]*+").fullmatch  # a v may be meant as "or"


@lru_cache(maxsize=1024)  # a program often makes many KBs with the same names
def _plain_key(name: str) -> str | None:
    """Give the spelling key of a name like Rain or P1,2, which is not suspect by itself. Else give None."""
    key = spelling_key(name) if "_" in name else name.lower()
    return key if _is_plain(key) and "(" not in name else None


class Lexicon:
    """With `propositional`, the x of Man(x) is no variable, whatever stands beside it."""

    def __init__(
        self,
        unquoted: Iterable[str] = (),
        exact: Iterable[str] = (),
        propositional: bool = False,
        labels: Iterable[tuple[Formula, str]] = (),
    ) -> None:
        self.propositional, self.exact = propositional, set(exact)
        self.labels = dict(labels)  # of the sentences that were read with one
        self.checks_queries = False  # True after a suspect name: then even a query of known atoms is checked
        self._alike: dict[str, list[str]] = {}  # the names that share a spelling key, if there are several
        self._instances = Instances()
        self._dropped: set[str] = set()
        self._twin_of: Callable[[str], str | None] | None = None
        self._index(unquoted)

    def state(self) -> tuple[list[str], list[str], bool, list[tuple[Formula, str]]]:
        """Give the arguments that make a copy."""
        return [*self.unquoted], sorted(self.exact), self.propositional, [*self.labels.items()]

    def _index(self, unquoted: Iterable[str]) -> None:
        self.unquoted = dict.fromkeys(unquoted)
        self._by_key: dict[str, str] = {}
        # By spelling key, the names that a name may be a part of, as P is of PvQ. Headings are here too.
        self._wholes: dict[str, list[str]] = {heading: [] for heading in HEADINGS}
        self._alike.clear()
        self._instances.clear()
        for name in self.unquoted:
            self._is_suspect(name)

    def read(
        self, sentences: Sequence[Sentence], told: Iterable[Formula], known: Container[str] = ()
    ) -> list[Formula]:
        """Read sentences that are to join those `told`, or a query. Refuse one that cannot be meant so.

        An atom that is `known` before any text names it has come in a Formula.
        """
        names: list[str] = []
        formulas, exact, unquoted, is_suspect = [], self.exact, self.unquoted, False
        for each in sentences:
            formula = parse_fast(each, names) if type(each) is str else None
            formulas.append(self._read(each, names) if formula is None else formula)
        if self._twin_of:
            self._index_twins(self._twin_of(name) for name in names if name not in unquoted)
        by_key, wholes = self._by_key, self._wholes
        for name in names:
            if name not in unquoted:
                unquoted[name] = None
                if name in known and name not in self._dropped:
                    exact.add(name)
                key = _plain_key(name)
                if key is None or key in by_key or key in wholes:
                    is_suspect |= self._is_suspect(name)
                else:  # all that `_is_suspect` would do for this name
                    by_key[key] = name
        if is_suspect:
            self._check(sentences, formulas, [*told], names)
        if self._alike:
            self._note_distinct(formulas)
        return formulas

    def meet_variables(self, twin_of: Callable[[str], str | None]) -> None:
        """A DIMACS file may have millions of variables, so one is indexed only when a name looks like it."""
        self._twin_of = twin_of
        if twins := [*filter(None, map(twin_of, self.unquoted))]:
            self._index([*twins, *self.unquoted])  # the advice is to quote the later of two names

    def _index_twins(self, twins: Iterable[str | None]) -> None:
        for twin in filter(None, twins):
            if twin in self.unquoted:  # it was known before any text named it, but came in no Formula
                self.exact.discard(twin)
            else:
                self.unquoted[twin] = None
                self._is_suspect(twin)

    def _read(self, sentence: Sentence, names: list[str]) -> Formula:
        if type(sentence) is str:
            return Parser(sentence, names, self.exact).read()
        if not isinstance(sentence, str | Passage):
            return as_formula(sentence)
        passage = Passage.of(sentence)
        try:
            formula = parse_with_names(passage.text, names, self.exact)
        except ParseError as error:
            raise passage.placed(error) from None
        if passage.label:
            self.labels[formula] = passage.label
        return formula

    def forget_labels(self, sentences: Iterable[Formula]) -> None:
        for sentence in sentences if self.labels else ():
            self.labels.pop(sentence, None)

    def _is_suspect(self, name: str) -> bool:
        """Index a new name, and say whether the sentences that have it need a closer look."""
        key = spelling_key(name)
        if (first := self._by_key.setdefault(key, name)) != name:
            self._alike.setdefault(key, [first]).append(name)
            self.checks_queries = True
        is_suspect = key in HEADINGS or (
            "(" in name and not self.propositional and self._instances.is_suspect(name)
        )
        wholes: Sequence[str] = self._wholes.get(key, ())
        if "v" in key or "-" in key:
            wholes = [name, *wholes]
            for part in {part for parts in splittings(name) for part in parts if part}:
                self._wholes.setdefault(spelling_key(part), []).append(name)
        return is_suspect or (
            bool(wholes) and any(self._glued_parts(whole, self.unquoted) for whole in wholes)
        )

    def _glued_parts(self, name: str, atoms: Container[str]) -> list[str]:
        return [] if name in self.exact else glued_parts(name, atoms)

    def _check(
        self, given: Sequence[Sentence], formulas: list[Formula], told: list[Formula], names: list[str]
    ) -> None:
        """Look at all the sentences. Names that were retracted, or only asked about, are forgotten here."""
        before = {name: None for sentence in told for name in sentence.atoms if name in self.unquoted}
        present = dict.fromkeys([*before, *names])
        self._dropped.update(self.unquoted.keys() - before.keys())
        self.checks_queries |= len(present) < len(self.unquoted)
        self._index(before)  # if the sentences are refused, their names must not stay in the index
        check_headings(given, lambda name: name not in before and names.count(name) == 1)
        texts = [
            (Passage.of(each), f)
            for each, f in zip(given, formulas, strict=True)
            if isinstance(each, str | Passage)
        ]
        for name in present:
            if parts := self._glued_parts(name, present):
                raise _refusal(glued_advice(name, parts), [name, *parts], texts)
        if not self.propositional and (
            found := self._instances.find([*told, *formulas], present, self.exact)
        ):
            (_, variable, general), (_, _, instance), is_certain = found
            atom = general.strip('"')
            seems = "looks like" if is_certain else "may be"
            cause = f"beside {instance}, the {variable} of {atom} {seems} a variable."
            cause += f" For that, write forall {variable}."
            cause += f' If it is one thing, write "{atom}" in quotes.'
            error = _refusal(cause, [general, instance], texts, OtherReading if is_certain else ParseError)
            error.add_note("A FolKB takes sentences with variables.")  # only a traceback shows a note
            raise error
        self._index(present)

    # Names that look alike. They are refused only where that changes an answer, which the KB finds out.

    def _note_distinct(self, formulas: Iterable[Formula]) -> None:
        """Nobody writes p -> P unless the two are meant to differ, so that counts as much as quotes."""
        for part in (part for formula in formulas for part in formula.parts()):
            joined = {operand.name for operand in part.operands if isinstance(operand, Atom)}
            for key in self._alike.keys() & map(spelling_key, joined):
                self.exact.update([name for name in self._alike[key] if name in joined][1:])

    def look_alikes(self) -> list[tuple[str, str]]:
        """List the pairs of atoms, such as Rain and rain, that may be meant as one."""
        groups = ([name for name in names if name not in self.exact] for names in self._alike.values())
        return [(names[0], other) for names in groups for other in names[1:]]

    def check_spellings(self, atoms: Iterable[str]) -> None:
        """Refuse any two of these atoms that look alike."""
        if alike := self.look_alikes():
            for pair in filter(set(atoms).issuperset, alike):
                raise ValueError(alike_advice(*pair))

    def write(self, sentences: Iterable[Formula], atoms: Collection[str]) -> list[str]:
        """Write sentences over these atoms so that they are read back the same."""
        in_quotes: dict[object, str] = {Atom(name): f'"{name}"' for name in self.needing_quotes(atoms)}
        return ["".join(in_quotes.get(piece) or str(piece) for piece in each.pieces()) for each in sentences]

    def needing_quotes(self, atoms: Collection[str]) -> set[str]:
        """Give the atoms that are taken as they are, but would be suspect if they were read from a file."""
        trial = Lexicon(atoms, propositional=True)
        suspects = {name for names in trial._alike.values() for name in names}
        suspects.update(name for name in atoms if glued_parts(name, trial.unquoted))
        meant = {name for name in suspects if name in self.exact or name not in self.unquoted}
        return {name for name in meant.union(general.atom for general, _ in pairs(atoms)) if name[0] != '"'}


def _refusal(
    cause: str,
    names: Sequence[str],
    texts: Sequence[tuple[Passage, Formula]],
    kind: type[ParseError] = ParseError,
) -> ParseError:
    """Point at the first of these atoms that one of the new sentences has."""
    places = ((passage, name) for name in names for passage, formula in texts if name in formula.atoms)
    passage, name = next(places, (texts[0][0], ""))
    return passage.error(cause, max(0, passage.text.find(name.strip('"').partition(",")[0])), kind)

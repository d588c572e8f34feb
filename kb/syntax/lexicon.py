"""The atoms that were typed for one KB, watched for names that do not mean what they would be read as.

Atoms in quotes, and those of a Formula, are taken as they are. Each new name costs a look-up or two. Only a
suspect one leads to a look at the sentences.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Container, Iterable, Sequence

from kb.errors import OtherReading, ParseError
from kb.formula import Atom, Formula
from kb.syntax.instances import Instances, pairs
from kb.syntax.names import looks
from kb.syntax.parser import parse_noting
from kb.syntax.passage import Passage
from kb.syntax.sentences import Sentence, as_formula
from kb.syntax.slips import HEADINGS, alike_advice, check_headings, glued_advice, glued_parts, splittings

_is_usual = re.compile("[a-uw-z0-9,]*+").fullmatch  # a v may be meant as "or"


class Lexicon:
    """With `propositional`, the x of Man(x) is no variable, whatever stands beside it."""

    def __init__(
        self, typed: Iterable[str] = (), quoted: Iterable[str] = (), propositional: bool = False
    ) -> None:
        self.propositional, self.quoted = propositional, set(quoted)
        self.is_wary = False  # whether a name has been suspect, so that even a known query must be read
        self._alike: dict[str, list[str]] = {}  # the spellings of a name that has several, by their looks
        self._instances = Instances()
        self._forgotten: set[str] = set()
        self._index(typed)

    def state(self) -> tuple[list[str], list[str], bool]:
        """Give the arguments that make a copy."""
        return [*self.typed], sorted(self.quoted), self.propositional

    def _index(self, typed: Iterable[str]) -> None:
        self.typed = dict.fromkeys(typed)
        self._by_looks: dict[str, str] = {}
        # The looks of a name, and the names that it could be a part of. A heading is suspect by itself.
        self._watched: dict[str, list[str]] = {heading: [] for heading in HEADINGS}
        self._alike.clear()
        self._instances.clear()
        for name in self.typed:
            self._is_suspect(name)

    def read(
        self, sentences: Sequence[Sentence], told: Iterable[Formula], known: Container[str] = ()
    ) -> list[Formula]:
        """Read sentences that are to join those `told`, or a query. Refuse one that cannot be meant so.

        An atom that is `known` before it is typed has come in a Formula.
        """
        names: list[str] = []
        formulas, quoted, typed, is_suspect = [], self.quoted, self.typed, False
        for each in sentences:
            formulas.append(
                parse_noting(each, names, quoted) if type(each) is str else self._read(each, names)
            )
        by_looks, watched = self._by_looks, self._watched
        for name in names:
            if name not in typed:
                typed[name] = None
                if name in known and name not in self._forgotten:
                    quoted.add(name)
                key = looks(name) if "_" in name else name.lower()
                if key in by_looks or key in watched or not _is_usual(key) or "(" in name:
                    is_suspect |= self._is_suspect(name)
                else:  # all that `_is_suspect` would do for a name like Rain or P1,2
                    by_looks[key] = name
        if is_suspect:
            self._check(sentences, formulas, [*told], names)
        if self._alike:
            self._tell_apart(formulas)
        return formulas

    def _read(self, sentence: Sentence, names: list[str]) -> Formula:
        if not isinstance(sentence, str | Passage):
            return as_formula(sentence)
        passage = Passage.of(sentence)
        try:
            return parse_noting(passage.text, names, self.quoted)
        except ParseError as error:
            raise passage.placed(error) from None

    def _is_suspect(self, name: str) -> bool:
        """Index a new name, and say whether the sentences that have it need a closer look."""
        key = looks(name)
        if (first := self._by_looks.setdefault(key, name)) != name:
            self._alike.setdefault(key, [first]).append(name)
            self.is_wary = True
        is_suspect = key in HEADINGS or (
            "(" in name and not self.propositional and self._instances.is_suspect(name)
        )
        wholes: Sequence[str] = self._watched.get(key, ())
        if "v" in key or "-" in key:
            wholes = [name, *wholes]
            for part in {part for parts in splittings(name) for part in parts if part}:
                self._watched.setdefault(looks(part), []).append(name)
        return is_suspect or (bool(wholes) and any(self._glued_parts(whole, self.typed) for whole in wholes))

    def _glued_parts(self, name: str, atoms: Container[str]) -> list[str]:
        return [] if name in self.quoted else glued_parts(name, atoms)

    def _check(
        self, given: Sequence[Sentence], formulas: list[Formula], told: list[Formula], names: list[str]
    ) -> None:
        """Look at all the sentences. Names that were retracted, or only asked about, are forgotten here."""
        before = {name: None for sentence in told for name in sentence.atoms if name in self.typed}
        present = dict.fromkeys([*before, *names])
        self._forgotten.update(self.typed.keys() - before.keys())
        self.is_wary |= len(present) < len(self.typed)
        self._index(before)  # so a refusal leaves no trace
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
            found := self._instances.find([*told, *formulas], present, self.quoted)
        ):
            (_, variable, general), (_, _, instance), is_certain = found
            atom = general.strip('"')
            seems = "looks like" if is_certain else "may be"
            cause = f"beside {instance}, the {variable} of {atom} {seems} a variable."
            cause += f" For that, write forall {variable}, or in Python use FolKB."
            cause += f' If it is one thing, write "{atom}" in quotes.'
            raise _refusal(cause, [general, instance], texts, OtherReading if is_certain else ParseError)
        self._index(present)

    # Names that look alike. They are refused only where that changes an answer, which the KB finds out.

    def _tell_apart(self, formulas: Iterable[Formula]) -> None:
        """Nobody writes p -> P unless the two are meant to differ, so that counts as much as quotes."""
        for part in (part for formula in formulas for part in formula.parts()):
            joined = {operand.name for operand in part.operands if isinstance(operand, Atom)}
            for key in self._alike.keys() & map(looks, joined):
                self.quoted.update([name for name in self._alike[key] if name in joined][1:])

    def look_alikes(self) -> list[tuple[str, str]]:
        """List the pairs of atoms, such as Rain and rain, that may be meant as one."""
        groups = ([name for name in names if name not in self.quoted] for names in self._alike.values())
        return [(names[0], other) for names in groups for other in names[1:]]

    def check_spellings(self, atoms: Iterable[str]) -> None:
        """Refuse any two of these atoms that look alike."""
        if alike := self.look_alikes():
            for pair in filter(set(atoms).issuperset, alike):
                raise ValueError(alike_advice(*pair))

    def write(self, sentences: Iterable[Formula], atoms: Collection[str]) -> list[str]:
        """Write sentences over these atoms so that they are read back the same."""
        quoted: dict[object, str] = {Atom(name): f'"{name}"' for name in self.needing_quotes(atoms)}
        return ["".join(quoted.get(piece) or str(piece) for piece in each.pieces()) for each in sentences]

    def needing_quotes(self, atoms: Collection[str]) -> set[str]:
        """Give the atoms that are taken as they are, but would be suspect if they were read from a file."""
        trial = Lexicon(atoms, propositional=True)
        suspects = {name for names in trial._alike.values() for name in names}
        suspects.update(name for name in atoms if glued_parts(name, trial.typed))
        exact = {name for name in suspects if name in self.quoted or name not in self.typed}
        return {name for name in exact.union(general.atom for general, _ in pairs(atoms)) if name[0] != '"'}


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

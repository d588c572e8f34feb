"""An answer, its key and the background, read together so that a name means the same in all of them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from kb.errors import ParseError
from kb.formula import And, Formula
from kb.syntax.lexicon import Lexicon
from kb.syntax.passage import Passage, sequent
from kb.syntax.problem import Problem, is_declaration, read_problem
from kb.syntax.sentences import Sentence
from kb.syntax.stated_logic import logic_stated_by

if TYPE_CHECKING:
    from kb.syntax.first_order.reading import Reading

NAMES_A_THING = re.compile(r"\w\([^()]*[^\W\d]")  # Likes(Ann, Bob), but not Pit(1,2)


@dataclass(frozen=True)
class Setting:
    """What holds in every world that is looked at."""

    background: tuple[Formula, ...]
    declarations: tuple[str, ...] | None = None  # None in propositional logic
    reading: Reading | None = field(default=None, compare=False)


def read_together(
    answer: Sequence[Sentence],
    key: Sequence[Sentence],
    background: Sequence[Sentence],
    names: str | None,
    first_order: bool | None,
) -> tuple[Formula, Formula, Setting]:
    """Give the answer and the key, each as one sentence, and their setting."""
    given = [*background, *key]
    _check(answer, key, given)
    formulas = [each for each in [*given, *answer] if isinstance(each, Formula)]
    if any(part.is_first_order for each in formulas for part in each.parts()):
        first_order = True
    problem = _read(given, answer, names, first_order)
    is_open = first_order is None and not problem.is_first_order and not any(map(logic_stated_by, given))
    is_about_things = is_open and not formulas and _speaks_of_things(problem)
    if is_about_things:
        with suppress(ParseError):  # as atoms, Man(x) and Man(y) would have nothing to do with each other
            problem = _read(given, answer, names, True)
    if (problem.is_first_order or is_about_things) and (alone := _read_alone(given, problem, names)):
        problem = _read([*filter(is_declaration, given), *alone], answer, names, True)
    start, end = (sum(not is_declaration(each) for each in part) for part in (background, given))
    sentences = problem.sentences
    return And(*sentences[end:]), And(*sentences[start:end]), _setting(problem, tuple(sentences[:start]))


def _check(answer: Sequence[Sentence], key: Sequence[Sentence], given: Sequence[Sentence]) -> None:
    for role, sentences in {"answer": answer, "key": key}.items():
        if all(map(is_declaration, sentences)):
            raise ValueError(f"the {role} has no sentence.")
    if any(map(is_declaration, answer)):
        raise ValueError("an answer may not change how the key is read. Put declarations in the background.")
    for each in [*given, *answer]:
        if isinstance(each, str | Passage) and sequent(Passage.of(each)):
            raise ValueError("the sign ⊨ comes before a query, and only sentences belong here.")


def _speaks_of_things(problem: Problem) -> bool:
    return any(NAMES_A_THING.match(atom[atom.find("(") - 1 :]) for f in problem.sentences for atom in f.atoms)


def _read_alone(given: Sequence[Sentence], together: Problem, names: str | None) -> list[Formula]:
    """Give the key's own reading if the answer has changed it: a key means the same for every student."""
    from kb.syntax.first_order.reading import Reading

    known = together.names
    reading = Reading(names, isinstance(known, Reading) and known.juxtaposed)
    with suppress(ValueError):
        alone = Problem([], [], None, reading).extended(given, None, False)
        has_changed = alone.sentences != together.sentences[: len(alone.sentences)]
        if has_changed and (together.is_first_order or alone.taken_as_variables):
            return [*alone.sentences]
    return []


def _read(
    given: Sequence[Sentence], answer: Sequence[Sentence], names: str | None, first_order: bool | None
) -> Problem:
    try:
        return read_problem([*given, *answer], names=names, first_order=first_order)
    except ValueError:
        with suppress(ValueError):
            if first_order is not False and (problem := _with_other_uses(given, answer, names)):
                return problem
        raise


def _with_other_uses(
    given: Sequence[Sentence], answer: Sequence[Sentence], names: str | None
) -> Problem | None:
    """Read an answer that has Loves(x) where the key has Loves(x, y). Its symbol becomes "Loves/1"."""
    from kb.syntax.first_order.signature import renamed, signature_of
    from kb.syntax.first_order.symbols import Symbols

    problem = read_problem(given, names=names, first_order=True)
    if isinstance(reading := problem.names, Lexicon) or reading.declared.sorts:
        return None
    _, formulas, _ = replace(reading, symbols=Symbols()).read(answer)
    others = {
        symbol: '"{}/{}"'.format(symbol.strip('"'), use.arity)
        for symbol, use in signature_of(formulas).items()
        if reading.signature.get(symbol, use) != use
    }
    return problem.extended([renamed(each, others) for each in formulas], None, False) if others else None


def _setting(problem: Problem, background: tuple[Formula, ...]) -> Setting:
    if isinstance(reading := problem.names, Lexicon):
        return Setting(background)
    if reading.declared.closes_anything:
        raise ValueError(
            "sentences cannot be compared in a closed world, where a new fact changes what the others mean. "
            "Give the background as sentences of logic, with no closed line."
        )
    return Setting(background, tuple(reading.declared.lines()), reading)

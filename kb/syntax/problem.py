"""A problem: sentences and a query, read together and once. Its logic and its names are chosen here."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from kb.clauses.clause_list import joined, split_loaded
from kb.errors import FaultyRule, OtherReading, ParseError
from kb.formula import Formula
from kb.syntax.lexicon import Lexicon
from kb.syntax.names import QUOTED
from kb.syntax.naming import DECLARATION, WORLD
from kb.syntax.passage import Passage, sequent
from kb.syntax.sentences import Sentence, Sentences, gathered
from kb.syntax.spellings import COUNTING, has_quantifier
from kb.syntax.stated_logic import logic_stated_by, split_logic

if TYPE_CHECKING:
    from kb.syntax.first_order.reading import Reading

APPLICATION = r"\w\(\s*[$?]?\w"
NESTED_TERM = r"\w\((?:[^()]*,)?\s*(?:\w+\(\s*\w|[$?]\w)"  # Knows(x, Mother(x)) or Knows(?who)
EQUATION = r"[\w)]\s*(?:[!~/]?==?|≠)\s*\w"


class Problem(NamedTuple):
    given: Sequence[Sentence]  # the sentences as they came, with the premises of a sequent
    sentences: Sequence[Formula]
    query: Formula | None
    names: Lexicon | Reading  # what has been settled about the names, for a KB to go on from
    asked: Sentence | None = None  # the query as it came

    @property
    def is_first_order(self) -> bool:
        return not isinstance(self.names, Lexicon)

    @property
    def taken_as_variables(self) -> list[str]:
        """The free names that were judged to mean "for all", though they are not like x or ?who."""
        return [] if isinstance(self.names, Lexicon) else sorted(self.names.naming.variables)

    def pairs(self) -> Iterator[tuple[Sentence, Formula]]:
        """Yield each sentence as it was given, and as it was read."""
        return zip((each for each in self.given if not is_declaration(each)), self.sentences, strict=True)

    def goes_on_from(self, earlier: Problem) -> bool:
        """Say whether the KB of an earlier problem can serve this one, once it is told the new sentences."""
        now, then = self.names, earlier.names
        if isinstance(now, Lexicon) or isinstance(then, Lexicon):
            return now is then
        return now.goes_on_from(then) and self.sentences[: len(earlier.sentences)] == earlier.sentences

    def extended(self, given: Sequence[Sentence], query: Sentence | None, finding: bool) -> Problem:
        """Read further sentences and a query as the earlier sentences were."""
        names, goal = self.names, None
        told, _ = split_logic(given, self.is_first_order)
        if isinstance(names, Lexicon):
            formulas = names.read(told if query is None else [*told, query], self.sentences)
            goal = None if query is None else formulas.pop()
        else:
            names, formulas, goal = names.read(told, query, finding=finding)
            if self.sentences and names.declared != self.names.declared:  # type: ignore[union-attr]
                again = Problem([], [], None, type(names)(None if names.are_names_implied else names.names))
                return again.extended([*self.given, *given], query, finding)
        return Problem(joined(self.given, given), joined(self.sentences, formulas), goal, names, query)


def read_problem(
    sentences: Sequence[Sentence],
    query: Sentence | None = None,
    *,
    first_order: bool | None = None,
    names: str | None = None,
    finding: bool = False,
    earlier: Problem | None = None,
) -> Problem:
    """Read in propositional logic unless the text shows that it is first-order, or the logic is chosen.

    It is chosen by `first_order`, or by a line such as `logic propositional`. When `finding`, a first-order
    query may have free variables. The sentences may go on from an `earlier` problem, which is read again
    only if they show that it was meant otherwise.

    >>> read_problem(["Red(x) | Red(y)"], "Red(x)").is_first_order
    False
    >>> print(*read_problem([], "Man(x) -> Mortal(x), Man(Ann) |= Mortal(Ann)").sentences, sep="; ")
    forall x. (Man(x) -> Mortal(x)); Man(Ann)
    """
    loaded, others = split_loaded(sentences)
    if loaded and earlier is None:  # loaded clauses need no reading
        earlier, sentences = Problem(loaded, loaded, None, Lexicon()), others
    given, query = without_sequents(sentences, query)
    _, first_order = split_logic(given, True if names else first_order)
    if earlier is None:
        earlier = Problem([], [], None, Lexicon(propositional=first_order is False))
    elif isinstance(earlier.names, Lexicon) and earlier.names.propositional:
        _, first_order = split_logic(earlier.given if first_order else [], first_order or False)
    elif first_order is False:
        return read_problem([*earlier.given, *given], query, first_order=False)
    if earlier.is_first_order or not (first_order or names):
        try:
            return earlier.extended(given, query, finding)
        except OtherReading:
            pass
        except ParseError as error:
            if earlier.is_first_order:
                raise
            if first_order is False or not shows_first_order([*given, query], error):
                raise _with_hint(error) from None
    from kb.syntax.first_order.reading import Reading  # which takes a while to load

    return Problem([], [], None, Reading(names)).extended([*earlier.given, *given], query, finding)


def read_propositional(*given: Sentences) -> list[Formula]:
    """Read the sentences of a procedure whose steps are about each atom. So none may look like another."""
    told = next((item.lexicon for item in given if hasattr(item, "lexicon")), None)
    lexicon = Lexicon(*told.state()) if told else Lexicon()
    sentences = gathered(*given)
    formulas = lexicon.read(
        sentences, [each for each in sentences if isinstance(each, Formula)] if told else ()
    )
    lexicon.check_spellings(name for formula in formulas for name in formula.atoms)
    return formulas


def without_sequents(
    sentences: Sequence[Sentence], query: Sentence | None
) -> tuple[list[Sentence], Sentence | None]:
    """Take `A, B ⊨ C` apart. It stands as the query or, where there is none, as the last sentence."""
    last = query if query is not None else sentences[-1] if sentences else None
    if not (isinstance(last, str | Passage) and (split := sequent(Passage.of(last)))):
        return [*sentences], query
    premises, conclusion = split
    earlier = sentences[:-1] if query is None else sentences
    return [*earlier, *premises], conclusion if conclusion.text.strip() else False


def shows_first_order(sentences: Sequence[object], error: ParseError) -> bool:
    """Say whether text that propositional logic has refused with this error belongs to first-order logic."""
    texts = [Passage.of(each).text for each in sentences if isinstance(each, str | Passage)]
    counts = any(re.search(COUNTING, re.sub(QUOTED, '""', text)) for text in texts)
    if counts or any(map(has_quantifier, texts)) or any(map(is_first_order_declaration, texts)):
        return True
    # A = B alone may be meant as A <=> B.
    fault, has_arguments = (
        re.sub(QUOTED, '""', error.text),
        any(re.search(APPLICATION, text) for text in texts),
    )
    is_term = re.search(NESTED_TERM, fault) or re.search(rf"\w\([^()]*{QUOTED}", error.text)
    return bool(is_term or (has_arguments and re.search(EQUATION, fault)))


def is_first_order_declaration(sentence: object) -> bool:
    """Say whether this is a line such as `names logic` or `closed Parent`, and so no sentence."""
    text = sentence.text if isinstance(sentence, Passage) else sentence
    return isinstance(text, str) and bool(DECLARATION.fullmatch(text) or WORLD.fullmatch(text))


def is_declaration(sentence: object) -> bool:
    return is_first_order_declaration(sentence) or logic_stated_by(sentence) is not None


def _with_hint(error: ParseError) -> ParseError:
    if not re.search(EQUATION, error.text):
        return error
    cause = error.cause
    if error.text[error.column - 1 :].startswith(("!=", "≠")):
        cause = "!= stands between two things, and one != cannot follow another. For atoms, write xor."
    cause = f"{cause} If this is an equation between things, choose first-order logic."
    return ParseError(cause, error.text, error.line, error.column, error.file)


@contextmanager
def placing_faults(given: Iterable[Sentence], formulas: Iterable[Formula]) -> Iterator[None]:
    """Give the refusal of a rule the file and line of the text from which it was read."""
    try:
        yield
    except FaultyRule as fault:
        texts = (each for each in given if not is_declaration(each))
        for text, formula in zip(texts, formulas, strict=True):
            if formula == fault.sentence and isinstance(text, Passage):
                raise text.error(fault.cause, len(text.text) - len(text.text.lstrip())) from None
        raise

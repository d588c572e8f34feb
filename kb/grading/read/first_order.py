"""Reading first-order clauses and unifiers among words.

Only the premises can show whether a new name such as c is a variable or a Skolem constant. So every name
without arguments that the exercise lacks is read as a variable, and the judge settles it later.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NoReturn

from kb.errors import ParseError
from kb.formula import Atom, Formula, Not
from kb.grading.clauses import DEFINED
from kb.grading.read.notation import Notation
from kb.grading.steps import Binding, Claims, Rule, remembered
from kb.output.latex import math
from kb.syntax.first_order.formulas import Predication, Quantifier, free_variables, symbols
from kb.syntax.first_order.reading import parse_open
from kb.syntax.first_order.spellings import EQUALITY, SYMBOL, normal_symbol
from kb.syntax.first_order.terms import EQUALS, MAX_DEPTH, Term
from kb.syntax.naming import could_be_a_variable
from kb.syntax.spellings import QUANTIFIER

MOST_WORDS = 300  # of the justification after a quantified sentence
STAND_IN = 0x4E00  # the first of the letters that take the place of atomic sentences

_SYMBOL = re.compile(rf"\s*+(?P<name>{SYMBOL})")
_START = re.compile(rf"(?<![\w\\])(?:{SYMBOL})")
_EQUALITY = re.compile(rf"\s*+{EQUALITY}")
_QUANTIFIER = re.compile(QUANTIFIER)
_OPEN, _NEXT = re.compile(r"\s?\("), re.compile(r"\s*+([,)])")
_NO_ARGUMENTS = re.compile(r"(?<=\w)\(\)")
_BINDS = re.compile(r"\s*+(?:/(?!\\)|:=?|\|?->|<-|=(?!>)|[↦→←]|\\(?:mapsto|to|gets|leftarrow)\b)")
_UNIFIER = r"(?:\\(?:theta|sigma)|[θσ]|theta|sigma|m\.?g\.?u\.?|(?:most general )?unif\w+|sub(?:st\w*|s)?)"
_WORDS = re.compile(
    rf"(?<!\w)(?:{_UNIFIER}(?:_?[\d₀-₉]++(?= ?[=:]))?(?: ?[=:])?|under|where|equations?|equality|reflexivity"
    r"|standardi[sz]\w+(?: apart)?|renam\w+|variables|symmetry|UI|instan(?:ce|tia\w+)|(?:para|de)mod\w*"
    r"|existentials?|universals?|quantifiers?|drop\w*|inwards?|mov(?:e|ing)|and-elim\w*"
    r"|skolem\w*(?: (?:constant|function)s?(?: \w{1,3}\b)?)?)(?!\w)",
    re.IGNORECASE,
)
_RULES = {
    Rule.INSTANCE: re.compile(r"(?i)instan|subst|speciali|(?:universal|∀|forall)[ -]?e|\bU[IE]\b"),
    Rule.PARAMODULATION: re.compile(r"(?i)(?:para|de)mod|rewrit"),
}
_ONLY_A_CITATION = re.compile(r"\W*+(?:from )?(?:step )?\w++\W*+")
_EMPTY_UNIFIER = re.compile(r"\{\s*+\}|∅")


class FirstOrderNotation(Notation):
    has_long_proofs = False

    def __init__(self, sentences: Sequence[Formula], query: Formula) -> None:
        super().__init__(sentences, query)
        parts = [part for source in self.sources for part in source.parts()]
        self.symbols = symbols(self.sources)
        self.predicates = {p.atom[0]: len(p.atom) - 1 for p in parts if isinstance(p, Predication)}
        self.variables = {part.variable.lstrip("$?") for part in parts if isinstance(part, Quantifier)}

    def with_plain_names(self, text: str) -> str:
        """Put back the names that our own LaTeX has typeset."""
        if r"\textit{" not in text:
            return text
        for name in sorted(self.symbols | self.variables, key=len, reverse=True):
            if not name.isascii():
                text = text.replace(math(name).removeprefix(r"$\textit{").removesuffix("}$"), name)
        return re.sub(r"\\textit\{([^{}]*)\}", r"\1", text).replace(r"\_", "_")

    def with_brackets(self, text: str) -> str:
        """Write each Rxy of the exercise's predicates as R(x, y)."""

        def bracketed(found: re.Match[str]) -> str:
            letters = re.findall(r"[a-z]\d*'*", found[2])
            return (
                f"{found[1]}({', '.join(letters)})"
                if self.predicates.get(found[1]) == len(letters)
                else found[0]
            )

        return re.sub(r"(?:(?<!\w)|(?<=[∀∃][a-z]))([A-Z])((?:[a-z]\d*'*)+)(?![\w(])", bracketed, text)

    # Formulas

    def formula_at(self, text: str, *, commas: bool = False) -> tuple[Formula, int]:
        """Each atomic sentence gives way to a name of its length, and the rest is propositional."""
        if _QUANTIFIER.search(text) and (sentence := self._sentence_at(text)):
            return sentence
        skeleton, meanings = self._skeleton(text)
        try:
            formula, end = super().formula_at(skeleton, commas=commas)
        except ParseError as error:
            raise self._restored(error, text) from None

        def filled(part: Formula, operands: list[Formula]) -> Formula:
            return meanings.get(part.name, part) if isinstance(part, Atom) else part.rebuilt(operands)

        return formula.fold(filled), end

    def refuse(self, text: str, end: int) -> NoReturn:
        try:
            super().refuse(self._skeleton(text)[0], end)
        except ParseError as error:
            raise self._restored(error, text) from None

    def _restored(self, error: ParseError, text: str) -> ParseError:
        """The parser knows only the stand-ins, so it cannot name an atomic sentence that is out of place."""
        named = [atom for name, atom in self._skeleton(text)[1].items() if name in error.cause]
        cause = (
            f"{named[-1]} cannot stand here. Put a connective, such as |, before it."
            if named
            else error.cause
        )
        return ParseError(cause, text, error.line, error.column)

    def knows(self, name: str) -> bool:  # type: ignore[override]
        return self.predicates.get(name) == 0 or (len(set(name)) == 1 and ord(name[0]) >= STAND_IN)

    def names_in(self, formulas: Collection[Formula]) -> set[str]:
        """Leave out single letters, since the variable a is not meant as the constant A."""
        names = symbols(formulas) | {str(name) for each in formulas for name in free_variables(each)}
        names |= {name.partition("(")[0] for name in super().names_in(formulas)}
        return {name for name in names if len(name) > 1 or name.upper() in self.predicates}

    def is_garbled(self, part: Formula) -> bool:
        """Say whether this is a predicate whose arguments could not be read, as in Man[x] or Man x."""
        if isinstance(part, Atom):
            return ord(part.name[0]) >= STAND_IN or part.name.partition("(")[0] in self.predicates
        return (
            isinstance(part, Predication) and len(part.atom) == 1 and bool(self.predicates.get(part.atom[0]))
        )

    def begins_with_equation(self, text: str) -> bool:
        atomic = self._atomic_at(text, 0)
        return bool(atomic and EQUALS in symbols([atomic[0]]))

    def begins_with_literal(self, text: str) -> bool:
        return super().begins_with_literal(self._skeleton(text)[0])

    @remembered
    def _sentence_at(self, text: str) -> tuple[Formula, int] | None:
        """Read the longest quantified sentence with which the text begins."""
        ends = [found.start() for found in re.finditer(r"(?<=[\w)\]])(?!\w)", text)]
        for end in reversed(ends[-MOST_WORDS:]):
            if not _QUANTIFIER.search(text, 0, end):
                break
            with suppress(ParseError):
                return self._parse(text[:end]), end
        return None

    def _parse(self, text: str) -> Formula:
        """A name that is a constant in the exercise is one in the proof, wherever no quantifier binds it."""
        return parse_open(_NO_ARGUMENTS.sub("  ", text), constants=self.symbols)

    @remembered
    def _skeleton(self, text: str) -> tuple[str, dict[str, Formula]]:
        meanings: dict[str, Formula] = {}
        end = 0
        while found := _START.search(text, end):
            start, end = found.span()
            if atomic := self._atomic_at(text, start):
                end = atomic[1]
                name = chr(STAND_IN + len(meanings)) * (end - start)
                text, meanings[name] = text[:start] + name + text[end:], atomic[0]
        return text, meanings

    def _atomic_at(self, text: str, start: int) -> tuple[Formula, int] | None:
        if not (left := self._term_at(text, start)):
            return None
        term, end = left
        if (name := _head(term)) in self.predicates or DEFINED.fullmatch(name):
            return Predication(term if type(term) is tuple else (term,)), end
        sign = EQUALS in self.predicates and _EQUALITY.match(text, end)
        if sign and (right := self._term_at(text, sign.end())) and _head(right[0]) not in self.predicates:
            equation = Predication((EQUALS, term, right[0]))
            return Not(equation) if sign["unequal"] else equation, right[1]
        return None

    def _term_at(self, text: str, start: int, depth: int = 0) -> tuple[Term, int] | None:
        if depth > 2 * MAX_DEPTH or not (found := _SYMBOL.match(text, start)):
            return None
        name, end, arguments = normal_symbol(found["name"]).lstrip("$?"), found.end(), list[Term]()
        if empty := _NO_ARGUMENTS.match(text, end):
            return (name,), empty.end()
        bracket = _OPEN.match(text, end)
        may_apply = (
            bracket and (bracket[0] == "(" or name in self.predicates) and self.predicates.get(name) != 0
        )
        while bracket and may_apply and bracket[0][-1] != ")":
            argument = self._term_at(text, bracket.end(), depth + 1)
            if not argument or not (bracket := _NEXT.match(text, argument[1])):
                return None
            arguments.append(argument[0])
            end = bracket.end()
        return (name, *arguments) if arguments or name in self.symbols else name, end

    # Justifications

    def plain_words(self, text: str) -> str:
        """Leave out the unifier, and the words that only first-order proofs have."""
        for start, end, _ in reversed([*self._bindings_in(text)]):
            text = f"{text[:start]} {text[end:]}"
        return _WORDS.sub(lambda word: word[0] if word[0] in self.symbols else " ", text)

    def completed(self, claims: Claims) -> Claims:
        text = claims.text
        bindings = tuple(binding for _, _, binding in self._bindings_in(text))
        return replace(
            claims,
            pivots=tuple(each for each in claims.pivots if not self._is_term(each)),  # as in "on x"
            quoted=tuple(each for each in claims.quoted if not self._is_term(each)),
            unifier=bindings if bindings or _EMPTY_UNIFIER.search(text) else None,
            rule=next((rule for rule, words in _RULES.items() if words.search(text)), None),
            only_cites=bool(_ONLY_A_CITATION.fullmatch(text)),
        )

    def _is_term(self, formula: Formula) -> bool:
        name = str(formula).partition("(")[0]
        return isinstance(formula, Atom) and (name in self.symbols or could_be_a_variable(name))

    def _bindings_in(self, text: str) -> Iterator[tuple[int, int, Binding]]:
        """Find each x/John, x := John or John/x. In a quoted sentence, = and -> mean something else."""
        end = 0
        while found := _START.search(text, end):
            start, end = found.span()
            if quoted := _QUANTIFIER.match(text, start) and self._sentence_at(text[start:]):
                end = start + quoted[1]
            elif (left := self._term_at(text, start)) and (sign := _BINDS.match(text, left[1])):
                right = self._term_at(text, sign.end())
                if right and self._is_binding(left[0], right[0], sign[0].strip(), text[:start]):
                    end = right[1]
                    yield start, end, (left[0], right[0])

    def _is_binding(self, left: Term, right: Term, sign: str, before: str) -> bool:
        names = _head(left), _head(right)
        if any(name in self.predicates for name in names) or re.fullmatch(rf"{_UNIFIER}\S?|\d+", names[0]):
            return names[0].isdigit() and names[0] in self.symbols and not names[1].isdigit()
        if sign == ":":
            return bool(re.search(r"\{(?:[^{}]*,)?\s*$", before))
        if sign in ("=", "->", "→") and EQUALS in self.predicates:
            return bool(re.search(rf"(?i)(?:[{{\[]|\bwith|{_UNIFIER})[^}}\]]*$", before))
        return True


def _head(term: Term) -> str:
    return str(term[0] if type(term) is tuple else term)

"""From text to a first-order sentence: the propositional parser, with quantifiers and terms as operands.

A name is a variable if a quantifier binds it, if it begins with ? or $, or if it is one lower-case letter.
Where notations disagree about a name or a scope, the text is refused, with the ways to make it plain.
"""

import re
from collections.abc import Collection
from functools import partial

from kb.confusions import looks
from kb.errors import ParseError
from kb.fol.scope import Reach, Scope
from kb.fol.sentences import Exists, ForAll, Predication, Quantifier, height
from kb.fol.signature import Signature, Use, atoms, declare, uses
from kb.fol.spellings import (
    EQUALITY,
    SYMBOL,
    VARIABLE,
    is_variable_name,
    normal_symbol,
)
from kb.fol.terms import EQUALS, MAX_DEPTH, Term, depth, subterms
from kb.formula import And, Formula, Iff, Implies, Not
from kb.names import COORDINATES, RESERVED
from kb.parser import ADVICE, OPENINGS, Parser
from kb.spellings import EXISTS, FOR_ALL, MEANINGS, QUANTIFIER

WIDE = Iff.tightness / 2  # looser than any connective, but ended by a bracket
TOO_DEEP = f"first-order sentences and terms may be nested at most {MAX_DEPTH} deep."

_BRACKET = rf"\((?=\s*+{QUANTIFIER}\s*+{VARIABLE}(?:\s*+,\s*+{VARIABLE})*+\s*+\))"  # that of (∀x)
_QUANTIFIER = re.compile(rf"\s*+(?P<bracket>{_BRACKET})?\s*+(?:(?P<universal>{FOR_ALL})|{EXISTS})")
_VARIABLE = re.compile(rf"\s*+,?\s*+(?P<name>[a-z]\d*+(?=[A-Z]\w*+\()|{VARIABLE})")  # ∀xP(x) has no space
_MORE_THEN_DOT = re.compile(rf"(?:[\s,]++{VARIABLE})++\s*+[.:](?!\s*+\Z)")
_DOT = re.compile(r"\s*+[.:,•·]")
_SYMBOL = re.compile(rf"\s*+(?P<name>{SYMBOL})")
_COORDINATES = re.compile(COORDINATES)
_EQUALITY = re.compile(rf"\s*+{EQUALITY}")
_OPEN, _COMMA, _CLOSE = (re.compile(rf"\s*+{re.escape(mark)}") for mark in "(,)")
_ARROW = re.compile(r"\s*+(<?[-=]++>)")
_LONE_DOLLAR = re.compile(r"\$(?![^\W\d])")


def parse(text: str, signature: Signature | None = None) -> Formula:
    """Read a sentence to be told: its free variables are universal. Its symbols join the signature.

    >>> print(parse("King(x) ∧ ∃y Crown(y) ∧ On(y, x)"))
    forall x. (King(x) & (exists y. (Crown(y) & On(y, x))))
    """
    formula, parser = _read(text, signature)
    if all(isinstance(part, Predication | Not | And | Quantifier) for part in formula.parts()):
        parser.check_early_letters("forall {} for all")
    if height(formula) + len(parser.free) > MAX_DEPTH:
        raise parser.error(TOO_DEEP, 0)
    return ForAll.over([*parser.free], formula)


def parse_query(text: str, signature: Signature | None = None) -> Formula:
    """Read a yes-or-no question, which has no free variable."""
    formula, parser = _read(text, signature)
    for name, offset in parser.free.items():
        raise parser.error(unbound(name), offset)
    return formula


def parse_open(text: str, signature: Signature | None = None) -> Formula:
    """Read a sentence, and leave its free variables free."""
    return _read(text, signature)[0]


def parse_term(text: str) -> Term:
    """Read a lone term. An atomic sentence has the same form. The symbols may have any arity.

    >>> parse_term("Knows(John, x)")
    ('Knows', ('John',), 'x')
    """
    parser = _Parser(text, None)
    term = parser.read_term(0)
    if parser.text[parser.offset :].strip():
        raise parser.unexpected("the end of the term")
    parser.check_early_letters("?{} for a variable")
    parser.check_prolog([term])
    return term


def unbound(name: object) -> str:
    return (
        f"{name} is a variable that no quantifier binds. Write exists {name} or forall {name}, or use find."
    )


def _read(text: str, signature: Signature | None) -> tuple[Formula, "_Parser"]:
    """Read every quantifier as wide. If that shows some to be narrow, read again."""
    parser = _Parser(text, {} if signature is None else signature)
    formula = parser.read()
    if parser.narrow:
        parser = _Parser(text, parser.signature, settled=parser.narrow)
        formula = parser.read()
    if height(formula) > MAX_DEPTH:
        raise parser.error(TOO_DEEP, 0)
    parser.check_binding()
    parser.check_prolog(atoms(formula))
    parser.check_words(formula)
    return formula, parser


class _Parser(Parser):
    OPERAND = re.compile(
        rf"""\s*+(?: (?P<quantifier>(?={_BRACKET}|{QUANTIFIER}))
                   | (?P<minus>-(?!\d|-*+>))
                   | {OPENINGS}
                   | (?P<atomic>(?={SYMBOL})) )""",
        re.VERBOSE,
    )
    HAS_QUANTIFIERS = True
    ADVICE = ADVICE | {
        "=": "'=' stands between two terms. Between sentences, write <=>.",
        ":": "Prolog's rules are not read. Write Parent(x, y) -> Ancestor(x, y).",
        "[": "lists are not built in. Name the thing, as in Square(1, 2).",
        "!": 'for "exactly one", write exists x. P(x) & (forall y. P(y) -> y = x).',
        **dict.fromkeys(["∄", r"\nexists"], 'for "there is no", write ~exists x. P(x).'),
        **dict.fromkeys(["∈", r"\in"], "sets are not built in. Write forall x. Member(x, S) -> ..."),
        **dict.fromkeys(
            [*"<>≤≥+*/-", "<="], "arithmetic is not built in. Name it, as in Less(x, Plus(x, 1))."
        ),
    }

    def __init__(self, text: str, signature: Signature | None, settled: Collection[int] = ()) -> None:
        """`settled` has the places of the narrow quantifiers, on a second reading."""
        is_latex = _LONE_DOLLAR.search(text)  # a closing $ has no name after it
        super().__init__(text if is_latex else text.replace("$", "?"))
        self.original, self.signature, self.settled = text, signature, settled
        self.scopes: list[Scope] = []  # of the quantifiers that are open
        self.narrow: set[int] = set()
        self.free: dict[str, int] = {}  # each free variable, and its first place
        self.constants: dict[str, int] = {}
        self.bound: dict[str, int] = {}  # each quantifier's variable, and the quantifier's place
        self.unused: dict[str, int] = {}  # of those, the ones that the quantifier's body never mentions

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.offset):
            self.offset = found.end()
        return found

    def unexpected(self, wanted: str, if_a_word: str = "") -> ParseError:
        if arrow := _ARROW.match(self.text, self.offset):  # its first character is no sign of arithmetic
            return self.error(f"expected {wanted}, but found {arrow[1]!r}.", arrow.start(1))
        return super().unexpected(wanted, if_a_word)

    def name(self, found: re.Match[str]) -> str:
        name = found["name"]
        if name[0] == "?" and self.original[found.start("name")] == "$":
            name = "$" + name[1:]
        return name if name.isascii() and name.isalnum() else normal_symbol(name)

    def read_other(self, kind: str, start: int) -> bool:
        # This is only to stop early. The exact depth is known once the scopes are.
        if max(len(self.pending), self.operands[-1].depth if self.operands else 0) > 4 * MAX_DEPTH:
            raise self.error(TOO_DEEP, start)
        if kind == "minus":
            self.open(Not, Not.tightness, start)
        elif kind == "quantifier":
            self.read_quantifier(start)
        else:
            self.operands.append(self.read_atomic(start))
        return kind == "atomic"

    # Quantifiers

    def read_quantifier(self, start: int) -> None:
        """Read ∀x, or a run of the same kind such as ∀x ∀y, which has one scope."""
        is_universal, names, has_dot = self.next_is_universal(), list[str](), False
        while self.next_is_universal() == is_universal:
            in_brackets = self.take(_OPEN)
            self.take(_QUANTIFIER)
            names += self.read_variables()
            if in_brackets:
                self.take(_CLOSE)
            has_dot = bool(self.take(_DOT))
            if len(names) > MAX_DEPTH:
                raise self.error(TOO_DEEP, start)
            if has_dot and not self.next_has_dot():  # this one is wide, whatever the next turns out to be
                break
        for scope in self.scopes:
            if set(names) & set(scope.names):
                scope.last_rebinding = start
        is_dotted = has_dot and not _OPEN.match(self.text, self.offset)  # NLTK stops at the closing bracket
        before = self.pending[-1].tightness if self.pending else 0
        self.scopes.append(Scope(names, start, self.offset, is_dotted, self.brackets, before))
        build = partial(self.quantify, ForAll if is_universal else Exists)
        self.open(build, Not.tightness if start in self.settled else WIDE, start)

    def next_has_dot(self) -> bool:
        found = _QUANTIFIER.match(self.text, self.offset)
        return bool(found and _MORE_THEN_DOT.match(self.text, found.end()))

    def next_is_universal(self) -> bool | None:
        """Give None if no quantifier comes next."""
        found = _QUANTIFIER.match(self.text, self.offset)
        return bool(found["universal"]) if found else None

    def read_variables(self) -> list[str]:
        if not (found := self.take(_VARIABLE)):
            raise self.unexpected("a variable")
        names = [self.name(found)]
        is_list = _MORE_THEN_DOT.match(self.text, self.offset)
        while len(names) <= MAX_DEPTH and (found := _VARIABLE.match(self.text, self.offset)):
            if not is_list and not self.is_listed(found):
                break
            names.append(self.name(found))
            self.offset = found.end()
        return names

    def is_listed(self, found: re.Match[str]) -> bool:
        """With no dot to end the list, a further name is a variable if the body has it as a term."""
        name = re.escape(found["name"])
        as_term = re.compile(
            rf"[(\[,]\s*+{name}\s*+[,\])]|[=≠]\s*+{name}(?![\w(])|(?<!\w){name}\s*+{EQUALITY}"
        )
        begins_body = _EQUALITY.match(self.text, found.end())
        is_applied = found["name"][0].isupper() and self.text.startswith("(", found.end())
        return not begins_body and not is_applied and bool(as_term.search(self.text, found.end()))

    def join(self, token: str, offset: int) -> None:
        super().join(token, offset)
        if self.scopes and self.scopes[-1].brackets == self.brackets:
            self.scopes[-1].connectives.append(
                (offset, MEANINGS.get(token) or MEANINGS[token.replace(" ", "")])
            )

    def quantify(self, kind: type[Quantifier], body: Formula) -> Formula:
        scope = self.scopes.pop()
        reach = Reach.WIDE if self.settled else scope.reach()
        if reach is Reach.AMBIGUOUS:
            raise ValueError(self.both_readings(kind, scope))
        if reach is Reach.NARROW:
            self.narrow.add(scope.start)
            if self.scopes and self.scopes[-1].brackets == scope.brackets:
                self.scopes[-1].connectives += scope.connectives
        self.bound |= dict.fromkeys(scope.names, scope.start)
        self.unused |= {name: scope.start for name in scope.names if name not in scope.used}
        return kind.over(scope.names, body)

    def both_readings(self, kind: type[Quantifier], scope: Scope) -> str:
        spans = (scope.body, scope.end_of_unit), (scope.end_of_unit, self.offset)
        unit, rest = (" ".join(self.text[start:end].split()) for start, end in spans)
        head = f"{kind.symbol} {', '.join(scope.names)}."
        return (
            "books differ on how far this quantifier reaches. "
            f"Write ({head} {unit}) {rest} or else {head} ({unit} {rest})."
        )

    # Atomic sentences and terms

    def read_atomic(self, start: int) -> Formula:
        name, arguments = self.read_application(0)
        if sign := self.take(_EQUALITY):
            equation = Predication((EQUALS, self.term(name, arguments, start), self.read_term(1)))
            return Not(equation) if sign["unequal"] else equation
        if name[0] in "$?" or (not arguments and self.binder(name)):
            raise self.error(f"the variable {name} stands for a thing, and cannot be true or false.", start)
        if name in RESERVED or re.match(r"[-\d]", name):
            self.offset = start
            raise self.unexpected("a sentence")
        if name.lower() in ("forall", "exists") and len(arguments) > 1:
            raise self.error(f"a quantifier is not written as a call. Write {name.lower()} x. P(x).", start)
        if re.fullmatch("[AE][u-z]", name) and name[1] in self.free and _is_lone_application(arguments):
            word = "forall" if name[0] == "A" else "exists"
            raise self.error(f"{name} may be a quantifier or a predicate. Write {word} {name[1]}.", start)
        if not arguments:
            self.check_proposition(name, start)
            name += coordinates[0] if (coordinates := self.take(_COORDINATES)) else ""
        self.declare(name, Use(True, len(arguments)), start)
        return Predication((name, *arguments))

    def read_application(self, depth: int) -> tuple[str, list[Term]]:
        if depth > MAX_DEPTH:
            raise self.error(TOO_DEEP, self.offset)
        if not (found := self.take(_SYMBOL)):
            raise self.unexpected("a term such as x, John or Mother(John)")
        arguments = []
        if self.take(_OPEN):
            arguments.append(self.read_term(depth + 1))
            while self.take(_COMMA):
                arguments.append(self.read_term(depth + 1))
            if not self.take(_CLOSE):
                raise self.unexpected("a comma or )")
        return self.name(found), arguments

    def read_term(self, depth: int) -> Term:
        found = _SYMBOL.match(self.text, self.offset)
        return self.term(*self.read_application(depth), found.start("name") if found else self.offset)

    def term(self, name: str, arguments: list[Term], start: int) -> Term:
        if arguments and name[0] in "$?":
            raise self.error(f"the variable {name} cannot take arguments.", start)
        if not arguments:
            if scope := self.binder(name):
                scope.last_use = start
                scope.used.add(name)
                return name
            if is_variable_name(name):
                self.free.setdefault(name, start)
                return name
            self.constants.setdefault(name, start)
        self.declare(name, Use(False, len(arguments)), start)
        return (name, *arguments)

    def binder(self, name: str) -> Scope | None:
        return next((scope for scope in reversed(self.scopes) if name in scope.names), None)

    def declare(self, name: str, use: Use, offset: int) -> None:
        try:
            if self.signature is not None:
                declare(self.signature, name, use)
        except ValueError as clash:
            raise self.error(str(clash), offset) from None

    # Names that other notations read otherwise

    def check_proposition(self, name: str, start: int) -> None:
        if re.fullmatch("[A-Z][a-eu-z]{1,3}", name) and any(map(self.binder, name[1:])):
            raise self.error(f"arguments go in brackets. Write {name[0]}({', '.join(name[1:])}).", start)
        if re.fullmatch("[u-z]", name) and self.pending and self.pending[-1].separator == ",":
            cause = (
                "this is the name of a connective. If you mean a predicate, rename it or put it in quotes."
            )
            raise self.error(cause, self.pending[-1].offset)

    def check_early_letters(self, as_variable: str) -> None:
        for name, offset in self.free.items():
            if name in "abcde":
                cause = f"{name} is a constant in some books and a variable in others."
                advice = f"Write {name.upper()} for one thing, or {as_variable.format(name)}."
                raise self.error(f"{cause} {advice}", offset)

    def check_binding(self) -> None:
        """Refuse a quantifier that misses its variable, as in ∃xy P(x, y) or ∃x₁ P(x1): that would be ∀."""
        for name, offset in self.unused.items():
            if len(name) > 1 and all(letter in self.free for letter in name):
                raise self.error(f"{name} is read as one variable. Write {', '.join(name)}.", offset)
        outside = {other: _bare(other) for other in (*self.free, *self.constants)}
        for name, offset in self.bound.items():
            alike = {_bare(name), _bare(name.swapcase() if name in self.unused else name)}
            for other in (other for other, bare in outside.items() if bare in alike and other != name):
                cause = f"this binds {name}, but the sentence has {other}. Write them alike."
                raise self.error(cause, offset)

    def check_prolog(self, terms: Collection[Term]) -> None:
        for name, offset in self.constants.items():
            if name in ("X", "Y", "Z", "_") and any(_is_prolog(term, name) for term in terms):
                cause = f"{name} is a variable in Prolog and a constant in the textbook."
                advice = "Write a lower-case letter for a variable, or capitalise the predicate."
                raise self.error(f"{cause} {advice}", offset)

    def check_words(self, formula: Formula) -> None:
        if not (words := {name for name in self.constants if name[0].islower()}):
            return
        for rule in (part for part in formula.parts() if isinstance(part, Implies | Iff)):
            left, right = ({symbol for symbol, _ in uses(side)} for side in rule.operands)
            for name in sorted(words & left & right):
                cause = (
                    f"{name} may be one thing, or any. Quantify {name}, or write {name[0].upper()}{name[1:]}."
                )
                raise self.error(cause, self.constants[name])


def _bare(name: str) -> str:
    return looks(name).lstrip("?$_")


def _is_lone_application(arguments: list[Term]) -> bool:
    return len(arguments) == 1 and depth(arguments[0]) > 0


def _is_prolog(atom: Term, name: str) -> bool:
    return (atom[0][0].islower() or name == "_") and (name,) in subterms(atom)

"""From text to a first-order formula: the propositional parser, with quantifiers and terms as operands.

It reads one sentence, and is told which free names are variables. That is chosen in `reading`.
"""

import re
from collections.abc import Callable
from functools import partial

from kb.formula import Formula, Iff, Not
from kb.syntax.first_order.atoms import TOO_DEEP, AtomParser, letters_of
from kb.syntax.first_order.formulas import Exists, ForAll, Predication, Quantifier, Ranging, height
from kb.syntax.first_order.ranging import plain_part
from kb.syntax.first_order.scope import Reach, Scope
from kb.syntax.first_order.spellings import (
    EQUALITY,
    SYMBOL,
    VARIABLE,
)
from kb.syntax.first_order.terms import EQUALS, MAX_DEPTH
from kb.syntax.names import spelling_key
from kb.syntax.parser import OPENINGS
from kb.syntax.spellings import COUNTING, EXISTS, FOR_ALL, MEANINGS, QUANTIFIER

WIDE = Iff.tightness / 2  # looser than any connective, but ended by a bracket

_BRACKET = rf"\((?=\s*+{QUANTIFIER}\s*+{VARIABLE}(?:\s*+,\s*+{VARIABLE})*+\s*+\))"  # that of (∀x)
_QUANTIFIER = re.compile(rf"\s*+(?P<bracket>{_BRACKET})?\s*+(?:(?P<universal>{FOR_ALL})|{EXISTS})")
_VARIABLE = re.compile(  # ∀xP(x) and ∀xFx have no space
    rf"\s*+,?\s*+(?P<name>[a-z]\d*+(?=[A-Z]\w*+\()|(?P<letter>[a-z])\d*+(?=[A-Z][a-z\d]*?(?P=letter)[a-z\d]*+\b(?![.,:]\s*+\S))|{VARIABLE})"
)
_NUMBERED = re.compile(r"\s*+[!¹²³⁰-₉≤≥<>=^\d]|_\{?[\d=<>≤≥!]")  # what follows the ∃ of ∃!x or ∃¹x
_GROUP = re.compile(rf"\s*+(?!{_BRACKET})[(\[{{]")
_MORE_THEN_DOT = re.compile(rf"(?:[\s,]++{VARIABLE})++\s*+[.:](?!\s*+\Z)")
_DOT = re.compile(r"\s*+[.:,•·]")
_EQUALITY = re.compile(rf"\s*+{EQUALITY}")
_IN = r"\s*+(?:(?<=\s)in\s|∈|\\in\b)"
_NAMES = rf"\s*+{VARIABLE}(?:(?:\s*+,\s*+|\s++(?!in\s)(?=\w++(?:\s++\w++)*?\s++in\s)){VARIABLE})*+"
_RANGING = re.compile(rf"\s*+(?:{COUNTING}|(?:(?P<universal>{FOR_ALL})|(?P<some>{EXISTS}))(?={_NAMES}{_IN}))")
_RANGE = re.compile(rf"(?P<names>{_NAMES}){_IN}\s*+(?P<name>{SYMBOL})(?:\s*+,(?={_NAMES}(?:{_IN}|\.)))?")
_OPEN, _CLOSE = map(re.compile, [r"\s*+\(", r"\s*+\)"])


def draft(
    text: str,
    is_variable: Callable[[str], bool],
    *,
    juxtaposed: bool = False,
    compares: bool = False,
    kind: "type[Draft] | None" = None,
) -> "Draft":
    """Read every quantifier as wide. If that shows some to be narrow, read again.

    >>> print(draft("∀x Fx → ∀x Rxa", lambda _: False, juxtaposed=True).formula)
    (forall x. F(x)) -> (forall x. R(x, a))
    """
    parser = (kind or Draft)(text, is_variable, juxtaposed, compares)
    parser.formula = parser.read()
    if parser.narrow and not parser.ambiguity:
        parser = type(parser)(text, is_variable, juxtaposed, compares, settled=parser.narrow)
        parser.formula = parser.read()
    # Each free variable will get a quantifier. A short text cannot be too deep.
    if len(text) > MAX_DEPTH and height(parser.formula) + len(parser.free) > MAX_DEPTH:
        raise parser.error(TOO_DEEP, 0)
    return parser


def draft_term(
    text: str, is_variable: Callable[[str], bool], *, juxtaposed: bool = False, compares: bool = False
) -> "Draft":
    """Read a lone term. An atomic sentence has the same form."""
    parser = Draft(text, is_variable, juxtaposed, compares)
    if juxtaposed and (letters := letters_of(parser.text.strip())):
        term = (parser.text.strip()[0], *(parser.term(letter, [], 0) for letter in letters))
    else:
        term = parser.read_term(0)
        if parser.text[parser.offset :].strip():
            raise parser.unexpected("the end of the term")
    parser.formula = Predication((EQUALS, term, term))
    parser.predicates = [term[0]] if type(term) is tuple and term[1:] else []
    return parser


class Draft(AtomParser):
    """One sentence as it was read."""

    OPERAND = re.compile(
        rf"""\s*+(?: (?P<quantifier>(?={_BRACKET}|{QUANTIFIER}|{COUNTING}))
                   | (?P<minus>-(?!\d|-*+>))
                   | {OPENINGS}
                   | (?P<atomic>(?={SYMBOL})) )""",
        re.VERBOSE,
    )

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
        if found := self.take(_RANGING):
            self.read_ranging(found, start)
            return
        is_universal, names, has_dot = self.next_is_universal(), list[str](), False
        while self.next_is_universal() == is_universal and not _RANGING.match(self.text, self.offset):
            in_brackets = self.take(_OPEN)
            self.take(_QUANTIFIER)
            if mark := _NUMBERED.match(self.text, self.offset):
                cause = f"{mark[0].strip()} cannot follow a quantifier."
                advice = "To count, write exactly 2 x. P(x), or at_most, or at_least."
                raise self.error(f"{cause} {advice}", mark.end() - len(mark[0].strip()))
            names += self.read_variables()
            if in_brackets:
                self.take(_CLOSE)
            has_dot = bool(self.take(_DOT))
            if len(names) > MAX_DEPTH:
                raise self.error(TOO_DEEP, start)
            if has_dot and not self.next_has_dot():  # this one is wide, whatever the next turns out to be
                break
        self.open_scope(names, has_dot, start, partial((ForAll if is_universal else Exists).over, names))

    def read_ranging(self, found: re.Match[str], start: int) -> None:
        """Read the variables of a quantifier that counts, or that ranges over sorts."""
        sorts: dict[str, str | None] = {}
        while group := self.take(_RANGE):
            if not self.HAS_SORTS:
                advice = f"Declare it, as in: sort {group['name']} = {{Ann, Bob}}"
                raise self.error(f"there is no sort {group['name']}. {advice}", group.start("name"))
            names = re.compile(f"(?P<name>{VARIABLE})").finditer(self.text, *group.span("names"))
            sorts |= {self.name(each): self.name(group) for each in names}
        if not sorts or self.text[self.offset - 1] == ",":
            sorts |= dict.fromkeys(self.read_variables())
        how = "forall" if found["universal"] else "exists" if found["some"] else found["how"] or "exactly"
        bound = 0 if found["universal"] or found["some"] else int(found["many"] or 1)
        ranging = partial(Ranging, how.replace(" ", "_"), bound, (*sorts,), (*sorts.values(),))
        build = ranging if self.HAS_SORTS else lambda body: plain_part(ranging(body))
        self.open_scope([*sorts], bool(self.take(_DOT)), start, build)

    def open_scope(self, names: list[str], has_dot: bool, start: int, build: Callable[..., Formula]) -> None:
        for scope in self.scopes:
            if set(names) & set(scope.names):
                scope.last_rebinding = start
        is_dotted = has_dot and not self.is_at(_OPEN)  # NLTK stops at the closing bracket
        before = self.pending[-1].tightness if self.pending else 0
        outer = self.straight_before(start)
        is_bracketed = self.is_at(_GROUP) and not (outer and outer.is_dotted)
        self.scopes.append(Scope(names, start, self.offset, is_dotted, is_bracketed, self.brackets, before))
        self.open(partial(self.quantify, build), Not.tightness if start in self.settled else WIDE, start)

    def is_at(self, bracket: re.Pattern[str]) -> bool:
        """Say whether such a bracket comes next, and opens a formula."""
        return bool(bracket.match(self.text, self.offset))

    def straight_before(self, start: int) -> Scope | None:
        """Give the open quantifier whose body begins at this place, if there is one."""
        is_next = self.scopes and not self.text[self.scopes[-1].body : start].strip()
        return self.scopes[-1] if is_next else None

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

    def quantify(self, build: Callable[[Formula], Formula], body: Formula) -> Formula:
        scope = self.scopes.pop()
        reach = Reach.WIDE if self.settled else scope.reach()
        if reach is Reach.AMBIGUOUS:
            self.ambiguity = self.ambiguity or self.error(self.both_readings(scope, build(body)), scope.start)
        if outer := self.straight_before(scope.start):  # in ∀x ∃y (...), the bracket is the scope of both
            outer.is_bracketed = scope.is_bracketed
        if reach is Reach.NARROW:
            self.narrow.add(scope.start)
            if self.scopes and self.scopes[-1].brackets == scope.brackets:
                self.scopes[-1].connectives += scope.connectives
        self.bound |= dict.fromkeys(scope.names, scope.start)
        self.unused |= {name: scope.start for name in scope.names if name not in scope.used}
        if words := [name for name in scope.names[:-1] if name not in scope.used and name[1:].isalpha()]:
            raise ValueError(
                f"{words[0]} is read as a variable, but never used. A quantifier takes no adjective."
            )
        return build(body)

    def both_readings(self, scope: Scope, wide: Formula) -> str:
        spans = (scope.body, scope.end_of_unit), (scope.end_of_unit, self.offset)
        unit, rest = (" ".join(self.text[start:end].split()) for start, end in spans)
        head = self.text[scope.start : scope.body].strip().removesuffix(".") + "."
        if isinstance(wide, Quantifier) and not _RANGING.match(self.text, scope.start):
            head = f"{wide.symbol} {', '.join(scope.names)}."
        return (
            "books differ on how far this quantifier reaches. "
            f"Write ({head} {unit}) {rest} or else {head} ({unit} {rest})."
        )

    # Quantifiers that bind nothing

    def needs_juxtaposition(self) -> bool:
        """Say whether a quantifier binds nothing, unless a name such as Rxy has arguments."""
        if not self.hidden:
            return False
        return any(letter in self.unused and letters_of(name) for letter, (name, _) in self.hidden.items())

    def check_binding(self) -> None:
        """Refuse a quantifier that misses its variable, as in ∃xy P(x, y) or ∃x₁ P(x1): that would be ∀."""
        if not self.bound:
            return
        for letter, (name, offset) in self.hidden.items():
            if re.fullmatch("[A-Z][a-eu-z]{1,3}", name):
                raise self.error(f"arguments go in brackets. Write {name[0]}({', '.join(name[1:])}).", offset)
            if (letter in self.unused or self.juxtaposed) and name.endswith(letter):
                raise self.error(f"arguments go in brackets. Write {name[:-1]}({letter}).", offset)
        if self.ambiguity:
            raise self.ambiguity
        for name, offset in self.unused.items():
            if len(name) > 1 and all(letter in self.free for letter in name):
                raise self.error(f"{name} is read as one variable. Write {', '.join(name)}.", offset)
        outside = [*self.free, *self.constants]
        for name, offset in self.bound.items():
            for other in outside:
                is_alike = other != name and other not in self.quoted and _bare(other) == _bare(name)
                if is_alike and (name in self.unused or _is_lower(other) == _is_lower(name)):
                    raise self.error(
                        f"this binds {name}, but the sentence has {other}. Write them alike.", offset
                    )


def _bare(name: str) -> str:
    return spelling_key(name).lstrip("?$")


def _is_lower(name: str) -> bool:
    return name == name.lower()

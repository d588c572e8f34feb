"""From text to a first-order formula: the propositional parser, with quantifiers and terms as operands.

It reads one sentence, and is told which free names are variables. That is chosen in `reading`.
"""

import re
from collections.abc import Callable, Collection
from functools import lru_cache, partial

from kb.errors import ParseError
from kb.formula import Formula, Iff, Not
from kb.syntax.first_order.formulas import Exists, ForAll, Predication, Quantifier, height
from kb.syntax.first_order.scope import Reach, Scope
from kb.syntax.first_order.signature import Use
from kb.syntax.first_order.spellings import COMPARISON, EQUALITY, SYMBOL, VARIABLE, normal_symbol
from kb.syntax.first_order.terms import EQUALS, MAX_DEPTH, Term, depth
from kb.syntax.names import COORDINATES, RESERVED, spelling_key
from kb.syntax.naming import is_variable_name
from kb.syntax.parser import ADVICE, NOT_A_PREDICATE, OPENINGS, Parser
from kb.syntax.spellings import EXISTS, FOR_ALL, MEANINGS, QUANTIFIER

WIDE = Iff.tightness / 2  # looser than any connective, but ended by a bracket
QUOTES = '"“”„'
TOO_DEEP = f"first-order sentences and terms may be nested at most {MAX_DEPTH} deep."

_BRACKET = rf"\((?=\s*+{QUANTIFIER}\s*+{VARIABLE}(?:\s*+,\s*+{VARIABLE})*+\s*+\))"  # that of (∀x)
_QUANTIFIER = re.compile(rf"\s*+(?P<bracket>{_BRACKET})?\s*+(?:(?P<universal>{FOR_ALL})|{EXISTS})")
_VARIABLE = re.compile(  # ∀xP(x) and ∀xFx have no space
    rf"\s*+,?\s*+(?P<name>[a-z]\d*+(?=[A-Z]\w*+\()|(?P<letter>[a-z])\d*+(?=[A-Z][a-z\d]*?(?P=letter)[a-z\d]*+\b(?![.,:]\s*+\S))|{VARIABLE})"
)
_NUMBERED = re.compile(r"\s*+[!¹²³⁰-₉≤≥<>=^\d]|_\{?[\d=<>≤≥!]")  # what follows the ∃ of ∃!x or ∃¹x
_GROUP = re.compile(rf"\s*+(?!{_BRACKET})[(\[{{]")
_JUXTAPOSED = re.compile(r"[A-Z](?:[a-z][0-9₀-₉]{0,2}'*)++")  # Fa, Rxy
_ARGUMENT = re.compile(r"[a-z][^a-z]*+")
_RELATION = re.compile(r"\s*+(?:[∈∉⊂⊆≤≥⩽⩾+*^]|>(?!>)|<(?![-<>]|=[=>])|-(?!-*+>)|\\(?:in|notin|[lg]eq?)\b)")
_MORE_THEN_DOT = re.compile(rf"(?:[\s,]++{VARIABLE})++\s*+[.:](?!\s*+\Z)")
_DOT = re.compile(r"\s*+[.:,•·]")
_SYMBOL = re.compile(rf"\s*+(?P<name>{SYMBOL})")
_PLAIN_ARGUMENT = re.compile(r"\s*+([A-Za-z0-9]++)(?=[,)])")
_COORDINATES = re.compile(COORDINATES)
_EQUALITY = re.compile(rf"\s*+{EQUALITY}")
_COMPARISON = re.compile(r"\s*+(<=(?![=>])|>=|[≤≥⩽⩾]|\\[lg]eq?\b|<(?![-<>=])|>(?!>))")
_OPEN, _CLOSE, _COMMA_OR_CLOSE = map(re.compile, [r"\s*+\(", r"\s*+\)", r"\s*+([,)])"])
_ARROW = re.compile(r"\s*+(<?[-=]++>)")
_LONE_DOLLAR = re.compile(r"\$(?![^\W\d])")

_use = lru_cache(maxsize=64)(Use)  # there are few of them, and finding one is quicker than making it


def draft(
    text: str, is_variable: Callable[[str], bool], *, juxtaposed: bool = False, compares: bool = False
) -> "Draft":
    """Read every quantifier as wide. If that shows some to be narrow, read again.

    >>> print(draft("∀x Fx → ∀x Rxa", is_variable_name, juxtaposed=True).formula)
    (forall x. F(x)) -> (forall x. R(x, a))
    """
    parser = Draft(text, is_variable, juxtaposed, compares)
    parser.formula = parser.read()
    if parser.narrow and not parser.ambiguity:
        parser = Draft(text, is_variable, juxtaposed, compares, settled=parser.narrow)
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


class Draft(Parser):
    """One sentence as it was read, with what it says about its names. Places are offsets in the text."""

    formula: Formula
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
        ":": "Prolog's rules are read from a .pl file. Here, write Parent(x, y) -> Ancestor(x, y).",
        "[": "lists are not built in. Name the thing, as in Square(1, 2).",
        r"\nexists": ADVICE["∄"],
        "<=": ADVICE["≤"] + " For an arrow, write <- or ->.",
        **dict.fromkeys("+*/-", "arithmetic is not built in. Name it, as in Less(x, Plus(x, 1))."),
    }

    def __init__(
        self,
        text: str,
        is_variable: Callable[[str], bool],
        juxtaposed: bool,
        compares: bool,
        settled: Collection[int] = (),
    ) -> None:
        """With `juxtaposed`, Rxy is R(x, y). `settled` has the narrow quantifiers, on a second reading."""
        is_latex = _LONE_DOLLAR.search(text)  # a closing $ has no name after it
        super().__init__(text if is_latex else text.replace("$", "?"), [], set())
        self.original, self.is_variable, self.settled = text, is_variable, settled
        self.juxtaposed, self.compares = juxtaposed, compares  # whether x < y is read
        self.scopes: list[Scope] = []  # of the quantifiers that are open
        self.narrow: set[int] = set()
        self.ambiguity: ParseError | None = None  # of a scope. It may go once Fx is known to be F(x)
        self.uses: list[tuple[str, Use, int]] = []  # of each symbol, with the place
        self.predicates: list[str] = []
        self.counts: dict[str, int] = {}  # how often each free name stands without quotes or arguments
        self.free: dict[str, int] = {}  # each free variable, and its first place
        self.constants: dict[str, int] = {}
        self.hidden: dict[str, tuple[str, int]] = {}  # a bound letter, with the name that has it, as Fx has x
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
        if name.isascii() and name.isalnum():
            return name
        if self.text[found.start("name")] in QUOTES:
            self.quoted.add(normal_symbol(name))
        return normal_symbol(name)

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
            if mark := _NUMBERED.match(self.text, self.offset):
                cause = f"{mark[0].strip()} cannot follow a quantifier."
                advice = 'For "exactly one", write exists x. P(x) & (forall y. P(y) -> y = x).'
                raise self.error(f"{cause} {advice}", mark.end() - len(mark[0].strip()))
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
        outer = self.straight_before(start)
        is_bracketed = bool(_GROUP.match(self.text, self.offset)) and not (outer and outer.is_dotted)
        self.scopes.append(Scope(names, start, self.offset, is_dotted, is_bracketed, self.brackets, before))
        build = partial(self.quantify, ForAll if is_universal else Exists)
        self.open(build, Not.tightness if start in self.settled else WIDE, start)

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

    def quantify(self, kind: type[Quantifier], body: Formula) -> Formula:
        scope = self.scopes.pop()
        reach = Reach.WIDE if self.settled else scope.reach()
        if reach is Reach.AMBIGUOUS:
            self.ambiguity = self.ambiguity or self.error(self.both_readings(kind, scope), scope.start)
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
            if chained := _EQUALITY.match(self.text, self.offset):
                cause = "an equation has two sides. Join several with &, as in a != b & b != c & a != c."
                raise self.error(cause, chained.end() - len(chained[0].strip()))
            return Not(equation) if sign["unequal"] else equation
        if self.compares and (sign := self.take(_COMPARISON)):
            left, right = self.term(name, arguments, start), self.read_term(1)
            if chained := _COMPARISON.match(self.text, self.offset):
                raise self.error("a comparison has two sides. Write a < b & b < c.", chained.start(1))
            return Predication((COMPARISON.get(sign[1], sign[1]), left, right))
        if not arguments and _RELATION.match(self.text, self.offset):
            raise self.unexpected("a connective")
        is_number = name[0] == "-" or name[0].isdecimal()
        if is_number and self.pending and self.pending[-1].separator == ",":
            raise self.error(NOT_A_PREDICATE, self.pending[-1].offset)
        if name[0] in "$?" or (not arguments and self.binder(name)):
            raise self.error(f"the variable {name} stands for a thing, and cannot be true or false.", start)
        if name in RESERVED or is_number:
            self.offset = start
            raise self.unexpected("a sentence")
        if name.lower() in ("forall", "exists") and len(arguments) > 1:
            raise self.error(f"a quantifier is not written as a call. Write {name.lower()} x. P(x).", start)
        if name[0] in "AE" and name[1:] in self.free and len(name) == 2 and _is_lone_application(arguments):
            word = "forall" if name[0] == "A" else "exists"
            raise self.error(f"{name} may be a quantifier or a predicate. Write {word} {name[1]}.", start)
        if not arguments:
            name, arguments = self.proposition(name, start)
        self.uses.append((name, _use(True, len(arguments)), start))
        self.predicates.append(name)
        return Predication((name, *arguments))

    def proposition(self, name: str, start: int) -> tuple[str, list[Term]]:
        """Read a name that has no brackets after it. It may still have arguments, as Rxy does."""
        if re.fullmatch("[u-z]", name) and self.pending and self.pending[-1].separator == ",":
            raise self.error(NOT_A_PREDICATE, self.pending[-1].offset)
        if self.text[start] in QUOTES:
            return name, []
        if self.juxtaposed and (letters := letters_of(name)):
            return name[0], [self.term(letter, [], start) for letter in letters]
        if self.scopes:
            for letter in filter(self.binder, _ARGUMENT.findall(name, 1)):
                self.hidden.setdefault(letter, (name, start))
        return name + (coordinates[0] if (coordinates := self.take(_COORDINATES)) else ""), []

    def read_application(self, depth: int) -> tuple[str, list[Term]]:
        if depth > MAX_DEPTH:
            raise self.error(TOO_DEEP, self.offset)
        if not (found := self.take(_SYMBOL)):
            raise self.unexpected("a term such as x, John or Mother(John)")
        arguments = []
        if self.take(_OPEN):
            arguments.append(self.read_term(depth + 1))
            while (mark := self.take(_COMMA_OR_CLOSE)) and mark[1] == ",":
                arguments.append(self.read_term(depth + 1))
            if not mark:
                raise self.unexpected("a comma or )")
        return self.name(found), arguments

    def read_term(self, depth: int) -> Term:
        if depth <= MAX_DEPTH and (found := self.take(_PLAIN_ARGUMENT)):  # the commonest, in one step
            return self.term(found[1], [], found.start(1))
        found = _SYMBOL.match(self.text, self.offset)
        return self.term(*self.read_application(depth), found.start("name") if found else self.offset)

    def term(self, name: str, arguments: list[Term], start: int) -> Term:
        if arguments and name[0] in "$?":
            raise self.error(f"the variable {name} cannot take arguments.", start)
        if not arguments:
            is_quoted = self.text[start] in QUOTES
            if not is_quoted and (scope := self.binder(name)):
                scope.last_use = start
                scope.used.add(name)
                return name
            if not is_quoted:
                self.counts[name] = self.counts.get(name, 0) + 1
                if self.is_variable(name):
                    name = f"_{len(self.free) + 1}" if name == "_" else name  # Prolog's _ is new each time
                    self.free.setdefault(name, start)
                    return name
                if name[0].islower() and is_variable_name(name):  # a constant x is printed in quotes
                    name = f'"{name}"'
            self.constants.setdefault(name, start)
        self.uses.append((name, _use(False, len(arguments)), start))
        return (name, *arguments)

    def binder(self, name: str) -> Scope | None:
        for scope in reversed(self.scopes):
            if name in scope.names:
                return scope
        return None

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


def letters_of(name: str) -> list[str]:
    """Give the arguments of Rxy or Babx, but none for a word such as Snow."""
    letters = _ARGUMENT.findall(name) if _JUXTAPOSED.fullmatch(name) else []
    is_word = len(letters) > 2 and re.search("[aeiou]", name) and re.search("[f-t]", name)
    return [] if is_word else letters


def _bare(name: str) -> str:
    return spelling_key(name).lstrip("?$")


def _is_lower(name: str) -> bool:
    return name == name.lower()


def _is_lone_application(arguments: list[Term]) -> bool:
    return len(arguments) == 1 and depth(arguments[0]) > 0

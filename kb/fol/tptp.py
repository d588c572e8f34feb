"""Problems of the TPTP library, in its FOF and CNF dialects, where it is variables that are capitalised."""

import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, TypeVar

from kb.errors import ParseError
from kb.files.text import read_text
from kb.fol.sentences import Exists, ForAll, Predication, free_variables
from kb.fol.terms import EQUALS, MAX_DEPTH, Term, is_variable
from kb.formula import FALSE, TRUE, And, Formula, Iff, Implies, Not, Or

T = TypeVar("T")
MAX_BYTES = 10_000_000
TOKEN = re.compile(
    r"""(?: \s+ | [%#].* | /\*(?s:.*?)\*/ )*+
        ( \$*\w+ | '(?:[^'\\\n]|\\.)*' | "(?:[^"\\\n]|\\.)*"
        | <=> | <~> | => | <= | ~\| | ~& | != | \S | \Z )""",
    re.VERBOSE,
)
BINARY: dict[str, Callable[[Formula, Formula], Formula]] = {
    "=>": Implies,
    "<=": lambda a, b: Implies(b, a),
    "<=>": Iff,
    "<~>": lambda a, b: Not(Iff(a, b)),
    "~|": lambda a, b: Not(Or(a, b)),
    "~&": lambda a, b: Not(And(a, b)),
}
OTHER_DIALECTS = {"tff": "typed first-order", "tcf": "typed clause", "thf": "higher-order", "tpi": "process"}
PREMISES = {"axiom", "hypothesis", "definition", "assumption", "lemma", "theorem", "corollary", "plain"}
GOALS = {"conjecture", "question", "negated_conjecture"}


class Annotated(NamedTuple):
    name: str
    role: str
    formula: Formula


def read_tptp(path: Path) -> list[Annotated]:
    return list(_Reader(path, (), {}).statements())


class _Reader:
    def __init__(self, path: Path, includers: tuple[Path, ...], uses: dict[str, str]) -> None:
        self.path, self.includers, self.uses = path, includers, uses
        self.text, self.depth = read_text(path, MAX_BYTES), 0
        self.tokens = TOKEN.finditer(self.text)
        self.token, self.offset = "", 0
        self.take()

    def statements(self) -> Iterator[Annotated]:
        while self.token:
            if dialect := OTHER_DIALECTS.get(self.token):
                raise self.error(
                    f"this is {self.token.upper()}, TPTP's {dialect} form. Only FOF and CNF are read."
                )
            keyword = self.expect("fof", "cnf", "include")
            self.expect("(")
            yield from self.include() if keyword == "include" else [self.annotated()]
            self.expect(")")
            self.expect(".")

    def include(self) -> list[Annotated]:
        offset, name = self.offset, self.take().strip("'")
        folders = [self.path.parent, *(path.parent for path in self.includers), os.environ.get("TPTP")]
        file = next(
            (Path(folder, name) for folder in folders if folder and Path(folder, name).is_file()), None
        )
        if file is None:
            raise self.error(
                f"{name} is not beside this file. Put it there, or set TPTP to its library.", offset
            )
        if any(map(file.samefile, (self.path, *self.includers))):
            raise self.error(f"{name} includes itself.", offset)
        found = list(_Reader(file, (self.path, *self.includers), self.uses).statements())
        if not self.accept(","):
            return found
        self.expect("[")
        chosen = self.listed(self.name, "]")
        if missing := set(chosen).difference(each.name for each in found):
            raise self.error(f"{name} has no formula called {min(missing)}.", offset)
        return [each for each in found if each.name in chosen]

    def annotated(self) -> Annotated:
        name = self.name()
        self.expect(",")
        role = self.expect(*sorted(PREMISES | GOALS))
        self.expect(",")
        formula, brackets = self.formula(), 0
        if self.token == ",":  # the rest says where the formula came from
            while self.token and (brackets or self.token != ")"):
                brackets += {"(": 1, ")": -1}.get(self.take(), 0)
        return Annotated(name, role, ForAll.over(free_variables(formula), formula))

    def formula(self) -> Formula:
        parts, connective = [self.unit()], self.token
        if connective in BINARY:
            self.take()
            return BINARY[connective](parts[0], self.unit())
        while connective in ("&", "|") and self.accept(connective):
            parts.append(self.unit())
        return (And if connective == "&" else Or).of(parts)

    def unit(self) -> Formula:
        if self.accept("("):
            formula = self.nested(self.formula)
            self.expect(")")
            return formula
        if self.accept("~"):
            return Not(self.nested(self.unit))
        if self.token in ("!", "?"):
            kind = ForAll if self.take() == "!" else Exists
            self.expect("[")
            names = self.listed(self.variable, "]")
            self.expect(":")
            return kind.over(names, self.nested(self.unit))
        if self.token in ("$true", "$false"):
            return TRUE if self.take() == "$true" else FALSE
        offset, left = self.offset, self.application()
        if self.token in ("=", "!="):
            is_equal = self.take() == "="
            equation = Predication((EQUALS, self.used(left, "function", offset), self.term()))
            return equation if is_equal else Not(equation)
        if is_variable(left):
            raise self.error(
                f"{left} is a variable, since it is capitalised, and cannot be a formula.", offset
            )
        return Predication(self.used(left, "predicate", offset))

    def term(self) -> Term:
        offset = self.offset
        return self.used(self.application(), "function", offset)

    def application(self) -> Term:
        if self.token[:1].isupper():
            return self.take()
        if self.token[:1] in ("$", '"') or self.token[:1].isdigit():
            raise self.error(
                f"{self.token} has a built-in meaning, which is not supported. Use a plain name."
            )
        symbol = self.name()
        return (symbol, *(self.nested(lambda: self.listed(self.term, ")")) if self.accept("(") else ()))

    def used(self, term: Term, kind: str, offset: int) -> Term:
        if not is_variable(term):
            use = f"a {kind} of arity {len(term) - 1}"
            if self.uses.setdefault(term[0], use) != use:
                raise self.error(f"{term[0]} is {use} here, but {self.uses[term[0]]} before.", offset)
        return term

    def name(self) -> str:
        if not re.match(r"\w|'.", self.token):
            raise self.unexpected("a name")
        return re.sub(r"^'([a-z]\w*)'$", r"\1", self.take())

    def variable(self) -> str:
        if not self.token[:1].isupper():
            raise self.unexpected("a capitalised variable")
        return self.take()

    def listed(self, read: Callable[[], T], closer: str) -> list[T]:
        items = [read()]
        while self.expect(",", closer) == ",":
            items.append(read())
        return items

    def nested(self, read: Callable[[], T]) -> T:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise self.error(f"formulas and terms may be nested at most {MAX_DEPTH} deep.")
        result = read()
        self.depth -= 1
        return result

    def take(self) -> str:
        taken, found = self.token, next(self.tokens, None)
        self.token, self.offset = (found[1], found.start(1)) if found else ("", len(self.text))
        return taken

    def accept(self, token: str) -> bool:
        return self.token == token and bool(self.take())

    def expect(self, *tokens: str) -> str:
        if self.token not in tokens:
            raise self.unexpected(" or ".join(map(repr, tokens)))
        return self.take()

    def unexpected(self, wanted: str) -> ParseError:
        advice = " TPTP needs brackets between different connectives." * (self.token in (*BINARY, "&", "|"))
        return self.error(
            f"expected {wanted}, but found {repr(self.token) if self.token else 'the end'}.{advice}"
        )

    def error(self, cause: str, offset: int | None = None) -> ParseError:
        return ParseError.at(cause, self.text, self.offset if offset is None else offset, str(self.path))

"""Problems of the TPTP library, in its FOF and CNF dialects, where it is variables that are capitalised."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path
from typing import NamedTuple, TypeVar

from kb.clauses.recursion import Recursive, run
from kb.deadline import NEVER, Deadline
from kb.errors import ParseError
from kb.files.sentences import read_visible_text
from kb.formula import FALSE, MAX_NESTING, TRUE, And, Formula, Iff, Implies, Not, Or
from kb.proofs.collector import collector_paused
from kb.syntax.first_order.formulas import Exists, ForAll, Predication, free_variables
from kb.syntax.first_order.terms import EQUALS, MAX_DEPTH, Term, is_variable

T = TypeVar("T")
TOKEN = re.compile(
    r"""(?: \s+ | [%#].* | /\*(?s:.*?)\*/ )*+
        ( [-+]?\d+ (?: /\d+ | (?:\.\d+)? (?:[eE][-+]?\d+)? ) (?!\w)
        | \$*\w+ | `\w+ | '(?:[^'\\\n]|\\.)*' | "(?:[^"\\\n]|\\.)*" | /\*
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
OTHER_DIALECTS = {
    "tff": "typed first-order",
    "tcf": "typed clause",
    "thf": "higher-order",
    "tpi": "process instruction",
    "input_clause": "obsolete clause",
    "input_formula": "obsolete formula",
}
PREMISES = "axiom", "hypothesis", "definition", "assumption", "lemma", "theorem", "corollary", "plain"
CONJECTURES = "conjecture", "question"
MAX_OBJECTS = 300  # each two of them need an axiom
MAX_INCLUDES = 50  # one within another


class Annotated(NamedTuple):
    name: str
    role: str
    formula: Formula


@dataclass
class Problem:
    statements: list[Annotated] = field(default_factory=list)
    objects: dict[Term, None] = field(default_factory=dict)  # integers and "distinct objects"
    has_equality: bool = False
    uses: dict[str, list[tuple[str, int]]] = field(default_factory=dict)  # each name's kinds and arities
    warnings: dict[str, None] = field(default_factory=dict)

    def formulas(self, *roles: str) -> list[Formula]:
        return [each.formula for each in self.statements if each.role in roles]

    def distinctions(self) -> list[Formula]:
        """Say that the objects differ. Without equality nothing could tell if they did not."""
        pairs = combinations(self.objects, 2) if self.has_equality else ()
        return [Not(Predication((EQUALS, *pair))) for pair in pairs]


def read_tptp(text: str, path: Path, deadline: Deadline = NEVER) -> Problem:
    """Read the text of a file, and the files that it includes."""
    problem = Problem()
    with collector_paused():
        problem.statements += _Reader(text, (path,), problem, deadline).statements()
    if problem.has_equality and len(problem.objects) > MAX_OBJECTS:
        raise ValueError(
            f"{path}: with equality, at most {MAX_OBJECTS} numbers and distinct objects are read."
        )
    return problem


class _Reader:
    """`paths` has this file, and then those that include it. `selections` has the names that they select."""

    def __init__(
        self,
        text: str,
        paths: tuple[Path, ...],
        problem: Problem,
        deadline: Deadline,
        selections: Sequence[set[str]] = (),
    ) -> None:
        self.text, self.paths, self.deadline, self.selections = text, paths, deadline, selections
        self.whole = problem
        self.problem = problem  # where the symbols of the current formula are noted
        self.tokens = iter(deadline.pace(TOKEN.finditer(text)))
        self.token, self.offset = "", 0
        self.take()

    def statements(self) -> Iterator[Annotated]:
        while self.token:
            if form := OTHER_DIALECTS.get(self.token):
                raise self.error(
                    f"this is {self.token.upper()}, TPTP's {form} form. Only FOF and CNF are read."
                )
            keyword = self.expect("fof", "cnf", "include")
            self.expect("(")
            yield from self.include() if keyword == "include" else [self.annotated()]
            self.expect(")")
            self.expect(".")

    def include(self) -> list[Annotated]:
        self.deadline.check()
        offset, name = self.offset, self.file_name()
        folders = [
            *(path.parent for path in self.paths),
            Path(os.environ.get("TPTP") or self.paths[0].parent),
        ]
        files = (Path(folder, name) for folder in folders)
        file = next((each for each in files if os.path.isfile(each)), None)  # noqa: PTH113 - any length will do
        if file is None:
            raise self.error(f"{name!r} is not beside this file, nor in the folder that $TPTP names.", offset)
        if file.resolve() in map(Path.resolve, self.paths):
            raise self.error(f"{name!r} includes itself.", offset)
        if len(self.paths) > MAX_INCLUDES:
            raise self.error(f"includes may be nested at most {MAX_INCLUDES} deep.", offset)
        try:
            text = read_visible_text(file)
        except OSError as error:
            raise self.error(f"cannot read {name!r}: {error.strerror}.", offset) from None
        chosen = self.selection()
        selections = [*self.selections, chosen] if chosen else self.selections
        found = [*_Reader(text, (file, *self.paths), self.whole, self.deadline, selections).statements()]
        if missing := chosen.difference(each.name for each in found):
            raise self.error(f"{name!r} has no formula called {min(missing)}.", offset)
        return [each for each in found if each.name in chosen] if chosen else found

    def file_name(self) -> str:
        if self.token.startswith("'"):
            return re.sub(r"\\(['\\])", r"\1", self.take()[1:-1])
        if not re.match(r"[\w`./]", self.token):
            raise self.unexpected("a file's name in single quotes")
        start = end = self.offset
        while self.offset == end and self.token not in ("", ",", ")"):  # Axioms/A.ax is several tokens
            end += len(self.take())
        return self.text[start:end].removeprefix("`")

    def selection(self) -> set[str]:
        """Give the names that an include lists. With none, it takes every formula."""
        if not self.accept(",") or self.accept("*"):
            return set()
        self.expect("[")
        return set(self.listed(self.name, "]"))

    def annotated(self) -> Annotated:
        name = self.name()
        is_selected = all(name in names for names in self.selections)
        self.problem = self.whole if is_selected else Problem()
        self.expect(",")
        role = self.role()
        self.expect(",")
        offset = self.offset
        try:
            formula = run(self.formula())
            formula = ForAll.over(free_variables(formula), formula)
        except ParseError:
            raise
        except ValueError:
            raise self.error(f"formulas may be nested at most {MAX_NESTING:,} deep.", offset) from None
        if self.token == ",":  # the rest says where the formula came from
            self.skip_to(")")
        return Annotated(name, role, formula)

    def role(self) -> str:
        if self.accept("unknown"):
            role = "axiom"
            self.problem.warnings["formulas of unknown role are taken as axioms."] = None
        elif self.token in (*PREMISES, *CONJECTURES, "negated_conjecture"):
            role = self.take()
        else:
            raise self.unexpected("a role, such as axiom or conjecture")
        if self.token.startswith("-"):  # a subrole, as in axiom-local, changes nothing in FOF or CNF
            self.skip_to(",")
        return role

    def skip_to(self, token: str) -> None:
        """Go on to this token, outside any brackets that open on the way."""
        brackets = 0
        while self.token not in ("", ".") and (brackets or self.token != token):
            brackets += {"(": 1, "[": 1, ")": -1, "]": -1}.get(self.take(), 0)

    def formula(self) -> Recursive[Formula]:
        """Programs write ((a & b) & c) & d with hundreds of brackets, so this does not use Python's stack."""
        parts, connective = [(yield self.unit())], self.token
        if connective in BINARY:
            self.take()
            return BINARY[connective](parts[0], (yield self.unit()))
        while connective in ("&", "|") and self.accept(connective):
            parts.append((yield self.unit()))
        return (And if connective == "&" else Or).flat(parts) if len(parts) > 1 else parts[0]

    def unit(self) -> Recursive[Formula]:
        if self.accept("("):
            formula = yield self.formula()
            self.expect(")")
            return formula
        if self.accept("~"):
            return Not((yield self.unit()))
        if self.token in ("!", "?"):
            kind = ForAll if self.take() == "!" else Exists
            self.expect("[")
            names = self.listed(self.variable, "]")
            self.expect(":")
            return kind.over(names, (yield self.unit()))
        if self.token in ("$true", "$false"):
            return TRUE if self.take() == "$true" else FALSE
        return self.atom()

    def atom(self) -> Formula:
        offset, left = self.offset, self.application(0)
        if self.token in ("=", "!="):
            is_equal, self.problem.has_equality = self.take() == "=", True
            equation = Predication((EQUALS, self.used(left, "function"), self.term(1)))
            return equation if is_equal else Not(equation)
        if is_variable(left):
            raise self.error(
                f"{left} is a variable, since it is capitalised, and cannot be a formula.", offset
            )
        if left in self.problem.objects:
            raise self.error(f"{left[0]} is a thing, and cannot be a formula.", offset)
        return Predication(self.used(left, "predicate"))

    def term(self, depth: int) -> Term:
        if depth > MAX_DEPTH:
            raise self.error(f"terms may be nested at most {MAX_DEPTH} deep.")
        return self.used(self.application(depth), "function")

    def application(self, depth: int) -> Term:
        if self.token[:1].isupper():
            return self.take()
        if re.fullmatch(r'".*"|[-+]?[0-9]{1,99}', self.token):
            thing = (self.take() if self.token[0] == '"' else str(int(self.take())),)
            self.problem.objects[thing] = None
            return thing
        if re.match(r"\$|[-+]?\d", self.token):
            raise self.error(
                f"{self.token} has a built-in meaning, which is not supported. Use a plain name."
            )
        symbol = self.name()
        return (symbol, *(self.listed(lambda: self.term(depth + 1), ")") if self.accept("(") else ()))

    def used(self, term: Term, kind: str) -> Term:
        """A name of two kinds or arities is two symbols. The later one gets a prime."""
        if is_variable(term):
            return term
        uses, use = self.problem.uses.setdefault(term[0], []), (kind, len(term) - 1)
        if use not in uses:
            uses.append(use)
        if not (primes := uses.index(use)):
            return term
        both = " and ".join(f"a {kind} of arity {arity}" for kind, arity in (uses[0], use))
        self.problem.warnings[f"{term[0]} is both {both}. They are taken as two symbols."] = None
        return term[0] + "'" * primes, *term[1:]

    def name(self) -> str:
        """Give one spelling to each word: 'cat' is cat, and `Cat is 'Cat'."""
        if not re.match(r"`?\w|'.", self.token):
            raise self.unexpected("a name")
        if (name := self.take())[0] == "`":
            name = f"'{name[1:]}'"
        return name[1:-1] if re.fullmatch(r"'[a-z]\w*'", name) else name

    def variable(self) -> str:
        if not self.token[:1].isupper():
            raise self.unexpected("a capitalised variable")
        return self.take()

    def listed(self, read: Callable[[], T], closer: str) -> list[T]:
        items = [read()]
        while self.expect(",", closer) == ",":
            items.append(read())
        return items

    def take(self) -> str:
        taken, found = self.token, next(self.tokens, None)
        self.token, self.offset = (found[1], found.start(1)) if found else ("", len(self.text))
        if self.token == "/*":
            raise self.error("this comment is never closed.")
        return taken

    def accept(self, token: str) -> bool:
        return self.token == token and bool(self.take())

    def expect(self, *tokens: str) -> str:
        if self.token not in tokens:
            raise self.unexpected(" or ".join(map(repr, tokens)))
        return self.take()

    def unexpected(self, wanted: str) -> ParseError:
        is_mixed = wanted == "')'" and self.token in (*BINARY, "&", "|")
        found = repr(self.token) if self.token else "the end"
        advice = " TPTP needs brackets between different connectives." if is_mixed else ""
        return self.error(f"expected {wanted}, but found {found}.{advice}")

    def error(self, cause: str, offset: int | None = None) -> ParseError:
        return ParseError.at(cause, self.text, self.offset if offset is None else offset, str(self.paths[0]))

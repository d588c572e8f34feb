"""What Prolog's clauses and queries say, as sentences about a closed world. The rest of Prolog is refused."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from itertools import count

from kb.errors import ParseError
from kb.formula import FALSE, TRUE, And, Formula, Implies, Not, Or
from kb.syntax.first_order.facts import CONSTANT
from kb.syntax.first_order.formulas import Exists, Predication, free_variables
from kb.syntax.first_order.prolog.grammar import INFIX, Clause, Node, clauses_in, parse, tokens
from kb.syntax.first_order.prolog.names import Names
from kb.syntax.first_order.signature import Use, signature_of
from kb.syntax.first_order.terms import EQUALS, Compound, Term
from kb.syntax.passage import Passage, TableRow
from kb.syntax.sentences import Sentence

READING = "names prolog", "closed world"  # the declarations under which text is read as Prolog
HARMLESS = "dynamic", "discontiguous", "table", "style_check"  # directives that change nothing here
CONSTANTS = {"true/0": TRUE, "fail/0": FALSE, "false/0": FALSE}
NEGATIONS = "\\+/1", "not/1"
SAME, DIFFERENT = ("=/2", "==/2"), ("\\=/2", "\\==/2", "dif/2")
COMPARISONS = {  # each is true if one of its rows of signs is
    "</2": [["<"]],
    ">/2": [[">"]],
    "=</2": [["<="]],
    ">=/2": [[">="]],
    "=:=/2": [["<=", ">="]],
    "=\\=/2": [["<"], [">"]],
}
REFUSED = {  # unless the clauses define a predicate of that name themselves
    name: kind
    for kind, names in {
        "the cut": "! once",
        "if-then-else": "-> *-> ignore",
        "arithmetic": "is succ plus between abs random random_between",
        "input or output": """write writeln writeq write_ln print print_message display nl tab format writef
            read read_term get get0 get_char get_single_char put put_char see seen tell told open close
            read_line_to_string readln listing consult halt shell""",
        "a change to the clauses": "assert asserta assertz retract retractall abolish nb_setval nb_getval",
        "a call of other goals": """findall bagof setof forall foreach aggregate aggregate_all call apply
            maplist foldl include exclude partition catch throw repeat phrase distinct limit clause ^ :""",
        "a test or change of a term's form": r"""var nonvar atom number integer float atomic compound ground
            is_list string callable functor arg =.. copy_term compare @< @> @=< @>= =@= \=@= name atom_length
            atom_chars atom_codes atom_string atom_number atom_concat atomic_list_concat sub_atom char_code
            string_concat string_chars string_length split_string upcase_atom downcase_atom number_codes""",
        "part of Prolog's library": """member memberchk append length reverse nth0 nth1 last nextto select
            permutation sort msort predsort keysort delete subtract union intersection subset flatten is_set
            list_to_set sum_list sumlist max_list min_list max_member min_member numlist""",
    }.items()
    for name in names.split()
}
ATOM_OR_INTEGER = re.compile(r"[a-z]\w*+|0|[1-9]\d*+")
SURELY_PROLOG = re.compile(r":-|\?-|\\[+=]|[\[;']|=<")
OTHER_SIGNS = re.compile(r"[&~]|[-=]>|!=|<[-=>]")


def read_prolog(text: str, file: str | None = None) -> list[Passage]:
    """Give the clauses of a Prolog file, after the declarations that they need."""
    clauses = [clause for clause in clauses_in(text, file) if not _is_directive(clause)]
    return [*(Clause.of(line, file) for line in READING), *clauses]


def _is_directive(clause: Clause) -> bool:
    if not clause.text.startswith((":-", "?-")):
        return False
    for goal in _operands(",", *parse(clause).arguments):
        if goal.name not in HARMLESS:
            what = "this query" if clause.text[0] == "?" else f"the directive {goal.name}"
            cause = f"{what} is not run: a file holds only facts and rules. Remove it, and ask apart."
            raise clause.error(cause, goal.offset)
        if goal.name == "table" and any(part.kind == "variable" for part in goal.parts()):
            raise clause.error("a table with modes is not read. Write it as in: table path/2.", goal.offset)
    return True


def from_prolog(
    sentences: Sequence[Sentence],
    query: Sentence | None,
    known: Mapping[str, Use],
    facts: Mapping[int, Compound],
) -> tuple[list[Sentence], Sentence | None]:
    """Put a formula in the place of each text that is in Prolog. Any other is left to the usual parser.

    `facts` has the atoms of the sentences that look like plain facts, by their places.
    """
    plain, names = _needing_no_parser(facts, sentences), Names(known)
    parsed = {n: found for n, each in enumerate(sentences) if n not in plain and (found := _parsed(each))}
    names.new |= signature_of(each for each in sentences if isinstance(each, Formula))  # as of a table
    meanings = {n: _Meaning(*each, names) for n, each in parsed.items()}
    for meaning in meanings.values():  # what the clauses define comes first, and keeps its plain name
        names.symbol(meaning.conclusion.name, Use(True, len(meaning.conclusion.arguments)))
    predicate = cache(lambda name, size: names.symbol(name, Use(True, size - 1)))
    constant = cache(lambda term: term if term[0].isdigit() else (names.symbol(term[0], CONSTANT),))
    told = [*sentences]
    for n in range(len(told)):
        if atom := plain.get(n):
            told[n] = Predication((predicate(atom[0], len(atom)), *map(constant, atom[1:])))
        elif n in meanings:
            told[n] = meanings[n].clause()
    return told, _Meaning(*asked, names).query() if (asked := _parsed(query)) else query


def _needing_no_parser(facts: Mapping[int, Compound], sentences: Sequence[Sentence]) -> dict[int, Compound]:
    """Choose the facts without variables. The first of each predicate is parsed, since it may be refused."""
    seen, plain = set[tuple[str, int]](), {}
    is_constant = cache(lambda term: bool(ATOM_OR_INTEGER.fullmatch(term[0])))
    for n, atom in facts.items():
        if type(sentences[n]) is not Predication and atom[0][0].islower() and all(map(is_constant, atom[1:])):
            if (atom[0], len(atom)) in seen:
                plain[n] = atom
            seen.add((atom[0], len(atom)))
    return plain


def _parsed(sentence: Sentence | None) -> tuple[Passage, Node] | None:
    if isinstance(sentence, Clause):
        return None if sentence.text in READING else (sentence, parse(sentence))
    if not isinstance(sentence, str | Passage) or isinstance(sentence, TableRow):
        return None
    passage = Passage.of(sentence)
    signs = " ".join(token[0] for token in tokens(passage.text) if token.lastgroup in ("sign", "mark"))
    if OTHER_SIGNS.search(signs) and not re.search(r":-|\?-|\\[+=]", signs):
        return None
    try:
        return passage, parse(passage)
    except ParseError:
        if SURELY_PROLOG.search(signs):
            raise
        return None


class _Meaning:
    """The meaning of one clause or query."""

    def __init__(self, passage: Passage, node: Node, names: Names) -> None:
        self.passage, self.node, self.names = passage, node, names
        self.conclusion, *self.body = node.arguments if node.indicator == ":-/2" else [node]
        self.anonymous: dict[int, str] = {}  # a name for the _ at each offset
        self.unused = (name for n in count(1) if (name := f"_{n}") not in passage.text)

    def head(self) -> Formula:
        head = self.conclusion
        if head.name == "-->":
            raise self.refusal(head, "a grammar rule")
        is_operator = head.name in INFIX and head.arguments[1:] and not head.name.isalpha()
        if head.kind != "atom" or is_operator or head.indicator in (*CONSTANTS, *NEGATIONS, ":-/1", "?-/1"):
            cause = f"a fact, or the head of a rule, is one atom, but here stands {head.name!r}."
            advice = "End each fact with a dot." if head.name == "," else "Write one such as male(tom)."
            raise self.passage.error(f"{cause} {advice}", head.offset)
        return self.atom(head)

    def clause(self) -> Formula:
        """The variables that stay free will be universal."""
        head = self.head()
        if not self.body:
            return head
        condition = self.goal(self.body[0], {*map(str, free_variables(head))})
        terms = (term for goal in (self.conclusion, *_goals(self.body)) for term in goal.arguments)
        if not any(term.arguments for term in terms):  # in tabling, a goal may give a variable its value
            self.check_tests()
        return Implies(condition, head)

    def check_tests(self) -> None:
        goals = [*_goals(self.body)]
        tests = [goal for goal in goals if goal.indicator in (*DIFFERENT, *COMPARISONS)]
        bound = {part.name for goal in goals if goal not in tests for part in goal.arguments} - {"_"}
        for part in (part for test in tests for part in test.arguments):
            if part.kind == "variable" and part.name not in bound:
                cause = f"no positive condition gives {part.name} a value, so it could be anything."
                raise self.passage.error(f"{cause} Add a condition that says what it is.", part.offset)

    def query(self) -> Formula:
        node = self.node.arguments[0] if self.node.indicator == "?-/1" else self.node
        formula = self.goal(node, set())
        return Exists.over([v for v in free_variables(formula) if v in self.anonymous.values()], formula)

    def goal(self, node: Node, bound: Collection[str]) -> Formula:
        """A variable of a negation means "there is none", unless it is `bound`, as by a goal beside it."""
        indicator, arguments = node.indicator, node.arguments
        if node.kind != "atom":
            cause = f"{node.name} is a {node.kind}, and cannot be a condition. Write one such as male(X)."
            raise self.passage.error(cause, node.offset)
        if node.name == ";" and arguments:
            return Or(*[self.goal(part, bound) for part in arguments])
        if node.name == "," and arguments:
            each = [*map(_positive_variables, arguments)]
            times = Counter(name for names in each for name in names)
            beside = ({name for name in times if times[name] > (name in own)} for own in each)
            return And(
                *[self.goal(part, more.union(bound)) for part, more in zip(arguments, beside, strict=True)]
            )
        if indicator in NEGATIONS:
            denied = self.goal(arguments[0], bound)
            return Not(Exists.over([name for name in free_variables(denied) if name not in bound], denied))
        if indicator in CONSTANTS:
            return CONSTANTS[indicator]
        if indicator in (*SAME, *DIFFERENT):
            equation = Predication((EQUALS, *map(self.term, arguments)))
            if indicator == "\\=/2" and any(side.arguments for side in arguments):  # as in L \= [_|_]
                return Not(Exists.over([v for v in free_variables(equation) if v not in bound], equation))
            return equation if indicator in SAME else Not(equation)
        if indicator in COMPARISONS:
            for side in (side for side in arguments if side.arguments):
                raise self.refusal(side, "arithmetic")
            sides, rows = [*map(self.term, arguments)], COMPARISONS[indicator]
            return Or.of([And.of([Predication((sign, *sides)) for sign in row]) for row in rows])
        is_sign = re.fullmatch(r"\W+", node.name)
        if (node.name in REFUSED or is_sign) and not self.names.has(node.name, Use(True, len(arguments))):
            raise self.refusal(node, REFUSED.get(node.name, "no condition"))
        return self.atom(node)

    def refusal(self, node: Node, kind: str) -> ParseError:
        name = node.indicator if node.arguments else node.name
        cause = f"{name} is {kind}, and only facts and rules are read."
        advice = "Define it by clauses of your own." if "library" in kind else "Say it without that."
        return self.passage.error(f"{cause} {advice}", node.offset)

    def atom(self, node: Node) -> Formula:
        symbol = self.names.symbol(node.name, Use(True, len(node.arguments)))
        return Predication((symbol, *map(self.term, node.arguments)))

    def term(self, node: Node) -> Term:
        if node.kind == "atom":
            symbol = self.names.symbol(node.name, Use(False, len(node.arguments)))
            return (symbol, *map(self.term, node.arguments))
        if node.kind == "number":
            return (node.name,)
        if node.name != "_":
            return node.name
        return self.anonymous.setdefault(node.offset, next(self.unused))


def _operands(operator: str, *nodes: Node) -> list[Node]:
    return [part for node in nodes for part in (node.arguments if node.name == operator else [node])]


def _goals(nodes: Sequence[Node], *, negated_too: bool = True) -> Iterator[Node]:
    """Yield the atoms and tests of some conditions."""
    for node in nodes:
        if node.name in (",", ";") or (negated_too and node.indicator in NEGATIONS):
            yield from _goals(node.arguments, negated_too=negated_too)
        elif node.indicator not in NEGATIONS:
            yield node


def _positive_variables(condition: Node) -> set[str]:
    goals = _goals([condition], negated_too=False)
    return {part.name for goal in goals for part in goal.parts() if part.kind == "variable"}

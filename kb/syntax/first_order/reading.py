"""First-order sentences, read together so that each name means one thing in all of them."""

from __future__ import annotations

from collections.abc import Callable, Collection, Container, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from kb.errors import OtherReading, ParseError
from kb.formula import Formula
from kb.syntax.first_order.atoms import letters_of
from kb.syntax.first_order.declarations import Declarations
from kb.syntax.first_order.facts import CONSTANT, NotPlain, PlainFacts
from kb.syntax.first_order.formulas import ForAll, Predication, Ranging, free_variables
from kb.syntax.first_order.given import as_declaration, as_passage_or_formula
from kb.syntax.first_order.parser import Draft, draft, draft_term
from kb.syntax.first_order.prolog.clauses import from_prolog
from kb.syntax.first_order.prolog.grammar import Clause
from kb.syntax.first_order.prolog.mixing import check_query, check_sentences
from kb.syntax.first_order.prolog.names import PLAIN
from kb.syntax.first_order.signature import Signature, Use, atoms, declare, renamed, signature_of, uses
from kb.syntax.first_order.sorted_reading import SortedReader, check_declaration
from kb.syntax.first_order.symbols import Symbols
from kb.syntax.first_order.terms import Term
from kb.syntax.labels import labels_of
from kb.syntax.naming import (
    CONVENTIONS,
    DECLARATION,
    DOUBTFUL,
    Doubt,
    Naming,
    Usage,
    could_be_a_variable,
    is_variable_name,
    shape_of,
)
from kb.syntax.passage import Passage
from kb.syntax.sentences import Sentence, as_formula
from kb.syntax.slips import alike_advice, check_headings, glued_advice, glued_parts

Drafter = Callable[..., Draft]  # draft or draft_term


@dataclass(frozen=True)
class Reading:
    """What the sentences so far have settled. It is never changed: `read` gives a new one.

    >>> _, [rule, fact], _ = Reading().read(["Parent(m, c) -> Child(c, m)", "Parent(Ada, Ben)"])
    >>> print(rule)
    forall m. forall c. (Parent(m, c) -> Child(c, m))
    >>> _, [rule], query = Reading().read(["Parent(m, c) -> Child(c, m)"], "Child(c, m)")
    >>> print(rule)
    Parent(m, c) -> Child(c, m)
    """

    names: str | None = None  # the convention, if one is stated
    juxtaposed: bool = False  # whether Rxy is R(x, y)
    naming: Naming = field(default_factory=Naming)
    symbols: Symbols = field(default_factory=Symbols)
    declared: Declarations = field(default_factory=Declarations)
    labels: Mapping[Formula, str] = field(default_factory=dict, compare=False)  # of the sentences with one
    are_names_implied: bool = False  # by a Prolog file, and stated by nobody

    def __post_init__(self) -> None:
        if self.names is not None and self.names not in CONVENTIONS:
            raise ValueError(f"names can be {', '.join(CONVENTIONS)}, but not {self.names!r}.")

    def read(
        self, sentences: Iterable[Sentence], query: Sentence | None = None, *, finding: bool = False
    ) -> tuple[Reading, list[Formula], Formula | None]:
        """Close each sentence with "for all". The query may have free variables only when `finding`."""
        sentences = [*sentences]
        try:
            read = self._read(sentences, PlainFacts(sentences), query, finding)
        except NotPlain:
            read = None
        reading, formulas, asked = read or self._read(sentences, PlainFacts([]), query, finding)
        labels = labels_of(sentences, formulas, as_declaration, bool(reading.declared.sorts))
        if self.labels and reading.declared != self.declared:
            labels = {reading.declared.meaning_of(each): its for each, its in self.labels.items()} | labels
        return replace(reading, labels={**self.labels, **labels}) if labels else reading, formulas, asked

    def _read(
        self, sentences: list[Sentence], facts: PlainFacts, query: Sentence | None, finding: bool
    ) -> tuple[Reading, list[Formula], Formula | None]:
        reading = self
        others = (n for n in range(len(sentences)) if n not in facts.atoms)
        lines = {n: line for n in others if (line := as_declaration(sentences[n]))}
        for line in sorted(lines.values(), key=lambda line: line.text.split()[0] != "sort"):
            reading = reading._declaring(line)
        if reading.declared.sorts:
            return reading._with_sorts([s for n, s in enumerate(sentences) if n not in lines], query, finding)
        typed = query if reading.are_names_implied else None
        if reading.are_names_implied:
            check_sentences(each for n, each in enumerate(sentences) if n not in lines)
        if reading.is_prolog:
            sentences, query = from_prolog(sentences, query, self.signature, facts.atoms)
            facts = PlainFacts(sentences) if facts.atoms else facts
        if facts.atoms:
            facts.leave_doubtful(reading.names, self.signature)
        places = [n for n in range(len(sentences)) if n not in facts.atoms and n not in lines]
        given = [as_passage_or_formula(sentences[n]) for n in places]
        asked = [] if query is None else [as_passage_or_formula(query)]
        batch = _Batch(reading, [*given, *asked], draft, facts, has_query=bool(asked), finding=finding)
        read = {n: reading.declared.meaning_of(batch.closed(number)) for number, n in enumerate(places)}
        reading = batch.declared()
        check_query(typed, reading.signature)
        if len(sentences) > 1:
            headed = [*given, None] if len(sentences) - 1 in facts.atoms else given
            check_headings(headed, lambda name: batch.times_used(name) == 1 and name not in self.signature)
        plain = facts.atoms
        formulas = [
            read[n] if n not in plain else each if type(each) is Predication else Predication(plain[n])
            for n, each in enumerate(sentences)
            if n not in lines
        ]
        return reading, formulas, batch.query(finding) if asked else None

    def _with_sorts(
        self, sentences: list[Sentence], query: Sentence | None, finding: bool
    ) -> tuple[Reading, list[Formula], Formula | None]:
        reader = SortedReader(self.declared, self.names, self.signature)
        formulas = [reader.sentence(as_passage_or_formula(each)) for each in sentences]
        asked = None if query is None else reader.query(as_passage_or_formula(query), finding)
        return replace(self, symbols=self.symbols.joined(reader.new, reader.new)), formulas, asked

    @property
    def signature(self) -> Mapping[str, Use]:
        return self.symbols.uses

    @property
    def is_prolog(self) -> bool:
        """In a closed world with Prolog's names, sentences and queries may be written as in Prolog."""
        return self.names == "prolog" and self.declared.is_all_closed

    def lines(self) -> list[str]:
        """Write the declarations that a file needs to be read in this way."""
        return [*([f"names {self.names}"] if self.names else []), *self.declared.lines()]

    def terms(self, *texts: str) -> list[Term]:
        """Read lone terms together. Their symbols may have any arity."""
        batch = _Batch(self, [*map(Passage.of, texts)], draft_term, PlainFacts([]))
        if alike := Symbols().joined(batch.symbols(), batch.quoted()).look_alikes():
            name, earlier = alike.popitem()
            raise ValueError(alike_advice(earlier, name))
        return [atoms(each.formula)[0][1] for each in batch.drafts.values()]

    def is_variable(self, name: str) -> bool:
        if self.names:
            return CONVENTIONS[self.names](name)
        return is_variable_name(name) or name in self.naming.variables

    def _declaring(self, passage: Passage) -> Reading:
        if not (stated := DECLARATION.fullmatch(passage.text)):
            declared = self.declared.after(passage)
            if declared.sorts and self.signature and not self.declared.sorts:
                raise passage.error("declare a sort before the first sentence.", kind=OtherReading)
            check_declaration(passage, declared, self.signature)
            return replace(self, declared=declared)
        if (names := stated[1].lower()) not in CONVENTIONS:
            raise passage.error(f"names can be {', '.join(CONVENTIONS)}, but not {names}.")
        if self.names not in (None, names):
            raise passage.error(
                f"the names are already read as {self.names}. State one way for all sentences."
            )
        if self.signature and not self.names:
            raise passage.error("say how to read names before the first sentence.", kind=OtherReading)
        is_implied = isinstance(passage, Clause) and (self.are_names_implied or not self.names)
        return replace(self, names=names, are_names_implied=is_implied)

    def of_only(self, sentences: Collection[Formula]) -> Reading:
        """Forget the symbols that none of these sentences has, and everything if there is no sentence."""
        if not sentences:
            return Reading(self.names, symbols=Symbols(exact=self.symbols.exact), declared=self.declared)
        signature, naming = signature_of(sentences), self.naming
        if self.declared.sorts:  # the other names are declared
            signature = {name: use for name, use in signature.items() if name in self.signature}
        if naming.open:
            bound = {getattr(part, "variable", None) for sentence in sentences for part in sentence.parts()}
            kept = {name: how for name, how in naming.open.items() if name in signature or name in bound}
            naming = Naming(naming.signs, kept, naming.variables.intersection(kept))
        labels = {each: self.labels[each] for each in sentences if each in self.labels} if self.labels else {}
        symbols = Symbols(exact=self.symbols.exact).joined(signature)
        return replace(self, symbols=symbols, naming=naming, labels=labels)

    def written(self, sentences: Sequence[Formula]) -> list[str]:
        """Write sentences so that they are read back the same: a symbol that could be misread has quotes."""
        if self.declared.sorts:
            return [*map(str, sentences)]
        plain = Reading(self.names, self.names == "logic")
        alike = Symbols().joined(dict(self.signature)).look_alikes()
        quoted = {name: f'"{name}"' for name in (*alike, *alike.values()) if name in self.symbols.exact}
        for name, use in self.signature.items():
            if use == Use(False, 0):
                misleads = plain.is_variable(name) or (not self.names and shape_of(name) in DOUBTFUL)
            else:
                misleads = not use.arity and name[1:].islower()  # Dry could be D(r, y)
            misleads = misleads or (self.is_prolog and not PLAIN.fullmatch(name))
            if misleads or (use == Use(True, 0) and glued_parts(name, self.signature)):
                quoted[name] = f'"{name}"'
        quoted = {name: text for name, text in quoted.items() if name[0] != '"'}
        return [str(renamed(sentence, quoted)) for sentence in sentences]


class _Batch:
    """Sentences read together. Each is drafted, then the names are judged, then some are read again."""

    def __init__(
        self,
        before: Reading,
        given: Sequence[Passage | Formula],
        drafter: Drafter,
        facts: PlainFacts,
        *,
        has_query: bool = False,
        finding: bool = False,
    ) -> None:
        self.reading, self.given, self.drafter, self.facts = before, given, drafter, facts
        self.asked = len(given) - 1 if has_query else None
        self.passages = {n: each for n, each in enumerate(given) if isinstance(each, Passage)}
        self.drafts: dict[int, Draft] = {}
        self.juxtaposed = before.juxtaposed or before.names == "logic"
        if not given and (before.names or facts.tell_nothing_new(before.naming)):
            return
        self.redraft(self.passages, before.is_variable)
        if not self.juxtaposed and any(each.needs_juxtaposition() for each in self.drafts.values()):
            self.juxtapose()
        if not before.names:
            self.judge_names(self.asked, finding)
        for n, each in self.drafts.items():
            try:
                each.check_binding()
            except ParseError as error:
                raise self.passages[n].placed(error) from None

    def redraft(self, which: Iterable[int], is_variable: Callable[[str], bool]) -> None:
        notation = {"juxtaposed": self.juxtaposed, "compares": self.reading.declared.closes_anything}
        for n in which:
            try:
                self.drafts[n] = self.drafter(self.passages[n].text, is_variable, **notation)
            except ParseError as error:
                raise self.passages[n].placed(error) from None

    def juxtapose(self) -> None:
        """Read Rxy as R(x, y) from here on, unless an earlier Fa has been taken for one name."""
        n = next(n for n, each in self.drafts.items() if each.needs_juxtaposition())
        for name, use in self.reading.signature.items():
            if use == Use(True, 0) and name not in self.reading.symbols.exact and letters_of(name):
                cause = f"here arguments have no brackets, but {name} was read as one name before."
                raise self.passages[n].error(f"{cause} Begin with: names logic", kind=OtherReading)
        self.juxtaposed = True
        self.redraft(self.passages, self.reading.is_variable)

    def judge_names(self, query: int | None, finding: bool) -> None:
        before, constants = self.reading.naming, _Constants(self.reading.signature, self.quoted())
        usages = {
            n: Usage(d.formula, d.counts, d.predicates, bool(d.bound), self.juxtaposed)
            for n, d in self.drafts.items()
        }
        asked = None if query is None else usages.pop(query, None)
        told, sought = [*usages.values()], set[str]()
        if self.facts.atoms:
            told.append(self.facts.usage([*before.open, *(name for each in told for name in each.names)]))
        try:
            if asked and finding:
                with suppress(Doubt):  # which the query may still settle
                    sought = before.after(told, None, constants).sought(asked.names, constants)
                asked = asked._replace(names={name: 1 for name in asked.names if name not in sought})
            naming = before.after(told, asked, constants)
        except Doubt as doubt:
            raise NotPlain if self.facts.atoms else self.refusal(doubt) from None
        if naming is not before and naming != before:
            self.reading = replace(self.reading, naming=naming)
        if changed := naming.variables ^ before.variables:
            again = [n for n, each in self.drafts.items() if not changed.isdisjoint(each.counts)]
            self.redraft(again, self.reading.is_variable)
        if sought and query is not None:
            self.redraft([query], lambda name: name in sought or self.reading.is_variable(name))

    def quoted(self) -> frozenset[str]:
        return frozenset(name for each in self.drafts.values() for name in each.quoted)

    def symbols(self) -> Signature:
        return {name: use for each in self.drafts.values() for name, use, _ in each.uses}

    def refusal(self, doubt: Doubt) -> ParseError:
        """Point at the doubtful name or, if only earlier sentences have it, at the first of these."""
        name = doubt.name
        places = ((n, (each.free | each.constants).get(name)) for n, each in self.drafts.items())
        n, offset = next((place for place in places if place[1] is not None), (next(iter(self.drafts)), 0))
        ways = f'Write "{name}" in quotes for one thing, or bind {name} with forall.'
        if doubt.was_variable is not None:
            cause = f"{name} was read as {'a variable' if doubt.was_variable else 'one thing'} before"
            cause += f", and this speaks against that. {ways} Or begin with: names logic, or names textbook"
            return self.passages[n].error(cause, offset or 0, OtherReading)
        if not name[0].islower():
            cause = f"{name} is a variable in Prolog and a constant in the textbook. {ways}"
            return self.passages[n].error(f"{cause} Or add the line: names prolog", offset or 0)
        lines = "names logic (one), or names textbook (any)"
        cause = f"{name} may be one thing, or any. {ways} Or add the line: {lines}"
        return self.passages[n].error(cause, offset or 0)

    def closed(self, n: int) -> Formula:
        if not (each := self.drafts.get(n)):
            formula = as_formula(self.given[n])
            if any(isinstance(part, Ranging) for part in formula.parts()):
                raise ValueError(f"{formula} needs the sorts of its own KB. Declare them here too.")
            return ForAll.over(free_variables(formula), formula)
        return ForAll.over([*each.free], each.formula)

    def query(self, finding: bool) -> Formula:
        n = len(self.given) - 1
        formula = self.drafts[n].formula if n in self.drafts else as_formula(self.given[n])
        if not finding and (free := free_variables(formula)):
            name = str(free[0])
            ways = f"Write exists {name} or forall {name}, or use find."
            cause = f"{name} is a variable that no quantifier binds. {ways}"
            raise (
                self.passages[n].error(cause, self.drafts[n].free[name])
                if n in self.drafts
                else ValueError(cause)
            )
        return formula

    def declared(self) -> Reading:
        """Give the reading after these sentences. Each symbol must keep its one use."""
        before, facts, new, exact = self.reading, self.facts, Signature(), list[str]()
        known = before.symbols.uses

        def note(symbol: str, use: Use) -> None:
            declare({symbol: earlier} if (earlier := known.get(symbol)) else new, symbol, use)

        for n, given in enumerate(self.given):
            if isinstance(given, Formula):
                for symbol, use in uses(given):
                    exact += [] if symbol in known or symbol in new or n == self.asked else [symbol]
                    note(symbol, use)
                continue
            exact += self.drafts[n].quoted
            for symbol, use, offset in self.drafts[n].uses:
                try:
                    note(symbol, use)
                except ValueError as clash:
                    raise given.error(str(clash), offset) from None
        if facts.atoms:
            if facts.exact:
                exact += [name for name in known.lacking(facts.exact) if name not in new]
            for name in facts.constants():
                if (known.get(name) or new.setdefault(name, CONSTANT)) != CONSTANT:
                    raise NotPlain
        symbols = before.symbols.joined(new, exact)
        reading = replace(before, juxtaposed=self.juxtaposed, symbols=symbols)
        self.check_propositions(reading)
        return reading

    def check_propositions(self, reading: Reading) -> None:
        for n, each in self.drafts.items():
            for name, use, offset in each.uses:
                is_suspect = use.is_predicate and not use.arity and name not in reading.symbols.exact
                if is_suspect and (parts := glued_parts(name, reading.signature)):
                    raise self.passages[n].error(glued_advice(name, parts), offset)
                if (
                    is_suspect
                    and self.juxtaposed
                    and reading.signature.get(name[0]) == Use(True, len(name) - 1) != use
                ):
                    applied = f"{name[0]}({', '.join(name[1:])})"
                    cause = f'{name} may be one name, or have arguments. Write "{name}" or {applied}.'
                    raise self.passages[n].error(cause, offset)

    def times_used(self, name: str) -> int:
        return sum(name in each.predicates for each in self.drafts.values())


@dataclass
class _Constants:
    """The names that an earlier sentence has as constants, or one of these has in quotes."""

    signature: Mapping[str, Use]
    quoted: frozenset[str]

    def __contains__(self, name: object) -> bool:
        return name in self.quoted or self.signature.get(str(name)) == Use(False, 0)


def parse(sentence: Sentence) -> Formula:
    """Read one sentence by itself. Its free variables are universal.

    >>> print(parse("King(x) ∧ ∃y Crown(y) ∧ On(y, x)"))
    forall x. (King(x) & (exists y. (Crown(y) & On(y, x))))
    """
    return Reading().read([sentence])[1][0]


def parse_open(text: str, constants: Container[str] = ()) -> Formula:
    """Read one sentence by itself. A free lower-case letter is a variable, unless it is in `constants`."""
    read = draft(text, lambda name: could_be_a_variable(name) and name not in constants)
    read.check_binding()
    return read.formula

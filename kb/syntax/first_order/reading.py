"""First-order sentences, read together so that each name means one thing in all of them."""

from __future__ import annotations

from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from kb.errors import OtherReading
from kb.formula import Formula
from kb.syntax.first_order.batch import Batch
from kb.syntax.first_order.facts import NotPlain, PlainFacts
from kb.syntax.first_order.formulas import Predication
from kb.syntax.first_order.given import as_declaration, as_passage_or_formula
from kb.syntax.first_order.parser import draft, draft_term
from kb.syntax.first_order.prolog.clauses import from_prolog
from kb.syntax.first_order.prolog.grammar import Clause
from kb.syntax.first_order.prolog.mixing import check_query, check_sentences
from kb.syntax.first_order.prolog.names import PLAIN
from kb.syntax.first_order.settled import Settled
from kb.syntax.first_order.signature import Use, atoms, renamed, signature_of
from kb.syntax.first_order.sorted_reading import SortedReader, check_declaration
from kb.syntax.first_order.symbols import Symbols
from kb.syntax.first_order.terms import Term
from kb.syntax.labels import labels_of
from kb.syntax.naming import (
    CONVENTIONS,
    DECLARATION,
    DOUBTFUL,
    Naming,
    could_be_a_variable,
    shape_of,
)
from kb.syntax.passage import Passage
from kb.syntax.sentences import Sentence
from kb.syntax.slips import alike_advice, check_headings, glued_parts


@dataclass(frozen=True)
class Reading(Settled):
    """What the sentences so far have settled. It is never changed: `read` gives a new one.

    >>> _, [rule, fact], _ = Reading().read(["Parent(m, c) -> Child(c, m)", "Parent(Ada, Ben)"])
    >>> print(rule)
    forall m. forall c. (Parent(m, c) -> Child(c, m))
    >>> _, [rule], query = Reading().read(["Parent(m, c) -> Child(c, m)"], "Child(c, m)")
    >>> print(rule)
    Parent(m, c) -> Child(c, m)
    """

    labels: Mapping[Formula, str] = field(default_factory=dict, compare=False)  # of the sentences with one
    are_names_implied: bool = False  # by a Prolog file, and stated by nobody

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
        batch = Batch(reading, [*given, *asked], draft, facts, has_query=bool(asked), finding=finding)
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
    def is_prolog(self) -> bool:
        """In a closed world with Prolog's names, sentences and queries may be written as in Prolog."""
        return self.names == "prolog" and self.declared.is_all_closed

    def goes_on_from(self, earlier: Reading) -> bool:
        """Say whether this has the same notation and declarations, and no further name in quotes."""
        now, then = ((each.names, each.juxtaposed, each.declared) for each in (self, earlier))
        return now == then and self.symbols.exact is earlier.symbols.exact

    def lines(self) -> list[str]:
        """Write the declarations that a file needs to be read in this way."""
        return [*([f"names {self.names}"] if self.names else []), *self.declared.lines()]

    def terms(self, *texts: str) -> list[Term]:
        """Read lone terms together. Their symbols may have any arity."""
        batch = Batch(self, [*map(Passage.of, texts)], draft_term, PlainFacts([]))
        if alike := Symbols().joined(batch.symbols(), batch.quoted()).look_alikes():
            name, earlier = alike.popitem()
            raise ValueError(alike_advice(earlier, name))
        return [atoms(each.formula)[0][1] for each in batch.drafts.values()]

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

    def without(self, sentences: Iterable[Formula], symbols: Collection[str]) -> Reading:
        """Forget these sentences and symbols. Unlike `of_only`, this leaves the open names as they are."""
        labels = dict(self.labels)
        for sentence in sentences:
            labels.pop(sentence, None)
        return replace(self, symbols=self.symbols.without(symbols), labels=labels)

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

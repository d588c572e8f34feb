"""What the prompt has been told, as it was written, so that saving it loses no comment and no label."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from kb import KB, FolKB, Formula, ParseError
from kb.files.sentences import (
    DECLARATION,
    as_line,
    check_not_prolog,
    declarations,
    is_named_csv,
    is_named_dimacs,
    is_named_prolog,
    read_kb,
    read_visible_text,
    sentences_in,
    table_in,
    without_comment,
)
from kb.files.text import write_text
from kb.syntax.first_order.prolog.grammar import Clause
from kb.syntax.labels import LABEL
from kb.syntax.passage import Passage
from kb.syntax.problem import is_declaration, read_problem
from kb.syntax.spellings import has_quantifier
from wumpus_ui.logic.inputs import Sources, opening, speak_of_things


@dataclass
class Entry:
    """One line. A comment, a blank line or a declaration has no formula."""

    line: str
    source: Passage | Formula | None = None
    formula: Formula | None = None

    def with_sentence(self, sentence: str) -> str:
        """Write the line with another sentence, or none, between its label and its comment."""
        content = without_comment(self.line)
        label = found[0] + " " if sentence and (found := LABEL.match(content)) else ""
        return f"{label}{sentence and as_line(sentence)}  {self.line[len(content) :]}".strip()


@dataclass
class Pages:
    """Lines that are yet to be told, with the variables that their files declare."""

    entries: list[Entry] = field(default_factory=list)
    declared: Collection[str] = ()
    whole_files: list[Path] = field(default_factory=list)  # those of which every line is here

    def add_file(self, file: str, earlier: Sequence[Entry] = ()) -> None:
        with opening(file):
            text = read_visible_text(file)
        told = [each for each in sources_of([*earlier, *self.entries]) if not is_declaration(each)]
        expects_atoms = bool(told) and not speak_of_things(told)
        sentences, declared = sentences_in(text, file, expects_atoms=expects_atoms)
        self.declared = Sources([], self.declared).with_sentences(file, sentences, declared).declared
        if is_named_csv(file) and table_in(text, file, expects_atoms):
            self.entries += [Entry(each.text if is_declaration(each) else "", each) for each in sentences]  # type: ignore[union-attr]
            return
        if any(isinstance(each, Formula) for each in sentences) or is_named_dimacs(file):
            self.entries += [Entry("", clause) for clause in sentences]
            return
        if any(isinstance(each, Clause) for each in sentences) or is_named_prolog(file):
            lines = (each.text if type(each) is Passage else "" for each in sentences)  # of the declarations
            self.entries += map(Entry, lines, sentences)
            return
        by_number = {each.number: each for each in sentences if isinstance(each, Passage)}
        for number, line in enumerate(text.removesuffix("\n").split("\n") if text else [], 1):
            if not line.startswith(DECLARATION):  # saving writes those anew
                self.entries.append(Entry(line, by_number.get(number)))
        self.whole_files.append(Path(file))

    def add_sentence(self, sentence: Passage, comment: str = "") -> None:
        self.entries.append(Entry(f"{as_line(sentence.text.strip())}  {comment}".strip(), sentence))


def sources_of(entries: Iterable[Entry]) -> list[Passage | Formula]:
    return [entry.source for entry in entries if entry.source is not None]


def set_formulas(entries: Iterable[Entry], formulas: Sequence[Formula]) -> None:
    """Note how each sentence was read."""
    sentences = [entry for entry in entries if entry.source is not None and not is_declaration(entry.source)]
    for entry, formula in zip(sentences, formulas, strict=True):
        entry.formula = formula


def without(entries: Iterable[Entry], retracted: Formula) -> list[Entry]:
    """Take a sentence out, but keep its comment."""
    kept = (Entry(entry.with_sentence("")) if entry.formula == retracted else entry for entry in entries)
    return [new for old, new in zip(entries, kept, strict=True) if new is old or new.line]


def save(entries: Sequence[Entry], kb: KB | FolKB, path: Path) -> None:
    """Write the lines as they were typed. If they would now be read otherwise, spell out each sentence."""
    check_not_prolog(path)
    if is_named_dimacs(path):
        kb.save(path)
        return
    if isinstance(kb, KB):
        head = declarations(kb.declared, kb.atoms)
    else:
        stated = read_problem([*filter(is_declaration, sources_of(entries))], first_order=True)
        head = [line for line in kb.reading.lines() if line not in stated.names.lines()]  # type: ignore[union-attr]
    plain = dict(zip(kb.sentences, kb.written(), strict=True))
    spelt = [
        each.line if each.formula is None else each.with_sentence(plain[each.formula]) for each in entries
    ]
    as_typed = [each.line or line for each, line in zip(entries, spelt, strict=True)]
    lines = as_typed if _is_read_back(as_typed, head, kb) else spelt
    write_text(path, "".join(f"{line}\n" for line in [*head, *lines]), pack=True)


def _is_read_back(lines: Sequence[str], head: Sequence[str], kb: KB | FolKB) -> bool:
    with suppress(ParseError):
        sentences = read_kb("\n".join([*head, *lines]))[0]
        problem = read_problem(sentences)
        if isinstance(kb, KB) or problem.is_first_order:
            return {*problem.sentences} == {*kb.sentences}
        # Without a variable, a first-order sentence means the same in propositional logic.
        is_ground = not any(has_quantifier(str(sentence)) for sentence in kb.sentences)
        return is_ground and {*read_problem(sentences, first_order=True).sentences} == {*kb.sentences}
    return False

"""The command `logic repl`: one KB, and a prompt at which no mistake costs it anything."""

import os
import re
import sys
from argparse import Namespace
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from typing import Any

from kb import KB, FolKB
from kb.files.sentences import INVISIBLE, without_comment
from kb.files.text import write_text
from kb.fol.choice import knowledge_base
from kb.syntax.passage import Passage
from kb.syntax.problem import Problem, is_declaration, read_problem
from kb.syntax.sentences import Sentence
from kb.textbook.errors import Advice
from wumpus_ui.common.messages import explain, report, warn
from wumpus_ui.common.outputs import check_outputs
from wumpus_ui.common.streams import STANDARD_OUTPUT
from wumpus_ui.common.text import counted
from wumpus_ui.logic import answers, conversions, counts, solutions, tracing
from wumpus_ui.logic.answers import finite, propositional, refuse_sorts
from wumpus_ui.logic.commands import with_note
from wumpus_ui.logic.explaining import explained
from wumpus_ui.logic.inputs import declared_by, names_a_file, typed, variables_note
from wumpus_ui.logic.manuscript import Entry, Pages, save, set_formulas, sources_of, without
from wumpus_ui.logic.methods import METHODS
from wumpus_ui.logic.replies import Reply, respond, said, thinking
from wumpus_ui.logic.solutions import ROWS_SHOWN, TABLES_SHOWN

HISTORY_FILE, HISTORY_LINES = "~/.wumpus_history", 1000
ANSWERS_SHOWN = 100
FAREWELLS = "quit", "exit"
AT_THE_PROMPT = Advice("ask", "ask or find", "prove", max_clauses=None, max_steps=None)
SWITCHES = {"trace": ["--successful", "--depth-first"], "table": ["--subformulas"]}
HELP = {
    "tell SENTENCE": "add a sentence, such as Rain & Cold -> Snow",
    "retract SENTENCE": "take one back, by its text or by its number in the list",
    "list": "show the sentences",
    "ask QUERY": "say whether it follows",
    "prove QUERY": "prove it by resolution",
    "why [QUERY]": "show the sentences that it follows from; alone, those that clash",
    "find QUERY": "list the values of its variables, as in: find Mortal(x)",
    "explain [QUERY]": "reach it in small steps; alone, every literal that follows",
    "trace METHOD QUERY": f"work it out by one of: {', '.join(METHODS)}",
    "facts": "show every literal that follows",
    "models [N]": f"show the first N models (default: {ROWS_SHOWN}, or {TABLES_SHOWN} with sorts)",
    "count": "count the models",
    "probability QUERY": "give the share of the models in which it is true",
    "cnf SENTENCE": "convert it to CNF, stage by stage",
    "dnf SENTENCE": "convert it to DNF in the same way",
    "table SENTENCE": "show its truth table; --subformulas before it adds its parts",
    "load FILE": "add the sentences of a .kb, .pl or DIMACS file, or a .csv table",
    "save FILE": "write the sentences; as DIMACS if the name ends in .cnf",
    "replace FILE": "the same, over a file that holds something else",
    "help": "show this",
    "quit": "leave; so does Ctrl-D",
}
USAGES = {usage.split()[0]: usage for usage in HELP}


def repl(arguments: Namespace) -> None:
    with thinking():
        session = Session(arguments)
    if not sys.stdin.isatty():
        for line in sys.stdin:
            if not session.obey(line):
                break
        return
    report(f"{session.size()}. Type help for the commands, or quit.")
    with history():
        converse(session)


def converse(session: "Session") -> None:
    while True:
        try:
            if not session.obey(input("kb> ")):
                return
        except KeyboardInterrupt:
            report("\ninterrupted; the sentences are kept. Type quit to leave.")
        except EOFError:
            report("")
            return


def check_usage(name: str, rest: str) -> None:
    if name not in USAGES:  # telling it as a sentence would turn the typo `lsit` into an atom
        guess = "".join(f" Did you mean {near}?" for near in get_close_matches(name, USAGES, n=1))
        raise ValueError(f"that is not a command.{guess or ' To add a sentence, put tell before it.'}")
    wanted = USAGES[name].removeprefix(name)
    if "[" not in wanted and bool(wanted) != bool(rest) and name != "help":
        raise ValueError(f"write it as: {USAGES[name]}")


class Session:
    """One KB, and the lines that it was told. `do_ask` carries out `ask`, with the rest of the line."""

    def __init__(self, arguments: Namespace) -> None:
        self.arguments = arguments
        self.entries: list[Entry] = []
        self.declared: Collection[str] = ()
        self.replaceable: dict[
            Path, bytes
        ] = {}  # files whose content is in the KB, while they hold these bytes
        self.comment = ""  # of the line that is being carried out
        self.problem = self.read([])
        self.kb = self.kb_of(self.problem)
        pages = Pages()
        for line in declared_by(arguments):
            pages.add_sentence(line)
        for file in filter(names_a_file, arguments.inputs):
            pages.add_file(file)
        for number, text in enumerate(arguments.inputs, 1):
            if not names_a_file(text):
                pages.add_sentence(typed(text, f"sentence {number}"))
        for note in self.add(pages):
            warn(note)

    def obey(self, line: str) -> bool:
        """Carry out one line, and say whether to go on."""
        line = INVISIBLE.sub("", line).strip()
        if not (words := without_comment(line).strip().split(maxsplit=1)):
            return True
        name, rest, self.comment = words[0].lower(), "".join(words[1:]), line[len(without_comment(line)) :]
        if name in FAREWELLS:
            return False
        try:
            check_usage(name, rest)
            respond(partial(getattr(self, f"do_{name}"), rest))
        except (ValueError, OSError) as error:
            if getattr(error, "filename", None) == STANDARD_OUTPUT:  # no later answer could be read either
                raise
            report(f"error: {explain(error)}")
        return True

    def size(self) -> str:
        return f"The KB has {counted(len(self.kb.sentences), 'sentence')}"

    # Reading. All the lines are one problem, so a new one may change how the earlier ones are read.

    def read(self, sentences: Sequence[Sentence], query: Passage | None = None, **options: Any) -> Problem:
        stated = {"first_order": self.arguments.first_order or None, "names": self.arguments.names}
        return read_problem(sentences, query, **stated | options)

    def kb_of(self, problem: Problem, declared: Collection[str] = ()) -> KB | FolKB:
        return knowledge_base(problem, declared, self.arguments.engine, self.arguments.timeout)

    def add(self, pages: Pages) -> list[str]:
        """Tell new lines, and give notes on how they, and the earlier ones, are now read."""
        before, declared = self.problem, pages.declared or self.declared
        problem = self.read(new := sources_of(pages.entries), earlier=before)
        if problem.query is not None:
            raise ValueError("the sign ⊨ comes before a query. Use ask for it.")
        old, entries = problem.sentences[: len(before.sentences)], [*self.entries, *pages.entries]
        is_reread = old != before.sentences
        if not problem.goes_on_from(before) or declared is not self.declared:
            self.kb = self.kb_of(problem, declared)
        elif isinstance(self.kb, KB):
            self.kb.tell(*problem.sentences[len(old) :])
        elif any(map(is_declaration, new)):
            self.kb = self.kb_of(problem, declared)
        else:
            self.kb.tell(*new)  # as text, from which it learns what the problem has about the names
        set_formulas(
            *(entries, problem.sentences) if is_reread else (pages.entries, problem.sentences[len(old) :])
        )
        self.problem, self.entries, self.declared = problem, entries, declared
        self.replaceable |= {
            path.resolve(): path.read_bytes() for path in pages.whole_files if path.is_file()
        }
        notes = []
        if is_reread:
            how = "first-order from here on" if not before.is_first_order else "read anew, for its names"
            notes.append(f"the KB is {how}. Type list to see how its sentences are read.")
        if variables := [
            name for name in problem.taken_as_variables if name not in before.taken_as_variables
        ]:
            notes.append(variables_note(variables))
        return notes

    def put(self, question: Callable[[Any, Any], Reply], text: str, **options: Any) -> Reply:
        """Read a query with the sentences. If that changes their reading, it does so for this answer only."""
        problem = self.read([], typed(text, "query"), earlier=self.problem, **options)
        is_same = problem.goes_on_from(self.problem) and len(problem.given) == len(self.problem.given)
        kb = self.kb if is_same else self.kb_of(problem, self.declared)
        return with_note(question(kb, problem.query), problem, in_words=True)

    def alone(self, text: str, command: str) -> KB | FolKB:
        """Make a KB of one sentence, in the logic of the others if they are first-order."""
        refuse_sorts(self.kb, command)
        return self.kb_of(
            self.read([typed(text, "sentence")], first_order=self.problem.is_first_order or None)
        )

    # Changing the sentences

    def do_tell(self, text: str) -> Reply:
        pages = Pages()
        pages.add_sentence(typed(text, "sentence"), self.comment)
        notes, sentence = self.add(pages), pages.entries[0].formula
        if sentence is None:
            return said(text, warnings=notes)
        told = self.kb.sentences
        number = len(told) if told[-1] == sentence else told.index(sentence) + 1
        return said(f"{number}. {sentence}", warnings=notes)

    def do_load(self, text: str) -> Reply:
        pages = Pages(declared=self.declared)
        pages.add_file(file_name(text), self.entries)
        notes = self.add(pages)
        return said(f"{self.size()}.", warnings=notes)

    def do_retract(self, text: str) -> Reply:
        if is_declaration(text):
            raise ValueError("a declaration cannot be retracted. Save the KB, and edit the file.")
        if not text.isdecimal():
            sentence = self.read([typed(text, "sentence")], earlier=self.problem).sentences[-1]
        elif 1 <= int(text) <= len(self.kb.sentences):
            sentence = self.kb.sentences[int(text) - 1]
        else:
            raise ValueError(f"there is no sentence {text}. Type list to see their numbers.")
        self.kb.retract(sentence)
        self.entries = without(self.entries, sentence)
        kept = [entry.formula for entry in self.entries if entry.formula is not None]
        names = self.kb.lexicon if isinstance(self.kb, KB) else self.kb.reading
        self.problem = Problem([*sources_of(self.entries)], kept, None, names)
        return said(f"retracted {sentence}")

    def do_list(self, _: str) -> Reply:
        rows = [f"{number}. {sentence}" for number, sentence in enumerate(self.kb.sentences, 1)]
        declared = self.kb.reading.declared.lines() if isinstance(self.kb, FolKB) else []
        return said(*declared, *rows or ["no sentences"])

    def do_save(self, text: str) -> Reply:
        path = Path(file_name(text))
        if path.is_file() and path.read_bytes() not in (b"", self.replaceable.get(path.resolve())):
            cause = f"{path} holds something else, which saving would lose"
            raise ValueError(f"{cause}. Choose another name, or type: replace {text}")
        return self.do_replace(text)

    def do_replace(self, text: str) -> Reply:
        check_outputs([path := Path(file_name(text))], inputs=[])
        save(self.entries, self.kb, path)
        if path.is_file():
            self.replaceable[path.resolve()] = path.read_bytes()
        return answers.saved(self.kb, path)

    # Asking

    def do_ask(self, text: str) -> Reply:
        return self.put(lambda kb, query: answers.ask(kb.decide(query)), text)

    def do_prove(self, text: str) -> Reply:
        return self.put(lambda kb, query: answers.prove(kb.decide(query)), text)

    def do_why(self, text: str) -> Reply:
        return self.put(lambda kb, query: answers.why(kb.decide(query)), text or "false")

    def do_find(self, text: str) -> Reply:
        return self.put(partial(answers.find, limit=ANSWERS_SHOWN), text, first_order=True, finding=True)

    def do_explain(self, text: str) -> Reply:
        return self.put(explained, text) if text else explained(self.kb, None)

    def do_trace(self, text: str) -> Reply:
        method, query = method_and_query(text)
        switches, query = without_switches("trace", query)
        return self.put(
            partial(tracing.traced, method, advice=AT_THE_PROMPT, **switches), query, finding=True
        )

    def do_facts(self, _: str) -> Reply:
        return solutions.facts(finite(self.kb, "facts"))

    def do_models(self, text: str) -> Reply:
        if text and not (text.isdecimal() and len(text) < 10):
            raise ValueError("write how many models to show, as in: models 50")
        return solutions.models(finite(self.kb, "models"), int(text) if text else None)

    def do_count(self, _: str) -> Reply:
        return counts.count(finite(self.kb, "count"))

    def do_probability(self, text: str) -> Reply:
        return self.put(lambda kb, query: counts.count(finite(kb, "probability"), query), text)

    def do_cnf(self, text: str) -> Reply:
        return conversions.cnf(self.alone(text, "cnf"))

    def do_table(self, text: str) -> Reply:
        switches, text = without_switches("table", text)
        return conversions.table(propositional(self.alone(text, "table"), "table"), **switches)

    def do_dnf(self, text: str) -> Reply:
        return conversions.dnf(propositional(self.alone(text, "dnf"), "dnf"))

    def do_help(self, _: str) -> Reply:
        return said(*(f"{usage:<20}{meaning}" for usage, meaning in HELP.items()))


def method_and_query(text: str) -> tuple[str, str]:
    method, *query = text.split(maxsplit=1)
    if not query or method.lower() not in METHODS:
        raise ValueError(f"write it as: trace {'|'.join(METHODS)} QUERY")
    return method.lower(), query[0]


def without_switches(command: str, text: str) -> tuple[dict[str, Any], str]:
    """Take out such words as --depth-first, and give them as options."""
    switch = re.compile(rf"(?<!\S)(?:{'|'.join(SWITCHES[command])})(?!\S)")
    return {word[2:].replace("-", "_"): True for word in switch.findall(text)}, switch.sub("", text).strip()


def file_name(text: str) -> str:
    """Do what a shell would have done: drop the quotes, and find the home folder."""
    return os.path.expanduser(text.strip("\"'"))  # noqa: PTH111 - Path raises when there is no such home


@contextmanager
def history() -> Iterator[None]:
    """Let the arrow keys recall lines, even of earlier runs, as far as this system allows."""
    try:
        import readline
    except ImportError:  # as on Windows
        yield
        return
    path = Path(file_name(HISTORY_FILE))
    with suppress(OSError, ValueError):
        for line in path.read_text("utf-8").splitlines():
            readline.add_history(line)
    try:
        yield
    finally:
        lines = [readline.get_history_item(n + 1) for n in range(readline.get_current_history_length())]
        with suppress(OSError):
            write_text(path, "".join(f"{line}\n" for line in lines[-HISTORY_LINES:]))

"""The command `logic repl`: one KB, and a prompt at which no mistake costs it anything."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Generic, TypeVar

from kb import KB, Formula, ParseError
from kb.files.sentences import INVISIBLE, without_comment
from kb.files.text import write_text
from kb.fol.base import FolKB
from kb.fol.parser import parse, parse_open, parse_query
from kb.fol.question import SECONDS
from kb.fol.reading import Reading
from wumpus_ui.common.messages import explain, report
from wumpus_ui.common.outputs import check_writable
from wumpus_ui.common.streams import STANDARD_OUTPUT
from wumpus_ui.common.text import counted
from wumpus_ui.logic import answers, counts, first_order, tracing
from wumpus_ui.logic.answers import Answer, literals, respond, said, thinking
from wumpus_ui.logic.first_order_commands import build_fol_kb, tell_file
from wumpus_ui.logic.inputs import build_kb, is_first_order, read_sentence, with_file

HISTORY_FILE, HISTORY_LINES = "~/.wumpus_history", 1000
MODELS_SHOWN, ANSWERS_SHOWN = 20, 100
FAREWELLS = "quit", "exit"
HELP = {
    "tell SENTENCE": "add a sentence, such as Rain & Cold -> Snow",
    "retract SENTENCE": "take one back, by its text or by its number in the list",
    "list": "show the sentences",
    "ask QUERY": "say whether it follows",
    "prove QUERY": "prove it by resolution",
    "why [QUERY]": "show the sentences that it follows from; alone, those that clash",
    "find QUERY": "list the values of its variables, as in: find Mortal(x)",
    "trace METHOD QUERY": f"work it out by one of: {', '.join(tracing.METHODS)}",
    "facts": "show every literal that follows",
    "models [N]": f"show the first N models (default: {MODELS_SHOWN})",
    "count": "count the models",
    "probability QUERY": "give the share of the models in which it is true",
    "cnf SENTENCE": "convert it to CNF, stage by stage",
    "table SENTENCE": "show its truth table",
    "load FILE": "add the sentences of a .kb or DIMACS file",
    "save FILE": "write the sentences; as DIMACS if the name ends in .cnf",
    "help": "show this",
    "quit": "leave; so does Ctrl-D",
}
USAGES = {usage.split()[0]: usage for usage in HELP}

Base = TypeVar("Base", KB, FolKB)


def repl(arguments: Namespace) -> None:
    with thinking():
        session = Session(first_kb(arguments))
    if not sys.stdin.isatty():
        for line in sys.stdin:
            if not session.obey(line):
                break
        return
    report(f"{session.commands.size()}. Type help for the commands, or quit.")
    with history():
        converse(session)


def first_kb(arguments: Namespace) -> KB | FolKB:
    try:
        if not arguments.first_order:
            return build_kb(arguments.inputs, arguments.engine, arguments.timeout)
    except ParseError as error:
        if not is_first_order(arguments.inputs, error):
            raise
    return build_fol_kb(arguments.inputs, arguments.timeout)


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


class Session:
    """One KB, with the commands of its logic."""

    def __init__(self, kb: KB | FolKB) -> None:
        self.commands = Propositional(kb) if isinstance(kb, KB) else FirstOrder(kb)

    def obey(self, line: str) -> bool:
        """Carry out one line, and say whether to go on."""
        words = without_comment(INVISIBLE.sub("", line)).strip().split(maxsplit=1)
        if not words:
            return True
        name, rest = words[0].lower(), "".join(words[1:])
        if name in FAREWELLS:
            return False
        try:
            respond(partial(self.carry_out, name, rest))
        except (ValueError, OSError) as error:
            if getattr(error, "filename", None) == STANDARD_OUTPUT:  # no later answer could be read either
                raise
            report(f"error: {explain(error)}")
        return True

    def carry_out(self, name: str, rest: str) -> Answer:
        """A line with a quantifier is first-order. If it adds a sentence, the KB stays so."""
        check_usage(name, rest)
        if isinstance(self.commands, FirstOrder):
            return self.commands.run(name, rest)
        try:
            if name != "find":
                return self.commands.run(name, rest)
        except ParseError as error:
            if not is_first_order([file_name(rest)] if name == "load" else [], error):
                raise
        kb = self.commands.kb
        commands = FirstOrder(FolKB(*kb.sentences, timeout=kb.timeout or SECONDS))
        answer = commands.run(name, rest)
        if name in ("tell", "load"):
            self.commands = commands
            note = "the KB is first-order from here on. Type list to see how its sentences are read."
            answer.warnings = [*answer.warnings, *[note] * bool(kb.sentences)]
        return answer


def check_usage(name: str, rest: str) -> None:
    if name not in USAGES:  # telling it as a sentence would turn the typo `lsit` into an atom
        guess = "".join(f" Did you mean {near}?" for near in get_close_matches(name, USAGES, n=1))
        raise ValueError(f"that is not a command.{guess or ' To add a sentence, put tell before it.'}")
    wanted = USAGES[name].removeprefix(name)
    if "[" not in wanted and bool(wanted) != bool(rest) and name != "help":
        raise ValueError(f"write it as: {USAGES[name]}")


class Commands(Generic[Base]):
    """A method for each command that both logics share. It gets the rest of the line."""

    def __init__(self, kb: Base) -> None:
        self.kb: Base = kb

    def run(self, name: str, rest: str) -> Answer:
        if not hasattr(self, name):
            raise ValueError(first_order.only_propositional(name))
        answer: Answer = getattr(self, name)(rest)
        return answer

    def read(self, text: str) -> Formula:
        return read_sentence(text, "sentence")

    def size(self) -> str:
        return f"The KB has {counted(len(self.kb.sentences), 'sentence')}"

    def tell(self, text: str) -> Answer:
        sentence = self.read(text)
        self.kb.tell(sentence)
        return said(f"{self.kb.sentences.index(sentence) + 1}. {sentence}")

    def retract(self, text: str) -> Answer:
        sentence = self.numbered(text) if text.isdecimal() else self.read(text)
        self.kb.retract(sentence)
        return said(f"retracted {sentence}")

    def numbered(self, text: str) -> Formula:
        if not 1 <= int(text) <= len(self.kb.sentences):
            raise ValueError(f"there is no sentence {text}. Type list to see their numbers.")
        return self.kb.sentences[int(text) - 1]

    def list(self, _: str) -> Answer:
        rows = [f"{number}. {sentence}" for number, sentence in enumerate(self.kb.sentences, 1)]
        return said(*rows or ["no sentences"])

    def save(self, text: str) -> Answer:
        check_writable(path := Path(file_name(text)))
        return answers.save(self.kb, path)

    def help(self, _: str) -> Answer:
        return said(*(f"{usage:<20}{meaning}" for usage, meaning in HELP.items()))


class Propositional(Commands[KB]):
    def load(self, text: str) -> Answer:
        self.kb = with_file(self.kb, file_name(text))
        return said(f"{self.size()}.")

    def ask(self, text: str) -> Answer:
        return answers.ask(self.kb, read_sentence(text, "query"))

    def prove(self, text: str) -> Answer:
        return answers.prove(self.kb, read_sentence(text, "query"))

    def why(self, text: str) -> Answer:
        return answers.why(self.kb, read_sentence(text or "false", "query"))

    def trace(self, text: str) -> Answer:
        method, query = method_and_query(text)
        return tracing.traced(method, self.kb, read_sentence(query, "query"))

    def facts(self, _: str) -> Answer:
        facts = sorted(self.kb.facts(), key=lambda literal: (literal.lstrip("~"), literal))
        return said(" ".join(facts) or "no literal follows", warnings=answers.cautions(self.kb))

    def models(self, text: str) -> Answer:
        if text and not (text.isdecimal() and len(text) < 10):
            raise ValueError("write how many models to show, as in: models 50")
        most = int(text or MODELS_SHOWN)
        models = islice(self.kb.models(), most + 1)
        rows = [" ".join(literals(model)) or "the empty model" for model in models]
        if len(rows) > most:
            rows[most] = "and more: count says how many"
        return said(*rows or ["no models"], warnings=answers.cautions(self.kb))

    def count(self, _: str) -> Answer:
        return counts.count(self.kb)

    def probability(self, text: str) -> Answer:
        return counts.count(self.kb, read_sentence(text, "query"))

    def cnf(self, text: str) -> Answer:
        return answers.cnf([read_sentence(text, "sentence")])

    def table(self, text: str) -> Answer:
        return answers.table(KB(read_sentence(text, "sentence")))


class FirstOrder(Commands[FolKB]):
    def read(self, text: str) -> Formula:
        return read_sentence(text, "sentence", partial(parse, signature=self.kb.signature))

    def query(self, text: str, read: Reading = parse_query) -> Formula:
        return read_sentence(text, "query", lambda text: read(text, self.kb.signature))

    def load(self, text: str) -> Answer:
        tell_file(self.kb, file_name(text))
        return said(f"{self.size()}.")

    def ask(self, text: str) -> Answer:
        return first_order.ask(self.kb, self.query(text))

    def prove(self, text: str) -> Answer:
        return first_order.prove(self.kb, self.query(text))

    def why(self, text: str) -> Answer:
        return first_order.why(self.kb, self.query(text or "false"))

    def find(self, text: str) -> Answer:
        return first_order.find(self.kb, self.query(text, parse_open), ANSWERS_SHOWN)

    def trace(self, text: str) -> Answer:
        method, query = method_and_query(text)
        return first_order.traced(method, self.kb, self.query(query, parse_open))

    def cnf(self, text: str) -> Answer:
        return first_order.cnf([read_sentence(text, "sentence", parse)])


def method_and_query(text: str) -> tuple[str, str]:
    method, *query = text.split(maxsplit=1)
    if not query or method.lower() not in tracing.METHODS:
        raise ValueError(f"write it as: trace {'|'.join(tracing.METHODS)} QUERY")
    return method.lower(), query[0]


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

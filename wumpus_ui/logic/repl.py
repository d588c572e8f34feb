"""The command `logic repl`: one KB, and a prompt at which no mistake costs it anything."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from functools import partial
from itertools import islice
from pathlib import Path

from kb import KB, Formula
from kb.files.sentences import INVISIBLE, without_comment
from kb.files.text import write_text
from wumpus_ui.common.messages import explain, report
from wumpus_ui.common.outputs import check_writable
from wumpus_ui.common.streams import STANDARD_OUTPUT
from wumpus_ui.common.text import counted
from wumpus_ui.logic import answers, counts, tracing
from wumpus_ui.logic.answers import Answer, literals, respond, said, thinking
from wumpus_ui.logic.inputs import build_kb, read_sentence, with_file

HISTORY_FILE, HISTORY_LINES = "~/.wumpus_history", 1000
MODELS_SHOWN = 20
FAREWELLS = "quit", "exit"
HELP = {
    "tell SENTENCE": "add a sentence, such as Rain & Cold -> Snow",
    "retract SENTENCE": "take one back, by its text or by its number in the list",
    "list": "show the sentences",
    "ask QUERY": "say whether it follows",
    "prove QUERY": "prove it by resolution",
    "why [QUERY]": "show the sentences that it follows from; alone, those that clash",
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


def repl(arguments: Namespace) -> None:
    with thinking():
        session = Session(build_kb(arguments.inputs, arguments.engine, arguments.timeout))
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


class Session:
    """A method for each command. It gets the rest of the line."""

    def __init__(self, kb: KB) -> None:
        self.kb = kb

    def obey(self, line: str) -> bool:
        """Carry out one line, and say whether to go on."""
        words = without_comment(INVISIBLE.sub("", line)).strip().split(maxsplit=1)
        if not words:
            return True
        name, rest = words[0].lower(), "".join(words[1:])
        if name in FAREWELLS:
            return False
        try:
            respond(partial(self.command(name, rest), rest))
        except (ValueError, OSError) as error:
            if getattr(error, "filename", None) == STANDARD_OUTPUT:  # no later answer could be read either
                raise
            report(f"error: {explain(error)}")
        return True

    def command(self, name: str, rest: str) -> Callable[[str], Answer]:
        if name not in USAGES:  # telling it as a sentence would turn the typo `lsit` into an atom
            guess = "".join(f" Did you mean {near}?" for near in get_close_matches(name, USAGES, n=1))
            raise ValueError(f"that is not a command.{guess or ' To add a sentence, put tell before it.'}")
        wanted = USAGES[name].removeprefix(name)
        if "[" not in wanted and bool(wanted) != bool(rest) and name != "help":
            raise ValueError(f"write it as: {USAGES[name]}")
        method: Callable[[str], Answer] = getattr(self, name)
        return method

    def size(self) -> str:
        return f"The KB has {counted(len(self.kb.sentences), 'sentence')}"

    # Changing the KB

    def tell(self, text: str) -> Answer:
        sentence = read_sentence(text, "sentence")
        self.kb.tell(sentence)
        return said(f"{self.kb.sentences.index(sentence) + 1}. {sentence}")

    def retract(self, text: str) -> Answer:
        sentence = self.numbered(text) if text.isdecimal() else read_sentence(text, "sentence")
        self.kb.retract(sentence)
        return said(f"retracted {sentence}")

    def numbered(self, text: str) -> Formula:
        if not 1 <= int(text) <= len(self.kb.sentences):
            raise ValueError(f"there is no sentence {text}. Type list to see their numbers.")
        return self.kb.sentences[int(text) - 1]

    def load(self, text: str) -> Answer:
        self.kb = with_file(self.kb, file_name(text))
        return said(f"{self.size()}.")

    # Looking at it

    def list(self, _: str) -> Answer:
        rows = [f"{number}. {sentence}" for number, sentence in enumerate(self.kb.sentences, 1)]
        return said(*rows or ["no sentences"])

    def ask(self, text: str) -> Answer:
        return answers.ask(self.kb, read_sentence(text, "query"))

    def prove(self, text: str) -> Answer:
        return answers.prove(self.kb, read_sentence(text, "query"))

    def why(self, text: str) -> Answer:
        return answers.why(self.kb, read_sentence(text or "false", "query"))

    def trace(self, text: str) -> Answer:
        method, *query = text.split(maxsplit=1)
        if not query or method.lower() not in tracing.METHODS:
            raise ValueError(f"write it as: trace {'|'.join(tracing.METHODS)} QUERY")
        return tracing.traced(method.lower(), self.kb, read_sentence(query[0], "query"))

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

    def save(self, text: str) -> Answer:
        check_writable(path := Path(file_name(text)))
        return answers.save(self.kb, path)

    def help(self, _: str) -> Answer:
        return said(*(f"{usage:<20}{meaning}" for usage, meaning in HELP.items()))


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

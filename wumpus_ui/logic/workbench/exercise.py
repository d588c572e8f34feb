"""What is typed on the workbench, read as the commands would read it from a file."""

from typing import NamedTuple

from kb import FALSE, KB, FolKB, Formula, ParseError
from kb.files.dimacs import HEADER_START
from kb.files.sentences import INVISIBLE, LINE_SEPARATOR, sentences_in
from kb.fol.choice import knowledge_base
from kb.syntax.passage import Passage
from kb.syntax.problem import Problem, read_problem
from kb.syntax.spellings import has_quantifier

MAX_CHARACTERS = 100_000
MAX_FAULTS = 10  # that are marked at once
LOGICS = {"auto": "Either logic", "propositional": "Propositional", "first-order": "First-order"}


IS_FIRST_ORDER = {"propositional": False, "first-order": True}


class Exercise(NamedTuple):
    problem: Problem
    faults: list[ParseError]  # the `file` of each is the name of its box on the page

    @property
    def query(self) -> Formula:
        """With no query, the question is whether the sentences clash."""
        return FALSE if self.problem.query is None else self.problem.query

    def kb(self, seconds: float) -> KB | FolKB:
        return knowledge_base(self.problem, (), "sat", seconds)


def read_exercise(sentences: str, query: str, logic: str, names: str | None = None) -> Exercise:
    """Blank each faulty line and read again, so that one fault does not hide the next."""
    lines, asked = (
        visible(sentences).split("\n"),
        Passage.of(visible(query), "query") if query.strip() else None,
    )
    first_order, faults = IS_FIRST_ORDER.get(logic), list[ParseError]()
    while len(faults) < (1 if HEADER_START.search(sentences) else MAX_FAULTS):
        try:
            given, _ = sentences_in("\n".join(lines), "sentences")
            problem = read_problem(given, asked, first_order=first_order, names=names, finding=True)
            return Exercise(problem, sorted(faults, key=lambda fault: (fault.file == "query", fault.line)))
        except ParseError as error:
            faults.append(error)
            if first_order is None and has_quantifier(error.text):
                first_order = True
            if error.file == "query":
                asked = None
            else:
                lines[min(error.line, len(lines)) - 1] = ""
    return Exercise(read_problem([], first_order=first_order), faults)


def visible(text: str) -> str:
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"the workbench takes at most {MAX_CHARACTERS:,} characters. Use the commands.")
    return LINE_SEPARATOR.sub("\n", INVISIBLE.sub("", text))

"""The workbench's views. Each puts one question to the library, and gives its document as plain data."""

from typing import Any

from kb import FALSE, KB, And, Formula, dnf_stages, truth_table
from kb.errors import OutOfTime
from kb.fol.base import FolKB
from kb.fol.rules.steps import braced
from kb.output.documents import Block, Document, Fields, Heading, Outline, Paragraph, notation
from kb.output.notation import MARK, typeset
from kb.proofs.views import Views
from kb.syntax.first_order.formulas import ForAll, Predication, free_variables, instantiate, symbols
from kb.syntax.first_order.parser import draft_term
from kb.syntax.first_order.signature import atoms
from kb.syntax.first_order.terms import Term
from kb.syntax.problem import Problem
from kb.textbook.errors import Advice, CutShort
from kb.textbook.first_order.unify import unify
from wumpus_ui.common.text import Line
from wumpus_ui.logic import answers, counts, solutions
from wumpus_ui.logic.conversions import converter
from wumpus_ui.logic.grading import grader_of, notes_on, verdict_on
from wumpus_ui.logic.methods import METHODS, run

Json = dict[str, Any]
MAX_ROWS, MAX_CELLS = 1024, 30_000  # of one block of a document
MAX_FLIPS = 200  # WalkSAT makes them all whenever the query follows
MAX_ANSWERS = 20  # to a query with variables
MAX_PARTS = 16  # a truth table has columns for subformulas if the sentences have at most this many
TRACE_SECONDS = 10  # a procedure that has not ended by then shows its trace so far
ON_THE_PAGE = Advice("the Verdict", "the Verdict", "the Verdict", max_clauses=None, max_steps=None)
PROCEDURES = {  # each is a method, and after a + an option of it
    **{name: method.title for name, method in METHODS.items()},
    "backward+depth_first": "Backward chaining, depth first",
    **{
        f"{name}+successful": f"{method.title}, successful steps"
        for name, method in METHODS.items()
        if "successful" in method.options
    },
    "unify": "Unify",
    "dnf": "Conversion to DNF",
}


def ask(kb: KB | FolKB, query: Formula) -> Json:
    """Give the verdict, with a proof or a counterexample."""
    answer = kb.decide(query)
    words, title = answer.summary(notation), "A counterexample"
    if query == FALSE:
        words, title = f"The sentences {'clash' if answer.follows else 'do not clash'}.", "A model"
    evidence: Document | Views
    why_not = [Outline(rows)] if (rows := answers.why_not(answer, notation)) else []
    if answer.proof:
        evidence = answer.proof
    elif not answer.is_closed_world and (model := answer.counterexample) is not None:
        evidence = Document(*why_not, Heading(title, 3), model_document(model))
    else:
        evidence = Document(*why_not) if why_not else Document(Paragraph(answers.SATURATED))
    return shown(evidence, words, good=answer.follows != (query == FALSE)) | {"warnings": answer.warnings}


def find(kb: FolKB, query: Formula, chosen: int) -> Json:
    """List the answers to a query with variables, or prove the one with the `chosen` number."""
    answer = answers.find(kb, query, MAX_ANSWERS)
    found = answer.data["answers"]
    if 1 <= chosen <= len(found):
        known = symbols([*kb.sentences, query])
        terms = {
            name: (text,) if answers.has_sorts(kb) else term_of(text, known)
            for name, text in found[chosen - 1].items()
        }
        claim = instantiate(query, {name: terms[str(name)] for name in free_variables(query)})
        return ask(kb, ForAll.over(free_variables(claim), claim)) | {"chosen": chosen}
    rows = Fields((str(number), braced(values, notation)) for number, values in enumerate(found, 1))
    more = [] if answer.data["complete"] else [Paragraph("Further answers were not sought.")]
    if answer.data.get("needs_unique_names"):
        more.append(Paragraph(f"Answers are missing only because {answers.SAME_THING}"))
    words = f"{notation(query)} follows for {'these values' if found else 'nothing that can be named'}."
    reply = shown(Document(rows, *more), words, good=bool(found))
    return reply | {"warnings": answer.warnings, "answers": len(found)}


def term_of(text: str, known: set[str]) -> Term:
    """Read an answer's value back. Whatever its looks, a name that the problem has is no variable."""
    return atoms(draft_term(text, lambda name: name not in known).formula)[0][1]


def models(kb: KB | FolKB, query: Formula) -> Json:
    """Count the models, give the query's probability, and show one model and what holds in all."""
    answers.finite(kb, "this view")
    asked = None if query == FALSE or free_variables(query) else query
    reply = counts.count(kb, asked)
    if not reply.data["count"]:
        return shown(Document(), "There is no model: the sentences clash.", good=False)
    parts: list[Block | Document] = []
    if asked is not None:
        parts.append(Paragraph(f"The probability of {notation(asked)} is {reply.data['probability']:.6g}."))
    if facts := solutions.facts(kb).data["facts"]:
        parts.append(Paragraph(f"In every model: {'; '.join(map(notation, facts[:MAX_ROWS]))}"))
    if facts[MAX_ROWS:]:
        parts.append(Paragraph(f"These are the first {MAX_ROWS} of {len(facts):,} literals."))
    document = Document(Heading("A model", 3), model_document(next(kb.models())), *parts)
    return shown(document, f"{plain(next(iter(reply.lines)))}.", good=True) | {"warnings": reply.warnings}


def model_document(model: Any) -> Document:
    if isinstance(model, dict):
        return Document(Fields((notation(atom), str(value).lower()) for atom, value in model.items()))
    return Document(model.document())


def table(kb: KB | FolKB, query: Formula) -> Json:
    if isinstance(kb, FolKB):
        raise ValueError("a truth table is for propositional logic only. The verdict shows a world instead.")
    sentences = [*kb.sentences] if query == FALSE else [*kb.sentences, query]
    parts = sum(1 for sentence in sentences for part in sentence.parts() if part.operands)
    truths = truth_table(sentences, subformulas=parts <= MAX_PARTS)
    columns = len(truths.atoms) + len(truths.formulas)
    return shown(truths.document(), most=min(MAX_ROWS, 1 + MAX_CELLS // (columns or 1)))


def cnf(kb: KB | FolKB, query: Formula) -> Json:
    titled = {f"Sentence {number}": sentence for number, sentence in enumerate(kb.sentences, 1)}
    if query != FALSE and not free_variables(query):
        titled["The negated query"] = ~query
    convert = converter(kb, query)
    parts = (Document(Heading(title, 3), convert(sentence).document()) for title, sentence in titled.items())
    return shown(Document(*parts))


def steps(kb: KB | FolKB, query: Formula, choice: str, seed: int) -> Json:
    """Run one of the PROCEDURES."""
    if choice == "unify":
        if not (isinstance(query, And) and [*map(type, query.operands)] == [Predication] * 2):
            raise ValueError(
                "as the query, join two atomic sentences with &, as in Likes(x, Tea) & Likes(Mia, y)."
            )
        return shown(unify(*query.operands).document())
    if choice == "dnf":
        if isinstance(kb, FolKB):
            raise ValueError("DNF is for propositional logic only. Choose the view CNF.")
        return shown(dnf_stages(And.of(kb.sentences or [query])).document())
    name, *switches = choice.split("+")
    if (method := METHODS[name]).procedure(kb) is None:
        raise ValueError("this procedure is propositional. Choose resolution, chaining or Unify.")
    goal = None if method.seeks_a_model and query == FALSE else query
    limit = MAX_ANSWERS if free_variables(query) else None
    result = run(
        method, kb, goal, seed=seed, max_flips=MAX_FLIPS, limit=limit, **dict.fromkeys(switches, True)
    )
    if result.stopped is None:
        return shown(result.document())
    cause = result.stopped.cause if isinstance(result.stopped, CutShort) else None
    if not isinstance(cause, OutOfTime):
        reason = result.stopped.worded(ON_THE_PAGE)
    elif cause.seconds < TRACE_SECONDS:
        raise cause  # the page asks again, for longer
    else:
        reason = f"no answer within {cause.seconds:g} seconds"
    return shown(result.document(), f"Stopped: {reason}", good=False)


def grade(problem: Problem, kb: KB | FolKB, query: Formula, proof: str) -> Json:
    result = grader_of(problem, kb)(proof, file="proof")
    words, *notes = map(plain, [verdict_on(result, query), *notes_on(result)])
    faults = [{"box": "proof", "line": line, "column": 1, "cause": text} for text, _, line in result.faults]
    further = [
        f"{'A step' if step is None else f'Step {step}'} is wrong (line {line}): {text}"
        for text, step, line in result.faults
        if (text, line) != (result.fault, result.line)
    ]
    document = Document(*map(Paragraph, [*further, *notes]))
    reply = shown(document, words[0].upper() + words[1:], good=result.correct)
    return reply | {"warnings": result.warnings, "faults": faults}


def plain(line: Line) -> str:
    return "".join(text for text, _ in line)


def shown(work: Document | Views, words: str = "", *, good: bool | None = None, most: int = MAX_ROWS) -> Json:
    """Give the blocks of a document and its written forms. A proof adds the premises of each step."""
    document = (work if isinstance(work, Document) else work.document()).abridged(most)
    whole = Document(Paragraph(words), document) if words else document
    return {
        "verdict": words and {"words": typeset_all(words), "good": good},
        "blocks": [{"kind": type(block).__name__, **typeset_all(vars(block))} for block in document.blocks],
        "parents": [row.parents for row in work.rows(str)][:most] if isinstance(work, Views) else None,
        "markdown": whole.to_markdown(),
        "latex": whole.to_latex(),
    }


def typeset_all(value: Any) -> Any:
    """Put the textbook's symbols into each formula, which still stands between two MARKs."""
    if isinstance(value, str):
        return MARK.join(typeset(part) if n % 2 else part for n, part in enumerate(value.split(MARK)))
    if isinstance(value, dict):
        return {key: typeset_all(each) for key, each in value.items()}
    return [*map(typeset_all, value)] if isinstance(value, list | tuple) else value

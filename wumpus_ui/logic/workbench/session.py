"""The program's side of the workbench. It keeps nothing: each call brings all the work that it is about."""

from pathlib import Path

from kb import FALSE, KB, Formula, ParseError
from kb.exercises.by_hand import FirstOrder, ProofByHand, Propositional
from kb.files import File
from kb.files.sentences import (
    declarations,
    is_named_csv,
    is_named_dimacs,
    is_named_prolog,
    looks_like_prolog,
    read_visible_text,
    sentences_in,
    table_in,
    write_kb,
)
from kb.fol.base import FolKB
from kb.fol.turns import GaveUp
from kb.grading.derivations import is_derivation, is_fitch
from kb.grading.marks import read_submission
from kb.output.documents import Document, Fields, notation
from kb.proofs.line import clause_formula
from kb.syntax.first_order.formulas import free_variables
from kb.textbook.errors import ProcedureError
from wumpus_ui.logic.answers import refuse_sorts
from wumpus_ui.logic.inputs import variables_note
from wumpus_ui.logic.workbench import derivations, hints, views
from wumpus_ui.logic.workbench.examples import EXAMPLES
from wumpus_ui.logic.workbench.exercise import LOGICS, Exercise, read_exercise, visible
from wumpus_ui.logic.workbench.views import ON_THE_PAGE, PROCEDURES, Json, shown
from wumpus_ui.web.api import BadRequest, Calls, argument
from wumpus_ui.web.page import render_page
from wumpus_ui.web.uploads import uploaded

BOARD = {"workbench": Path(__file__).with_name("page")}
LINKS = [{"title": "Cave", "href": "index.html"}]
MAX_SECONDS = 60  # for one call
PLAIN_VIEWS = {"ask": views.ask, "table": views.table, "cnf": views.cnf, "models": views.models}
WITH_SORTS = "ask", "explain", "models"  # the views that take them


class WorkbenchSession:
    def __init__(self, file: str | None = None) -> None:
        """The page opens with this text of a file, or else with the first example."""
        self.file = file

    def calls(self) -> Calls:
        return {"logic-check": self.check, "logic-view": self.view, "logic-open": self.open}

    def html(self) -> str:
        return render_page(self.document(), BOARD)

    def document(self) -> Json:
        examples = {name: {"sentences": told, "query": query} for name, (told, query) in EXAMPLES.items()}
        choices = {"examples": examples, "logics": LOGICS, "procedures": PROCEDURES}
        return {"game": "workbench", "title": "Logic workbench", "links": LINKS, "file": self.file, **choices}

    def check(self, request: Json) -> Json:
        """Mark the faults of the text, and say whether a `derivation` is on view: the page then grades it."""
        proof = argument({"proof": ""} | request, "proof", str) if request.get("view") == "grade" else ""
        return reading_of(exercise_in(request)) | {"derivation": is_derivation(visible(proof))}

    def view(self, request: Json) -> Json:
        """Answer within some `seconds`, or say that it is `late`: the page may then ask again, for longer."""
        exercise, seconds = exercise_in(request), argument(request, "seconds", int)
        if not 0 < seconds <= MAX_SECONDS:
            raise BadRequest(f"seconds must be from 1 to {MAX_SECONDS}")
        if exercise.faults:
            return reading_of(exercise)
        try:
            reply = view_of(exercise, seconds, request)
        except ProcedureError as error:
            raise ValueError(error.worded(ON_THE_PAGE)) from None
        except (ValueError, GaveUp) as error:
            if not (isinstance(error, ParseError) and error.file == "proof"):
                raise ValueError(str(error)) from None
            reply = {"faults": [fault(error)]}
        except TimeoutError:
            reply = {"late": True}
        warnings = [*reply.get("warnings", ())]
        if variables := exercise.problem.taken_as_variables:
            warnings.append(variables_note(variables))
        return reading_of(exercise) | reply | {"warnings": warnings}

    def open(self, request: Json) -> Json:
        """Give the text of a file, in whatever encoding or archive it was saved."""
        with uploaded(argument(request, "name", str), argument(request, "base64", str)) as file:
            return {"text": visible(read_submission(file)) if request.get("proof") else text_of(file)}


def text_of(file: File) -> str:
    """Read sentences. DIMACS and tables are rewritten, since without the file's name they are not known."""
    if is_named_csv(str(file)):
        text = read_submission(file)
        if table := table_in(text, str(file)):
            text = write_kb(FolKB(*table.facts()).written(), ["logic first-order"])
        return visible(text)
    if is_named_prolog(file):  # a comment shows that mere facts are Prolog too
        text = read_visible_text(file)
        return visible(text if looks_like_prolog(text) else f"% Prolog\n{text}")
    if not is_named_dimacs(file):
        return visible(read_submission(file))
    sentences, declared = sentences_in(read_visible_text(file), str(file))
    kb = KB(*sentences)
    return visible(write_kb(kb.written(), declarations(declared, kb.atoms)))


def exercise_in(request: Json) -> Exercise:
    sentences, query, logic = (argument(request, key, str) for key in ("sentences", "query", "logic"))
    unifying = (request.get("view"), request.get("method")) == ("steps", "unify")  # which needs terms
    exercise = read_exercise(sentences, query, "first-order" if unifying else logic)
    is_in_doubt = exercise.faults or exercise.problem.taken_as_variables
    if is_in_doubt and request.get("view") == "grade" and is_fitch(str(request.get("proof"))):
        settled = read_exercise(sentences, query, logic, "logic")  # as a Fitch proof has its names
        return exercise if settled.faults else settled
    return exercise


def reading_of(exercise: Exercise) -> Json:
    faults = [*map(fault, exercise.faults)]
    return {
        "first_order": exercise.problem.is_first_order,
        "count": len(exercise.problem.sentences),
        "faults": faults,
    }


def fault(error: ParseError) -> Json:
    return {"box": error.file, "line": error.line, "column": error.column, "cause": error.cause}


def view_of(exercise: Exercise, seconds: float, request: Json) -> Json:
    kb, query = exercise.kb(seconds), exercise.query
    view = argument(request, "view", str)
    if view not in WITH_SORTS:
        refuse_sorts(kb, "this view", "Verdict, Explain or Models")
    if view == "ask" and isinstance(kb, FolKB) and free_variables(query):
        return views.find(kb, query, argument({"answer": 0} | request, "answer", int))
    if view == "explain":
        return hints.explain(kb, query, argument(request, "hints", int), seconds)
    if view in PLAIN_VIEWS:
        return PLAIN_VIEWS[view](kb, query)
    if view == "steps" and (method := argument(request, "method", str)) in PROCEDURES:
        return views.steps(kb, query, method, argument(request, "seed", int))
    if view not in ("grade", "build"):
        raise BadRequest("there is no such view or procedure")
    if isinstance(kb, FolKB) and free_variables(query):
        raise ValueError("a proof needs a query with no free variable. Bind each with exists or forall.")
    if view == "grade":
        return graded(exercise, kb, request)
    return built(kb, query, request)


def graded(exercise: Exercise, kb: KB | FolKB, request: Json) -> Json:
    """Grade the `proof`. A `hint` is added only if no line is wrong."""
    proof = visible(argument(request, "proof", str))
    if request.get("hint") and not proof.strip():
        return derivations.hint(kb, exercise.query, "")
    reply = views.grade(exercise.problem, kb, exercise.query, proof)
    if request.get("hint") and not reply["faults"]:
        reply["blocks"] = derivations.hint(kb, exercise.query, proof)["blocks"] + reply["blocks"]
    return reply


def built(kb: KB | FolKB, query: Formula, request: Json) -> Json:
    """Replay the `moves`. Then `undo` one, give a `hint`, or resolve a `pair`.

    A pair with several results needs a `choice`, and without one the results are listed.
    """
    proof, left_out = replayed(kb, query, request)
    moves_before, reply = len(proof.moves), Json()
    try:
        if request.get("undo"):
            proof = by_hand(kb, query, proof.moves[:-1])
        elif request.get("hint"):
            reply["hint"] = proof.hint()
        elif "pair" in request:
            first, second = sorted(whole_numbers(request["pair"], 2))
            if "choice" in request:
                proof.move(first, second, argument(request, "choice", int))
            elif len(choices := proof.choices(first, second)) == 1:
                proof.move(first, second, 0)
            else:
                rows = Fields((notation(clause_formula(clause)), reason) for clause, reason in choices)
                reply = {"pair": [first, second], "choices": shown(Document(rows))["blocks"][0]["rows"]}
    except ValueError as error:
        reply["refusal"] = str(error)
    outcome = "the sentences clash" if query == FALSE else f"{notation(query)} is proved"
    words = f"That is the empty clause: {outcome}." if proof.number_of(()) else ""
    reply |= {"moves": proof.moves, "added": len(proof.moves) - moves_before, "left_out": left_out}
    return shown(proof, words, good=True) | reply


def replayed(kb: KB | FolKB, query: Formula, request: Json) -> tuple[ProofByHand, int]:
    """Moves that were made on an earlier text, the `basis`, are carried over. Count those that do not fit."""
    moves = [whole_numbers(move, 3) for move in argument(request, "moves", list)]
    if not request.get("basis"):
        return by_hand(kb, query, moves), 0
    earlier, proof = exercise_in(argument(request, "basis", dict)), by_hand(kb, query, [])
    return proof, proof.carry_over(by_hand(earlier.kb(MAX_SECONDS), earlier.query, moves))


def by_hand(kb: KB | FolKB, query: Formula, moves: list[list[int]]) -> ProofByHand:
    proof = (Propositional if isinstance(kb, KB) else FirstOrder)(kb, query)
    for move in moves:
        proof.move(*move)
    return proof


def whole_numbers(values: object, count: int) -> list[int]:
    if not (isinstance(values, list) and [*map(type, values)] == [int] * count):
        raise BadRequest(f"a list of {count} whole numbers is needed")
    return values

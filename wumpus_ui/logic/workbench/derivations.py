"""Hint in the view Grade a proof: the next line of a Fitch proof, after the student's own lines."""

from kb import KB, FolKB, Formula
from kb.natural import Derivation, derive
from kb.natural.display import in_signs, justification
from kb.output.documents import Document, Paragraph
from wumpus_ui.logic.workbench.views import Json, shown


def hint(kb: KB | FolKB, query: Formula, proof: str) -> Json:
    if not isinstance(kb, KB):
        return shown(Document(Paragraph("Hint is for Fitch proofs in propositional logic only.")))
    try:
        derivation = derive(kb.sentences, query, proof, timeout=kb.timeout)
    except ValueError as error:
        return shown(Document(Paragraph(f"Hint: {error}")))
    words = "the query does not follow, so it has no proof." if derivation is None else advice(derivation)
    return shown(Document(Paragraph(f"Hint: {words}")))


def advice(derivation: Derivation) -> str:
    """Name the next line. An assumption comes with the line that its subproof should reach."""
    rows, place = derivation.rows, len(derivation.own_numbers)
    if place == len(rows):
        return "the proof is complete."
    row, number = rows[place], derivation.own_numbers.__getitem__
    before = rows[place - 1].scope if place else ()
    closed = [number(first) for first in before if first not in row.scope]
    closing = "".join(f"end the subproof that starts at line {each}, then " for each in reversed(closed))
    if row.rule == "PR":
        return f"write the premise {in_signs(row.formula)}, with PR."
    if row.rule != "AS":
        return f"{closing}write {in_signs(row.formula)}, by {justification(row, number)}."
    user, last = next((each, cited[-1]) for each in rows for cited in each.cited if cited[:-1] == (place,))
    aim = f"aim at {in_signs(rows[last].formula)}, to get {in_signs(user.formula)} by {user.rule}"
    return f"{closing}assume {in_signs(row.formula)}, with AS, and {aim}."

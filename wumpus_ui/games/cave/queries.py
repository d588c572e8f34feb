"""The answer to a query about a cave, as the page reads it."""

from kb import Formula
from planners.harness.recording import Json
from wumpus.knowledge.questions import Question
from wumpus_ui.games.cave.frames import Frames
from wumpus_ui.games.cave.precedents import why

QUERY_SECONDS = 2.0


def answer(frames: Frames, frame: int, query: Formula) -> Json:
    """Give the KB's verdict as of a frame, with its proof, or else a world for each truth value."""
    scene, count = frames.scenes[frame], frames.sentences[frame]
    question = Question(query, frames.commentator, scene, count, QUERY_SECONDS)
    reply = {"query": str(query), "verdict": question.answer.verdict, "why": None, "worlds": None}
    if reason := question.reason():
        return reply | {"why": why(reason)}
    if not (examples := question.examples()):
        return reply
    (true_values, true_world), (false_values, false_world) = examples[True], examples[False]
    return reply | {
        "worlds": {"true": true_world, "false": false_world},
        "values": {"true": true_values, "false": false_values},
        "named": question.named,
    }

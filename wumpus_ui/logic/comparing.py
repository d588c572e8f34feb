"""The command `logic compare`."""

from argparse import Namespace

from kb import Formula
from kb.syntax.passage import Passage
from kb.translations import compare as compared
from wumpus_ui.logic.inputs import names_a_file, read_sources, typed
from wumpus_ui.logic.replies import Reply, respond, written


def compare(arguments: Namespace) -> None:
    """The first two inputs are the answer and the key. Any others are the background."""
    if len(arguments.inputs) < 2:
        raise ValueError('give an answer and then its key, as in: logic compare "B -> A" "A -> B"')
    answer, key, *background = arguments.inputs
    declared = [Passage.of("unique names", "--unique-names")] if arguments.unique_names else []

    def reply() -> Reply:
        found = compared(
            sentences_of(answer, "answer"),
            sentences_of(key, "key"),
            [*declared, *read_sources(background).sentences],
            names=arguments.names,
            first_order=arguments.first_order or None,
        )
        return Reply(written(found, arguments.format), found.to_dict())

    respond(reply, as_json=arguments.json)


def sentences_of(text: str, role: str) -> list[Passage | Formula]:
    return [*read_sources([text]).sentences] if names_a_file(text) else [typed(text, role)]

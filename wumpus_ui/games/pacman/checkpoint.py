"""The checkpoint of `pacman tune`: one JSON object with a run's settings and every generation so far."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from kb.files.text import write_text
from planners.tuning import Generation, Individual
from wumpus_ui.common.outputs import checksum

FORMAT, VERSION = "wumpus-kb tuning checkpoint", 1


class Checkpoint(NamedTuple):
    settings: Mapping[str, Any]  # all that decides the generations, as JSON data
    history: Sequence[Generation]


def save_checkpoint(path: Path, checkpoint: Checkpoint) -> None:
    record = {"format": FORMAT, "version": VERSION, "checksum": checksum(checkpoint), **checkpoint._asdict()}
    write_text(path, json.dumps(record) + "\n")


def load_checkpoint(path: Path) -> Checkpoint:
    if not path.is_file():
        raise ValueError(f"there is no checkpoint {path}, so there is nothing to resume. Remove --resume.")
    try:
        record = json.loads(path.read_bytes())
    except (ValueError, RecursionError):
        record = None
    match record:
        case {"format": name, "version": version} if name == FORMAT and version != VERSION:
            raise ValueError(
                f"{path} is a checkpoint of format {version}, but this program reads format {VERSION}. "
                "Continue it with the program that began it."
            )
        case {"settings": settings, "history": past, "checksum": seal} if seal == checksum([settings, past]):
            history = [[Individual(tuple(genes), fitness) for genes, fitness in each] for each in past]
            return Checkpoint(settings, history)
    raise ValueError(f"{path} is damaged, or is not a checkpoint. Name another, or start a new run.")


def check_settings(path: Path, old: Mapping[str, object], new: Mapping[str, object]) -> None:
    for name, value in new.items():
        if old.get(name) != value:
            raise ValueError(
                f"{path} is the checkpoint of another run: it has {name} {old.get(name)}, not {value}. "
                "Repeat its settings, or start a new run."
            )

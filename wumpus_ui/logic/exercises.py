"""The command `logic exercise`."""

from argparse import Namespace
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from pkgutil import resolve_name
from random import randrange

from kb.assignments.assignment import to_toml
from kb.exercises.sheets import LETTERS, Draw, Exercise, Kind, different, key, sheet
from kb.files.text import write_text
from kb.output.documents import Document
from wumpus_ui.common.outputs import check_outputs
from wumpus_ui.common.progress import progress
from wumpus_ui.common.text import counted, styled
from wumpus_ui.logic.replies import Reply, respond

MOST = 1000  # exercises on a sheet
MOST_SHORT = {2: 20, 3: 250}  # by steps: short proofs come in few shapes, and the last are slow to turn up
STEPS = range(2, len(LETTERS))
FORMATS: dict[str, tuple[str, Callable[[Document], str]]] = {
    "markdown": (".md", Document.to_markdown),
    "latex": (".tex", partial(Document.to_latex, standalone=True)),
}


def exercise(arguments: Namespace) -> None:
    name, count, steps, folder = arguments.kind, arguments.count, arguments.steps, arguments.output
    if count > MOST:
        raise ValueError(f"a sheet may have at most {MOST:,} exercises. Give a smaller --count.")
    if steps is not None and name != "resolution":
        raise ValueError(f"--steps is for resolution. Exercises of the kind {name} have one difficulty.")
    if steps is not None and steps not in STEPS:
        raise ValueError(f"--steps must be from {STEPS[0]} to {STEPS[-1]}.")
    if count > (most := MOST_SHORT.get(steps, MOST)):
        raise ValueError(
            f"proofs of {steps} steps give at most {most} exercises. Ask for fewer, or more --steps."
        )
    kind: Kind = resolve_name(arguments.kinds[name])
    seed = randrange(1_000_000) if arguments.seed is None else arguments.seed
    options = {"steps": steps} if steps else {}
    exercises = drawn(partial(kind.draw, **options), count, seed)

    flags = " ".join(f"--{flag} {value}" for flag, value in {**options, "count": count, "seed": seed}.items())
    origin = f"To make these again: logic exercise {name} {flags}"  # for the key alone
    documents = {"sheet": sheet(kind, exercises), "key": key(kind, exercises, origin)}
    suffix, write = FORMATS[arguments.format]
    data = {"kind": name, "seed": seed, "exercises": list(map(data_of, exercises))}
    if folder:
        texts = {folder / f"{name}-{part}{suffix}": write(each) + "\n" for part, each in documents.items()}
        texts[folder / f"{name}.toml"] = to_toml(kind.TITLE, [each.marking for each in exercises])
        save(texts, folder)
        data["files"] = paths = [path.as_posix() for path in texts]
        text = f"saved {counted(count, 'exercise', commas=True)} in {paths[0]}, the key in {paths[1]},"
        text += f" and the assignment in {paths[2]}"
    else:
        text = write(Document(*documents.values()))
    respond(lambda: Reply(styled(text.split("\n")), data), as_json=arguments.json)


def drawn(draw: Draw, count: int, seed: int) -> list[Exercise]:
    exercises = []
    with progress() as show:
        for each in islice(different(draw, seed), count):
            exercises.append(each)
            show(f"made {len(exercises):,} of {count:,}")
    if len(exercises) < count:
        raise ValueError(f"only {len(exercises):,} different exercises were found. Ask for fewer.")
    return exercises


def data_of(exercise: Exercise) -> dict[str, object]:
    texts = {"question": exercise.question.to_text(), "solution": exercise.solution.to_text()}
    sentences = [*exercise.declarations, *map(str, exercise.sentences)]
    return texts | {"sentences": sentences, "answer": str(exercise.answer)}


def save(texts: dict[Path, str], folder: Path) -> None:
    """Write all the files or none, and replace nothing: a sheet may have been edited, or handed out."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"cannot write in {folder}: it is a file. Name a folder.")
    folder.mkdir(parents=True, exist_ok=True)
    check_outputs(texts, inputs=[])
    for path, text in texts.items():
        if path.is_file() and path.read_bytes() != text.encode():
            raise ValueError(f"{path} exists, with other contents. Remove it, or choose another --output.")
    for path, text in texts.items():
        write_text(path, text)

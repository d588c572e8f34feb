import json
import shlex
import signal
from pathlib import Path

import pytest

from planners.pacman.fitness import Judge
from planners.pacman.heuristics import load_weights

TUNE = "pacman tune maze.lay --population 4 --generations 2 --games 2 --test-games 4 --jobs 1"
CHECKPOINT = Path("weights.json.checkpoint")


@pytest.fixture(autouse=True)
def maze(folder):
    Path("maze.lay").write_text("%%%%%%%\n%P....%\n%.%%%.%\n%o...G%\n%%%%%%%\n")


@pytest.fixture
def interrupt(wumpus, monkeypatch):
    """Run until a generation begins, and press Ctrl-C."""

    def run(line, generation):
        def fitness(judge, genomes, number, measure=Judge.fitness):
            if number == generation:
                signal.raise_signal(signal.SIGINT)
            return measure(judge, genomes, number)

        with monkeypatch.context() as patch:
            patch.setattr(Judge, "fitness", fitness)
            return wumpus(line)

    return run


def test_the_printed_command_plays_the_tuned_weights_to_the_reported_score(wumpus):
    run = json.loads(wumpus(f"{TUNE} --seed 3 --json").out)
    assert load_weights("weights.json")._asdict() == run["tuned"]["weights"]
    assert (len(run["generations"]), CHECKPOINT.exists()) == (3, False)
    command = shlex.split(run["play"])
    played = wumpus(" ".join(command[command.index("pacman") :]) + " --seed 3 --games 4 --jobs 1 --json")
    assert sum(game["scores"][0] for game in json.loads(played.out)["games"]) / 4 == run["tuned"]["mean"]


def test_the_printed_seed_repeats_the_run_with_any_number_of_jobs(wumpus):
    first = wumpus(f"{TUNE} --quiet").out
    assert "Generation" not in first and "4 unseen games" in first
    assert wumpus(f"{TUNE} --quiet --jobs 2 --seed {first.split()[1]}").out == first


@pytest.mark.parametrize("generation", [0, 2])
def test_an_interrupted_run_resumes_to_the_result_of_a_whole_one(wumpus, interrupt, generation):
    code, out, err = interrupt(TUNE, generation)
    assert (code, out) == (130, "") and "--resume" in err
    saved = json.loads(CHECKPOINT.read_text())
    assert len(saved["history"]) == generation
    resumed = wumpus(f"{TUNE} --resume --json")
    assert resumed == wumpus(f"{TUNE} --json --seed {saved['settings']['seed']}") and resumed.code == 0


def test_a_kept_checkpoint_extends_to_more_generations(wumpus):
    wumpus(f"{TUNE} --seed 1 --generations 1 --checkpoint kept")
    extended = wumpus(f"{TUNE} --checkpoint kept --resume --plot fitness.svg")
    assert extended == wumpus(f"{TUNE} --seed 1")
    assert "mean score of 2 games" in Path("fitness.svg").read_text()


@pytest.mark.parametrize(
    ("options", "file", "edit", "message"),
    [
        ("", CHECKPOINT, str, "already exists"),
        ("--resume --seed 2", CHECKPOINT, str, "seed 1, not 2"),
        ("--resume --mutation 0.5", CHECKPOINT, str, "mutation 0.35, not 0.5"),
        ("--resume", Path("maze.lay"), lambda text: text.replace("o", "."), "maze checksum"),
        ("--resume", CHECKPOINT, lambda text: text[:-20], "damaged"),
        ("--resume", CHECKPOINT, lambda text: text.replace('"seed": 1', '"seed": 7'), "damaged"),
        ("--resume", CHECKPOINT, lambda text: text.replace('"version": 1', '"version": 2'), "format 2"),
    ],
)
def test_a_checkpoint_that_does_not_fit_is_refused_and_left(wumpus, interrupt, options, file, edit, message):
    interrupt(f"{TUNE} --seed 1", generation=0)
    file.write_text(edit(file.read_text()))
    before = CHECKPOINT.read_text()
    code, out, err = wumpus(f"{TUNE} {options}")
    assert (code, out, CHECKPOINT.read_text()) == (2, "", before)
    assert message in err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--resume", "nothing to resume"),
        ("--agent champion", "no weights to tune"),
        ("--agent minimax:seconds=1", "unrepeatable"),
        ("--agent minimax:weights=old.json", "Remove the option weights"),
        ("--agent minimax:evaluation=score", "evaluation=score has no weights"),
        ("--agent minimax:depth=0", "depth"),
        ("--elites 4", "room for a child"),
        ("--plot fitness.doc", ".png, .svg, .pdf"),
        ("--weights nowhere/weights.json", "no folder"),
        ("--weights maze.lay", "already uses"),
        ("--weights a,b.json", "comma"),
    ],
)
def test_bad_input_gets_one_message_before_any_work(wumpus, options, message):
    code, out, err = wumpus(f"{TUNE} {options}")
    assert (code, out, err.count("\n"), CHECKPOINT.exists()) == (2, "", 1, False)
    assert message in err


@pytest.mark.parametrize(
    ("row", "options", "message"),
    [
        ("%P%.%", "", "can reach no dot"),
        ("%P..%", "--genes 0 1e307", "Narrow --genes"),
    ],
)
def test_a_pointless_run_is_refused_before_any_file_is_written(wumpus, row, options, message):
    Path("maze.lay").write_text(f"%%%%%\n{row}\n%%%%%\n")
    assert message in wumpus(f"{TUNE} {options}").err
    assert not list(Path().glob("weights*"))

"""Every file that a release saved still opens. Its kind is told by its suffix or its contents."""

import json
import pickle
import re
import shutil
from pathlib import Path

import pytest

from kb import KB
from wumpus import load_cave, save_cave
from wumpus_ui.main import main

# The commands that play a game with each format of weights.
PLAYS_WITH = {
    "wumpus-kb pacman weights": "pacman play small --seed 1 --agent expectimax:depth=1,weights=",
    "wumpus-kb capture defender": "capture play --layout skirmish --seed 1 --red qlearning:weights=",
}


@pytest.fixture
def saved(reference, tmp_path, monkeypatch):
    """List copies of the files that have some suffixes, since resuming a run writes to its file."""
    monkeypatch.chdir(
        shutil.copytree(reference / "released", tmp_path / "copy", copy_function=shutil.copyfile)
    )
    for folder in Path(), *Path().glob("*/"):
        folder.chmod(0o700)

    def ending_in(*suffixes):
        paths = sorted(path for path in Path().glob("*/*") if path.suffix in suffixes)
        assert paths
        return paths

    return ending_in


@pytest.fixture
def run(capsys):
    def output_of(line, *more):
        assert main([*line.split(), *map(str, more), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return output_of


def flags(settings, *names):
    return " ".join(f"--{name} {settings[name]}" for name in names)


def test_every_recording_replays_to_its_recorded_score(saved, run):
    for path in saved(".rec"):
        recorded, shown = json.loads(path.read_bytes()), run("replay", path)
        if recorded["game"] == "wumpus":
            assert shown["score"] == recorded["steps"][-1]["score"], path
            assert len(shown["steps"]) == len(recorded["steps"]), path
        else:
            [game] = shown["games"]
            assert game["scores"] == recorded["scores"][: len(game["scores"])], path


def test_every_map_is_saved_again_as_it_was(saved):
    for path in saved(".txt"):
        save_cave(load_cave(path), "again.txt")
        assert Path("again.txt").read_text() == path.read_text(), path


def test_a_kb_has_the_same_models_in_either_format(saved):
    for path in saved(".kb", ".cnf"):
        kb = KB.load(path)
        twins = [
            KB.load(twin) for twin in saved(".kb", ".cnf") if twin.with_suffix("") == path.with_suffix("")
        ]
        assert kb.sentences, path
        assert {twin.count() for twin in twins} == {len(list(kb.models()))}, path


def test_every_pickled_kb_answers_as_a_new_one_with_its_sentences(saved):
    for path in saved(".pickle"):
        kb = pickle.loads(path.read_bytes())
        assert kb.atoms, path
        assert list(map(kb.classify, kb.atoms)) == list(map(KB(*kb.sentences).classify, kb.atoms)), path


def test_every_file_of_weights_plays_a_game(saved, run):
    records = {path: json.loads(path.read_bytes()) for path in saved(".json")}
    weights = {path: record["format"] for path, record in records.items() if "weights" in record}
    assert weights
    for path, kind in weights.items():
        [game] = run(f"{PLAYS_WITH[kind]}{path}")["games"]
        assert game["moves"] and game["outcome"] != "forfeited", path


def test_every_journal_resumes_with_the_games_that_it_holds(saved, run):
    for path in saved(".journal"):
        header, *results = map(json.loads, path.read_text().splitlines())
        settings = header["settings"]
        _, size, _, *counts = re.findall(r"\d+", settings["caves"])  # games, two sides, and what is in a cave
        agents = " ".join(f"--agent {agent}" for agent in settings["agents"])
        caves = (
            f"--random {' '.join(counts)} --size {size} {flags(settings, 'games', 'seed', 'rules', 'engine')}"
        )
        games = run(f"bench {caves} {agents} --resume --journal", path)["games"]
        assert sorted((game["score"], game["seconds"]) for game in games) == sorted(
            (result["value"]["score"], result["value"]["seconds"]) for result in results
        ), path


def test_every_checkpoint_resumes_and_keeps_its_generations(saved, run):
    for path in saved(".checkpoint"):
        before = json.loads(path.read_bytes())
        settings = flags(
            before["settings"], "agent", "ghosts", "ghost-kind", "games", "seed", "population", "elites"
        )
        one_more = f"--generations {len(before['history'])} --test-games 2 --jobs 1"
        run(f"pacman tune {settings} {one_more} --resume --checkpoint", path)
        assert json.loads(path.read_bytes())["history"][:-1] == before["history"], path

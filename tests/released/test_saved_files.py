"""The files that each release saved open whole, and its commands print the values that they printed then."""

import json
import pickle
import shlex
import shutil
from pathlib import Path

import pytest

from kb import KB, FolKB, parse
from planners.pacman.capture.qlearning import load_defender
from planners.pacman.heuristics import load_weights
from wumpus import load_cave
from wumpus_ui.main import main

RELEASES = [Path(__file__).with_name(commit) for commit in ("409ffa5", "fd75751")]
RUNS = [
    json.loads(line) for each in RELEASES for line in (each / "outputs.jsonl").read_text("utf-8").splitlines()
]

PLAIN = "Rain -> Wet", "Wet & Cold -> Ice", "Rain"
RICH = (
    "A & B | C & D | E & F | G & H | A & ~H & C | B & D & F",
    "A xor C xor E",
    "at_most(2; A; B; G; H)",
    "~(A <=> G)",
)


@pytest.fixture(autouse=True)
def among_copies(tmp_path, monkeypatch):
    for release in RELEASES:
        shutil.copytree(release, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(
        "sys.argv", ["wumpus"]
    )  # some outputs suggest a command, under the name it was run by
    monkeypatch.setattr("wumpus_ui.common.shell.WINDOWS", False)  # and with the quotes of Linux


def run(command, capsys):
    assert main([*shlex.split(command), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def differences(old, new, place="output"):
    """Name what has changed in JSON data. An object may gain keys, and a timing may have any value."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old:
            if key not in new:
                yield f"{place}.{key} is gone"
            elif not key.startswith("seconds"):
                yield from differences(old[key], new[key], f"{place}.{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{place}[{index}]")
    elif new != (pytest.approx(old) if isinstance(old, float) else old):
        yield f"{place} was {old!r}, and is {new!r}"


@pytest.mark.parametrize("released", RUNS, ids=lambda each: " ".join(each["command"].split()[:2]))
def test_a_command_prints_what_it_printed(released, capsys):
    assert list(differences(released["output"], run(released["command"], capsys))) == []


def test_the_comparison_allows_only_new_keys_and_other_timings():
    old = {"a": [1, {"b": 2}], "c": 3, "seconds": None}
    assert list(differences(old, old | {"d": 4, "seconds": 0.1})) == []
    assert list(differences(old, {"a": [1, {"b": 5}], "seconds": 0.1})) == [
        "output.a[1].b was 2, and is 5",
        "output.c is gone",
    ]


@pytest.mark.parametrize("name", sorted(path.name for each in RELEASES for path in each.glob("*.rec")))
def test_a_recording_that_is_saved_again_has_lost_nothing(name, capsys):
    run(f"replay {name} --record again.rec", capsys)
    old, new = (json.loads(Path(each).read_bytes()) for each in (name, "again.rec"))
    assert list(differences(old | {"version": 2}, new)) == []


def test_a_journal_supplies_its_games_so_that_none_is_played_again(capsys):
    [command] = [each["command"] for each in RUNS if "bench.journal" in each["command"]]
    saved = [json.loads(line)["value"] for line in Path("bench.journal").read_text().splitlines()[1:]]
    timings = [game["seconds"] for game in run(command, capsys)["games"]]
    assert sorted(timings) == sorted(game["seconds"] for game in saved)


def test_a_saved_map_is_the_cave_that_was_played():
    cave = load_cave("saved-map.txt")
    assert (cave.width, cave.height, cave.start) == (4, 4, (1, 4))
    assert (cave.pits, cave.wumpuses, cave.gold) == ({(1, 1)}, {(3, 3)}, {(1, 3), (3, 1)})


@pytest.mark.parametrize(
    ("name", "load"), [("pacman-weights.json", load_weights), ("defender-weights.json", load_defender)]
)
def test_weights_keep_their_names_and_values(name, load):
    assert load(Path(name))._asdict() == json.loads(Path(name).read_bytes())["weights"]


@pytest.mark.parametrize(
    ("name", "sentences", "models"),
    [("named.cnf", PLAIN, 3), ("sentences.kb", RICH, 31), ("auxiliary.cnf", RICH, 31)],
)
def test_a_saved_kb_gives_back_its_sentences(name, sentences, models):
    kb = KB.load(name)
    assert (kb.sentences, kb.count()) == (tuple(map(parse, sentences)), models)


@pytest.mark.parametrize(
    ("name", "sentences", "engine", "timeout", "models"),
    [
        ("plain.pickle", PLAIN, "sat", None, 3),
        ("resolution.pickle", RICH, "resolution", 30, 31),
    ],
)
def test_a_pickled_kb_keeps_its_settings_and_goes_on_working(name, sentences, engine, timeout, models):
    kb = pickle.loads(Path(name).read_bytes())
    assert kb.sentences == tuple(map(parse, sentences))
    assert (kb.engine, kb.timeout, kb.count()) == (engine, timeout, models)
    kb.tell("New", "New -> Newer")
    assert kb.ask("Newer")
    assert pickle.loads(pickle.dumps(kb)).count() == models


def test_a_pickled_kb_from_dimacs_still_counts_its_unused_variables():
    data = Path("unused.pickle").read_bytes()
    assert b"kb.dimacs" in data
    kb = pickle.loads(data)
    assert kb.sentences == (parse("~Rain | Wet"), parse("Rain | x4"))
    assert kb.count() == 4 * 2 * 2  # the models of the two clauses, times the values of x3 and of x5
    kb.save("again.cnf")
    assert KB.load("again.cnf").count() == 16


def test_a_pickled_first_order_kb_keeps_its_sentences_and_the_meaning_of_its_names():
    kb = pickle.loads(Path("family.pickle").read_bytes())
    assert (len(kb.sentences), kb.timeout) == (5, 5)
    assert kb.ask("Mother(Ada, Ben) & Father(Ben) = Carl")
    assert kb.find("Mother(p, Ben)") == [{"p": "Ada"}]


def test_a_saved_first_order_kb_gives_back_its_sentences():
    kb = FolKB.load("cats.kb")
    assert len(kb.sentences) == 3
    assert kb.ask("exists y. Chases(Tom, y)") and kb.ask("Mia = Owner(Tom)")


def test_a_pickled_kb_keeps_its_weights_and_its_projection():
    kb = pickle.loads(Path("measured.pickle").read_bytes())
    assert kb.count() == 3  # of x1 | x2, with x3 projected away
    assert float(kb.weighted_count()) == pytest.approx(1 - 0.6 * 0.5)


def test_a_saved_map_with_gas_and_potions_is_the_cave_that_was_played(capsys):
    game = run("replay gas.rec", capsys)
    assert game["score"] == 9020
    assert game["cave"]["gas"] and game["cave"]["potions"]
    assert load_cave("gas-map.txt").to_dict() == game["cave"]

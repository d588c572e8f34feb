import json
from contextlib import suppress
from dataclasses import asdict, replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from planners.harness.recording import RecordingError
from tests.wumpus.test_episode import CAVE, scripted
from wumpus import COURSE, TEXTBOOK, load_cave, play
from wumpus.episode import Run
from wumpus.recording import Setting, load_recording, save_recording

# As the first release wrote it. Every later release must read this text.
VERSION_1 = """{"format":"wumpus-kb recording","version":1,"game":"wumpus",
"setting":{"title":"two.txt","agent":"gone.py:Mine","engine":"sat","seed":7,"tell_counts":false},
"cave":{"width":2,"height":1,"start":[1,1],"pits":[],"wumpuses":[],"gold":[[2,1]]},
"rules":"course","outcome":"cleared","cause":"","steps":[
{"room":[1,1],"heading":"east",
 "percept":{"breeze":false,"stench":false,"glitter":false,"bump":false,"scream":false},
 "told":["~B1,1"],"learned":["(2,1) is safe"],"action":"forward","reason":"Go.","score":-10,
 "route":[[1,1],[2,1]]},
{"room":[2,1],"heading":"east",
 "percept":{"breeze":false,"stench":false,"glitter":true,"bump":false,"scream":false},
 "told":[],"learned":[],"action":"grab","reason":"Gold.","score":90,"route":[]}]}"""


def replayed(path):
    run = load_recording(path)
    list(run)
    return run.setting, run.episode()


def unfinished():
    run = Run(load_cave("original.txt"))
    next(iter(run))
    return run.episode()


@pytest.mark.parametrize(
    "game",
    [
        lambda: play(load_cave("original.txt")),
        lambda: play(load_cave("original.txt"), "utility", TEXTBOOK),
        lambda: play(CAVE, scripted(["forward"] * 2), COURSE),
        lambda: play(CAVE, scripted(["left", "nonsense"])),
        unfinished,
    ],
    ids=["climbed", "textbook", "died", "forfeited", "quit"],
)
def test_a_recording_replays_as_the_game_was_played(tmp_path, game):
    episode, setting = game(), Setting("höhle.txt", "utility", seed=3)
    save_recording(tmp_path / "game.json", setting, episode)
    read, again = replayed(tmp_path / "game.json")
    assert (read, again.to_dict()) == (setting, episode.to_dict())


def test_a_recording_of_version_1_opens_without_its_agents_file(tmp_path):
    (tmp_path / "old.json").write_text(VERSION_1)
    setting, episode = replayed(tmp_path / "old.json")
    assert (setting.seed, episode.score, episode.steps[0].route) == (7, 90, ((1, 1), (2, 1)))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (VERSION_1[:200], "damaged or cut short"),
        (VERSION_1.replace('"version":1', '"version":3'), "newer release.*Upgrade"),
        (VERSION_1.replace('"score":90', '"score":900'), "damaged: step 2 is not what the rules give"),
        (VERSION_1.replace('"cleared"', '"climbed"'), "damaged: its steps do not lead"),
        (VERSION_1.replace('"rules":"course",', ""), "damaged: 'rules' is missing"),
        (VERSION_1.replace('"width":2', '"width":2000000'), "damaged: a cave cannot be"),
        ("2\nA.G\n-.-\n", "not a recording"),
        ("[" * 100_000, "not a recording"),
    ],
    ids=range(8),
)
def test_a_bad_recording_gets_a_message_that_names_the_fault(tmp_path, text, message):
    (tmp_path / "bad.json").write_text(text, "utf-8")
    with pytest.raises(RecordingError, match=f"bad.json: .*{message}"):
        load_recording(tmp_path / "bad.json")


def places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


@settings(max_examples=300, suppress_health_check=list(HealthCheck))
@given(st.integers(0, 200), st.sampled_from([None, -1, 1.5, True, "x", [], [[]], [1, 2, 3], {}, {"a": 1}]))
def test_any_changed_value_gives_a_whole_game_or_a_recording_error(tmp_path, number, value):
    record = json.loads(VERSION_1)
    holder, key = (found := list(places(record)))[number % len(found)]
    holder[key] = value
    (tmp_path / "odd.json").write_text(json.dumps(record))
    with suppress(RecordingError):
        assert replayed(tmp_path / "odd.json")[1].score == 90


OWN_RULES = [
    replace(COURSE, name="mine", step=-1),
    replace(COURSE, step=-1),
    replace(TEXTBOOK, every_action=-0.5, arrows=None),
]


@pytest.mark.parametrize("rules", OWN_RULES, ids=["renamed", "still called course", "with a fraction"])
def test_a_recording_holds_a_users_own_rules(tmp_path, rules):
    episode = play(load_cave("textbook"), rules=rules)
    save_recording(tmp_path / "game.json", Setting("textbook"), episode)
    again = replayed(tmp_path / "game.json")[1]
    assert (again.rules, again.to_dict()) == (rules, episode.to_dict())
    assert json.loads((tmp_path / "game.json").read_text())["version"] == 2


def test_a_recording_of_version_1_is_saved_again_whole_as_version_2(tmp_path):
    (tmp_path / "old.json").write_text(VERSION_1)
    save_recording(tmp_path / "new.json", *replayed(tmp_path / "old.json"))
    assert json.loads((tmp_path / "new.json").read_text()) == json.loads(VERSION_1) | {"version": 2}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"step": "ten"}, "its rules cannot have step = 'ten'"),
        ({"arrow_range": 1.5}, "its rules cannot have arrow_range"),
        ({"bats": 2}, "bats"),
        ({"step": -2}, "step 1 is not what the rules give"),
    ],
)
def test_damaged_rules_get_a_message_that_names_the_fault(tmp_path, change, message):
    record = json.loads(VERSION_1) | {"version": 2, "own_rules": asdict(COURSE) | change}
    (tmp_path / "bad.json").write_text(json.dumps(record))
    with pytest.raises(RecordingError, match=f"damaged: .*{message}"):
        load_recording(tmp_path / "bad.json")

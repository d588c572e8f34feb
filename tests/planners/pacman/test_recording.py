import json
from contextlib import suppress

import pytest

from planners.pacman import Match, Pacman, load_layout
from planners.pacman.recording import Recording, Setting, read_recording
from planners.recording import RecordingError, open_envelope
from tests.wumpus.test_recording import places

# As the first release wrote it. Every later release must read this text.
VERSION_1 = """{"format":"wumpus-kb recording","version":1,"game":"pacman",
"setting":{"agent":"gone.py:Mine","ghost_kind":"random","seed":7},
"layout":{"name":"hall.lay","rows":["%%%%%%%%","%P..  G%","%%%%%%%%"]},"ghosts":1,
"outcome":"win","cause":"","rounds":[
{"actions":["East","West"],"reason":"Go.","score":9},
{"actions":["East"],"reason":"Again.","score":518}]}"""


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "game.json").write_text(text)
        return read_recording(open_envelope(tmp_path / "game.json", ["pacman"]))

    return read


@pytest.mark.parametrize(("agent", "ghosts"), [("expectimax", None), ("random", 1), ("alphabeta", 0)])
def test_a_recording_replays_as_the_game_was_played(read, agent, ghosts):
    match = Match(Pacman(load_layout("small"), ghosts), agent, 3, "directional").finish()
    again = read(Recording.of(match, setting := Setting(agent, "directional", 3)).to_json())
    assert (again.setting, list(again.rounds), again.outcome) == (setting, match.rounds, match.outcome)


def test_a_recording_of_version_1_opens_without_its_maze_or_its_agent(read):
    recording = read(VERSION_1)
    assert (recording.score, [each.reason for each in recording.rounds]) == (518, ["Go.", "Again."])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("518}]}", "5", "damaged or cut short"),
        ('"version":1', '"version":2', "newer release.*Upgrade"),
        ('"game":"pacman"', '"game":"chess"', "newer release.*'chess'"),
        ('"score":9', '"score":90', "move 1 is not what the rules give"),
        ('["East","West"]', '["North","West"]', "move 1 is not"),
        ('["East","West"]', '["East"]', "move 1 is not"),
        ('["East"]', '["East","West"]', "move 2 is not"),
        ('"win"', '"loss"', "do not lead to the outcome 'loss'"),
        ("%P..", "% ..", "damaged: .*no Pac-Man"),
        ('"ghosts":1,', "", "'ghosts' is missing"),
    ],
)
def test_a_bad_recording_gets_a_message_that_names_the_fault(read, old, new, message):
    with pytest.raises(RecordingError, match=f"game.json: .*{message}"):
        read(VERSION_1.replace(old, new))


@pytest.mark.parametrize("value", [None, -1, 1.5, True, "x", [], [[]], {}, {"a": 1}], ids=repr)
def test_any_changed_value_gives_the_whole_game_or_a_recording_error(read, value):
    for number, _ in enumerate(places(json.loads(VERSION_1))):
        record = json.loads(VERSION_1)
        holder, key = list(places(record))[number]
        holder[key] = value
        with suppress(RecordingError):
            assert read(json.dumps(record)).score == 518

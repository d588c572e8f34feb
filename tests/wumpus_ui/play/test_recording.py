import json
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from planners.azul import Azul
from planners.harness.recording import RecordingError, open_envelope
from planners.pacman import Pacman, load_layout
from planners.pacman.capture import Capture
from planners.pacman.capture.mazes import capture_maze
from planners.pommerman import Pommerman
from tests.wumpus.test_recording import places
from tests.wumpus_ui.toys import Heaps, Race
from wumpus_ui.games.azul.description import AzulDescription
from wumpus_ui.games.capture.description import CaptureDescription
from wumpus_ui.games.pacman.description import PacmanDescription
from wumpus_ui.games.pommerman.description import PommermanDescription
from wumpus_ui.play.match.run import Run, Setting

AZUL = AzulDescription(Azul(3)), ["greedy", "random", "greedy"]
POMMERMAN = PommermanDescription(Pommerman(5, mode="team", vision=2, collapse=False)), ["random"] * 4

# As the first release wrote it. Every later release must read this text.
VERSION_1 = """{"format":"wumpus-kb recording","version":1,"game":"pacman","agents":["gone.py:Mine"],"seed":7,
"options":{"layout":{"name":"hall.lay","rows":["%%%%%%%%","%P..  G%","%%%%%%%%"]},
"ghosts":1,"ghost_kind":"random"},
"outcome":"finished","cause":"","culprit":null,"scores":[518,-518],"warnings":[0,0],"moves":[
{"actions":["East"],"reasons":["Go."]},{"actions":["West"]},{"actions":["East"],"reasons":["Again."]}]}"""


def read(text, kind=PacmanDescription):
    Path("game.json").write_text(text, "utf-8")
    return Run.read(kind, open_envelope("game.json", [kind.name]))


def played(description, *specs):
    run = Run.start(description, Setting(specs, 3))
    list(run.follow())
    return run


@pytest.mark.parametrize(
    ("description", "specs"),
    [
        (PacmanDescription(Pacman(load_layout("small")), "directional"), ["expectimax"]),
        (PacmanDescription(Pacman(load_layout("small"), 0), "random"), ["alphabeta"]),
        (CaptureDescription(Capture(capture_maze(1), limit=200)), ["astar", "baseline"]),
        (Heaps(3), ["random"] * 3),
        (Race(), ["random"] * 3),
        AZUL,
        POMMERMAN,
    ],
)
def test_a_recording_gives_back_every_move_and_every_view(description, specs):
    run = played(description, *specs)
    again = read(run.recording(), type(description))
    assert (again.setting, again.steps, again.ending()) == (run.setting, run.steps, run.ending())
    assert len(run.steps) > 3


def test_the_replay_of_a_game_that_was_stopped_stops_there_too():
    run = Run.start(PacmanDescription(Pacman(load_layout("small"), 0), "random"), Setting(("alphabeta",), 3))
    run.step()
    assert list(read(run.recording()).follow()) == [1]


@pytest.mark.parametrize(("description", "specs"), [(Heaps(2), ["random"] * 2), AZUL, POMMERMAN])
def test_a_recording_outlives_a_change_in_how_numbers_are_drawn(description, specs, monkeypatch):
    run = played(description, *specs)
    recording = run.recording()
    for module in "planners.match", "planners.pommerman.rules":
        monkeypatch.setattr(f"{module}.Random", lambda seed: Random(f"another {seed}"))
    assert played(description, *specs).steps != run.steps
    assert read(recording, type(description)).steps == run.steps


@pytest.mark.parametrize(
    ("game", "move", "roll"),
    [
        *(((Heaps(2), ["random"] * 2), 1, roll) for roll in (7, "4", None, [4], {})),
        *((AZUL, 1, roll) for roll in ([3], [True], 0, [])),
        (AZUL, 2, ["BBBB"] * 7),  # the bag has 20
        (AZUL, 2, ["BYRK"] * 6),
        (AZUL, 2, ["BYRK"] * 6 + ["BYRX"]),
        (AZUL, 2, [["B"]] * 7),
    ],
)
def test_a_roll_that_chance_cannot_make_is_refused(game, move, roll):
    description, specs = game
    record = json.loads(played(description, *specs).recording())
    record["moves"][move - 1]["actions"] = [roll]
    with pytest.raises(RecordingError, match=f"move {move} is not one that chance could make"):
        read(json.dumps(record), type(description))


@pytest.mark.parametrize(
    ("key", "row", "text", "message"),
    [
        ("board", 0, "...", "'board' does not have 11 rows of 11"),
        ("board", 0, "b" * 11, "cannot start with the tile 'b'"),
        ("board", 1, "." * 11, "lacks an agent"),
        ("hidden", 1, ".K" + "." * 9, "'K' cannot be hidden under '0'"),
        ("hidden", 1, "....é" + "." * 6, "'é' cannot be hidden under 'w'"),
    ],
)
def test_a_bad_board_of_pommerman_is_refused(key, row, text, message):
    record = json.loads(played(POMMERMAN[0], *POMMERMAN[1]).recording())
    record["options"][key][row] = text
    with pytest.raises(RecordingError, match=message):
        read(json.dumps(record), PommermanDescription)


def test_a_recording_of_version_1_opens_without_its_maze_or_its_agent():
    run = read(VERSION_1)
    assert (run.match.state.score, run.caption(1, None), run.caption(2, None)) == (
        518,
        ("East", "Go."),
        ("East", "Again."),
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"Again."]}]}', '"A', "damaged or cut short"),
        ('"version":1', '"version":3', "newer release.*Upgrade"),
        ('"game":"pacman"', '"game":"chess"', "newer release.*'chess'"),
        ("[518,", "[519,", "do not lead to its scores"),
        ('["West"]', '["North"]', "move 2 is not what the rules give"),
        ('["West"]', '["West","West"]', "move 2 is not"),
        ('{"actions":["West"]},', "", "move 2 is not"),
        ('"Again."]}', '"Again."]},{"actions":["West"]}', "move 4 is not"),
        ('"finished"', '"quit"', "do not lead to the outcome 'quit'"),
        ('["gone.py:Mine"]', "[]", "0 agents for 1 seats"),
        ("%P..", "% ..", "damaged: .*no Pac-Man"),
        ('"ghosts":1,', "", "'ghosts' is missing"),
    ],
)
def test_a_bad_recording_gets_a_message_that_names_the_fault(old, new, message):
    with pytest.raises(RecordingError, match=f"game.json: .*{message}"):
        read(VERSION_1.replace(old, new))


@pytest.mark.parametrize("value", [None, -1, 1.5, True, "x", [], [[]], {}, {"a": 1}], ids=repr)
def test_any_changed_value_gives_the_whole_game_or_a_recording_error(value):
    for number, _ in enumerate(places(json.loads(VERSION_1))):
        record = json.loads(VERSION_1)
        holder, key = list(places(record))[number]
        holder[key] = value
        with suppress(RecordingError):
            assert read(json.dumps(record)).match.state.score == 518

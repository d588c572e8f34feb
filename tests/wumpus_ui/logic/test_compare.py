import json
from pathlib import Path


def test_a_difference_comes_with_a_world_and_a_plain_sentence(wumpus):
    run = wumpus("logic compare", "A | B", "A xor B")
    assert run.code == 0 and "weaker" in run.out and "xor" not in run.out
    assert run.out.endswith("Here your sentence is true, and the key is false.\n")
    assert r"\lor" in wumpus("logic compare --format latex", "A | B", "A xor B").out


def test_the_background_may_be_a_file_and_the_result_data(wumpus, folder):
    Path("weather.kb").write_text("Rain -> Wet\n")
    data = json.loads(wumpus("logic compare Rain Wet weather.kb --json").out)
    assert (data["relation"], data["witness"]) == ("stronger", {"Rain": False, "Wet": True})


def test_bad_input_names_its_place(wumpus):
    assert wumpus("logic compare A").code == 2
    run = wumpus("logic compare A B&")
    assert run.code == 2 and "<key>" in run.err

"""What the commands say about the score."""

import csv
import json

from planners.arena import Result
from wumpus import load_cave
from wumpus.scoring.bench import Batch, Game, MapCave
from wumpus_ui.main import main


def output(capsys, *arguments):
    assert main(list(map(str, arguments))) == 0
    return capsys.readouterr().out


def test_the_report_ends_with_the_gold_left_and_the_scores_to_compare(capsys):
    ending = " ".join(output(capsys, "file", "original.txt").partition("Outcome")[2].split())
    assert "10 g g o o P" in ending
    assert "3 o o o o o o o G o o" in ending
    assert "Left gold in (8,3): the agent sensed a breeze in each room" in ending
    assert "Score -730 Compare Leaving at once scores 10." in ending
    assert ending.endswith("the best score is 200: taking 6 gold and clearing the cave.")


def test_where_wumpuses_move_no_best_score_is_given(capsys):
    report = output(capsys, "random", "--rules", "hcmus-2025-moving", "--seed", 1)
    assert report.endswith("Leaving at once scores 0.\n")


def test_bench_gives_every_game_the_best_score_and_replaces_a_table_without_it(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = tmp_path / "games.csv"
    table.write_text(",".join(Game._fields[: Game._fields.index("best_score")]) + "\n")
    arguments = "original.txt", "--agent", "logical", "hunter", "--jobs", 1, "--csv", table, "--json"
    games = json.loads(output(capsys, "bench", *arguments))["games"]
    assert [game["best_score"] for game in games] == [200, 200]
    rows = csv.DictReader(table.read_text("utf-8-sig").splitlines())
    assert [row["best_score"] for row in rows] == ["200", "200"]


def test_a_result_that_was_saved_without_the_best_score_gets_it():
    batch = Batch([MapCave("original", load_cave("original.txt"))], ["logical"], games=1, seed=1)
    [game] = batch.finished({"1 logical": Result("1 logical", {"outcome": "climbed", "score": -730})})
    assert (game.score, game.best_score) == (-730, 200)


def test_the_json_has_the_best_score_or_null(capsys):
    assert json.loads(output(capsys, "file", "original.txt", "--json"))["best_score"] == 200
    assert (
        json.loads(output(capsys, "random", "--rules", "hcmus-2025-moving", "--json"))["best_score"] is None
    )


def test_the_points_price_a_climb_and_a_shot_as_the_log_does(capsys):
    report = " ".join(output(capsys, "file", "fumes", "--rules", "hcmus-2024", "--tries", 2).split())
    assert "Points actions -280 arrows -200 gold +15000 climb +10 Score 14530" in report

"""`bench` as a teacher uses it: a whole class's files, folders of maps, and the assignments' rules."""

import json
from pathlib import Path
from statistics import fmean

import pytest

from wumpus import RULES, load_cave, play
from wumpus.agents import find_agent
from wumpus.agents.students import uci
from wumpus.generate import draw_cave

MY_AI = """
import os, sys
from Agent import Agent
{top}
class MyAI(Agent):
    def __init__(self):
        {made}
    def getAction(self, *senses):
        print("thinking")
        {move}
        return Agent.Action.CLIMB
"""
LOOP = "open('loops', 'a').write('x'); sum(range(10**18))"
LEARNER = """
import Action
plans = [[Action.GOFORWARD, Action.GRAB, Action.TURNLEFT, Action.TURNLEFT, Action.GOFORWARD, Action.CLIMB],
         [Action.CLIMB]]
def PyAgent_Constructor(): pass
def PyAgent_Destructor(): pass
def PyAgent_Initialize(): pass
def PyAgent_Process(*senses): return plans[-1].pop(0)
def PyAgent_GameOver(score): plans.pop()
"""


def student(name, top="", made="pass", move="pass"):
    Path(name).mkdir()
    Path(name, "MyAI.py").write_text(MY_AI.format(top=top, made=made, move=move))
    return f"{name}/MyAI.py"


def test_a_broken_file_gets_a_row_with_its_cause_and_the_rest_are_scored(wumpus):
    causes = {
        student("syntax", top="def ("): "syntax/MyAI.py:4: SyntaxError",
        student("exits", top="sys.exit(3)"): "exits/MyAI.py:4: SystemExit",
        student("quits", made="sys.exit()"): "SystemExit() when it was made",
        student("leaves", move="exit()"): "at action 1",
        student("draws", move="import random; random.choice([])"): "(MyAI.py:10)",
        student("asks", move="input()"): "EOFError",
        student("wanders", top="os.chdir(os.path.dirname(__file__))"): "-1.0 to -1.0",
        student("good"): "0.0%",
    }
    code, out, err = wumpus("bench --rules uci --games 4 --quiet --agent", *causes)
    rows = out.splitlines()[-len(causes) :]
    assert (code, err) == (0, "") and rows[-1].split()[1:3] == ["4", "-1.0"]
    for row, (spec, cause) in zip(rows, causes.items(), strict=True):
        assert row.startswith(spec) and cause in row


@pytest.mark.parametrize("where", ["top", "move"])
def test_an_endless_loop_costs_only_a_few_time_outs(wumpus, where):
    agents = student("loop", **{where: LOOP}), student("good")
    line = "bench --rules uci --games 30 --time-limit 0.4 --jobs 2 --json --journal kept --agent"
    loop, good = json.loads(wumpus(line, *agents).out)["agents"]
    assert (loop["forfeits"], good["forfeits"], good["games"]) == (30, 0, 30) and "overran" in loop["cause"]
    assert 3 <= len(Path("loops").read_text()) <= 6


def test_the_tries_at_a_cave_share_an_agent_and_count_as_one_sample(wumpus):
    Path("PyAgent.py").write_text(LEARNER)
    result = json.loads(
        wumpus("bench cave.txt --rules wsu --games 2 --tries 2 --json --agent PyAgent.py").out
    )
    assert [(game["attempt"], game["score"]) for game in result["games"]] == [(1, -1), (2, 994)] * 2
    [agent] = result["agents"]
    assert agent["score"] == {"mean": 496.5, "interval": [496.5, 496.5]}
    assert (agent["games"], agent["success_rate"], result["complete"]) == (4, 0.5, True)


def test_an_assignments_games_follow_from_their_seeds(wumpus):
    rules = RULES["hcmus-2025-moving"]
    result = json.loads(wumpus(f"bench --rules {rules.name} --games 30 --seed 1 --json --agent random").out)
    seeds = [game["seed"] for game in result["games"]]
    episodes = [play(draw_cave(rules, seed=seed), "random", rules, seed=seed) for seed in seeds]
    assert [game["cause"] for game in result["games"]] == [episode.cause for episode in episodes]
    assert result["agents"][0]["success_rate"] == fmean(episode.success for episode in episodes)


def test_a_folder_gives_its_maps_in_order_and_a_shared_warning_once(wumpus):
    Path("worlds").mkdir()
    assert "holds no map" in wumpus("bench worlds --agent random").err
    for name in "w10.txt", "w2.txt", "w1":
        Path("worlds", name).write_text("3\nW.-.W\n-.-.-\nA.G.-\n")
    Path("worlds/.DS_Store").write_bytes(b"\0")
    Path("worlds/README.md").write_text("Our worlds")
    code, out, err = wumpus("bench worlds --rules uci --json --agent random")
    assert [Path(game["cave"]).name for game in json.loads(out)["games"]] == ["w1", "w2.txt", "w10.txt"]
    assert (code, err.count("2 Wumpuses"), err.count("left out README.md")) == (0, 1, 1)
    Path("worlds/w3.txt").write_text("damaged")
    code, _, err = wumpus("bench worlds --agent random")
    assert code == 2 and "w3.txt" in err


def test_a_folder_of_students_gives_each_a_row_and_names_who_handed_in_nothing(wumpus):
    for folder in "class/cy", "class/bo/Python_Shell_of_the_course", "class/__MACOSX":
        Path(folder).mkdir(parents=True)
    assert "holds no MyAI.py" in wumpus("bench --rules uci --agent class").err
    files = student("class/al"), student("class/bo/Python_Shell_of_the_course/src")
    student("class/__MACOSX/al")
    Path("class/al/Agent.py").write_text(
        Path(uci.__file__).with_name("uci_modules").joinpath("Agent.py").read_text()
    )
    code, out, err = wumpus("bench --rules uci --games 2 --json --agent class")
    assert [(Path(row["agent"]), row["forfeits"]) for row in json.loads(out)["agents"]] == [
        (Path(file), 0) for file in files
    ]
    assert code == 0 and err.endswith("was found for cy.\n")


def test_a_students_gambles_and_untried_rooms_are_counted(wumpus):
    Path("pit.txt").write_text("3\nW.-.G\n-.-.-\nA.-.P\n")
    agents = student("rash", move="return Agent.Action.FORWARD"), student("timid"), "logical"
    line = "bench pit.txt --rules uci --agent"
    rows = json.loads(wumpus(line, *agents, "--json").out)["agents"]
    assert [(row["unproven_moves"], row["untried_rooms"]) for row in rows] == [(1, 1), (0, 2), (None, None)]
    assert ["rash/MyAI.py", "1.00", "1.00"] in map(str.split, wumpus(line, *agents).out.splitlines())


def test_one_game_and_its_replay_report_the_audit_too(wumpus):
    Path("pit.txt").write_text("3\nW.-.G\n-.-.-\nA.-.P\n")
    line = f"file pit.txt --rules uci --agent {student('rash', move='return Agent.Action.FORWARD')}"
    words = "1 move into a room not proven safe, 1 safe room never tried"
    assert words in wumpus(line, "--record", "game.json").out
    assert words in wumpus("replay game.json").out
    assert "Audit" not in wumpus("file pit.txt --rules uci").out
    assert json.loads(wumpus(line, "--json").out)["unproven_moves"] == 1
    tries = json.loads(wumpus(line, "--json", "--tries", "2").out)["tries"]
    assert [(each["unproven_moves"], each["untried_rooms"]) for each in tries] == [(1, 1), (1, 1)]


@pytest.mark.parametrize("line", ["bench --games 2", "bench --random-textbook", "file textbook", "random"])
def test_a_student_plays_under_its_own_rules_unless_others_are_named(wumpus, line):
    line += f" --seed 1 --json --agent {student('alice')}"
    code, out, err = wumpus(line)
    assert (code, json.loads(out)["rules"], err.replace("thinking\n", "")) == (0, "uci", "")
    _, out, err = wumpus(f"{line} --rules course")
    assert json.loads(out)["rules"] == "course" and "--rules uci" in err


def test_python_too_plays_the_rules_that_an_agent_or_a_cave_was_made_for(wumpus):
    spec, cave = student("alice"), load_cave("textbook")
    assert [play(cave, agent).score for agent in (spec, find_agent(spec))] == [-1, -1]
    assert play(cave, spec, RULES["course"]).score == 10
    assert play(load_cave("fumes")).gold == 3


def test_a_batch_that_was_made_for_two_sets_of_rules_is_refused(wumpus):
    Path("PyAgent.py").write_text(LEARNER)
    code, out, err = wumpus("bench --agent PyAgent.py", student("alice"))
    assert (code, out) == (2, "") and "wsu for PyAgent.py; uci for alice/MyAI.py" in err
    assert "--rules hcmus-2024 or --rules course" in wumpus("bench fumes original --agent logical").err
    assert json.loads(wumpus("file fumes --json").out)["rules"] == "hcmus-2024"
    Path("unclear.txt").write_text("2\nH_P.PG\nA.-\n")
    assert "PG in (2,2) is unclear" in wumpus("file unclear.txt").err


def test_a_file_handed_in_under_another_case_comes_before_the_base_class(wumpus):
    Path(student("al")).rename("al/myAI.py")
    Path("al/Agent.py").write_text((Path(uci.__file__).with_name("uci_modules") / "Agent.py").read_text())
    assert scores(wumpus("bench --games 1 --json --agent al")) == [(str(Path("al/myAI.py")), "climbed", -1)]


def test_a_missing_file_is_a_mistake_in_the_command(wumpus):
    code, _, err = wumpus("bench --rules uci --agent", student("alice"), "bob/MyAI.py")
    assert code == 2 and "cannot read bob/MyAI.py" in err


def test_a_students_chdir_lasts_through_its_game_and_moves_no_output(wumpus):
    spec = student("ann", top="os.chdir(os.path.dirname(__file__))", move="open('notes.txt').close()")
    Path("ann/notes.txt").touch()
    home, outputs = Path.cwd(), "--save map.txt --actions log.txt --record game.json"
    code, out, _ = wumpus(f"random --rules uci --agent {spec} --tries 2 --json {outputs}")
    assert (code, [each["outcome"] for each in json.loads(out)["tries"]]) == (0, ["climbed"] * 2)
    assert all((home / name).is_file() for name in outputs.split()[1::2])


def test_a_chdir_while_one_agent_loads_moves_neither_its_file_nor_the_csv(wumpus):
    Path("away").mkdir()
    Path("mine.py").write_text("import os; os.chdir('away')\n" + Path("mine.py").read_text())
    csv = Path("marks.csv").resolve()
    assert wumpus("bench cave.txt --agent mine.py:Chatty --jobs 1 --csv marks.csv").code == 0
    assert ",climbed," in csv.read_text()


def test_a_saved_page_names_no_folder(wumpus):
    spec, cave = Path(student("private")).resolve(), Path("private/cave.txt").resolve()
    cave.write_text("W.G\n-.-\n")
    assert wumpus("file --rules uci --html page.html", "--agent", str(spec), str(cave)).code == 0
    page = Path("page.html").read_text("utf-8")
    assert "agent MyAI.py" in page
    assert "cave.txt: there is no agent" in page
    assert "private" not in page


def test_a_batch_takes_the_counts_and_the_pit_chance_that_one_game_does(wumpus):
    caves = "--rules hcmus-2025 --size 4 --wumpuses 3 --pit-chance 0.05 --agent random --json"
    batch = json.loads(wumpus(f"bench {caves} --games 3 --seed 1 --jobs 1").out)
    assert "4x4 rooms, 3 Wumpuses, pit chance 0.05" in batch["caves"]
    for game in batch["games"]:
        alone = json.loads(wumpus(f"random {caves} --seed {game['seed']}").out)
        assert (alone["score"], len(alone["steps"])) == (game["score"], game["actions"])
    assert "Name no others" in wumpus("bench cave.txt --agent random --pits 3").err


def scores(result):
    return [(game["agent"], game["outcome"], game["score"]) for game in json.loads(result.out)["games"]]


@pytest.mark.parametrize("jobs", [1, 3])
def test_what_one_student_sets_reaches_no_other_student_and_no_later_game(wumpus, jobs):
    deep = "down = lambda n: n and down(n - 1); down(300); import math, random; assert random.choice([1])"
    harm = "sys.setrecursionlimit(100); random.choice = None; math.sqrt = None"
    agents = student("al", top=f"{deep}; {harm}"), student("bo", top=f"{deep}; math.sqrt(4)")
    result = wumpus(f"bench --rules uci --games 4 --jobs {jobs} --json --agent", *agents)
    assert scores(result) == [(agent, "climbed", -1) for agent in agents] * 4


def test_each_student_of_a_large_class_has_a_process_that_lasts(wumpus):
    agents = [student(f"s{n}", top=f"open('s{n}/ids', 'a').write(f'{{os.getpid()}} ')") for n in range(12)]
    result = wumpus("bench --rules uci --games 3 --jobs 1 --json --agent", *agents)
    assert scores(result) == [(agent, "climbed", -1) for agent in agents] * 3
    processes = [set(Path(f"s{n}/ids").read_text().split()) for n in range(12)]
    assert {len(each) for each in processes} == {1} and len(set.union(*processes)) == 12

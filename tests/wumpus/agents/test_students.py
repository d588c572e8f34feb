import gc
from pathlib import Path

import pytest

from wumpus import RULES, Action, Cave, SpecError, play, play_tries
from wumpus.agents import find_agent
from wumpus.agents.students import course_of

UCI, WSU = RULES["uci"], RULES["wsu"]
CAVE = Cave(4, 4, pits=[(3, 1)], wumpuses=[(1, 2)], gold=[(2, 1)])

MY_AI = """
from Agent import Agent

class MyAI ( Agent ):
    def __init__(self):
        self.plan = iter(["FORWARD", "GRAB", "TURN_LEFT", *["TURN_RIGHT"] * 3, "FORWARD", "SHOOT", "CLIMB"])

    def getAction(self, stench, breeze, glitter, bump, scream):
        print(stench, breeze, glitter, bump, scream)
        return Agent.Action[next(self.plan)]
"""
AGENT = """
import Action, Orientation
from Percept import Percept

class Agent:
    def Initialize(self):
        self.plan = iter([Action.GOFORWARD, Action.GRAB, Action.TURNLEFT, Action.TURNRIGHT, Action.TURNRIGHT,
                          Action.TURNRIGHT, Action.GOFORWARD, Action.SHOOT, Action.CLIMB])

    def Process(self, percept):
        assert isinstance(percept, Percept) and Orientation.DOWN == 3
        print(percept.stench, percept.breeze, percept.glitter, percept.bump, percept.scream)
        return next(self.plan)

    def GameOver(self, score):
        pass
"""
PY_AGENT = """
import Action
deaths = 0

def PyAgent_Constructor(): print("constructor")
def PyAgent_Destructor(): print("destructor")
def PyAgent_Initialize(): print("initialize")

def PyAgent_Process(*senses):
    print(*senses)
    return Action.CLIMB if deaths else Action.GOFORWARD

def PyAgent_GameOver(score):
    global deaths
    deaths += score < -1000
    print("over", score)
"""
PLAN = ["forward", "grab", "left", "right", "right", "right", "forward", "shoot", "climb"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text)
    return name


@pytest.mark.parametrize(
    ("spec", "text", "rules", "score"),
    [
        ("MyAI.py", MY_AI, UCI, 1000 - 9 - 10),
        ("MyAI.py:MyAI", MY_AI, UCI, 981),
        ("alice/final (2).py", "\ufeff" + MY_AI.replace("MyAI", "Alice").replace("\n", "\r\n"), UCI, 981),
        ("Agent.py", AGENT, WSU, 1000 - 8 - 10),
        ("bob_hw5.py", AGENT.replace("percept", "p"), WSU, 982),
    ],
)
def test_a_students_file_plays_under_any_name_and_prints_aside(capsys, spec, text, rules, score):
    save(spec.partition(":")[0], text)
    episode = play(CAVE, spec, rules)
    assert ([step.action.value for step in episode.steps], episode.score) == (PLAN, score)
    assert course_of(spec).rules == rules
    out, err = capsys.readouterr()
    assert (out, err.splitlines()[:2]) == (
        "",
        ["True False False False False", "False True True False False"],
    )


def test_globals_last_through_a_caves_tries_and_no_longer(capsys):
    maker = find_agent(save("PyAgent.py", PY_AGENT))
    for _ in range(2):
        assert [episode.score for episode in play_tries(CAVE, maker, WSU, 2)] == [-1002, -1]
        first = ["constructor", "initialize", "1 0 0 0 0", "0 1 1 0 0", "over -1002"]
        second = ["initialize", "1 0 0 0 0", "over -1", "destructor"]
        assert capsys.readouterr().err.splitlines() == first + second


def test_the_students_own_modules_come_first_and_remember_no_cave():
    save("Action.py", "GOFORWARD = CLIMB = 5\nimport Orientation\nruns = []")
    spec = save("PyAgent.py", PY_AGENT + "Action.runs.append(1)\nassert Action.runs == [1]")
    assert [play(CAVE, spec, WSU).outcome for _ in range(2)] == ["climbed"] * 2


def test_a_copy_of_the_shells_base_class_serves_as_well():
    names = "TURN_LEFT TURN_RIGHT FORWARD SHOOT GRAB CLIMB"
    save("Agent.py", f"import enum\nclass Agent:\n    Action = enum.Enum('Action', '{names}')\n    own = 1")
    assert play(CAVE, save("MyAI.py", MY_AI + "MyAI.own"), UCI).score == 981


@pytest.mark.parametrize("answer", ["None", "6", "'climb'", "[]"])
def test_any_other_answer_wastes_a_turn_until_the_shell_stops_the_game(answer):
    episode = play(CAVE, save("MyAI.py", MY_AI.replace("Agent.Action[next(self.plan)]", answer)), UCI)
    assert (episode.outcome, episode.score, episode.path) == ("stopped", -1001, [(1, 1)])
    assert "wasted" in episode.steps[0].reason


@pytest.mark.parametrize("answer", ["None", "-1", "6", "[]"])
def test_a_number_that_is_no_action_forfeits(answer):
    episode = play(CAVE, save("Agent.py", AGENT.replace("next(self.plan)", answer)), WSU)
    assert episode.outcome == "forfeited" and f"answered {answer}," in episode.cause


def test_what_an_agent_prints_as_it_is_collected_stays_out_of_the_report(capsys):
    play(CAVE, save("MyAI.py", MY_AI + "    def __del__(self): print('bye')"), UCI)
    gc.collect()
    out, err = capsys.readouterr()
    assert out == "" and "bye" in err


@pytest.mark.parametrize(
    ("spec", "text", "message"),
    [
        ("MyAI.py", "", "Define a class MyAI"),
        ("MyAI.py:Other", MY_AI, "no agent 'Other'"),
        ("MyAI.py:MyAI:depth=2", MY_AI, "takes no options"),
        ("PyAgent.py", 'import Action\nprint "hello"', "PyAgent.py:2: SyntaxError"),
        ("PyAgent.py", "from Agent import Agent\n" + PY_AGENT, "No module named 'Agent'"),
        ("Agent.py", "class Mine:\n    def act(self, percept): ...", "Write Agent.py:Mine"),
    ],
)
def test_a_file_that_cannot_play_is_refused_with_the_cause(spec, text, message):
    save(spec.partition(":")[0], text)
    with pytest.raises(SpecError, match=message):
        find_agent(spec)


def test_an_agent_for_this_program_may_have_modules_with_the_courses_names():
    save("Agent.py", "class Base:\n    def __init__(self, _): ...\n    def act(self, _): return 'climb'")
    save("mine.py", "from Agent import Base\nclass Mine(Base): ...")
    assert [step.action for step in play(CAVE, "mine.py:Mine").steps] == [Action.CLIMB]

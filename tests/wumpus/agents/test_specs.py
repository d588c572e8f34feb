import pytest

from wumpus import COURSE, Action, Briefing, Percept, SpecError
from wumpus.agents import AGENTS, find_agent, make_agent

BRIEFING = Briefing(rules=COURSE, width=4, height=4, start=(1, 1))


@pytest.mark.parametrize("name", AGENTS)
@pytest.mark.parametrize("engine", ["sat", "resolution"])
def test_every_built_in_agent_grabs_the_gold_at_its_feet(name, engine):
    assert make_agent(name, BRIEFING, engine=engine).act(Percept(glitter=True)) is Action.GRAB


def test_the_engine_in_a_spec_beats_the_default():
    assert find_agent("logical", engine="resolution").keywords == {"engine": "resolution"}
    assert find_agent("logical:engine=sat", engine="resolution").keywords == {"engine": "sat"}


@pytest.mark.parametrize(("spec", "engine"), [("logical", "magic"), ("logical:engine=magic", "sat")])
def test_a_wrong_engine_is_refused_before_an_agent_is_made(spec, engine):
    with pytest.raises(SpecError, match="sat or resolution"):
        find_agent(spec, engine=engine)


def test_a_wrong_name_lists_the_agents():
    with pytest.raises(SpecError, match="Choose logical"):
        find_agent("clever")


def test_a_users_agent_gets_the_briefing_and_keeps_its_own_engine(tmp_path):
    (tmp_path / "mine.py").write_text(
        "class Mine:\n"
        "    def __init__(self, briefing, *, engine='steam'): self.given = briefing, engine\n"
        "    def act(self, percept): ...\n"
    )
    assert make_agent(f"{tmp_path}/mine.py:Mine", BRIEFING, engine="resolution").given == (BRIEFING, "steam")


def test_a_class_that_cannot_act_is_refused(tmp_path):
    (tmp_path / "mine.py").write_text("class Idle: ...")
    with pytest.raises(SpecError, match=r"act\(self, percept\)"):
        find_agent(f"{tmp_path}/mine.py:Idle")

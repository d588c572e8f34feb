import json
import re

import pytest

from benchmarks.large import large_cave
from kb import KB, parse
from kb.proofs.proof import PAGE
from tests.wumpus.agents.test_logical import scattered
from tests.wumpus.closure import beside
from tests.wumpus.test_episode import CAVE, FETCH, scripted
from wumpus import COURSE, RULES, TEXTBOOK, load_cave
from wumpus.episode import Run
from wumpus.knowledge.commentary import LONG_PROOF, Reason
from wumpus.recording import Setting
from wumpus_ui.games.cave import precedents
from wumpus_ui.games.cave.playthrough import CavePlaythrough
from wumpus_ui.play.session import Document


def played(cave, agent="logical", rules=COURSE, tell_counts=False, spec=None):
    game = CavePlaythrough(
        Run(cave, agent, rules, tell_counts=tell_counts, seed=0), Setting("cave", spec or agent)
    )
    game.finish()
    return game.run, json.loads(json.dumps(Document(game).whole()))


@pytest.mark.parametrize("rules", [COURSE, TEXTBOOK], ids=lambda rules: rules.name)
def test_every_room_that_the_agent_decided_has_a_reason_from_the_sentences_told_by_then(rules):
    run, document = played(load_cave("original.txt"), "hunter", rules)
    told = set()
    for step, frame in zip(run.steps, document["frames"], strict=False):
        told.update(frame.get("told", ()))
        findings = frame.get("findings", [])
        assert [(tuple(found["room"]), found["status"]) for found in findings] == list(step.learned)
        for why in (found["why"] for found in findings):
            assert set(why["sentences"]) <= told
            assert KB(*why["sentences"]).ask(why["query"])
            assert why["clues"] and why["proof"][-1][0] == "false"


@pytest.mark.parametrize("rules", ["course", "hcmus-2024", "hcmus-2025-moving"])
def test_a_proof_that_was_moved_from_another_room_holds_line_by_line(rules):
    frames, told = played(large_cave(12), rules=RULES[rules])[1]["frames"], set()
    for frame in frames:
        told.update(frame.get("told", ()))
        for found in frame.get("findings", ()):
            why, clauses = found["why"], []
            assert set(why["sentences"]) <= told and "{},{}".format(*found["room"]) in why["query"]
            sources = {f"from {each}": each for each in why["sentences"]}
            sources["from the negated query"] = f"~({why['query']})"
            for clause, reason in why["proof"]:
                clauses.append(set(clause.split(" | ")) - {"false"})
                if step := re.fullmatch(r"resolve (\d+), (\d+) on (.+)", reason):
                    both, pair = (
                        clauses[int(step[1]) - 1] | clauses[int(step[2]) - 1],
                        {step[3], f"~{step[3]}"},
                    )
                    assert pair <= both and clauses[-1] == both - pair
                else:
                    assert KB(sources[reason]).ask(clause)
            assert not clauses[-1]


def test_just_the_long_proofs_have_an_explanation_and_each_of_its_steps_follows():
    frames = played(large_cave(12))[1]["frames"]
    whys = [found["why"] for frame in frames for found in frame.get("findings", ())]
    assert all(("steps" in why) == (len(why["proof"]) > LONG_PROOF) for why in whys)
    explained = [why for why in whys if "steps" in why]
    assert len(explained) > 4
    for why in explained:
        known = set()
        for conclusions, sentences, facts in why["steps"]:
            assert set(sentences) <= set(why["sentences"]) and set(facts) <= known
            assert all(map(KB(*sentences, *facts).ask, conclusions))
            known.update(conclusions)
        assert why["query"] in known


def test_a_proof_longer_than_a_page_is_given_step_by_step():
    chain = ["A0", *(f"A{i} -> A{i + 1}" for i in range(PAGE))]
    query = parse(f"A{PAGE}")
    rows = precedents.why(Reason(query, [*map(parse, chain)], [], KB(*chain).prove(query)))["proof"]
    assert [reason.split()[0] for _, reason in rows].count("resolve") == PAGE + 1


def test_the_clues_of_the_textbooks_pit_are_the_percepts_that_the_book_uses():
    _, document = played(load_cave("textbook"), rules=TEXTBOOK)
    findings = [found for frame in document["frames"] for found in frame.get("findings", ())]
    why = next(found["why"] for found in findings if found["room"] == [3, 1])
    assert {"a breeze in (2,1)", "no breeze in (1,2)"} <= {clue["text"] for clue in why["clues"]}


@pytest.mark.parametrize("tell_counts", [False, True])
@pytest.mark.parametrize("seed", range(20))
def test_both_worlds_of_an_unknown_room_explain_every_percept(seed, tell_counts):
    cave = scattered(seed)
    _, document = played(cave, "hunter", tell_counts=tell_counts)
    marks, doubts, sensed = {"pit": set(), "wumpus": set(), "safe": set()}, {}, {}
    for frame in document["frames"]:
        sensed[tuple(frame["room"])] = frame.get("percept", [])
        if "killed" in frame:  # what was smelt beside it is out of date
            for room in beside(cave, tuple(frame["killed"])):
                if room in sensed and room != tuple(frame["room"]):
                    sensed[room] = [*sensed[room], "stale"]
            marks["wumpus"].discard(tuple(frame["killed"]))
        for found in frame.get("findings", ()):
            marks[found["status"]].add(tuple(found["room"]))
        doubts |= {tuple(doubt["room"]): doubt for doubt in frame.get("doubts", ())}
        for room in frame.get("settled", ()):
            del doubts[tuple(room)]
        for room, doubt in doubts.items():
            others = {r: other["usually"] for r, other in doubts.items() if other["group"] != doubt["group"]}
            for kind in filter(doubt.get, ("safe", "unsafe")):
                pits = marks["pit"] | {
                    *map(tuple, doubt[kind]["pits"]),
                    *(r for r in others if "pits" in others[r]),
                }
                wumpuses = marks["wumpus"] | set(map(tuple, doubt[kind]["wumpuses"]))
                wumpuses |= {r for r in others if "wumpuses" in others[r]}
                assert (room in pits | wumpuses) == (kind == "unsafe")
                for place, percept in sensed.items():
                    near = set(beside(cave, place))
                    assert bool(near & pits) == ("breeze" in percept)
                    assert "stale" in percept or bool(near & wumpuses) == ("stench" in percept)


def test_the_size_for_each_step_does_not_grow_with_the_cave():
    small, large = (played(large_cave(size))[1]["frames"] for size in (15, 35))
    assert len(large) > 4 * len(small)
    assert len(json.dumps(large)) / len(large) < 1.3 * len(json.dumps(small)) / len(small)


def test_the_page_does_not_pass_off_the_built_in_proofs_as_those_of_a_users_agent():
    _, document = played(CAVE, scripted(FETCH), spec="mine.py:Mine")
    assert document["frames"][2]["reason"] == "it is in the script Learned: wind."
    assert "built-in knowledge base" in document["warnings"][0]

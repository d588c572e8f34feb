"""What an agent is told follows from its percepts and its briefing, with no step taken outside the KB."""

import re
from itertools import combinations, product

from kb import KB, parse
from tests.wumpus.agents.test_logical import scattered
from wumpus import COURSE, Cave, play
from wumpus.knowledge.commentary import Commentator
from wumpus.knowledge.tracker import Finding, Status
from wumpus.world import brief


def test_a_sentence_about_a_count_is_true_of_every_cave_with_that_count():
    kinds = set()
    for cave in (scattered(seed, size=4) for seed in range(300)):
        rooms = list(product(range(1, cave.width + 1), range(1, cave.height + 1)))
        told = [str(each) for step in play(cave, "logical", tell_counts=True).steps for each in step.told]
        for text in (text for text in told if "at_" in text):
            letter = parse(text).atoms[0][0]
            count, kb = len(cave.pits if letter == "P" else cave.wumpuses), KB(text)
            for layout in combinations(rooms, count):
                world = [f"{'~' * ((x, y) not in layout)}{letter}{x},{y}" for x, y in rooms]
                assert not kb.ask(f"~({' & '.join(world)})"), (text, layout)
            kinds.add("at_most" in text)
    assert kinds == {True, False}


def test_a_room_that_only_the_count_clears_is_explained_by_the_count_and_by_where_the_pit_is():
    cave = Cave(3, 3, (1, 1), pits=[(2, 2)], gold=[(3, 3)])
    commentator, action = Commentator(brief(cave, COURSE, tell_counts=True)[0]), None
    for step in play(cave, "logical", tell_counts=True).steps:
        commentator.follow(action, step.percept)
        action = step.action
        if (finding := Finding((3, 3), Status.SAFE)) in commentator.knowledge.learned:
            reason = commentator.explain(finding)
    assert parse("at_most(1; P2,2; P3,3)") in reason.sentences and reason.proof.check()
    clues = {clue.text for clue in reason.clues}
    assert clues >= {"the number of pits in the cave, which is 1", "a breeze in (1,2)", "a breeze in (2,1)"}


def test_every_reason_that_rests_on_a_count_names_the_count_and_the_rooms_that_it_left_out():
    wordings = set()
    crowded = Cave(3, 3, (1, 3), pits=[(2, 1), (3, 1), (3, 2)], wumpuses=[(1, 1)], gold=[(2, 2)])
    for cave in crowded, Cave(4, 4, (1, 4), [(1, 1), (4, 3), (4, 4)], [(1, 2)], [(2, 3), (4, 1)]):
        commentator, action = Commentator(brief(cave, COURSE, tell_counts=True)[0]), None
        for step in play(cave, "logical", tell_counts=True).steps:
            commentator.follow(action, step.percept)
            action = step.action
            for reason in map(commentator.explain, commentator.knowledge.learned):
                counts = {clue.text for clue in reason.clues if clue.text.startswith("the number")}
                assert bool(counts) == any(re.search(r"at_|-> ~W", str(each)) for each in reason.sentences)
                wordings |= counts
    assert "the number of Wumpuses in the cave, which is 1" in wordings
    assert any(text.endswith("not yet met") for text in wordings)

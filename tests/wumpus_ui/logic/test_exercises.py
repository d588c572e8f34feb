import json
import os
import re
import subprocess
import sys
from functools import partial
from itertools import islice, permutations, product
from pathlib import Path
from random import Random

import pytest

from kb import parse
from kb.exercises import resolution
from kb.exercises.sheets import different, shape_of
from kb.grading import grade
from tests import answer_keys
from tests.answer_keys import KINDS, exercises_in
from wumpus.knowledge.exercise import shape
from wumpus.things import PITS
from wumpus_ui.common.arguments import Parser, commands
from wumpus_ui.logic.arguments import logic

ROOT = Path(__file__).parents[3]


@pytest.mark.parametrize("kind", KINDS)
def test_the_key_is_confirmed_case_by_case_and_the_sheet_gives_nothing_away(wumpus, kind):
    assert wumpus(f"logic exercise {kind} --count 12 --seed 5 --output week/1").code == 0
    sheet, key = (Path(f"week/1/{kind}-{part}.md").read_text("utf-8") for part in ("sheet", "key"))
    exercises = dict(exercises_in(key))
    assert len(exercises) == 12 and "--seed 5" in key and "seed" not in sheet
    for question, solution in exercises.items():
        KINDS[kind](question, solution)
        assert question.strip() in sheet and solution.strip() not in sheet


@pytest.mark.parametrize("steps", [2, 3, 9])
def test_a_proof_has_the_chosen_number_of_steps(wumpus, steps):
    exercises = exercises_in(wumpus(f"logic exercise resolution --steps {steps} --count 4 --seed 1").out)[4:]
    assert len(exercises) == 4
    for question, solution in exercises:
        answer_keys.resolution(question, solution, steps)


def test_the_proof_in_a_latex_key_is_graded_correct(wumpus):
    command = "logic exercise resolution --count 1 --seed 2 --format latex --output . --json"
    data = json.loads(wumpus(command).out)
    [exercise], key = data["exercises"], Path(data["files"][1]).read_text("ascii")
    assert key.startswith(r"\documentclass")
    assert grade(key.partition("Solution}")[2], exercise["sentences"], exercise["answer"]).correct


def test_no_exercise_is_another_with_its_atoms_renamed_or_negated(wumpus):
    data = json.loads(wumpus("logic exercise resolution --steps 2 --count 10 --seed 1 --json").out)
    forms = set()
    for exercise in data["exercises"]:
        *premises, goal, _ = answer_keys.truth_table(*exercise["sentences"], exercise["answer"])
        images = []
        for order, flips in product(permutations(range(3)), product((0, 1), repeat=3)):
            moved = [
                sorted(tuple(r[i] ^ flips[i] for i in order) for r in rows) for rows in (goal, *premises)
            ]
            images.append((moved[0], sorted(moved[1:])))
        forms.add(str(min(images)))
    assert len(forms) == 10


def test_drawing_ends_when_the_shapes_run_out():
    assert 20 <= len(list(different(partial(resolution.draw, steps=2), seed=1))) < 40


def test_a_shape_survives_renaming_reordering_and_mirroring():
    for exercise in islice(filter(None, map(resolution.draw, map(Random, range(99)))), 5):
        swapped = str.maketrans("ABCDEG", "GCABED")
        renamed = [parse(str(sentence).translate(swapped)) for sentence in reversed(exercise.sentences)]
        assert shape_of(renamed) == shape_of(exercise.sentences) != shape_of(renamed[1:])
    east, north = ({(1, 1): [], room: [PITS]} for room in [(2, 1), (1, 2)])
    assert shape(east) == shape(north) != shape({(1, 1): [PITS], (2, 1): []})


def test_a_seed_gives_the_same_exercises_in_every_process():
    program = "from wumpus_ui.main import main\n"
    program += f"for kind in {list(KINDS)}: assert not main(['logic', 'exercise', kind, '--seed', '3'])"
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", program], cwd=ROOT, env=os.environ | {"PYTHONHASHSEED": n}
        )
        for n in "12"
    )
    assert first == second


def test_without_a_seed_the_key_says_how_to_make_it_again(wumpus):
    printed = wumpus("logic exercise cnf --count 2").out
    assert wumpus(re.search("again: `?(.*?)`?$", printed, re.MULTILINE)[1]).out == printed


def test_other_files_are_never_replaced(wumpus):
    command = "logic exercise horn --count 1 --output . --seed"
    assert wumpus(command, "1").code == wumpus(command, "1").code == 0
    Path("horn-sheet.md").unlink()
    result = wumpus(command, "2")
    assert result.code == 2 and "horn-key.md exists" in result.err and not Path("horn-sheet.md").exists()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("resolution --steps 2 --count 500", "at most 20"),
        ("resolution --steps 1", "from 2 to 20"),
        ("cnf --steps 3", "is for resolution"),
        ("cnf --count 1001", "at most 1,000"),
        ("cnf --output cave.txt", "it is a file"),
        ("cnf horn", "unrecognized arguments: horn"),
    ],
)
def test_what_cannot_be_made_is_refused(wumpus, options, cause):
    result = wumpus(f"logic exercise {options}")
    assert (result.code, result.out) == (2, "") and cause in result.err


def test_a_cnf_key_has_no_stage_for_a_connective_that_the_sentence_lacks(wumpus):
    key = wumpus("logic exercise cnf --count 3 --seed 4").out
    assert key.count("- Eliminate `<=>`") == 3 and "xor" not in key


def test_the_kinds_are_those_that_the_grammar_is_given():
    parser = Parser()
    commands(logic({"own": "kb.exercises.horn"}))(parser)
    assert parser.parse_args(["logic", "exercise", "own"]).kinds == {"own": "kb.exercises.horn"}

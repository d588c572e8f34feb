"""A file that names its logic."""

import pytest

from kb import KB, FolKB, ParseError
from kb.syntax.problem import read_problem

TOLD = ["Man(x) -> Mortal(x)", "Man(Ann)"]


def test_each_class_reads_the_file_of_its_logic_and_refuses_the_other(tmp_path):
    for logic, right, wrong in ("propositional", KB, FolKB), ("first-order", FolKB, KB):
        (file := tmp_path / "a.kb").write_text("\n".join([f"logic {logic}", *TOLD]))
        assert right.load(file).ask("Mortal(Ann)") == (right is FolKB)
        with pytest.raises(ParseError, match=f"a.kb:1:1: this line chooses {logic} logic"):
            wrong.load(file)


def test_the_line_holds_for_sentences_that_come_before_it_or_after():
    assert read_problem(["Red(x)", "logic first-order"]).is_first_order
    assert not read_problem(["logic propositional"], earlier=read_problem(TOLD)).is_first_order
    stated = read_problem(["logic propositional"])
    assert [given for given, _ in read_problem(TOLD, earlier=stated).pairs()] == TOLD
    with pytest.raises(ParseError):
        read_problem(["forall x. Man(x)"], earlier=stated)
    with pytest.raises(ParseError, match="chooses propositional"):
        read_problem([], "Man(x)", first_order=True, earlier=stated)
    assert len(read_problem(["logic", "logic | propositional"]).sentences) == 2

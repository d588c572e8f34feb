import sys

import pytest

from planners.arena import Journal, JournalError, Result

SETTINGS = {"seed": 1, "agents": ("a", "b")}


@pytest.fixture
def path(tmp_path):
    """A journal of two games."""
    with Journal(tmp_path / "journal", SETTINGS) as journal:
        journal.record(Result("1", {"score": 10}))
        journal.record(Result("2", failure="it crashed"))
    return journal.path


def test_a_torn_last_line_costs_only_its_own_game(path):
    path.write_bytes(path.read_bytes()[:-5])
    with Journal(path, SETTINGS, resume=True) as journal:
        journal.record(Result("3", 3))
    with Journal(path, SETTINGS, resume=True) as journal:
        assert list(journal.results.values()) == [Result("1", {"score": 10}), Result("3", 3)]


@pytest.mark.parametrize(
    ("old", "new", "resume", "message"),
    [
        ("", "", False, "already exists"),
        ('"seed": 1', '"seed": 2', True, "it has seed 2, not 1"),
        ('"version": 1', '"version": 9', True, "format 9"),
        ('{"journal"', "my notes", True, "is not a journal"),
        ('{"key": "1"', "?", True, ":2: this line is damaged"),
    ],
)
def test_a_journal_that_is_refused_is_left_as_it_was(path, old, new, resume, message):
    path.write_text(before := path.read_text().replace(old, new))
    with pytest.raises(JournalError, match=message):
        Journal(path, SETTINGS, resume=resume)
    assert path.read_text() == before


def test_a_journal_killed_before_its_first_line_is_begun_again(path):
    path.write_text("")
    with Journal(path, {"seed": 7}, resume=True):
        assert Journal.settings_of(path) == {"seed": 7}


@pytest.mark.skipif(sys.platform == "win32", reason="needs flock")
def test_two_runs_cannot_share_a_journal(path):
    with Journal(path, SETTINGS, resume=True), pytest.raises(JournalError, match="another run"):
        Journal(path, SETTINGS, resume=True)

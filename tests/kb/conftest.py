import pytest

from kb.clauses import cnf, store
from kb.engines import last_model, resolution, sat


@pytest.fixture(params=["usual limits", "tiny limits"])
def limits(request, monkeypatch):
    """With tiny limits, small test cases take the paths that otherwise only large inputs reach."""
    if request.param == "tiny limits":
        monkeypatch.setattr(cnf, "SMALL", 1)
        monkeypatch.setattr(last_model, "FLIPS", 1)
        monkeypatch.setattr(last_model, "LONG", 2)
        monkeypatch.setattr(store, "LONG", 2)
        monkeypatch.setattr(sat, "SWITCHED", 2)
        monkeypatch.setattr(sat, "DEAD_SWITCHES", 0)
        monkeypatch.setattr(resolution, "LOCAL_ROUNDS", 1)

import gc
import signal
from compileall import compile_dir

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
signal.signal(signal.SIGINT, signal.default_int_handler)  # a job in the background starts with it ignored
if hasattr(signal, "SIGHUP"):
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # and one under nohup with this one


def pytest_configure(config):
    """Many tests start the program. Where Python writes no bytecode, each would compile it afresh."""
    if not hasattr(config, "workerinput"):
        for package in "kb", "pathing", "planners", "wumpus", "wumpus_ui":
            compile_dir(config.rootpath / package, quiet=2)


def pytest_collection_finish():
    gc.freeze()  # or every full collection walks all the tests and libraries


@pytest.fixture(autouse=True)
def no_collector_callbacks():
    """Hypothesis times the collector from a callback, and Python drops an interrupt that falls in one."""
    gc.callbacks.clear()


@pytest.fixture(params=["sat", "resolution"])
def engine(request):
    return request.param


@pytest.fixture(params=[True, False], ids=["shortcuts", "engine alone"])
def shortcuts(request):
    return request.param

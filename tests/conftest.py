import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(params=["sat", "resolution"])
def engine(request):
    return request.param


@pytest.fixture(params=[True, False], ids=["shortcuts", "engine alone"])
def shortcuts(request):
    return request.param

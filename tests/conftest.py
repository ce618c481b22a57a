import os

import pytest
from hypothesis import HealthCheck, settings

from sparse_mines import COMPILED

from .gears import gears_fixture

settings.register_profile(
    "quick",
    max_examples=120 if COMPILED else 20,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile(
    "long", settings.get_profile("quick"), max_examples=1000, derandomize=False
)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))

gears = gears_fixture()


def pytest_collection_modifyitems(items):
    if not COMPILED:
        for item in items:
            if item.get_closest_marker("heavy"):
                item.add_marker(pytest.mark.skip(reason="too slow without the compiled kernel"))

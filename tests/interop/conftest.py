import os
import sys

import pytest


@pytest.fixture(scope="session")
def car_python():
    """A Python with a car's own packages, if ALVINN_CAR_PYTHON names one. See .ci/run."""
    return os.environ.get("ALVINN_CAR_PYTHON", sys.executable)

import os

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest

import alvinn
from alvinn.driving.drive import record_in_memory
from alvinn.pilot.model_file import load_bundled
from alvinn_sim.world import Course


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path_factory, monkeypatch):
    """A person's drive is saved unasked, in the current folder."""
    monkeypatch.chdir(tmp_path_factory.mktemp("here"))


@pytest.fixture(scope="session")
def teacher_drive():
    return record_in_memory(Course(seed=11), "teacher", 10)


@pytest.fixture(scope="session")
def teacher_model(teacher_drive):
    return alvinn.train([teacher_drive], seed=0)


@pytest.fixture(scope="session")
def bundled_models():
    return {name: load_bundled(name) for name in ("one-lane", "two-lane", "dirt", "highway")}

import io
import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import alvinn
from alvinn.cli.main import main


@pytest.fixture
def alvinn_says(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(command):
        with pytest.raises(SystemExit) as ending:
            main(command.split())
        return ending.value.code or capsys.readouterr().out

    return run


def test_record_train_evaluate_drive(alvinn_says):
    assert "150 frames" in alvinn_says("record lap --driver teacher --seconds 10 --seed 3")
    trained = json.loads(alvinn_says("train lap --out m.npz --holdout 0.2 --json"))
    assert trained["frames"] == 120
    assert trained["holdout_rmse"] < trained["holdout_constant_rmse"]
    score = json.loads(alvinn_says("evaluate m.npz --km 0.5 --json"))
    assert (score["km"], score["interventions"], score["autonomy_percent"]) == (0.5, 0, 100)
    assert score["offset_rms_m"] < score["offset_max_m"] < 0.3
    assert json.loads(alvinn_says("evaluate m.npz --recording lap --json"))["rmse"] < 0.03
    assert "0 interventions" in alvinn_says("drive m.npz --seconds 2")
    assert "already exists" in alvinn_says("train lap --out m.npz")
    assert "lap" in alvinn_says("record lap --driver novice")
    assert len(alvinn.open_recording("lap")) == 150


def test_the_bare_command_learns_then_drives_with_no_display(alvinn_says):
    result = json.loads(alvinn_says("--json --out learned.npz"))
    assert result["ready_seconds"] <= 10
    assert result["km"] > 0.15
    assert result["interventions"] == 0
    assert alvinn.load_model("learned.npz").layers == (960, 4, 30)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("drive --road moon", "one-lane, two-lane"),
        ("drive --weather hail", "clear, shadows"),
        ("drive --speed nan", "from 1 to 45"),
        ("drive --seed -1", "0 or more"),
        ("drive --size 10x10", "from 320x240"),
        ("drive --size big", "WIDTHxHEIGHT"),
        ("drive --video x.avi", ".mp4 or .gif"),
        ("drive --video x.gif --seconds 999", "Save an .mp4"),
        ("drive missing.npz", "does not exist"),
        ("evaluate --km 0", "above 0"),
        ("evaluate --km nan", "above 0"),
        ("evaluate --km inf", "at most"),
        ("evaluate --driver cat", "teacher, novice"),
        ("record x", "no display"),
        ("demo --driver keys --seconds 5", "no display"),
        ("demo --from missing.npz --record x", "does not exist"),
        ("demo --record x --out x", "needed by this run"),
        ("demo --record x --out x/log.csv", "needed by this run"),
        ("demo --out x.png --screenshot x.png", "Two outputs"),
        ("record x --driver teacher --screenshot x/frames/000001.png", "needed by this run"),
        ("record x --driver teacher --size big", "WIDTHxHEIGHT"),
        ("record x --driver cat", "keys, mouse"),
        ("record x --driver teacher --seconds 1e12", "ten hours"),
        ("record x --driver teacher --seconds -1", "ten hours"),
        ("train x --hidden 100000", "1 to 1024"),
        ("train x --hidden four", "such as 16,16"),
        ("train x --outputs 0", "1 to 1000"),
        ("train x --lambda nan", "Lambda"),
        ("train x --optimiser magic", "adam"),
        ("train x --out .", "is a folder"),
    ],
)
def test_a_mistake_gets_one_line_and_leaves_nothing(alvinn_says, tmp_path, command, words):
    message = alvinn_says(command)
    assert message.startswith("Error: ") and words in message and "\n" not in message
    assert not list(tmp_path.iterdir())


def test_help_does_not_wait_for_numpy():
    code = "import sys, alvinn.cli.main; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_python_records_in_memory_and_names_a_wrong_keyword(tmp_path):
    recording = alvinn.record(driver="teacher", seconds=1, seed=5, road="dirt")
    assert (len(recording), recording.rig.seed, recording.rig.road) == (15, 5, "dirt")
    assert alvinn.drive(seconds=1).km == 0.012
    assert not list(Path().iterdir())
    assert alvinn.record("lap", driver="novice", seconds=0.2, seed=np.int64(2)).rig.seed == 2
    with pytest.raises(alvinn.AlvinnError, match="Did you mean 'weather'"):
        alvinn.demo(wether="fog")


def test_going_on_from_a_model_saves_beside_it_and_the_hint_has_the_course(
    alvinn_says, bundled_models
):
    bundled_models["one-lane"].save("my-nets/a.npz")
    before = Path("my-nets/a.npz").read_bytes()
    said = alvinn_says("record lap --from my-nets/a.npz --driver teacher --seconds 2 --road dirt")
    assert str(Path("my-nets/a-corrected.npz")) in said.splitlines()[-1]
    assert alvinn.load_model("my-nets/a-corrected.npz").notes["frames"] == 30
    course = "--road dirt --weather fog --speed 9"
    said = alvinn_says(f"demo --from my-nets/a.npz --out b.npz --seconds 2 {course}")
    assert said.splitlines()[-2:] == [
        f"Next: alvinn drive b.npz {course}",
        "Saved the net as b.npz.",
    ]
    assert "needed" in alvinn_says("demo --from my-nets/a.npz --out my-nets/a.npz --overwrite")
    assert Path("my-nets/a.npz").read_bytes() == before


def test_a_name_that_a_windows_pipe_cannot_spell_is_no_crash(monkeypatch):
    pipe = io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True)
    monkeypatch.setattr(sys, "stdout", pipe)
    with pytest.raises(SystemExit) as ending:
        main(["record", "круг", "--driver", "teacher", "--seconds", "0.2"])
    assert not ending.value.code and b"Recorded 3 frames" in pipe.buffer.getvalue()


@pytest.mark.parametrize("module", ["alvinn_sim.env", "alvinn.pilot.model"])
def test_opencv_starts_no_threads(module):
    pytest.importorskip(module)
    code = f"import {module}, cv2; print(cv2.getNumThreads())"
    environment = {k: v for k, v in os.environ.items() if not k.startswith("OPENCV")}
    assert int(subprocess.check_output([sys.executable, "-c", code], env=environment)) <= 1

import json
import signal
import subprocess
import sys
import time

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


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_while_learning_keeps_the_drive_and_the_model(tmp_path):
    command = "demo --driver novice --record lap --out m.npz --seconds 9000"
    process = subprocess.Popen(
        [sys.executable, "-m", "alvinn", *command.split()],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while not (tmp_path / "lap/frames/000030.png").exists() and process.poll() is None:
        time.sleep(0.01)
    process.send_signal(signal.SIGINT)
    assert b"Traceback" not in process.communicate(timeout=60)[1]
    assert len(alvinn.open_recording(tmp_path / "lap")) >= 30
    assert alvinn.load_model(tmp_path / "m.npz").notes["frames"] >= 29

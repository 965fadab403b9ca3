import io
import json
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import alvinn
from alvinn.cli.main import main
from alvinn.pilot.model_file import load_bundled
from alvinn.ui import plots

VERSION_1 = Path(__file__).parents[1] / "recordings/version_1"


def run(capsys, *arguments):
    with pytest.raises(SystemExit) as stopped:
        main(["inspect", *map(str, arguments)])
    return stopped.value.code, capsys.readouterr().out


@pytest.fixture
def drive(tmp_path):
    folder = shutil.copytree(VERSION_1, tmp_path / "cost $x^$ [bold]")
    (folder / "frames/000001.png").write_bytes(b"")
    return folder


def test_json_counts_usable_and_skipped_frames(capsys, drive):
    code, out = run(capsys, drive, "--json")
    facts = json.loads(out)
    assert (code, facts["format"], facts["frames"]) == (0, "alvinn", 2)
    assert facts["skipped"] == {"empty image": 1, "excluded": 1}
    assert facts["steering"]["mean"] == -0.125


def test_words_and_a_sheet_for_a_recording(capsys, drive, tmp_path):
    code, out = run(capsys, drive, "--plot", tmp_path / "sheet.png")
    assert code == 0
    for words in ("1 empty image", "50% left, 0% straight, 50% right", "Only 2 frames"):
        assert words in out
    assert "   0.00 | 0\n" in out  # the histogram's empty middle bin
    assert "  -0.50 |#\n" in out  # the trace starts hard left
    assert Image.open(tmp_path / "sheet.png").width > 1000


def test_a_model_under_any_name(capsys, tmp_path):
    model = replace(load_bundled("one-lane"), notes={"by": "\x1b[2J"})
    model.save(tmp_path / "pilot")
    code, out = run(capsys, tmp_path / "pilot", "--json", "--plot", tmp_path / "sheet.png")
    facts = json.loads(out)
    assert (code, facts["layers"], facts["weights"]) == (0, [960, 4, 30], 961 * 4 + 5 * 30)
    assert facts["curve"] == model.curve.tolist()
    assert Image.open(tmp_path / "sheet.png").width > 1000
    _, out = run(capsys, tmp_path / "pilot")
    assert "960-4-30" in out
    assert "\x1b" not in out


def test_a_table_in_degrees(capsys, drive):
    (drive / "recording.json").unlink()
    (drive / "log.csv").write_text("image,angle\n000000.png,-20\n000002.png,5\n")
    assert "--steering-range" in run(capsys, drive)[0]
    _, out = run(capsys, drive, "--steering-range", "-25", "25", "--json")
    assert json.loads(out)["steering"]["lowest"] == pytest.approx(-0.8)


def test_arrays_are_refused_as_a_recording_and_not_as_a_damaged_model(capsys, tmp_path):
    np.savez(tmp_path / "drive.npz", train=np.zeros((2, 9)))
    assert "is not a recording" in run(capsys, tmp_path / "drive.npz")[0]


def test_from_python_and_for_a_notebook(drive):
    recording = alvinn.open_recording(drive)
    found = alvinn.inspect(recording)
    assert (found.frames, found.skipped["empty image"]) == (2, 1)
    assert len(repr(found)) < 120 and "Only 2 frames" in str(found)
    assert Image.open(io.BytesIO(plots.png(recording))).format == "PNG"


def test_a_bad_plot_path_is_refused(capsys, drive, tmp_path):
    (tmp_path / "mine.png").write_text("mine")
    assert "--overwrite" in run(capsys, drive, "--plot", tmp_path / "mine.png")[0]
    assert (tmp_path / "mine.png").read_text() == "mine"
    assert ".png" in run(capsys, drive, "--plot", tmp_path / "sheet.doc")[0]

import json

import numpy as np
import pytest
from PIL import Image

import alvinn
from alvinn.cli.main import main

STEERING = [-0.5, 0, 0.25]


@pytest.fixture
def drive(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "drive").mkdir()
    pictures = np.random.default_rng(0).integers(0, 256, (3, 30, 40, 3), np.uint8)
    for i, picture in enumerate(pictures):
        Image.fromarray(picture).save(f"drive/{i}.png")
    rows = "".join(f"{i}.png,{steering}\n" for i, steering in enumerate(STEERING))
    (tmp_path / "drive/log.csv").write_text(f"image,steering\n{rows}")
    return alvinn.open_recording("drive")


def export(*arguments):
    with pytest.raises(SystemExit) as stopped:
        main(["export", *arguments])
    return stopped.value.code


def test_a_model_becomes_onnx(drive):
    onnxruntime = pytest.importorskip("onnxruntime")
    model, frame = alvinn.train(drive, steps=100), drive.frame(0)
    model.save("model.npz")
    assert export("model.npz", "model.onnx") == 0
    session = onnxruntime.InferenceSession("model.onnx", providers=["CPUExecutionProvider"])
    (steering,) = session.run(["steering"], {"frame": frame[np.newaxis]})
    assert steering == pytest.approx([model.predict(frame).steering], abs=1e-4)
    assert "already exists" in export("model.npz", "model.onnx")
    assert export("model.npz", "model.onnx", "--overwrite") == 0


def test_a_recording_becomes_a_tub(drive, capsys):
    assert export("drive", "tub", "--json") == 0
    assert json.loads(capsys.readouterr().out)["frames"] == 3
    assert alvinn.open_recording("tub").steering.tolist() == STEERING
    assert "never written over" in export("drive", "tub", "--overwrite")


def test_a_mismatched_pair_is_explained(drive):
    assert "not a model" in export("drive", "drive.onnx")
    assert "ending in .onnx" in export("model.npz", "tub")

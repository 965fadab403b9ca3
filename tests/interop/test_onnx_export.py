import math

import cv2
import numpy as np
import pytest

from alvinn import net
from alvinn.errors import AlvinnError
from alvinn.pilot.camera_retina import COLOURS, CameraRetina
from alvinn.pilot.confidence import remember
from alvinn.pilot.model import Model
from alvinn.pilot.output_code import OutputCode
from alvinn.pilot.road_retina import RoadRetina

onnxruntime = pytest.importorskip("onnxruntime")
export_onnx = pytest.importorskip("alvinn.interop.onnx_export").export_onnx


def frames(size):
    rng = np.random.default_rng(0)
    blobs = [
        cv2.resize(rng.integers(0, 256, (n, n, 3), np.uint8), size) for n in (3, 5, 9, 40, 200)
    ]
    return np.array([*blobs, 0 * blobs[0], 0 * blobs[0] + 255])


def random_model(retina, code, size, hidden=(8,)):
    rng, layers = np.random.default_rng(1), (math.prod(retina.shape), *hidden, code.units)
    theta = net.random_weights(layers, rng, epsilon=2).astype(np.float32)
    return Model(size, retina, {"steering": code}, layers, theta, remember(frames(size), rng))


def assert_onnxruntime_agrees(model, path):
    export_onnx(model, path)
    batch = frames(model.frame_size)
    session = onnxruntime.InferenceSession(path, providers=["CPUExecutionProvider"])
    steering, outputs = session.run(["steering", "outputs"], {"frame": batch})
    ours = [model.predict(frame) for frame in batch]
    assert np.ptp(steering) > 0.001
    assert steering == pytest.approx([p.steering for p in ours], abs=5e-4)
    assert outputs == pytest.approx(np.array([p.outputs for p in ours]), abs=5e-4)


@pytest.mark.parametrize("size", [(96, 72), (160, 120), (320, 160), (333, 187)])
@pytest.mark.parametrize(
    "retina", [RoadRetina(), *(CameraRetina(0.4, 0.85, 6, 7, colour) for colour in COLOURS)]
)
def test_every_retina(retina, size, tmp_path):
    model = random_model(retina, OutputCode(readout="mean"), size)
    assert_onnxruntime_agrees(model, tmp_path / "model.onnx")


@pytest.mark.parametrize("hidden", [(), (6, 5)])
@pytest.mark.parametrize(
    "code",
    [OutputCode(), OutputCode(9, hill=0), OutputCode(1, -1, 1), OutputCode(45, -0.3, 0.5)],
)
def test_every_readout_and_depth(code, hidden, tmp_path):
    model = random_model(RoadRetina(), code, (96, 72), hidden)
    assert_onnxruntime_agrees(model, tmp_path / "model.onnx")


def test_an_existing_file_is_kept(tmp_path):
    path = tmp_path / "model.onnx"
    path.write_text("mine")
    with pytest.raises(AlvinnError, match="already exists"):
        export_onnx(random_model(RoadRetina(), OutputCode(), (96, 72)), path)
    assert path.read_text() == "mine"

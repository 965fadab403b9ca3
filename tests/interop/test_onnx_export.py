"""Every kind of model as ONNX, against Model.predict, in two runtimes that we did not write."""

import math
import subprocess
from pathlib import Path

import cv2
import numpy as np
import pytest

from alvinn import net
from alvinn.errors import AlvinnError
from alvinn.pilot import model_file
from alvinn.pilot.camera_retina import COLOURS, CameraRetina
from alvinn.pilot.edge_retina import EdgeRetina
from alvinn.pilot.model import Model
from alvinn.pilot.output_code import OutputCode
from alvinn.pilot.range_retina import RangeRetina
from alvinn.pilot.road_retina import BANDS, RoadRetina
from alvinn_sim.range_finder import ANGLES, RANGE_M
from alvinn_sim.world import Course, World

export_onnx = pytest.importorskip("alvinn.interop.onnx_export").export_onnx

TESTS = Path(__file__).parent.parent
MEAN = OutputCode(readout="mean")

OPENCV = """
import pathlib, sys
import cv2, numpy as np

for path in pathlib.Path(sys.argv[1]).glob("*.onnx"):
    print(path.name, flush=True)
    net, senses = cv2.dnn.readNetFromONNX(str(path)), np.load(path.with_suffix(".npz"))
    names, answers = list(net.getUnconnectedOutLayersNames()), []
    for i in range(len(senses["frame"])):
        for name in senses:
            net.setInput(senses[name][i : i + 1], name)
        answers.append([output.copy() for output in net.forward(names)])
    np.savez(path.with_suffix(".opencv.npz"), **dict(zip(names, zip(*answers))))
"""


def random_model(retina, size=(96, 72), hidden=(8,), ranges=None, **codes):
    codes = {"steering": MEAN} | codes
    inputs = math.prod(retina.shape) + (math.prod(ranges.shape) if ranges else 0)
    layers = (inputs, *hidden, sum(code.units for code in codes.values()))
    theta = net.random_weights(layers, np.random.default_rng(1), epsilon=2).astype(np.float32)
    return Model(size, retina, codes, layers, theta, range_retina=ranges)


RETINAS = [
    EdgeRetina(20, 55),
    *(RoadRetina(bands=bands) for bands in BANDS),
    *(CameraRetina(0.4, 0.85, 6, 7, colour) for colour in COLOURS),
]
CODES = [OutputCode(), OutputCode(9, hill=0), OutputCode(1, -1, 1), OutputCode(45, -0.3, 0.5)]
STORED = [*model_file.BUNDLED.glob("*.npz"), *TESTS.glob("pilot/version*/*.npz")]
MODELS = {
    **{
        f"retina{i}-{size[0]}": random_model(retina, size)
        for i, retina in enumerate(RETINAS)
        for size in [(96, 72), (160, 120), (333, 187)]
    },
    **{
        f"readout{i}-{len(hidden)}": random_model(RoadRetina(), hidden=hidden, steering=code)
        for i, code in enumerate(CODES)
        for hidden in [(), (6, 5)]
    },
    "speed-and-range": random_model(
        RoadRetina(), ranges=RangeRetina(), speed=OutputCode(15, 0, 30)
    ),
    **{f"small-{w}": random_model(EdgeRetina(), (w, h)) for w, h in [(32, 30), (200, 40)]},
    "throttle": random_model(EdgeRetina(), throttle=OutputCode(9, -0.2, 0.8, readout="mean")),
    **{f"{path.parent.name}-{path.stem}": model_file.load_model(path) for path in STORED},
    "version1-pilot": model_file.load_model(TESTS / "interop/version_1/pilot.npz"),
}


def senses(model):
    rng, size = np.random.default_rng(0), model.frame_size
    if model.retina.kind == "overhead":
        return {"frame": np.load(TESTS / "interop/version_1/driven.npz")["observations"][3:]}
    pictures = [rng.integers(0, 256, (n, n, 3), np.uint8) for n in (3, 9, 200)] + [ROAD]
    frames = [cv2.resize(picture, size) for picture in pictures]
    found = {"frame": np.array([*frames, 0 * frames[0], 0 * frames[0] + 255])}
    if model.range_retina:
        scans = rng.uniform(0, 4 * RANGE_M, (6, len(ANGLES)))
        found["scan"] = np.minimum(scans, RANGE_M).astype(np.float32)
    return found


ROAD = World(Course(seed=3)).frame()


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("onnx")
    for name, model in MODELS.items():
        export_onnx(model, folder / f"{name}.onnx")
        np.savez(folder / f"{name}.npz", **senses(model))
    return folder


def assert_agrees(model, answers):
    ours = [model.predict(*sensed) for sensed in zip(*senses(model).values(), strict=True)]
    within = 0.02 if model.retina.kind == "overhead" else 2e-3  # rounding, which roots magnify
    assert set(answers) == {*model.codes, "outputs"}
    assert np.ptp(answers["steering"]) > 0.001
    for name, code in model.codes.items():
        theirs, span = answers[name].ravel(), code.high - code.low
        assert theirs == pytest.approx([p.values[name] for p in ours], abs=within * span / 2)
    assert answers["outputs"].ravel() == pytest.approx(
        np.ravel([p.outputs for p in ours]), abs=within
    )


@pytest.mark.parametrize("name", MODELS)
def test_onnxruntime_agrees(name, exported):
    onnxruntime = pytest.importorskip("onnxruntime")
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(
        exported / f"{name}.onnx", options, ["CPUExecutionProvider"]
    )
    names = [output.name for output in session.get_outputs()]
    assert names[:2] == ["steering", "outputs"]
    answers = session.run(names, senses(MODELS[name]))
    assert_agrees(MODELS[name], dict(zip(names, answers, strict=True)))


@pytest.fixture(scope="module")
def run_by_opencv(exported, car_python):
    subprocess.run([car_python, "-c", OPENCV, exported], check=True)
    return exported


@pytest.mark.parametrize("name", MODELS)
def test_opencv_agrees(name, run_by_opencv):
    assert_agrees(MODELS[name], np.load(run_by_opencv / f"{name}.opencv.npz"))


def test_no_kind_of_retina_is_left_out():
    kinds = {model.retina.kind for model in MODELS.values()}
    assert kinds == model_file.RETINAS.keys() - {"range"}


def test_an_existing_file_is_kept(tmp_path):
    path = tmp_path / "model.onnx"
    path.write_text("mine")
    with pytest.raises(AlvinnError, match="already exists"):
        export_onnx(MODELS["throttle"], path)
    assert path.read_text() == "mine"

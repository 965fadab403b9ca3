import io
import json
import zipfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import alvinn
from alvinn import AlvinnError
from alvinn.files import whole_file

FIXTURES = Path(__file__).parent / "version1"


def rewritten(folder, header=None, **arrays):
    members = dict(np.load(FIXTURES / "road.npz"))
    members["header"] = json.dumps(json.loads(members["header"].item()) | (header or {}))
    np.savez(folder / "changed.npz", **members | arrays)
    return folder / "changed.npz"


@pytest.mark.parametrize("name", ["road", "camera"])
def test_version_1_models_always_open_and_steer_the_same(name):
    expected = json.loads((FIXTURES / "expected.json").read_text())[name]
    frame = np.asarray(Image.open(FIXTURES / "frame.png"))
    prediction = alvinn.load_model(FIXTURES / f"{name}.npz").predict(frame)
    assert prediction.steering == pytest.approx(expected[0], abs=1e-3)
    assert prediction.confidence > 0.9


def test_a_saved_model_is_the_same_and_numpy_can_read_it(teacher_model, teacher_drive, tmp_path):
    path, frame = tmp_path / "no suffix", teacher_drive.frame(70)
    teacher_model.save(path)
    loaded = alvinn.load_model(path)
    assert loaded.predict(frame).steering == teacher_model.predict(frame).steering
    assert loaded.predict(frame).confidence == teacher_model.predict(frame).confidence
    assert np.load(path)["Theta1"].shape == (4, 961)


def test_saving_replaces_nothing_unasked(teacher_model, tmp_path):
    path = tmp_path / "model.npz"
    path.write_text("mine")
    with pytest.raises(AlvinnError, match="already exists"):
        teacher_model.save(path)
    with pytest.raises(KeyboardInterrupt), whole_file(path, overwrite=True) as scratch:
        scratch.write_text("half")
        raise KeyboardInterrupt
    assert [p.read_text() for p in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("header", "arrays", "words"),
    [
        ({"version": 3}, {}, "newer ALVINN"),
        ({"format": "other"}, {}, "holds 'other'"),
        ({"layers": [960, 5, 30]}, {}, "do not fit"),
        ({"retina": {"kind": "road", "rows": 10**9}}, {}, "do not fit"),
        ({"frame_size": [10**9, 10**9]}, {}, "do not fit"),
        ({}, {"Theta2": np.full((30, 5), np.nan)}, "not finite"),
        ({}, {"curve": np.array([{"a pickle": 1}])}, "not a model file"),
    ],
)
def test_each_kind_of_bad_model_is_named(tmp_path, header, arrays, words):
    with pytest.raises(AlvinnError, match=words):
        alvinn.load_model(rewritten(tmp_path, header, **arrays))


def test_a_huge_array_is_refused_before_memory_is_taken(tmp_path):
    claim = io.BytesIO()
    shape = {"descr": "<f8", "fortran_order": False, "shape": (10**6, 10**6)}
    np.lib.format.write_array_header_1_0(claim, shape)
    with zipfile.ZipFile(tmp_path / "big.npz", "w") as archive:
        archive.writestr("Theta1.npy", claim.getvalue())
    with pytest.raises(AlvinnError, match="past the limit"):
        alvinn.load_model(tmp_path / "big.npz")


def opens_or_explains(path):
    try:
        model = alvinn.load_model(path)
    except AlvinnError as error:
        assert "\n" not in str(error)
        return False
    prediction = model.predict(np.zeros((*model.frame_size[::-1], 3), np.uint8))
    assert np.isfinite(prediction.steering)
    return True


def test_damaged_bytes_give_one_clear_line(tmp_path):
    rng, whole = np.random.default_rng(0), (FIXTURES / "road.npz").read_bytes()
    path, opened = tmp_path / "model.npz", 0
    for trial in range(400):
        data = bytearray(whole[: rng.integers(len(whole))] if trial % 4 == 0 else whole)
        for place in rng.integers(-400, 400, 3) if len(data) > 400 else []:
            data[place] = rng.integers(256)
        path.write_bytes(data)
        opened += opens_or_explains(path)
    assert opened < 200


def test_odd_values_anywhere_in_the_header_give_one_clear_line(tmp_path):
    header, refused = json.loads(np.load(FIXTURES / "road.npz")["header"].item()), 0
    for odd in (None, -1, 0, 2.5, 1e308, float("nan"), "x", [], [1, 2], {}, True):
        for key, value in header.items():
            inner = [{**value, k: odd} for k in value] if isinstance(value, dict) else []
            for changed in (odd, *inner):
                refused += not opens_or_explains(rewritten(tmp_path, {key: changed}))
    assert refused > 100


def test_a_version_2_model_always_opens_and_drives_the_same():
    model = alvinn.load_model(FIXTURES.parent / "version2" / "traffic.npz")
    scan = np.full(180, 50, np.float32)
    scan[88:93] = 12
    prediction = model.predict(np.asarray(Image.open(FIXTURES / "frame.png")), scan)
    assert [prediction.steering, prediction.speed] == pytest.approx([-0.5715, 11.9931], abs=1e-3)
    with pytest.warns(match="to see other cars"):
        model.predict(np.asarray(Image.open(FIXTURES / "frame.png")))
    assert model.keepsakes.shape == (4, 160 + 256)

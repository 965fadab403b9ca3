import json
import subprocess
import sys
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest

from alvinn import AlvinnError, Recording, open_recording
from alvinn.interop import tub_export
from alvinn.interop.tub_export import export_tub
from alvinn.recordings.recording import Odometry

DRIVE = Recording(
    Path("drive"),
    "table",
    np.linspace(-1, 1, 9),
    np.arange(9) // 5,
    lambda i: np.full((16, 24, 3), (20 * i, 100, 200), np.uint8),
)
DONKEYCAR = """
import json, sys
from PIL import Image
from donkeycar.parts.tub_v2 import Tub

tub = Tub(sys.argv[1])
read = [
    (r["user/angle"], Image.open(f"{tub.images_base_path}/{r['cam/image_array']}").getpixel((0, 0)))
    for r in tub
]
tub.write_record({"user/angle": 0.5})
tub.delete_records(2)
tub.close()
print(json.dumps([read, [r["_index"] for r in Tub(sys.argv[1], read_only=True)]]))
"""


@pytest.fixture
def tub(tmp_path, monkeypatch):
    monkeypatch.setattr(tub_export, "CATALOG_RECORDS", 4)
    export_tub(DRIVE, tmp_path / "new/tub")
    return tmp_path / "new/tub"


def test_we_read_back_what_we_wrote(tub):
    back = open_recording(tub)
    assert (back.format, back.skipped, back.notes) == ("donkeycar-v2", {}, ())
    assert np.array_equal(back.steering, DRIVE.steering)
    assert np.array_equal(back.stretch, DRIVE.stretch)
    assert np.allclose(back.frame(7), DRIVE.frame(7), atol=2)


@pytest.mark.skipif(find_spec("donkeycar") is None, reason="needs donkeycar")
def test_donkeycar_reads_it_and_can_add_to_it(tub):
    done = subprocess.run([sys.executable, "-c", DONKEYCAR, tub], capture_output=True, check=True)
    read, indexes = json.loads(done.stdout.splitlines()[-1])
    assert [angle for angle, _ in read] == DRIVE.steering.tolist()
    assert np.allclose([pixel for _, pixel in read], [(20 * i, 100, 200) for i in range(9)], atol=2)
    assert indexes == [0, 1, 3, 4, 5, 6, 7, 8, 9]


def test_the_throttle_is_kept_with_its_sign_and_a_speed_stands_in(tmp_path):
    throttle, zeros = np.linspace(0.1, 0.9, 9), np.zeros(9)
    export_tub(replace(DRIVE, throttle=throttle, throttle_sign=-1), tmp_path / "real")
    back = open_recording(tmp_path / "real")
    assert (back.throttle.tolist(), back.throttle_sign) == (throttle.tolist(), -1)
    export_tub(replace(DRIVE, odometry=Odometry(zeros + 12, zeros, zeros)), tmp_path / "ours")
    back = open_recording(tmp_path / "ours")
    assert (back.throttle.tolist(), back.odometry, back.rig) == ([0.3] * 9, None, None)


def test_it_never_overwrites(tub):
    with pytest.raises(AlvinnError, match="already exists"):
        export_tub(DRIVE.part(0, 2), tub)
    assert len(open_recording(tub)) == 9


def test_an_interrupted_export_leaves_nothing(tmp_path):
    def frame(index):
        if index == 5:
            raise KeyboardInterrupt
        return DRIVE.frame(index)

    with pytest.raises(KeyboardInterrupt):
        export_tub(replace(DRIVE, frame=frame), tmp_path / "tub")
    assert list(tmp_path.iterdir()) == []

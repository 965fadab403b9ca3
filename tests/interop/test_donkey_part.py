import json
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import cv2
import numpy as np
import pytest

import alvinn
from alvinn.interop.donkey_part import FROZEN_LOOPS, AlvinnPilot
from alvinn.recordings.recording import Recording

BENDS = 0.7 * np.sin(np.arange(24) / 2)
COVERED = [np.full((120, 160, 3), 9 + i % 2, np.uint8) for i in range(8)]

# Importing Donkeycar prints and changes global state, so it gets a process of its own.
VEHICLE = """
import json, sys
import numpy as np
from donkeycar.parts.transform import Lambda
from donkeycar.vehicle import Vehicle
from alvinn.interop.donkey_part import AlvinnPilot

frames, log = [None, None, *np.load("frames.npy")], []
camera = iter(frames)
V = Vehicle()
V.mem["run_pilot"] = True
V.add(Lambda(lambda: next(camera)), outputs=["cam/image_array"])
V.add(AlvinnPilot(sys.argv[1], throttle=0.25), inputs=["cam/image_array"],
      outputs=["pilot/angle", "pilot/throttle"], run_condition="run_pilot")
V.add(Lambda(lambda *pair: log.append(pair)), inputs=["pilot/angle", "pilot/throttle"])
V.start(rate_hz=1000, max_loop_count=len(frames))
assert "pygame" not in sys.modules
with open("log.json", "w") as file:
    json.dump(log, file)
"""


def track(bend):
    frame = np.full((120, 160, 3), 80, np.uint8)
    return cv2.line(frame, (80, 119), (round(80 + 70 * bend), 30), (240, 200, 30), 14)


@pytest.fixture(scope="module")
def model_path(tmp_path_factory):
    path = tmp_path_factory.mktemp("part") / "model.npz"
    stretch = np.zeros(len(BENDS), np.int64)
    drive = Recording(Path("track"), "table", BENDS, stretch, lambda i: track(BENDS[i]))
    alvinn.train(drive, steps=500).save(path)
    return path


def throttles(pilot, frames):
    return [pilot.run(frame)[1] for frame in frames]


def test_it_waits_for_a_camera_and_for_a_road_that_it_knows(model_path):
    pilot = AlvinnPilot(model_path)
    assert pilot.run(None) == (0, 0)
    assert throttles(pilot, COVERED) == [0] * 8
    assert throttles(pilot, map(track, BENDS))[-1] == 0.2
    assert pilot.run(None) == (0, 0)


def test_one_bad_frame_does_not_stop_it_but_a_covered_camera_does(model_path):
    pilot = AlvinnPilot(model_path)
    assert throttles(pilot, [track(0), COVERED[0], track(0.1), track(0.2)]) == [0.2] * 4
    assert throttles(pilot, COVERED)[4:] == [0] * 4


def test_a_frozen_camera_stops_it(model_path):
    frames = [track(0)] * (FROZEN_LOOPS + 2) + [track(0.1)]
    assert throttles(AlvinnPilot(model_path), frames) == [0.2] * FROZEN_LOOPS + [0, 0, 0.2]


def test_a_wrong_camera_or_throttle_is_refused(model_path):
    with pytest.raises(alvinn.AlvinnError, match="160x120 camera"):
        AlvinnPilot(model_path).run(np.zeros((224, 224, 3), np.uint8))
    with pytest.raises(alvinn.AlvinnError, match="from -1 to 1"):
        AlvinnPilot(model_path, throttle=20)


@pytest.mark.skipif(find_spec("donkeycar") is None, reason="needs donkeycar")
def test_it_steers_in_donkeycars_own_loop(model_path, tmp_path):
    np.save(tmp_path / "frames.npy", [*map(track, BENDS), *COVERED])
    subprocess.run([sys.executable, "-c", VEHICLE, model_path], cwd=tmp_path, check=True)
    steering, throttle = np.array(json.loads((tmp_path / "log.json").read_text())).T
    assert throttle[:26].tolist() == [0, 0] + [0.25] * 24
    assert steering[2:26] == pytest.approx(BENDS, abs=0.1)
    assert throttle[-4:].tolist() == [0] * 4

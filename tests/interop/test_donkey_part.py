import json
import subprocess
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

import alvinn
from alvinn.interop.donkey_part import FROZEN_LOOPS, AlvinnPilot
from alvinn.net import unroll
from alvinn.pilot.output_code import OutputCode
from alvinn.recordings.recording import Recording

BENDS = 0.7 * np.sin(np.arange(24) / 2)
COVERED = [np.full((120, 160, 3), 9 + i % 2, np.uint8) for i in range(8)]

MANUAL = Path(__file__).parents[2] / "docs" / "deploying.md"

# The end of Donkeycar's own manage.py, with the manual's fragment put where the manual says. Only
# the detector's eyes are ours. Importing Donkeycar prints and changes global state, so it gets a
# process of its own.
VEHICLE = """
import json, pathlib, sys, textwrap, types
import donkeycar, numpy as np
from donkeycar.parts.launch import AiLaunch
from donkeycar.parts.throttle_filter import ThrottleFilter
from donkeycar.parts.transform import Lambda

frames, log = [None, None, *np.load("frames.npy")], []
camera = iter(frames)

def StopSignDetector(*_):
    return Lambda(lambda frame, throttle: (0 if len(log) in (10, 11) else throttle, frame))

sys.modules["donkeycar.parts.object_detector.stop_sign_detector"] = sys.modules["__main__"]
cfg = types.SimpleNamespace()
templates = pathlib.Path(donkeycar.__file__).parent / "templates"
exec((templates / "cfg_complete.py").read_text("utf-8"), vars(cfg) | {"__file__": "."}, vars(cfg))
cfg.STOP_SIGN_DETECTOR = True

manage, fragment = (templates / "complete.py").read_text("utf-8"), sys.stdin.read()
manage = manage[manage.index("    # stop at a stop sign") : manage.index("    V.add(DriveMode(")]
line = fragment.splitlines()[0].split("above the line: ")[1]
V = donkeycar.Vehicle()
V.mem["run_pilot"], V.mem["user/mode"] = True, "local"
V.add(Lambda(lambda: next(camera)), outputs=["cam/image_array"])
exec(textwrap.dedent(manage).replace(line, fragment + line))
V.add(Lambda(lambda *pair: log.append(pair)), inputs=["pilot/angle", "pilot/throttle"])
V.start(rate_hz=1000, max_loop_count=len(frames))
assert not {"pygame", "scipy", "typer", "rich"} & sys.modules.keys()
pathlib.Path("log.json").write_text(json.dumps(log))
"""


def track(bend):
    frame = np.full((120, 160, 3), 80, np.uint8)
    return cv2.line(frame, (80, 119), (round(80 + 70 * bend), 30), (240, 200, 30), 14)


@pytest.fixture(scope="module")
def model_path(tmp_path_factory):
    path = tmp_path_factory.mktemp("part") / "car.npz"
    stretch = np.zeros(len(BENDS), np.int64)
    drive = Recording(Path("track"), "table", BENDS, stretch, lambda i: track(BENDS[i]))
    alvinn.train(drive, steps=500, views=False, path_labels=False).save(path)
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
    with pytest.raises(alvinn.AlvinnError, match="has not learned a throttle"):
        AlvinnPilot(model_path, learned_throttle=True)


def test_frames_of_another_size_and_the_same_shape_drive_alike(model_path):
    small, large = AlvinnPilot(model_path), AlvinnPilot(model_path)
    for frame in map(track, BENDS):
        assert large.run(frame.repeat(2, axis=0).repeat(2, axis=1)) == small.run(frame)
    assert large.run(track(0))[1] == 0.2


@pytest.mark.parametrize(("learned", "capped"), [(0.15, 0.15), (0.8, 0.3), (-0.5, 0)])
def test_a_learned_throttle_is_used_only_if_asked_and_is_capped(
    model_path, tmp_path, learned, capped
):
    model = alvinn.load_model(model_path)
    unit = np.zeros((1, model.layers[-2] + 1), np.float32)
    unit[0, 0] = 2 * np.arctanh(learned)  # a bias alone, so that it always says the same
    replace(
        model,
        codes={**model.codes, "throttle": OutputCode(1, -1, 1)},
        layers=(*model.layers[:-1], model.layers[-1] + 1),
        theta=unroll([*model.Thetas[:-1], np.vstack([model.Thetas[-1], unit])]),
    ).save(path := tmp_path / "pedals.npz")
    assert throttles(AlvinnPilot(path, throttle=0.3), map(track, BENDS))[-1] == 0.3
    pilot = AlvinnPilot(path, throttle=0.3, learned_throttle=True)
    assert throttles(pilot, map(track, BENDS))[-1] == pytest.approx(capped, abs=1e-5)
    assert throttles(pilot, COVERED)[-1] == 0


def test_it_steers_in_donkeycars_own_loop_and_gives_way_at_a_stop_sign(model_path, car_python):
    look = "import importlib.util as u, sys; sys.exit(not u.find_spec('donkeycar'))"
    if subprocess.run([car_python, "-c", look]).returncode:
        pytest.skip("needs donkeycar")
    folder = model_path.parent
    np.save(folder / "frames.npy", [*map(track, BENDS), *COVERED])
    fragment = MANUAL.read_text("utf-8").split("```python\n")[1].split("```")[0]
    subprocess.run([car_python, "-c", VEHICLE], input=fragment.encode(), cwd=folder, check=True)
    steering, throttle = np.array(json.loads((folder / "log.json").read_text())).T
    assert throttle[:26].tolist() == [0, 0] + [0.2] * 8 + [0, 0] + [0.2] * 14
    assert steering[2:26] == pytest.approx(BENDS, abs=0.1)
    assert throttle[-4:].tolist() == [0] * 4

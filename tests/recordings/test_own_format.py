import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from alvinn import AlvinnError, open_recording
from alvinn.recordings.recording import Rig, from_samples
from alvinn_sim.camera import Camera


@pytest.mark.parametrize(
    ("version", "course", "scan"),
    [
        (1, ("one-lane", "clear", "teacher", 7), None),
        (2, ("two-lane", "clear", "teacher", 7, "desert", "moving", 12, True), [60, 10.5, 3.25]),
    ],
)
def test_every_version_always_opens(version, course, scan):
    recording = open_recording(Path(__file__).parent / f"version_{version}")
    assert (recording.format, recording.skipped) == ("alvinn", {"excluded": 1})
    assert recording.rig == Rig(Camera(24, 16), 15.0, *course)
    assert (recording.scan and recording.scan(2).tolist()) == scan
    assert recording.steering.tolist() == [-0.5, 0, 0.25]
    assert recording.stretch.tolist() == [0, 0, 1]
    assert recording.odometry.speed_mps.tolist() == [12, 11, 10]
    assert recording.odometry.turn_rad_s.tolist() == [-0.125, 0, 0.0625]
    assert recording.odometry.rough.tolist() == [False, True, False]
    assert recording.frame(2)[3, 5].tolist() == [50, 3, 200]


@pytest.mark.parametrize("name", ["", "log.csv", "recording.json"])
def test_the_folder_or_a_file_in_it_may_be_given(make, name):
    recording = open_recording(make.own() / name)
    make.check(recording)
    assert recording.rig == make.rig


def test_a_log_sorted_and_saved_by_a_german_spreadsheet(make):
    log = make.own() / "log.csv"
    header, *rows = log.read_text().replace(",", ";").replace(".", ",").splitlines()
    make.text("log.csv", "\ufeff" + "\r\n".join([header, *rows[::-1]]).replace(",png", ".png"))
    recording = open_recording(make.folder)
    make.check(recording)
    assert recording.stretch.tolist() == [0, 0, 0, 0, 1, 1]
    assert recording.odometry.speed_mps[1] == 12.125


def test_a_deleted_row_breaks_the_stretch(make):
    lines = (make.own() / "log.csv").read_text().splitlines(keepends=True)
    make.text("log.csv", "".join(lines[:2] + lines[3:]))
    assert open_recording(make.folder).stretch.tolist() == [0, 1, 1, 2, 2]


def test_a_log_cut_at_any_byte_gives_only_true_values(make):
    text = (make.own() / "log.csv").read_text()
    whole = open_recording(make.folder)
    for cut in range(text.index("frames/000004"), len(text)):
        make.text("log.csv", text[:cut])
        recording = open_recording(make.folder)
        count = len(recording)
        assert count >= text[:cut].count("\n") - 1
        assert np.array_equal(recording.steering, whole.steering[:count])
        assert np.array_equal(recording.odometry.turn_rad_s, whole.odometry.turn_rad_s[:count])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 3}, "version 3 recording, newer.*Upgrade"),
        ({"version": None}, "damaged"),
        ({"format": "other"}, "not ALVINN's"),
        ({"rig": {"camera": {"width": 10**9}}}, "damaged"),
        ({"rig": []}, "damaged"),
    ],
)
def test_bad_settings_are_refused(make, change, message):
    settings = json.loads((make.own() / "recording.json").read_text())
    make.text("recording.json", json.dumps(settings | change))
    with pytest.raises(AlvinnError, match=message):
        open_recording(make.folder)


def test_a_part_keeps_frames_and_odometry_together(make):
    part = open_recording(make.own()).part(2, 5)
    make.check(part, [2, 3, 4])
    assert part.odometry.rough.tolist() == [True, False, False]
    assert part.origin(0).image == "frames/000002.png"


def test_a_drive_in_memory_can_be_saved(make, tmp_path):
    samples = [replace(make.sample(i, i // 4), scan=np.array([i, 9.5])) for i in range(6)]
    from_samples(samples, make.rig).save(tmp_path / "saved")
    make.check(saved := open_recording(tmp_path / "saved"))
    assert (saved.rig, saved.stretch.tolist()) == (make.rig, [0, 0, 0, 0, 1, 1])
    assert (saved.scan(3).tolist(), saved.odometry.speed_mps[1]) == ([3, 9.5], 12.125)
    with pytest.raises(AlvinnError, match="already in use"):
        saved.save(tmp_path / "saved")
    with pytest.raises(AlvinnError, match="export"):
        open_recording(make.table()).save(tmp_path / "other")

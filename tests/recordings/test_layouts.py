"""Several logs, labels in names, videos, and what the throttle says."""

import uuid

import cv2
import numpy as np
import pytest

from alvinn import AlvinnError, open_recording
from alvinn.files import check_writable
from alvinn.pilot.model_file import BUNDLED, load_model
from alvinn.recordings.exclusions import exclude


def test_tubs_at_any_depth_and_inside_a_tub(make):
    for inside in ("", "a/", "b/c/d/e/"):
        make.tub_v2(inside=inside)
    make.check(open_recording(make.folder), [*range(6)] * 3)
    make.text("catalog_0.catalog", "")
    make.check(open_recording(make.folder), [*range(6)] * 2)


def test_another_kind_of_recording_inside_is_named(make):
    make.own()
    make.tub_v1("old/")
    recording = open_recording(make.folder)
    make.check(recording)
    assert recording.notes[0].startswith("Not read") and "old" in recording.notes[0]


def test_numbered_logs_are_one_recording_and_borrow_no_images(make):
    for drive, index in ((2, 1), (10, 2)):
        make.image(f"IMG{drive}/0.jpg", index)
    for drive, index in ((2, 1), (10, 2), (11, 3)):
        make.text(f"log_{drive}.csv", f"/car/IMG{drive}/0.jpg,{make.labels[index]}\n")
    recording = open_recording(make.folder)
    make.check(recording, [1, 2], {"missing image": 1})
    assert recording.stretch.tolist() == [0, 1]
    make.text("log_2 (1).csv", "/car/IMG2/0.jpg,0.9\n")
    with pytest.raises(AlvinnError, match="list the same images"):
        open_recording(make.folder)


def test_the_angle_in_the_name(make):
    for index, angle in enumerate([45, 135, 90, 90]):
        make.image(f"lap{index // 3}_{index + 8}_{angle:03d}.png", index)
    with pytest.raises(AlvinnError, match="45 to 135"):
        open_recording(make.folder)
    recording = open_recording(make.folder, (45, 135))
    assert recording.steering.tolist() == [-1, 1, 0, 0]
    assert recording.stretch.tolist() == [0, 0, 0, 1]
    assert recording.frame(2)[0, 0, 0] == 20


@pytest.mark.parametrize("name", ["{}.jpg", "lap_1_00{}.jpg", "c_2020_08_28_14_37_2{}_694.jpg"])
def test_a_frame_number_or_a_time_is_not_a_label(make, name):
    for index in range(6):
        make.image(name.format(index), index)
    with pytest.raises(AlvinnError, match="holds no recording"):
        open_recording(make.folder)


def test_jetbots_targets_in_order_of_time(make):
    for index, x in enumerate([8, 32, 16]):
        time = 2**32 - 1 + index  # the part that is written first wraps round
        name = uuid.UUID(fields=(time % 2**32, time >> 32, 0x1000, 0x80, 0, 1))
        make.image(f"xy_{x:03d}_010_{name}.jpg", index)
    assert open_recording(make.folder).steering.tolist() == [-0.5, 1, 0]


def film(make, name, frames):
    make.folder.mkdir(exist_ok=True)
    codec = cv2.VideoWriter.fourcc(*("MJPG" if name.endswith("avi") else "mp4v"))
    video = cv2.VideoWriter(str(make.folder / name), codec, 20, (32, 24))
    for index in range(frames):
        frame = np.zeros((24, 32, 3), np.uint8)
        frame[:, :16], frame[:, 16:] = index // 12 * 20, index % 12 * 20
        video.write(frame)
    video.release()


def shown(frame):
    return 12 * round(frame[12, 4, 1] / 20) + round(frame[12, 28, 1] / 20)


@pytest.mark.parametrize("name", ["drive.avi", "front.mp4"])
def test_a_video_gives_the_right_frame_in_any_order(make, name):
    film(make, name, 130)
    table = make.text("drive.csv", "steering\n" + "".join(f"{i / 200}\n" for i in range(130)))
    for path in (table, make.folder / name, make.folder):
        recording = open_recording(path)
        assert recording.steering == pytest.approx(np.arange(130) / 200)
    order = [0, 1, 129, 128, 128, 7, 70, 69]
    assert [shown(recording.frame(i)) for i in order] == order
    assert (recording.seconds_per_frame, recording.stretch.max()) == (pytest.approx(0.05), 0)
    exclude(recording, 0, 5)
    assert shown(open_recording(make.folder).frame(0)) == 5


def test_rows_are_paired_with_a_video_by_number_or_not_at_all(make):
    film(make, "drive.avi", 6)
    make.text("drive.csv", "time,steering\n0,0.1\n1,0.2\n")
    with pytest.raises(AlvinnError, match=r"2 rows and drive\.avi has 6 frames"):
        open_recording(make.folder)
    make.text("drive.csv", "throttle\n" + "0.3\n" * 6)
    with pytest.raises(AlvinnError, match="--steering-column"):
        open_recording(make.folder)
    make.text("drive.csv", "frame;steering\n3;0,1\n6;0,2\n9;0,3\n")
    recording = open_recording(make.folder)
    assert [shown(recording.frame(i)) for i in range(2)] == [2, 5]
    assert recording.skipped == {"missing image": 1}
    make.text("drive.avi", "ffconcat version 1.0\nfile other.avi\n")
    with pytest.raises(AlvinnError, match="cannot be played"):
        open_recording(make.folder)


def with_throttle(make, values):
    records = make.records()
    for record, value in zip(records, values, strict=True):
        record["user/throttle"] = value
    return open_recording(make.tub_v2(records))


@pytest.mark.parametrize("forward", [1, -1])
def test_parked_and_reversing_frames_are_not_among_the_moving(make, forward):
    recording = with_throttle(make, [forward * v for v in (0, 0.5, 0, 0.4, -0.3, 0.2)])
    make.check(recording)
    moving = recording.moving()  # frame 2 only coasts
    make.check(moving, [1, 2, 3, 5], {"parked": 1, "reversing": 1})
    assert moving.throttle.tolist() == [0.5, 0, 0.4, 0.2]
    assert moving.stretch.tolist() == [0, 0, 0, 1]


@pytest.mark.parametrize("value", [0, None, 1500])
def test_a_throttle_that_says_nothing_parks_nothing(make, value):
    recording = with_throttle(make, [value] * 6)
    assert recording.throttle is None
    make.check(recording.moving())


def test_a_throttle_that_is_hardly_used_parks_nothing(make):
    make.image("0.jpg", 0)
    rows = "".join(f"0.jpg,0.1,{0.3 * (i == 20)}\n" for i in range(40))
    recording = open_recording(make.text("log.csv", "image,steering,throttle\n" + rows))
    assert (len(recording.moving()), recording.throttle) == (40, None)
    assert "nearly always zero" in recording.notes[0]


def test_a_measured_speed_outranks_the_throttle(make):
    recording = open_recording(make.udacity("{c}, {l}, {r}, {s}, 0, 0.5, {i}\n"))
    make.check(recording.moving(), range(1, 6), {"parked": 1})
    assert recording.throttle.tolist() == [-0.5] * 6


def test_the_newest_size_holds_and_another_shape_is_left_out(make):
    for index, size in enumerate([(32, 18)] + [(16, 12)] * 8 + [(32, 24)] * 5):
        make.image(f"{index}.jpg", index, size)
    recording = open_recording(make.text("log.csv", "".join(f"{i}.jpg,0\n" for i in range(14))))
    assert recording.skipped == {"image of another shape": 1}
    assert recording.frame(0).shape == (24, 32, 3)
    for size in ((16, 12), (12, 9), (64, 48)):
        frame = recording.part(8, 12).resized(size).frame(1)
        assert frame.shape == (*size[::-1], 3)
        assert frame[3, 3] == pytest.approx([100, 100, 200], abs=3)


@pytest.mark.parametrize("kind", ["own", "tub_v1", "tub_v2", "udacity", "table"])
def test_no_output_may_land_on_a_recordings_files(make, kind):
    getattr(make, kind)()
    model, before = load_model(BUNDLED / "one-lane.npz"), make.contents()
    for path in [*before, make.folder / "alvinn-excluded.json"]:
        with pytest.raises(AlvinnError, match="part of the recording"):
            model.save(path, overwrite=True)
    assert make.contents() == before
    for name in ("plot.png", "model.npz", "marks.csv"):
        check_writable(make.text(name, "ours"), overwrite=True)


def test_a_video_is_guarded_only_beside_a_table_of_its_frames(make):
    film(make, "race.avi", 6)
    paths = make.text("marks.csv", "rank,name\n1,a\n2,b\n"), make.folder / "race.avi"
    for path in paths:
        check_writable(path, overwrite=True)
    make.text("marks.csv", "a,b\n" + "0.1,0.2\n" * 6)
    for path in paths:
        with pytest.raises(AlvinnError, match="part of the recording"):
            check_writable(path, overwrite=True)

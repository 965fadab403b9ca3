"""A column's role comes from the user, its name, a known layout, or being the only candidate."""

import pytest

from alvinn import AlvinnError, open_recording
from alvinn.recordings.opening import open_recordings


def reds(frames):
    return [round(frame[0, 0, 0] / 10) for frame in frames]


@pytest.mark.parametrize(
    ("row", "header"),
    [
        ("{i}.jpg,{s},0.3,0.02\n", "image,wheel,throttle,pitch_angle\n"),
        ("{i}.jpg,0.02,{s}\n", "image,steering_torque,angle\n"),
        ("{i}.jpg,0.02,{s}\n", "image,predicted_steering,Steering (deg)\n"),
        ("{i}.jpg,0.3,{s},0.1\n", "image,gas,x,yaw_rate\n"),
        ("{i}\t{s}\t{i}.jpg;depth.png\n", "TimeStamp\tSteering\tImageFile\n"),
        ("{i},{s},{i}.jpg;depth.png\n", "TimeStamp,Steering,ImageFile\n"),
        ("mask.png,{i}.jpg,{s}\n", "mask,image,steering\n"),
        ("depth.png,{i}.jpg,classes.png,{s}\n", "depth,rgb,classes,steer\n"),
    ],
)
def test_columns_that_can_be_told(make, row, header):
    recording = open_recording(make.table(row, header))
    make.check(recording)
    assert (recording.format, recording.side_frames(0)) == ("table", None)
    assert bool(recording.notes) == (".png" in row)  # the images that it left out


@pytest.mark.parametrize(
    ("row", "header", "option", "column"),
    [
        ("{i}.jpg,0.3,{s}\n", "", "steering_column", 3),
        ("{i}.jpg,0.3,{s}\n", "image,a,My Wheel\n", "steering_column", "My Wheel"),
        ("{i}.jpg,0.3,{s}\n", "image,throttle,camera_angle\n", "steering_column", "3"),
        ("{i}.jpg,{s}\n", "image,pitch_angle\n", "steering_column", "pitch_angle"),
        ("a.png,{i}.jpg,b.png,{s}\n", "", "image_column", 2),
        ("a.png,{i}.jpg,{s}\n", "left,right,steering\n", "image_column", "right"),
    ],
)
def test_the_others_are_refused_until_named(make, row, header, option, column):
    table, flag = make.table(row, header), "--" + option.replace("_", "-")
    with pytest.raises(AlvinnError, match=flag):
        open_recording(table)
    make.check(open_recording(table, **{option: column}))
    for wrong in ("nothing", 0, 9):
        with pytest.raises(AlvinnError, match=flag):
            open_recording(table, **{option: wrong})


def test_it_says_what_it_read_as_what(make):
    table = make.table("{i}.jpg,0.3,{s}\n", "file,throttle,wheel\n")
    (make.folder / "2.jpg").unlink()
    assert open_recording(table).account() == [
        f"{table}: 5 frames, read as a table (images: file; steering: wheel).",
        "Left out: 1 missing image.",
    ]


@pytest.mark.parametrize(
    ("row", "header"),
    [
        ("{l},{c},{r},{s}\n", ""),
        ("{r},{l},{c},{s}\n", "a,b,d,steering\n"),
        ("{c},{l},{r},0.9,{s},0,30\n", "center,left,right,throttle,steering,brake,speed\n"),
        ("{c},{l},{r},0.9,{s},0,30\n", "center,left,right,throttle,x,brake,speed\n"),
    ],
)
def test_cameras_and_numbers_in_another_order(make, row, header):
    recording = open_recording(make.udacity(row, header))
    make.check(recording)
    assert reds(recording.side_frames(1)) == [11, 21]


@pytest.mark.parametrize(
    "row", ["{l},{c},{r},{s},1,0,30\n", "{c},{l},{r},0.9,{s},0,30\n", "{c},{l},{r},0.9,{s}\n"]
)
def test_only_udacitys_whole_layout_needs_no_header(make, row):
    with pytest.raises(AlvinnError, match="--steering-column"):
        open_recording(make.udacity(row))


@pytest.mark.parametrize(
    ("row", "header"),
    [
        ("{l},{s}\n{c},{s}\n{r},{s}\n", ""),
        ("left,{l},{s}\nright,{r},{s}\ncenter,{c},{s}\n", "camera,file,angle\n"),
    ],
)
def test_a_row_for_each_camera(make, row, header):
    recording = open_recording(make.udacity(row, header))
    make.check(recording)
    assert reds(recording.side_frames(1)) == [11, 21]
    assert "own rows" in recording.notes[0]


@pytest.mark.parametrize("name", ["cam{n}/{i}.jpg", "cam{n}_{i}.jpg", "{i}_cam{n}.jpg"])
def test_rows_of_unnamed_cameras_need_a_choice(make, name):
    for index in range(6):
        make.image(name.format(n=1, i=index), index)
    row = "".join(name.replace("{n}", n) + ",{s}\n" for n in "01")
    table = make.table(row)
    with pytest.raises(AlvinnError, match=r"cam0.*cam1.*--image-column"):
        open_recording(table)
    make.check(open_recording(table, image_column="cam1"))


@pytest.mark.parametrize(
    "names",
    [
        ["14-30-59-800", "14-30-59-900", "14-31-00-000", "14-31-00-100", "14-31-00-200"],
        ["12_30_57", "12_30_58", "12_30_59", "12_31_00", "12_31_01"],
        ["143059_7", "143059_8", "143059_9", "143100_0", "143100_1"],
        ["1577880000.8", "1577880000.9", "1577880001.0", "1577880001.1", "1577880001.25"],
        ["1577880000951", "15778800011", "157788000151", "1577880001101", "1577880001151"],
        ["1577880000_18", "1577880000_19", "1577880001_0", "1577880001_1", "1577880001_2"],
    ],
)
def test_clock_times_in_names_are_not_frame_numbers(make, names):
    for name in names:
        make.image(f"img_{name}.jpg", 0)
    table = make.text("log.csv", "".join(f"img_{name}.jpg,0.1\n" for name in names))
    assert open_recording(table).stretch.tolist() == [0] * 5


def test_options_meant_for_a_table_leave_the_recordings_beside_it_alone(make, tmp_path):
    folders = []
    for kind in ("tub_v2", "udacity", "own"):
        make.folder = tmp_path / kind
        folders.append(getattr(make, kind)())
    make.folder = tmp_path / "table"
    table = make.table("{i}.jpg,0.1,0.2,0.3,{s}\n", "")
    mirrored, *others = open_recordings([table, *folders], (1, -1), steering_column=5)
    assert mirrored.steering == pytest.approx([-label for label in make.labels])
    for recording in others:
        make.check(recording)
        assert "--steering-range is ignored" in recording.notes[-1]


def test_degrees_do_not_shrink_another_table(make):
    tables = [make.table(name="a.csv"), make.table("{i}.jpg,2{i}\n", name="b.csv")]
    unit, degrees = open_recordings(tables, (-25, 25))
    make.check(unit)
    assert degrees.steering[0] == pytest.approx(0.8)

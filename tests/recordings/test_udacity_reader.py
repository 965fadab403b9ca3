import pytest

from alvinn import AlvinnError, open_recording

HEADER = "center,left,right,steering,throttle,brake,speed\n"


def row(folder="IMG/", between=", ", numbers=", {s}, 1, 0, 30.19", end="\n"):
    return between.join(folder + name for name in ("{c}", "{l}", "{r}")) + numbers + end


FORMS = {
    "usual": (row(), ""),
    "header": (row(), HEADER),
    "french header": (row(), "centre,gauche,droite,virage,gaz,frein,vitesse\n"),
    "chinese header": (row(), "中,左,右,角度,油门,刹车,速度\n"),
    "windows": (row("C:\\Users\\José M\\my data\\IMG\\", ",", ",{s},1,0,30.19", "\r\n"), ""),
    "comma in the path": (row("C:\\Users\\Smith, Jo\\IMG\\"), ""),
    "macos": (row("/Users/jo/Desktop/run 1.jpg files/IMG/"), ""),
    "from the root": (row("/IMG/"), ""),
    "doubled": (row("data/IMG/IMG/"), ""),
    "other case": (row("./img/"), ""),
    "bare names": (row(""), ""),
    "extra columns": (row(numbers=", {s}, 1, 0, 30.19, 4, 5.5, lap"), ""),
    "extra columns, no spaces": (row("", ",", ",{s},1,0,30.19,4,5"), ""),
    "decimal commas": (row(numbers=", {k}, 1, 0, 30,18234"), ""),
    "decimal commas, no spaces": (row(numbers=",{k},0,75,0,30,18234"), ""),
    "decimal commas under a header": (row(numbers=",{k},1,0,7,83E-05"), HEADER),
    "semicolons": (row(between=";", numbers=";{k};1;0;30,19"), ""),
    "saved by pandas": ("{i}," + row(between=",", numbers=",{s},1,0,30.19"), "," + HEADER),
    "reordered": ("{s},{r},{l},{c}\n", "steering,right,left,center\n"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_recording(make, form):
    recording = open_recording(make.udacity(*FORMS[form]))
    make.check(recording)
    assert (recording.format, recording.notes) == ("udacity", ())
    assert recording.stretch.tolist() == [0, 0, 0, 0, 1, 1]  # told by the times in the names
    left, right = recording.side_frames(1)
    assert [left[0, 0, 0], right[0, 0, 0]] == pytest.approx([110, 210], abs=3)


@pytest.mark.parametrize("line", ["{c},,,{s},1,0,30.19\n", "/IMG/{c}, , , {k}, 1, 0, 30,19\n"])
def test_empty_side_cameras(make, line):
    recording = open_recording(make.udacity(line) / "driving_log.csv")
    make.check(recording)
    assert (recording.format, recording.side_frames(0)) == ("udacity", None)


def test_drives_from_machines_with_different_decimal_marks(make):
    log = make.udacity(row(numbers=",{s},1,0,30.19")) / "driving_log.csv"
    make.text(log.name, log.read_text().replace("-0.1802609,1,0,30.19", "-0,1802609,1,0,30,19"))
    make.check(open_recording(make.folder))


def test_truly_ambiguous_commas_are_an_error(make):
    with pytest.raises(AlvinnError, match="line 1: 0,1,0,0,5 is ambiguous"):  # 0 or 0.1?
        open_recording(make.udacity(row(numbers=",0,1,0,0,5")))


def test_a_lost_side_image_costs_no_frame(make):
    first, second, *_ = sorted(make.udacity().glob("IMG/left*"))
    first.unlink()
    second.write_bytes(b"")
    recording = open_recording(make.folder)
    make.check(recording)
    assert [recording.side_frames(i) is None for i in range(3)] == [True, True, False]


def test_images_unpacked_into_a_doubled_folder(make):
    (make.udacity() / "IMG").rename(make.folder / "inner")
    (make.folder / "IMG").mkdir()
    (make.folder / "inner").rename(make.folder / "IMG/IMG")
    make.check(open_recording(make.folder))


def test_all_images_missing(make):
    for image in list(make.udacity().glob("IMG/*")):
        image.unlink()
    with pytest.raises(AlvinnError, match=r"no usable frames \(missing image: 6\)"):
        open_recording(make.folder)


def test_a_row_cut_inside_its_steering_is_not_misread(make):
    text = (make.udacity() / "driving_log.csv").read_text()
    make.text("driving_log.csv", text[: text.rindex("0.5") + 1])
    make.check(open_recording(make.folder), range(5), {"damaged record": 1})


def test_parked_frames_are_kept_and_marked(make):
    recording = open_recording(make.udacity(row(numbers=", {s}, 0, 0, {i}.0001")))
    assert recording.parked.tolist() == [True] + [False] * 5

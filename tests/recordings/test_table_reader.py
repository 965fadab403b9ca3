import pytest

from alvinn import AlvinnError, open_recording

FORMS = {
    "plain": ("{i}.jpg,{s}\n", "image,steering\n"),
    "no header": ("{i}.jpg,{s}\n", ""),
    "unknown names": ("{i}.jpg,{s}\n", "bild,wert\n"),
    "spaces": ("{i}.jpg  {s}\n", ""),
    "spaces and a date": ("{i}.jpg {s},2018-07-01 17:09:44:{i}12\n", ""),
    "spaces and decimal commas": ("{i}.jpg {k}\n", ""),
    "label first": ("{k} {i}.jpg\n", ""),
    "date first": ("4 Mar 2020 10:11:0{i},{s},{i}.jpg\n", "when,steering,file\n"),
    "tabs": ("{i}.jpg\t{s}\r", "File\tSteering Angle\r"),
    "european": ("{i}.jpg;{k}\r\n", "\ufeffimage;steering\r\n"),
    "european, image last": ("{k};{i}.jpg\n", "Lenkwinkel;Bild\n"),
    "quoted": ('"{i}.jpg","{k}"\n', '"image","steering"\n'),
    "decimal commas in two columns": ("{i}.jpg,{k}\n", "image,steering\n"),
    "more columns": ("{i},0.7,{s},{i}.jpg,3\n", ",throttle,steering,path,camera_angle\n"),
    "title and blank rows": ("{i}.jpg,{s},\n,,\n\n", "Steering, lap 2\n\nimage,steering,\n,(-)\n"),
    "repeated header": ("{i}.jpg,{s}\nimage,steering\n", "image,steering\n"),
    "totals": ("{i}.jpg,{s}\nTotal,0.3\n", "# image,steering\n"),
    "another machine": ("D:\\my car\\{i}.JPG, {s}\n", "image, angle\n"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_recording(make, form):
    table = make.table(*FORMS[form])
    table.write_bytes(table.read_bytes().rstrip())
    for path in (table, make.folder):
        recording = open_recording(path)
        make.check(recording)
        assert (recording.format, recording.stretch.max()) == ("table", 0)


@pytest.mark.parametrize("cell", ["−0.5", "(0.5)", "0.5-", "-5E-1", "－０．５", "-.5°"])
def test_spellings_of_a_negative_number(make, cell):
    assert open_recording(make.table("{i}.jpg," + cell + "\n")).steering[0] == -0.5


@pytest.mark.parametrize("cell", ["NaN", "inf", "", "#DIV/0!", "1_0", "0.2\0\0"])
def test_a_label_that_is_not_a_number_is_skipped(make, cell):
    table = make.table()
    make.text(table.name, table.read_text().replace("0.25", cell))
    recording = open_recording(table)
    make.check(recording, [0, 1, 3, 4, 5], {"steering not a number": 1})
    assert recording.stretch.tolist() == [0, 0, 1, 1, 1]


@pytest.mark.parametrize(
    ("row", "header", "message"),
    [
        ("{i}.jpg,{s},0.3\n", "", "column 2, column 3. Give its name or number"),
        ("{i}.jpg,{k}\n", "", "use decimal points"),
        ("{i}.jpg,{k},1\n", "image,steering,throttle\n", "line 2: 0,0,1 is ambiguous"),
        ("{i}.jpg,0.3\n", "image,throttle\n", "steering, if any: throttle"),
        ("{i}.jpg,{s},0\n", "image,steer_a,steer_b\n", "steer_a, steer_b"),
        ("", "image,steering\n", "lists no images"),
        ("", "", "lists no images"),
    ],
)
def test_what_cannot_be_told_is_not_guessed(make, row, header, message):
    make.table(row, header)
    with pytest.raises(AlvinnError, match=message):
        open_recording(make.folder)


def test_servo_values_need_their_range(make):
    table = make.table("{i}.jpg,1{i}0\n")
    with pytest.raises(AlvinnError, match=r"100 to 150, outside -1 to 1.*--steering-range"):
        open_recording(table)
    with pytest.raises(AlvinnError, match="mostly outside --steering-range -25 25"):
        open_recording(table, (-25, 25))
    recording = open_recording(table, (140, 100))
    assert recording.steering.tolist() == [1, 0.5, 0, -0.5, -1, -1]
    assert "full lock" in recording.notes[0]


@pytest.mark.parametrize("bounds", [(5, 5), (0, float("nan")), (0, float("inf"))])
def test_an_impossible_range(make, bounds):
    with pytest.raises(AlvinnError, match="two different numbers"):
        open_recording(make.table(), bounds)


def test_a_gap_in_a_clock_of_any_unit_breaks_the_stretch(make):
    table = make.table("{i}.jpg,{s},0.00{i}\n", "image,steering,time\n")
    make.text(table.name, table.read_text().replace("0.005", "0.105"))
    assert open_recording(table).stretch.tolist() == [0, 0, 0, 0, 0, 1]


def test_a_pause_is_seen_whatever_the_order_of_day_and_month(make):
    table = make.table("{i}.jpg,{s},01/02/2024 10:11:0{i}\n", "image,steering,time\n")
    make.text(table.name, table.read_text().replace("11:05", "12:05"))
    assert open_recording(table).stretch.tolist() == [0, 0, 0, 0, 0, 1]


def test_a_missing_image_is_not_borrowed_from_another_drive(make):
    make.image("a/0.jpg", 0)
    make.image("a/1.jpg", 1)
    make.image("b/2.jpg", 2)
    table = make.text("log.csv", "a/0.jpg,0\nb/1.jpg,0.9\nb/2.jpg,0.25\ngone/0.jpg,0.9\n")
    make.check(open_recording(table), [0, 2], {"missing image": 2})


def test_images_in_a_folder_that_the_log_does_not_name(make):
    make.image("pictures/0.jpg", 0)
    table = make.text("data.txt", "0.jpg 0\n")
    make.check(open_recording(table), [0])
    make.image("masks/0.jpg", 9)
    with pytest.raises(AlvinnError, match="both masks/ and pictures/"):
        open_recording(table)


def test_two_tables_in_a_folder_need_a_choice(make):
    make.table(name="train.csv")
    make.table(name="test.csv")
    with pytest.raises(AlvinnError, match="several logs"):
        open_recording(make.folder)

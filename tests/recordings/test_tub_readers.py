import json

import pytest

from alvinn import AlvinnError, open_recording


@pytest.mark.parametrize("name", ["", "manifest.json", "catalog_0.catalog"])
@pytest.mark.parametrize("label", ["user/angle", "user/steering", "steering"])
def test_a_clean_tub(make, label, name):
    make.tub_v2(make.records(label))
    make.text("._catalog_0.catalog", "\0\5Mac OS X")
    before = make.contents()
    recording = open_recording(make.folder / name)
    make.check(recording)
    assert (recording.format, recording.notes) == ("donkeycar-v2", ())
    assert recording.seconds_per_frame == pytest.approx(0.05, abs=1e-4)
    assert make.contents() == before


def test_an_unknown_label_must_be_named(make):
    with pytest.raises(AlvinnError, match=r"no steering labels.*joy/x"):
        open_recording(make.tub_v2(make.records("joy/x")))
    make.check(open_recording(make.folder, steering_column="joy/x"))


def test_records_that_the_person_did_not_mean_are_skipped(make):
    records = make.records()
    records[1]["user/mode"] = "local_angle"
    records[2]["user/angle"] = float("nan")
    recording = open_recording(make.tub_v2(records, deleted=[900, 4, 70]))
    skipped = {"autopilot was steering": 1, "steering not a number": 1, "deleted": 1}
    make.check(recording, [0, 3, 5], skipped)
    assert recording.stretch.tolist() == [0, 1, 2]


@pytest.mark.parametrize("damage", ['{"_index": 1, "user/angle": 0.', '{"_ind\0\0\0', "\0" * 3])
def test_after_a_power_cut_the_index_identifies_a_record(make, damage):
    lines = (make.tub_v2(deleted=[4]) / "catalog_0.catalog").read_text().splitlines(keepends=True)
    make.text("catalog_0.catalog", lines[0] + damage + "".join(lines[3:]))
    recording = open_recording(make.folder)
    make.check(recording, [0, 3, 5], {"damaged record": 1, "deleted": 1})
    assert recording.notes == ("The manifest counts 6 records, but 4 were found.",)


def test_of_two_records_with_one_index_the_later_is_kept(make):
    records = make.records()
    records.insert(3, records[3] | {"user/angle": 0.9})
    make.check(open_recording(make.tub_v2(records)), skipped={"repeated record": 1})


def test_pauses_and_sessions_break_the_stretch(make):
    records = make.records()
    for record in records[2:]:
        record["_timestamp_ms"] += 3000
    records[5]["_session_id"] = "later"
    assert open_recording(make.tub_v2(records)).stretch.tolist() == [0, 0, 1, 1, 1, 2]


def test_an_unlisted_catalog_is_mentioned_and_not_read(make):
    make.tub_v2()
    make.text("catalog_1.catalog", json.dumps(make.records()[0] | {"_index": 6}))
    recording = open_recording(make.folder)
    make.check(recording)
    assert "catalog_1.catalog" in recording.notes[0]


@pytest.mark.parametrize("manifest", ["", '[]\n[]\n{}\n{}\n{"paths": ["cat', "\0" * 50])
def test_a_broken_manifest_costs_no_frames(make, manifest):
    make.tub_v2()
    make.text("manifest.json", manifest)
    recording = open_recording(make.folder)
    make.check(recording)
    assert "damaged" in recording.notes[0]


def test_version_1_is_sorted_by_number(make):
    recording = open_recording(make.tub_v1())  # records 97 to 102
    make.check(recording)
    assert (recording.format, recording.stretch.max()) == ("donkeycar-v1", 0)


def test_version_1_with_lost_damaged_and_excluded_records(make):
    (make.tub_v1() / "record_98.json").unlink()
    make.text("record_101.json", "")
    make.text("exclude.json", "[102]")
    recording = open_recording(make.folder)
    make.check(recording, [0, 2, 3], {"damaged record": 1, "deleted": 1})
    assert recording.stretch.tolist() == [0, 1, 1]


def test_several_tubs_in_one_folder_are_read_in_order(make):
    make.tub_v1("tub_10/")
    make.tub_v1("tub_9/")
    (make.folder / "tub_9/record_97.json").unlink()
    make.text("README.txt", "My tubs.\n\nSee track.jpg\nfor the layout\nof the\nliving room.\n")
    recording = open_recording(make.folder)
    make.check(recording, [*range(1, 6), *range(6)])
    assert recording.stretch.tolist() == [0] * 5 + [1] * 6


def test_an_empty_tub_among_others_does_no_harm(make):
    make.tub_v2(inside="a/")
    make.tub_v2(inside="b/")
    make.text("a/catalog_0.catalog", "")
    recording = open_recording(make.folder)
    make.check(recording)
    assert recording.notes[1] == "a: The manifest counts 6 records, but 0 were found."
    with pytest.raises(AlvinnError, match="it is empty"):
        open_recording(make.folder / "a")


def test_one_wild_label_is_skipped(make):
    records = make.records()
    records[0]["user/angle"], records[4]["user/angle"] = 255, -1.2
    make.check(open_recording(make.tub_v2(records)), range(1, 6), {"steering out of range": 1})


def test_a_range_meant_for_a_table_does_not_shrink_a_tub(make):
    recording = open_recording(make.tub_v2(), (-25, 25))
    make.check(recording)
    assert "ignored" in recording.notes[0]
    assert open_recording(make.folder, (1, -1)).steering[2] == -0.25

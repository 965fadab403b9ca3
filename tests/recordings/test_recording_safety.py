"""Damaged images, wrong files, limits, and random damage to every format."""

import os
import random
import zlib

import numpy as np
import pytest
from PIL import Image

from alvinn import AlvinnError, open_recording
from alvinn.recordings import limits
from alvinn.recordings.summary import summarise


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_bad_images_are_skipped_and_counted(make, kind):
    table = make.table()
    for index in range(6):
        make.image(f"{index}.jpg", index, format=kind)  # PNG files are often named .jpg
    whole = (make.folder / "1.jpg").read_bytes()
    (make.folder / "1.jpg").write_bytes(whole[:-14])
    (make.folder / "2.jpg").write_bytes(b"")
    (make.folder / "3.jpg").unlink()
    (make.folder / "4.jpg").write_bytes(whole[:40] + bytes(len(whole) - 40))
    skipped = {"damaged image": 2, "empty image": 1, "missing image": 1}
    make.check(open_recording(table), [0, 5], skipped)


def test_mixed_images_all_become_rgb_of_the_commonest_size(make):
    table = make.table()
    make.image("0.jpg", 0, size=(64, 50))
    make.image("1.jpg", 1, mode="RGBA", format="PNG")
    make.image("2.jpg", 2, progressive=True)
    make.image("3.jpg", 3, format="BMP")
    make.image("5.jpg", 5, mode="L")
    recording = open_recording(table)
    make.check(recording.part(0, 5), range(5))
    assert recording.frame(5).shape == (24, 32, 3)
    assert "resized to 32x24" in recording.notes[0]


def test_frames_are_what_pillow_decodes(make):
    table = make.table()
    noise = np.random.default_rng(0).integers(0, 256, (24, 32, 3), np.uint8)
    Image.fromarray(noise).save(make.folder / "1.jpg")
    expected = np.asarray(Image.open(make.folder / "1.jpg"), dtype=int)
    assert np.abs(open_recording(table).frame(1) - expected).max() <= 2


@pytest.mark.parametrize("side", [4097, 60_000])
def test_a_huge_image_is_refused_from_its_header(make, side):
    table = make.table()
    make.image("0.jpg", 0, format="PNG")
    png = (make.folder / "0.jpg").read_bytes()
    header = b"IHDR" + side.to_bytes(4) * 2 + png[24:29]
    (make.folder / "0.jpg").write_bytes(
        png[:12] + header + zlib.crc32(header).to_bytes(4) + png[33:]
    )
    make.check(open_recording(table), range(1, 6), {"image too large": 1})


@pytest.mark.parametrize("kind", ["own", "tub_v1", "tub_v2", "udacity", "table"])
def test_the_limit_on_records(make, monkeypatch, kind):
    path = getattr(make, kind)()
    monkeypatch.setattr(limits, "MAX_RECORDS", 5)
    with pytest.raises(AlvinnError, match="over 5 records"):
        open_recording(path)


@pytest.mark.skipif(os.name != "posix", reason="needs links, pipes and sparse files")
class TestFileSystem:
    def test_no_path_leads_out_of_the_folder(self, make, tmp_path):
        make.image("0.jpg", 0)
        make.image("../private/photo.jpg", 9)
        photo = tmp_path / "private/photo.jpg"
        (make.folder / "link.jpg").symlink_to(photo)
        (make.folder / "linked").symlink_to(photo.parent)
        (make.folder / "inner.jpg").symlink_to("0.jpg")
        (make.folder / "loop.jpg").symlink_to("loop.jpg")
        os.mkfifo(make.folder / "pipe.jpg")
        names = ["0.jpg", "inner.jpg", "../private/photo.jpg", photo, "link.jpg"]
        names += ["linked/photo.jpg", "loop.jpg", "pipe.jpg"]
        recording = open_recording(make.text("log.csv", "".join(f"{n},0\n" for n in names)))
        make.check(recording, [0, 0], {"missing image": 6})
        assert "not followed" in recording.notes[0]

    def test_a_manifest_cannot_name_a_catalog_outside(self, make, tmp_path):
        (make.tub_v2() / "catalog_0.catalog").rename(tmp_path / "outside.catalog")
        make.text("manifest.json", '{"paths": ["../outside.catalog"]}')
        with pytest.raises(AlvinnError, match="no usable frames"):
            open_recording(make.folder)

    def test_huge_files_are_refused_unread(self, make):
        table = make.table()
        os.truncate(make.folder / "0.jpg", limits.MAX_IMAGE_BYTES + 1)
        make.check(open_recording(table), range(1, 6), {"image too large": 1})
        os.truncate(table, limits.MAX_LOG_BYTES + 1)
        with pytest.raises(AlvinnError, match="over the limit"):
            open_recording(table)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("nowhere", "does not exist"),
        ("", "holds no recording"),
        ("model.npz", "is not a recording"),
        ("drive.zip", "Unpack it"),
        ("labels.xlsx", "Save it as CSV"),
    ],
)
def test_things_that_are_not_recordings(make, name, message):
    for other in ("model.npz", "drive.zip", "labels.xlsx"):
        make.text(other, "PK\3\4")
    with pytest.raises(AlvinnError, match=message):
        open_recording(make.folder / name)


def test_an_image_that_goes_after_opening(make):
    recording = open_recording(make.table())
    (make.folder / "2.jpg").unlink()
    with pytest.raises(AlvinnError, match=r"2\.jpg"):
        recording.frame(2)


SPLINTERS = [b"\0\0", b"\n", b",", b'"', b"null", b"1e999", b"-", b"[", b"{}", b"\xff", b"9" * 400]


def spoil(data, rng):
    at, length = rng.randrange(len(data) + 1), rng.choice([0, 1, 1, 4, 30, len(data)])
    filling = rng.choice([b"", rng.randbytes(length), rng.choice(SPLINTERS), data[at // 2 : at]])
    return data[:at] + filling + data[at + length :]


@pytest.mark.parametrize("kind", ["own", "tub_v1", "tub_v2", "udacity", "table"])
def test_random_damage_gives_a_sound_recording_or_one_line(make, kind):
    getattr(make, kind)()
    originals, rng, opened = make.contents(), random.Random(kind), 0
    images = sorted(path for path in originals if path.suffix in (".jpg", ".png"))
    texts = sorted(set(originals) - set(images))
    for _ in range(80):
        victims = [rng.choice(texts), rng.choice(rng.choice([texts, images]))]
        for path in victims:
            path.write_bytes(spoil(path.read_bytes(), rng))
        try:
            recording = open_recording(make.folder)
        except AlvinnError as error:
            assert "\n" not in str(error)
        else:
            opened += 1
            assert np.abs(recording.steering).max() <= 1
            assert len(recording.stretch) == summarise(recording).frames
            assert len({recording.frame(i).shape for i in range(len(recording))}) == 1
        for path in victims:
            path.write_bytes(originals[path])
    assert opened > 5

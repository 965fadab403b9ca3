"""Small recordings in every format. Frame i is one flat colour, whose red is 10 * i."""

import json

import numpy as np
import pytest
from PIL import Image

from alvinn.recordings.recording import Rig, Sample
from alvinn.recordings.writer import RecordingWriter
from alvinn_sim.camera import Camera


class Maker:
    labels = (0.0, -0.1802609, 0.25, 7.8e-05, -1.0, 0.5)
    rig = Rig(Camera(32, 24), 15.0, "one-lane", "clear", "teacher", 3)

    def __init__(self, folder):
        self.folder = folder

    def image(self, name, index, size=(32, 24), mode="RGB", **options):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        Image.new("RGB", size, (10 * index, 100, 200)).convert(mode).save(path, **options)

    def text(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(text.encode())
        return self.folder / name

    def sample(self, index, stretch=0):
        frame = np.full((24, 32, 3), (10 * index % 256, 100, 200), np.uint8)
        return Sample(
            frame, self.labels[index % 6], 12 + index / 8, index / 64, index == 2, stretch
        )

    def own(self):
        with RecordingWriter(self.folder, self.rig) as writer:
            for index in range(6):
                writer.append(self.sample(index, stretch=index // 4))
        return self.folder

    def records(self, label="user/angle"):
        return [
            {
                "_index": i,
                "_timestamp_ms": 1602421393803 + 50 * i,
                "cam/image_array": f"{i}_cam.jpg",
                label: steering,
                "user/mode": "user",
                "user/throttle": -0.3,
            }
            for i, steering in enumerate(self.labels)
        ]

    def tub_v2(self, records=None, deleted=(), inside=""):
        for index in range(6):
            self.image(f"{inside}images/{index}_cam.jpg", index)
        lines = [json.dumps(record) + "\n" for record in records or self.records()]
        self.text(f"{inside}catalog_0.catalog", "".join(lines))
        last = {"paths": ["catalog_0.catalog"], "current_index": 6, "deleted_indexes": deleted}
        self.text(f"{inside}manifest.json", "[]\n[]\n{}\n{}\n" + json.dumps(last) + "\n")
        return self.folder

    def tub_v1(self, inside=""):
        self.text(f"{inside}meta.json", "{}")
        for index, steering in enumerate(self.labels):
            image = f"{index + 97}_cam.jpg"
            self.image(inside + image, index)
            record = {"cam/image_array": image, "user/angle": steering, "timestamp": None}
            self.text(f"{inside}record_{index + 97}.json", json.dumps(record))
        return self.folder

    def udacity(self, row="IMG/{c}, IMG/{l}, IMG/{r}, {s}, 1, 0, 30.19\n", header=""):
        """In `row`, c, l and r are the images, s the steering, and k that with a decimal comma."""
        for index, steering in enumerate(self.labels):
            time = f"2020_08_28_14_{37 + index // 4}_29_{index}00.jpg"
            names = {camera[0]: f"{camera}_{time}" for camera in ("center", "left", "right")}
            for shift, name in enumerate(names.values()):
                self.image(f"IMG/{name}", index + 10 * shift)
            text = f"{steering:.7G}"
            header += row.format(**names, s=text, k=text.replace(".", ","), i=index)
        self.text("driving_log.csv", header)
        return self.folder

    def table(self, row="{i}.jpg,{s}\n", header="image,steering\n", name="labels.csv"):
        for index, steering in enumerate(self.labels):
            self.image(f"{index}.jpg", index)
            header += row.format(i=index, s=steering, k=str(steering).replace(".", ","))
        return self.text(name, header)

    def check(self, recording, kept=range(6), skipped=None):
        """The recording has just these frames, each with its own picture and label."""
        assert dict(recording.skipped) == (skipped or {})
        assert recording.steering == pytest.approx([self.labels[i] for i in kept], abs=1e-6)
        for place, index in enumerate(kept):
            frame = recording.frame(place)
            assert (frame.shape, frame.dtype) == ((24, 32, 3), np.uint8)
            assert frame[5, 5].tolist() == pytest.approx([10 * index, 100, 200], abs=3)

    def contents(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}


@pytest.fixture
def make(tmp_path):
    return Maker(tmp_path / "drive")

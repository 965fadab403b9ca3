import errno
import json
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from alvinn import AlvinnError, open_recording
from alvinn.recordings.writer import RecordingWriter

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs fork and resource limits")

RECORDER = """
import itertools, json, mmap, os, random, resource, signal, sys, time
import numpy as np
from alvinn.recordings.writer import AlvinnError, RecordingWriter, Rig, Sample
from alvinn_sim.camera import Camera

numbers = itertools.count()

def start(name):
    return RecordingWriter(f"{sys.argv[1]}/{name}", Rig(Camera(16, 16), 15, "a", "b", "c", 0))

def add(writer):
    n = next(numbers)
    writer.append(Sample(np.full((16, 16, 3), n % 256, np.uint8), n % 256 / 256, 12, 0, False, 0))
"""
KILLED = """
random.seed(0)
counts = []
for trial in range(100):
    safe = np.frombuffer(mmap.mmap(-1, 8), np.int64)  # shared with the child
    if (child := os.fork()) == 0:
        try:
            writer = start(trial)
            while True:
                for _ in range(5):
                    add(writer)
                    safe[0] = writer.frames
                safe[0] -= 2
                writer.erase(2)
        finally:
            os._exit(1)
    while safe[0] == 0:
        time.sleep(0.0005)
    time.sleep(random.uniform(0, 0.004))
    os.kill(child, signal.SIGKILL)
    assert os.waitpid(child, 0)[1] == signal.SIGKILL
    counts.append(int(safe[0]))
print(json.dumps(counts))
"""
OUT_OF_SPACE = """
resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))  # the log stops in the middle of a row
with start("full") as writer:
    try:
        while True:
            add(writer)
    except AlvinnError as error:
        print(json.dumps([writer.frames, str(error)]))
"""


def record(script, folder):
    command = [sys.executable, "-B", "-c", RECORDER + script, folder]
    return json.loads(
        subprocess.run(command, stdout=subprocess.PIPE, check=True, timeout=60).stdout
    )


def test_frames_are_lossless_and_open_in_pillow(make):
    frame = np.random.default_rng(0).integers(0, 256, (24, 32, 3), np.uint8)
    with RecordingWriter(make.folder, make.rig) as writer:
        writer.append(replace(make.sample(0), frame=frame))
        assert writer.frames == 1
        assert np.array_equal(open_recording(make.folder).frame(0), frame)  # before closing
    assert np.array_equal(Image.open(make.folder / "frames/000000.png"), frame)


def test_erasing_drops_the_last_frames_and_breaks_the_stretch(make):
    with RecordingWriter(make.folder, make.rig) as writer:
        for index in range(5):
            writer.append(make.sample(index))
        writer.erase(0)
        writer.erase(3)
        assert writer.frames == 2
        writer.append(make.sample(5))
    recording = open_recording(make.folder)
    make.check(recording, [0, 1, 5], {"excluded": 3})
    assert recording.stretch.tolist() == [0, 0, 1]
    make.check(open_recording(make.folder, include_excluded=True))


def test_erasures_are_undone_in_turn_even_after_driving_on(make):
    with RecordingWriter(make.folder, make.rig) as writer:
        for index in range(5):
            writer.append(make.sample(index))
        assert (writer.erase(2), writer.erase(75), writer.frames) == (2, 3, 0)
        writer.append(make.sample(5))
        assert (writer.undo_erase(), writer.frames) == (3, 4)
        make.check(open_recording(make.folder), [0, 1, 2, 5], {"excluded": 2})
        assert (writer.undo_erase(), writer.undo_erase(), writer.frames) == (2, 0, 6)
    make.check(open_recording(make.folder))


def test_scans_are_kept_to_a_millimetre_with_the_whole_rig(make):
    scans = np.random.default_rng(0).uniform(0, 60, (3, 64)).astype(np.float32)
    rig = replace(make.rig, seed=np.int64(4), traffic="moving", speed_mps=9.0, free=True)
    with RecordingWriter(make.folder, rig) as writer:
        for index, scan in enumerate(scans):
            writer.append(replace(make.sample(index), scan=scan))
    recording = open_recording(make.folder)
    assert recording.rig == rig
    assert np.allclose([recording.scan(i) for i in range(3)], scans, atol=6e-4)
    assert np.array_equal(recording.part(1, 3).scan(0), recording.scan(1))


@pytest.mark.parametrize("existed", [False, True])
def test_no_frames_leave_nothing_behind(make, tmp_path, existed):
    if existed:
        make.folder.mkdir()
    RecordingWriter(make.folder, make.rig).close()
    assert list(tmp_path.rglob("*")) == [make.folder] * existed


def test_a_used_folder_or_a_file_is_refused_and_unharmed(make):
    notes = make.text("notes.txt", "mine")
    for path in (make.folder, notes, notes / "inside"):
        with pytest.raises(AlvinnError, match="Choose"):
            RecordingWriter(path, make.rig)
    assert make.contents() == {notes: b"mine"}


def test_of_two_recorders_that_both_see_an_empty_folder_one_wins(make, monkeypatch):
    both_looked = threading.Barrier(2)
    monkeypatch.setattr(Path, "iterdir", lambda _: [both_looked.wait(5)][:0])
    with ThreadPoolExecutor(2) as pool:
        tries = [pool.submit(RecordingWriter, make.folder, make.rig) for _ in range(2)]
    monkeypatch.undo()
    winner, loser = sorted(tries, key=lambda attempt: attempt.exception() is not None)
    assert "already in use" in str(loser.exception())
    with winner.result() as writer:
        writer.append(make.sample(0))
    make.check(open_recording(make.folder), [0])


@posix_only
def test_killed_at_100_random_moments_it_loses_no_frame_that_it_counted(tmp_path):
    for trial, safe in enumerate(record(KILLED, tmp_path)):
        recording = open_recording(tmp_path / str(trial))
        assert len(recording) >= safe
        recording = open_recording(tmp_path / str(trial), include_excluded=True)
        assert sum(recording.skipped.values()) <= 1
        assert np.allclose(recording.steering, np.arange(len(recording)) % 256 / 256, atol=1e-6)
        assert recording.frame(len(recording) - 1).max() == (len(recording) - 1) % 256


@posix_only
def test_space_running_out_in_the_middle_of_a_row(tmp_path):
    frames, message = record(OUT_OF_SPACE, tmp_path)
    recording = open_recording(tmp_path / "full")
    assert (len(recording), recording.skipped) == (frames, {})
    assert f"{frames} frames are safe" in message


def test_recording_can_go_on_after_space_ran_out_in_an_image(make, monkeypatch):
    def fill(path, _):
        path.touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    with RecordingWriter(make.folder, make.rig) as writer:
        writer.append(make.sample(0))
        with monkeypatch.context() as patch, pytest.raises(AlvinnError, match="No space left"):
            patch.setattr(Path, "write_bytes", fill)
            writer.append(make.sample(1))
        writer.append(make.sample(2))
    recording = open_recording(make.folder)
    make.check(recording, [0, 2])
    assert recording.stretch.tolist() == [0, 1]

import json
from dataclasses import replace
from itertools import combinations

import numpy as np
import pygame
import pytest
from PIL import Image

import alvinn
from alvinn import AlvinnError, Model, open_recording
from alvinn.cli.main import main
from alvinn.driving.drive import Drive, scripted_samples
from alvinn.learning.assessment import assess
from alvinn.learning.review import Review, worst_moments
from alvinn.net import unroll
from alvinn.pilot.model_file import load_bundled
from alvinn.pilot.output_code import OutputCode
from alvinn.pilot.range_retina import RangeRetina
from alvinn.pilot.road_retina import RoadRetina
from alvinn.progress import finish
from alvinn.recordings.exclusions import SIDECAR
from alvinn.recordings.recording import Origin
from alvinn.recordings.writer import RecordingWriter
from alvinn.ui.app import Show, Window
from alvinn.ui.replay.screen import Replay
from alvinn_sim.range_finder import ANGLES
from alvinn_sim.world import Course

FRAMES = 120
SLIPS = {30: 0.9, 31: 0.8, 100: -0.6}  # added to the teacher's steering


@pytest.fixture(scope="module")
def model():
    return load_bundled("one-lane")


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path, drive = tmp_path_factory.mktemp("replay") / "drive", Drive(Course())
    with RecordingWriter(path, drive.rig("teacher")) as writer:
        for index, sample in enumerate(scripted_samples(drive, "teacher", FRAMES / 15)):
            steering = float(np.clip(sample.steering + SLIPS.get(index, 0), -1, 1))
            writer.append(replace(sample, steering=steering))
    return path


@pytest.fixture
def folder(saved, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    yield saved
    (saved / SIDECAR).unlink(missing_ok=True)


class Viewer:
    def __init__(self, recording, model=None, size=(960, 720), light=False):
        self.review = Review(recording, model)
        self.screen = Replay(self.review)
        self.window = Window(self.screen, Show(size=size, light=light))

    def press(self, *names):
        for name in names:
            key = getattr(pygame, f"K_{name}")
            self.window.handle(pygame.Event(pygame.KEYDOWN, key=key))
            self.window.handle(pygame.Event(pygame.KEYUP, key=key))
        return self.screen.index

    def drag(self, start, stop, button=1):
        scale = self.window.draw().scale
        kinds = pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP
        for kind, (x, y) in zip(kinds, (start, stop, stop), strict=True):
            self.window.handle(pygame.Event(kind, pos=(x * scale, y * scale), button=button))

    def words(self):
        return " ".join(line.text for line in self.window.draw().written)


@pytest.fixture
def command(folder, capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main(["replay", str(folder), *map(str, arguments), "--json"])
        return ended.value.code or json.loads(capsys.readouterr().out)

    return run


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_long_bad_stretch_is_one_moment():
    errors = np.zeros(1000)
    errors[100:400], errors[250], errors[[0, 700, 705, 999]] = 0.8, 1.0, (0.2, 0.5, 0.45, 0.3)
    assert worst_moments(errors, apart=10) == [250, 700, 999, 0]


def test_playing_and_the_keys(folder):
    viewer = Viewer(open_recording(folder))
    viewer.screen.update(2.0)
    assert viewer.screen.index == 30
    viewer.press("UP")
    viewer.screen.update(1.0)
    assert viewer.press("LEFT") == 59
    viewer.screen.update(1.0)
    assert viewer.screen.index == 59

    viewer.window.handle(pygame.Event(pygame.KEYDOWN, key=pygame.K_RIGHT))
    viewer.screen.update(1.0)
    assert viewer.screen.index == 105
    assert viewer.press("RIGHT", "PAGEDOWN") == FRAMES - 1
    assert viewer.press("SPACE") == 0
    viewer.screen.update(60.0)
    assert (viewer.screen.index, viewer.screen.paused) == (FRAMES - 1, True)


def test_a_clock_that_no_camera_keeps_is_ignored(folder):
    assert Review(replace(open_recording(folder), seconds_per_frame=0.003)).frame_rate == 20


def test_from_the_worst_moment_to_excluding_it_and_back(folder, model):
    before, viewer = contents(folder), Viewer(open_recording(folder), model)
    list(viewer.review.finishing())
    assert [viewer.press(key) for key in "nnb"] == [30, 100, 30]
    assert f"net {model.predict(viewer.review.recording.frame(30)).steering:+.2f}" in viewer.words()

    viewer.press("i", "RIGHT", "o", "x")
    assert open_recording(folder).skipped == {"excluded": 2}
    assert contents(folder).items() >= before.items()
    assert viewer.review.worst[0] == 100
    viewer.press("r")
    assert contents(folder) == before
    assert viewer.review.worst[0] == 30


def test_the_mouse_scrubs_marks_and_picks_from_the_list(folder, model):
    viewer = Viewer(open_recording(folder), model, size=(1440, 810))
    list(viewer.review.finishing())
    viewer.window.draw()
    bar, rows = viewer.screen.targets
    viewer.drag(bar.at(0.1, 0.5), bar.at(0.504, -3))
    assert (viewer.screen.index, viewer.screen.marked) == (60, range(0))
    viewer.drag(bar.at(0.754, 0.5), bar.at(9, 0.5), button=3)
    assert viewer.screen.marked == range(90, FRAMES)
    viewer.drag(rows[1][0].centre, rows[1][0].centre)
    assert viewer.screen.index == 100


def test_a_read_only_folder_gives_a_message(folder, command, monkeypatch):
    viewer = Viewer(open_recording(folder))
    monkeypatch.setattr(
        "alvinn.files.os.access", lambda path, mode: mode != 2
    )  # root ignores modes
    viewer.press("i", "x")
    assert "read-only" in viewer.words()
    assert not viewer.review.excluded.any()
    assert "read-only" in command("--exclude", "0:5")


def test_a_long_recording_opens_before_the_net_has_seen_it(folder, model):
    short, read = open_recording(folder), []
    long = replace(
        short,
        steering=np.resize(short.steering, 100_000),
        frame=lambda i: read.append(i) or short.frame(i % FRAMES),
        origin=lambda i: Origin(folder, f"{i}.png"),
    )
    viewer = Viewer(long, model)
    assert "0% searched" in viewer.words()
    assert len(read) < 30
    viewer.press("END", "LEFT")
    viewer.review.work(viewer.screen.index, budget_s=0)
    assert read[-1] == 99_998


def test_a_model_from_another_camera_says_so(folder, model, command, tmp_path):
    replace(model, frame_size=(320, 160)).save(tmp_path / "other.npz")
    assert "320x160 camera" in command("--model", "other.npz")

    recording = open_recording(folder)
    assert "different camera" not in Viewer(recording, model).words()
    noise = np.random.default_rng(0).integers(0, 256, recording.frame(0).shape, np.uint8)
    assert "different camera" in Viewer(replace(recording, frame=lambda _: noise), model).words()


def test_a_confident_but_useless_model_is_pointed_out(folder, model):
    recording = open_recording(folder)
    viewer = Viewer(replace(recording, rig=None, steering=-recording.steering), model)
    list(viewer.review.finishing())
    assert "No better than a constant" in viewer.words()


@pytest.mark.parametrize(("size", "light"), [((1024, 768), True), ((1920, 1080), False)])
def test_no_words_overlap_or_leave_the_window(folder, model, size, light):
    viewer = Viewer(open_recording(folder), model, size, light)
    viewer.press("i", "x", "i")
    canvas = viewer.window.draw()
    rects = [canvas.rect(line.box.inset(1)) for line in canvas.written]
    assert all(canvas.surface.get_rect().contains(rect) for rect in rects)
    assert not any(a.colliderect(b) for a, b in combinations(rects, 2))
    assert min(line.size for line in canvas.written) >= 13


def test_v_saves_the_marked_stretch_and_stopping_keeps_the_start(folder, tmp_path):
    av = pytest.importorskip("av")
    viewer = Viewer(open_recording(folder))
    viewer.press("v")
    viewer.screen.update(0.01)
    viewer.press("v")
    assert [path.name for path in tmp_path.iterdir()] == ["replay.mp4"]
    viewer.press("i", "RIGHT", "o", "v")
    for _ in range(5):
        viewer.screen.update(0.01)
    with av.open("replay-2.mp4") as video:
        assert video.streams.video[0].frames == 4  # 2 frames at 15 a second, filmed at 30


def test_s_hides_what_the_net_steers_by(folder, model):
    viewer = Viewer(open_recording(folder), model)
    middle = np.s_[100:500, 150:350]
    glowing = pygame.surfarray.array3d(viewer.window.draw().surface)[middle]
    viewer.press("s")
    assert "pulls left" not in viewer.words()
    assert np.any(pygame.surfarray.array3d(viewer.window.surface)[middle] != glowing)


def test_a_net_with_a_range_retina_is_given_the_scans(folder):
    ranges, rng = RangeRetina(), np.random.default_rng(0)
    theta = unroll([np.hstack([np.zeros((30, 961)), rng.normal(0, 9, (30, 256))])])
    model = Model((96, 72), RoadRetina(), {"steering": OutputCode()}, (1216, 30), theta)
    model = replace(model, range_retina=ranges)
    scans = rng.uniform(3, 40, (3, len(ANGLES))).astype(np.float32)
    recording = replace(open_recording(folder).part(0, 3), scan=scans.__getitem__, origin=None)
    wanted = [model.predict(recording.frame(0), scan).steering for scan in scans]
    assert np.std(wanted) > 0.05
    viewer = Viewer(recording, model)
    assert viewer.review.steering.tolist() == wanted
    assert finish(assess(model, [recording])).steering.tolist() == wanted
    viewer.press("i", "x")
    assert "range scan" in viewer.words() and "only in memory" in viewer.words()


def test_from_python(folder, model):
    found = alvinn.replay(folder, model, exclude="0:50")
    assert (found.excluded, found.worst_frames[0]) == ([[0, 50]], 100)
    assert len(repr(found)) < 120
    with pytest.raises(AlvinnError, match="Did you mean 'exclude'"):
        alvinn.replay(folder, exlude="0:5")


def test_excluding_without_a_window(folder, command):
    before = contents(folder)
    assert command("--exclude", "10:20", "--exclude", "110:")["excluded"] == [[10, 20], [110, 120]]
    assert command("--restore", "12:15")["excluded"] == [[10, 12], [15, 20], [110, 120]]
    assert len(open_recording(folder)) == FRAMES - 17
    assert command("--exclude", ":")["excluded_frames"] == FRAMES
    assert command("--restore", ":")["excluded"] == []
    for bad in ("5", "9:3", "4:4", "0:121", "-5:9", "a:b", "1.5:3"):
        assert "within 0:120" in command("--exclude", "0:5", f"--exclude={bad}")
    assert contents(folder) == before


def test_pictures_with_no_display(command, model):
    model.save("model.npz")
    small = "--size", "320x240"
    facts = command("--model", "model.npz", "--screenshot", "still.png", *small)
    assert facts["worst_frames"][:2] == [30, 100]
    command("--start", FRAMES - 6, "--video", "end.gif", *small)
    with Image.open("still.png") as still, Image.open("end.gif") as gif:
        assert (still.size, gif.n_frames) == ((320, 240), 4)
    assert "0 to 119" in command("--start", FRAMES)


def test_random_events_raise_nothing(folder, model):
    rng, viewer = np.random.default_rng(0), Viewer(open_recording(folder), model, (320, 240))
    names = [
        "SPACE",
        "LEFT",
        "RIGHT",
        "UP",
        "DOWN",
        "PAGEUP",
        "PAGEDOWN",
        "HOME",
        "END",
        *"nbiocxrts",
    ]
    for _ in range(25):
        viewer.press(*rng.choice(names, 8))
        viewer.drag(rng.uniform(0, 720, 2), rng.uniform(-99, 999, 2), int(rng.choice([1, 3])))
        viewer.screen.update(rng.uniform(0, 0.5))
        assert 0 <= viewer.screen.index < FRAMES

"""However a run ends, a person's work is on disk and nothing is left running."""

import signal
import subprocess
import sys
from pathlib import Path

import pygame
import pytest
from PIL import Image

import alvinn
from alvinn.cli.main import main
from alvinn.files import keep
from alvinn.ui import app
from alvinn.ui.cockpit import Cockpit

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


@pytest.fixture
def drives(monkeypatch, capsys):
    """Runs a command with a person at the keys, calls `ending` 2 s in, and gives the last line."""

    def run(command, ending):
        update = Cockpit.update

        def weave(cockpit, _):
            cockpit.default_seconds = 0.5
            cockpit.handle(pygame.Event(pygame.KEYDOWN, key=b"ad"[cockpit.session.world.steps % 2]))
            update(cockpit, 1 / 15)
            if cockpit.session.world.steps == 30:
                ending()

        monkeypatch.setattr(app, "has_display", lambda: not pygame.display.init())
        monkeypatch.setattr(app, "FRAME_RATE", 300)
        monkeypatch.setattr(Cockpit, "update", weave)
        monkeypatch.setattr(Cockpit, "draw", lambda *_: None)
        usual = signal.signal(signal.SIGINT, signal.default_int_handler)
        with pytest.raises(SystemExit) as exit:
            main([*command.split(), "--size", "320x240"])
        signal.signal(signal.SIGINT, usual)
        said = capsys.readouterr()
        return exit.value.code or 0, (said.out or said.err).strip().splitlines()[-1]

    return run


def press_q():
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_q))


@pytest.mark.parametrize(
    ("ending", "code"),
    [
        (press_q, 0),
        (lambda: pygame.event.post(pygame.Event(pygame.QUIT)), 0),
        (lambda: signal.raise_signal(signal.SIGINT), 130),
        (lambda: signal.raise_signal(signal.SIGTERM), 143),
        pytest.param(lambda: signal.raise_signal(signal.SIGHUP), 129, marks=posix),
    ],
)
def test_the_drive_the_net_and_the_film_are_kept(drives, ending, code):
    said = drives("demo --driver keys --video v.gif --screenshot s.png", ending)
    assert said == (code, "Saved the drive in drive and the net as model.npz.")
    assert (
        alvinn.load_model("model.npz").notes["frames"] == len(alvinn.open_recording("drive")) >= 30
    )
    assert Image.open("v.gif").size == Image.open("s.png").size == (320, 240)


def test_asking_for_a_picture_does_not_end_a_persons_drive(drives, monkeypatch):
    monkeypatch.setattr(app.Window, "advance", lambda self, _: timed(self))

    def timed(window):
        window.elapsed_s += 10
        window.screen.update(0)

    drives("record lap --screenshot s.png", press_q)
    assert len(alvinn.open_recording("lap")) >= 30
    assert alvinn.load_model("lap-live.npz").notes["frames"] >= 30


def test_a_name_taken_meanwhile_loses_neither_file(drives):
    def ending():
        for name in ("m.npz", "s.png"):
            Path(name).write_text("theirs")
        press_q()

    assert "m-2.npz" in drives("demo --driver keys --out m.npz --screenshot s.png", ending)[1]
    assert Path("m.npz").read_text() == Path("s.png").read_text() == "theirs"
    assert alvinn.load_model("m-2.npz") and Image.open("s-2.png")


def test_drive_saves_a_correction_beside_the_original(drives, bundled_models):
    bundled_models["one-lane"].save("nets/a.npz")
    assert str(Path("nets/a-corrected.npz")) in drives("drive nets/a.npz", press_q)[1]
    assert (alvinn.load_model("nets/a.npz").theta == bundled_models["one-lane"].theta).all()


def test_finished_work_goes_elsewhere_if_its_folder_will_not_have_it():
    Path("file").touch()
    assert keep(Path("file/a.txt"), lambda path: path.write_text("work")) == Path.cwd() / "a.txt"
    assert Path("a.txt").read_text() == "work"


@posix
def test_workers_need_no_guard_in_a_script_and_do_not_outlive_a_kill():
    Path("script.py").write_text(
        "import time\nfrom alvinn.parallel import for_each_seed\n"
        "for _ in for_each_seed(time.sleep, [0, 60, 60], 2): print('begun', flush=True)"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "script.py"], **pipes) as parent:
        assert parent.stdout.readline() == b"begun\n"
        parent.kill()
        assert parent.communicate(timeout=30)[0] == b""  # it waits for all who hold the pipe

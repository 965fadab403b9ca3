import errno
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import alvinn
from alvinn.driving.bundled import bundled_for
from alvinn.driving.drive import Drive, Rules
from alvinn.driving.drivers import NetDriver
from alvinn.driving.keeper import NetKeeper
from alvinn.driving.session import Session
from alvinn.recordings.writer import RecordingWriter
from alvinn_sim.car import DT
from alvinn_sim.drivers import teacher_steering
from alvinn_sim.keys import steering_limit
from alvinn_sim.world import Course


def steer(session, seconds):
    """A scripted hand on the mouse."""
    session.take_wheel()
    for _ in range(round(seconds / DT)):
        session.person.axis = teacher_steering(session.world) / steering_limit(12)
        session.step()


def here():
    return sorted(path.name for path in Path().iterdir())


def stretches(folder="drive"):
    return np.unique(alvinn.open_recording(folder).stretch, return_counts=True)[1].tolist()


def mean_offset(model):
    drive, driver, offsets = Drive(Course(seed=41)), NetDriver([model]), []
    for _ in range(75):
        drive.step(driver, Rules.FREE)
        offsets.append(drive.world.offset_m)
    return np.mean(offsets[20:])


def test_a_session_does_not_depend_on_the_frame_rate():
    slow, fast = Session(Course(), "novice"), Session(Course(), "novice")
    for session, rate in ((slow, 7), (fast, 144)):
        for _ in range(2 * rate):
            session.advance(1 / rate)
    assert slow.world.car.pose == fast.world.car.pose
    assert np.array_equal(slow.models[0].theta, fast.models[0].theta)


def test_a_script_writes_nothing_until_a_person_takes_over_and_then_only_their_drive():
    session = Session(Course(), "teacher")
    session.advance(2)
    assert here() == []
    steer(session, DT)
    assert len(alvinn.open_recording("drive")) == 1
    session.close()
    assert alvinn.open_recording("drive").rig.driver == "keys"
    assert session.farewell == "Saved the drive in drive and the net as model.npz."


def test_work_is_on_disk_before_the_end_under_free_and_safe_names(monkeypatch):
    monkeypatch.setattr("alvinn.driving.tuition.SAVE_EVERY_S", 2)
    Path("Zoë-x-model.npz").write_text("mine")
    Path("Zoë-x-drive").mkdir()
    session = Session(Course(), "mouse", label="../Zoë: x?")
    steer(session, 2.2)
    session.tuition.keeper.wait()
    early = alvinn.load_model("Zoë-x-model-2.npz")
    assert len(alvinn.open_recording("Zoë-x-drive-2")) == 33
    session.close()
    assert alvinn.load_model("Zoë-x-model-2.npz").notes["frames"] == 33 > early.notes["frames"]
    assert Path("Zoë-x-model.npz").read_text() == "mine"
    assert len(here()) == 4


def test_a_folder_that_fails_under_way_costs_no_frame_and_not_the_net(tmp_path, monkeypatch):
    home, usual, append = Path.cwd(), tmp_path / "usb", RecordingWriter.append

    def full(writer, sample):
        if writer.path.is_relative_to(usual) and (writer.frames == 10 or writer.path.name != "lap"):
            raise OSError(errno.ENOSPC, "No space left on device")
        append(writer, sample)

    monkeypatch.setattr(RecordingWriter, "append", full)
    session = Session(Course(), "mouse")
    session.keeper.claim(usual / "lap")
    session.tuition.keeper = NetKeeper(usual / "lap/log.csv/net.npz")
    steer(session, 2)
    monkeypatch.chdir(tmp_path)  # as a notebook may
    session.close()
    assert [len(alvinn.open_recording(folder / "lap")) for folder in (usual, home)] == [10, 20]
    assert alvinn.load_model(tmp_path / "net.npz").notes["frames"] == 30
    assert str(home / "lap") in session.farewell and "net.npz" in session.farewell


def test_erasing_reaches_only_what_was_just_driven():
    session = Session(Course(), "mouse")
    steer(session, 2)
    session.hand_over()
    session.advance(0.6)
    assert session.erase(1) == pytest.approx(0.4)
    session.advance(0.6)
    assert session.erase(1) == 0
    steer(session, 0.2)
    assert session.erase(1) == pytest.approx(0.2)  # not the turn at the wheel before
    session.close()
    assert stretches() == [24]


def test_erasing_unlearns_and_undoing_puts_everything_back():
    session = Session(Course(), "mouse")
    steer(session, 3)
    examples = session.learner.buffer.size
    assert session.erase(1) == session.erase(1) == pytest.approx(1)
    assert stretches() == [15]
    assert session.learner.buffer.size < examples / 2
    steer(session, 0.4)
    assert [session.undo_erase() for _ in range(3)] == pytest.approx([1, 1, 0])
    session.close()
    assert stretches() == [45, 6]
    assert session.learner.observed == 51
    assert session.learner.buffer.size >= examples


def test_a_scripts_drive_can_be_saved_afterwards_less_what_was_erased_or_driven_by_the_net():
    session = Session(Course(), "teacher")
    session.advance(2)
    session.erase(1)
    session.keeper.claim(Path("drive"))
    session.advance(1)
    session.hand_over()
    session.advance(0.4)
    session.close()
    assert stretches() == [15, 15]


def test_a_correction_changes_the_leading_net_and_no_other():
    nets = bundled_for("junction")
    session = Session(Course("junction", seed=3), "keys", nets)
    session.advance(0.2)
    number = session.arbiter.leader
    name, before = nets[number]
    steer(session, 3)
    session.close()
    assert here() == ["drive", f"{name}-corrected.npz"]
    assert [a is b for a, (_, b) in zip(session.models, nets, strict=True)].count(False) == 1
    saved = alvinn.load_model(f"{name}-corrected.npz")
    assert np.array_equal(saved.theta, session.models[number].theta)
    assert np.abs(saved.theta - before.theta).max() > 0.01


def test_a_net_that_pulls_to_one_side_pulls_less_after_three_seconds_at_the_wheel(bundled_models):
    crooked = replace(bundled_models["one-lane"], theta=bundled_models["one-lane"].theta.copy())
    crooked.Thetas[-1][:] = np.roll(crooked.Thetas[-1], 2, axis=0)
    before = mean_offset(crooked)
    session = Session(Course(seed=2), "mouse", [("crooked", crooked)])
    steer(session, 3)
    session.close()
    assert abs(mean_offset(alvinn.load_model("crooked-corrected.npz"))) < 0.7 * before


def test_hands_off_the_wheel_teach_nothing():
    session = Session(Course(seed=4), "keys")
    session.advance(4)
    assert session.not_learning.endswith(": not learning")
    session.hand_over()
    session.close()
    assert not session.net_steers and session.ready_after_s is None
    assert here() == ["drive"]


def test_handing_over_off_centre_is_not_the_nets_fault():
    session = Session(Course(seed=5), "keys", bundled_for("one-lane"))
    session.take_wheel()
    session.drive.shove(1.4)
    session.hand_over()
    session.advance(4)
    assert session.drive.score.interventions == 0 < session.drive.score.metres


def test_a_silenced_unit_changes_the_driving_but_not_the_model():
    nets = bundled_for("one-lane")
    theta = nets[0][1].theta.copy()
    whole, silenced = Session(Course(), "keys", nets), Session(Course(), "keys", nets)
    for unit in range(4):
        silenced.silence(0, unit)
    for session in (whole, silenced):
        session.advance(1)
    biases = nets[0][1].Thetas[1][:, 0]  # all that the outputs have left to go by
    assert silenced.arbiter.predictions[0].outputs == pytest.approx(1 / (1 + np.exp(-biases)), 1e-4)
    assert whole.world.car.pose != silenced.world.car.pose
    assert np.array_equal(silenced.models[0].theta, theta)
    for unit in range(4):
        silenced.silence(0, unit)
    assert silenced.arbiter.models[0] is nets[0][1]


def test_a_drive_whose_landscape_was_changed_says_so_to_later_training():
    session = Session(Course(), "mouse")
    steer(session, 0.2)
    session.world.itinerary.name = "chalk"
    steer(session, 0.2)
    session.close()
    assert alvinn.open_recording("drive").rig.landscape == "mixed"
    assert session.models[0].retina.bands != "road"


def test_a_net_that_cannot_learn_on_the_fly_still_drives_and_the_drive_is_kept(bundled_models):
    bare = replace(bundled_models["one-lane"], memory=None, keepsakes=None)
    session = Session(Course(), "mouse", [("bare", bare)])
    steer(session, 1.4)
    assert "train --from" in session.not_learning
    session.close()
    assert session.models[0] is bare and here() == ["drive"]


def test_a_net_that_grew_and_was_erased_back_keeps_no_trace_of_its_new_units():
    session = Session(Course(landscape="chalk"), "mouse", bundled_for("one-lane"))
    steer(session, 1.6)
    session.silence(0, 9)
    session.erase(5)
    assert len(session.arbiter.predictions[0].activations[1]) == session.models[0].layers[1] == 4
    assert session.silenced == [set()]

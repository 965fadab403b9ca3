"""The CarRacing pilot, with Gymnasium's own renderer and physics as the oracle."""

import cmath
import json
import operator
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

import alvinn
from alvinn.cli.main import main
from alvinn.driving import loop
from alvinn.driving.loop import Control, Senses
from alvinn.errors import AlvinnError
from alvinn.interop.carracing import load_pilot, scoring, training
from alvinn.interop.carracing.teacher import MAX_CUT_M, TrackTeacher
from alvinn.interop.carracing.world import STEPS_PER_S, CarRacing, Stance, action, retina_at, sensed
from alvinn.net import forward
from alvinn.parallel import for_each_seed
from alvinn.pilot.archive import write_archive
from alvinn.pilot.migrations import PILOT_FORMAT
from alvinn.pilot.model_file import load_bundled

VERSION_1 = Path(__file__).parent / "version_1"


@pytest.fixture(scope="module")
def gymnasium():
    if not find_spec("Box2D"):
        pytest.skip("needs Box2D")
    return pytest.importorskip("gymnasium")


@pytest.fixture(scope="module")
def lap(gymnasium):
    """The bundled pilot's observations, true speeds and result, through the public interface."""
    env, pilot = gymnasium.make("CarRacing-v3"), load_pilot()
    observation, _ = env.reset(seed=500_000)
    pilot.reset()
    seen, score, over = [], 0.0, False
    while not over:
        seen.append((observation, env.unwrapped.car.hull.linearVelocity.length))
        move = pilot(observation)
        assert env.action_space.contains(move)
        observation, reward, terminated, truncated, info = env.step(move)
        score, over = score + reward, terminated or truncated
    return seen, score, info


def test_the_bundled_pilot_touches_every_tile_quickly(lap):
    _, score, info = lap
    assert info["lap_finished"]
    assert score > 935


def test_the_speed_bar_gives_the_true_speed(lap):
    errors = [sensed(observation).speed_mps - speed for observation, speed in lap[0][1:]]
    assert max(speed for _, speed in lap[0]) > 95
    assert np.abs(errors).max() < 5


def test_nothing_on_the_dashboard_matters_but_the_speed_bar(lap):
    pilot, blinkered, rng = load_pilot(), load_pilot(), np.random.default_rng(0)
    for observation, _ in lap[0][:200]:
        scrambled = observation.copy()
        scrambled[84:] = rng.integers(0, 256, (12, 96, 3))
        scrambled[84:, 13] = observation[84:, 13]
        assert np.array_equal(pilot(observation), blinkered(scrambled))


def test_reset_forgets_the_last_episode(lap):
    pilot, frames = load_pilot(), [observation for observation, _ in lap[0][:60]]
    first = [pilot(frame) for frame in frames]
    pilot.reset()
    assert np.array_equal(first, [pilot(frame) for frame in frames])


@pytest.mark.parametrize("step", [24, 200])
def test_a_moved_view_matches_a_real_render_from_the_moved_pose(step, gymnasium):
    world = gymnasium.make("CarRacing-v3", render_mode="state_pixels").unwrapped
    world.reset(seed=500_000)
    bend = int(np.abs(np.diff([tile[1] for tile in world.track])).clip(0, 1).argmax()) - 3
    _, angle, x, y = world.track[bend]

    def render(pose, step):
        world.t = (step + 1) / STEPS_PER_S
        world.car.hull.position = pose.position.real, pose.position.imag
        world.car.hull.angle = cmath.phase(pose.right)
        return world.render()

    pose = Stance(complex(x, y), cmath.exp(1j * angle))
    real = retina_at(200)(render(pose.moved(2.0, 0.1), 200))
    observation = render(pose, step)
    assert np.abs(retina_at(step)(observation, 2.0, 0.1) - real).mean() < 0.024
    assert np.abs(retina_at(step)(observation, -2.0, -0.1) - real).mean() > 0.08


def test_the_teacher_on_a_circle_obeys_the_geometry():
    teacher = TrackTeacher(
        SimpleNamespace(centre_line=25 * np.exp(2j * np.pi * np.arange(45) / 45))
    )
    radius = abs(teacher.line[0])
    assert 25 - MAX_CUT_M <= radius < 25
    steering_rad, speed_mps = teacher.advice(Stance(teacher.line[0], 1))
    assert steering_rad == pytest.approx(-1.4 * 3.24 / radius, rel=0.01)
    assert speed_mps == pytest.approx((220 * radius) ** 0.5, rel=0.01)


def test_the_teacher_finishes_a_lap(monkeypatch, gymnasium):
    # Drawing is nearly all of CarRacing's time, and the teacher needs only the speed.
    monkeypatch.setattr("gymnasium.envs.box2d.car_racing.CarRacing._render", lambda *_: None)
    monkeypatch.setattr(gymnasium, "make", partial(gymnasium.make, disable_env_checker=True))
    monkeypatch.setattr(
        CarRacing, "senses", lambda world: Senses(None, world._state.car.hull.linearVelocity.length)
    )
    world = CarRacing(500_001)
    steps = len(list(loop.steps(world, TrackTeacher(world))))
    assert world.lap_finished
    assert world.score == pytest.approx(1000 - 0.1 * steps)
    assert world.score > 925


def test_the_cruise_control_uses_one_pedal_and_never_locks_the_wheels():
    assert action(Control(0.0, 110), 80).tolist() == [0, 1, 0]
    assert action(Control(0.0, 50), 100).tolist() == pytest.approx([0, 0, 0.7])
    assert action(Control(0.1, 110), 80)[1] < 0.6


@pytest.fixture
def short_episodes(monkeypatch, gymnasium):
    monkeypatch.setattr(gymnasium, "make", partial(gymnasium.make, max_episode_steps=70))


def test_training_learns_to_steer_back_on_another_track(short_episodes, tmp_path):
    saved = alvinn.carracing(out=tmp_path / "pilot.npz", laps=1, workers=1)
    model, rows = load_pilot(saved.out).model, training.record_lap(500_000)
    assert saved.layers == model.layers == load_pilot().model.layers == (960, 12, 45)
    assert model.codes == load_pilot().model.codes
    steering = model.code.decode_rows(forward(model.Thetas, rows[:, :-2])[-1][:, :30])
    assert np.corrcoef(steering, rows[:, -2])[0, 1] > 0.8


def command(capsys, *arguments):
    with pytest.raises(SystemExit) as ending:
        main(["carracing", "--json", *map(str, arguments)])
    assert not ending.value.code
    return json.loads(capsys.readouterr().out)


def test_the_window_shows_the_episode_that_is_scored(short_episodes, tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    scored = command(capsys, "--episodes", 1, "--seed", 500_000)
    shown = command(capsys, "--seconds", 1.5, "--seed", 500_000, "--screenshot", tmp_path / "a.png")
    assert shown["scores"] == scored["scores"]
    assert scored["mean_score"] > 30
    assert Image.open(tmp_path / "a.png").size == (1280, 720)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--teacher"], "needs --episodes"),
        (["--laps", "3"], "Add --out"),
        (["--episodes", "2", "--seconds", "1"], "no window"),
        (["--out", "new.npz", "--episodes", "2"], "second command"),
        (["--out", __file__], "already exists"),
    ],
)
def test_the_command_refuses_before_any_long_work(arguments, words):
    with pytest.raises(SystemExit, match=words):
        main(["carracing", *arguments])


def test_workers_answer_in_the_order_of_the_seeds():
    assert list(for_each_seed(operator.neg, range(5), workers=2)) == [0, -1, -2, -3, -4]


def test_scores_are_summarised(monkeypatch):
    monkeypatch.setattr(
        scoring, "play", lambda _, seed: {7: (930.0, True), 8: (890.0, False)}[seed]
    )
    scores = alvinn.carracing(episodes=2, seed=7, workers=1)
    assert (scores.mean_score, scores.score_sd, scores.min_score) == (910, 20, 890)
    assert (scores.first_seed, scores.laps_finished) == (7, 1)


def test_a_version_1_pilot_acts_as_it_did_also_when_saved_again(tmp_path):
    """The actions are those of the code that wrote the file, in and after the opening zoom."""
    alvinn.load_model(VERSION_1 / "pilot.npz").save(tmp_path / "again.npz")
    then = np.load(VERSION_1 / "driven.npz")
    seen = dict(zip(then["steps"], then["observations"], strict=True))
    for path in (VERSION_1 / "pilot.npz", tmp_path / "again.npz"):
        pilot = load_pilot(path)
        actions = np.array([pilot(seen.get(step, seen[5])) for step in range(max(seen) + 1)])
        assert actions[then["steps"]] == pytest.approx(then["actions"], abs=2e-3)


@pytest.mark.parametrize(
    "arrays",
    [
        {},
        {"Theta1": np.zeros(())},
        {"Theta2": np.zeros((45, 961))},
        {"Theta1": np.zeros((30, 961))},
        {"Theta1": np.zeros((4, 961)), "Theta2": np.zeros((45, 4))},
        {"Theta1": np.zeros((0, 961)), "Theta2": np.zeros((45, 1))},
        {"Theta1": np.full((45, 961), 1e300)},
    ],
)
def test_weights_that_do_not_fit_are_refused(tmp_path, arrays):
    write_archive(tmp_path / "pilot.npz", {"format": PILOT_FORMAT, "version": 1}, arrays, False)
    with pytest.raises(AlvinnError, match="damaged"):
        load_pilot(tmp_path / "pilot.npz")


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: load_pilot()(np.zeros((84, 84, 3), np.uint8)), "96x96x3"),
        (lambda: load_pilot()(np.zeros((96, 96, 3))), "uint8"),
        (lambda: load_pilot("no-such-pilot.npz"), "does not exist"),
        (lambda: load_pilot(load_bundled("one-lane")), "did not learn in CarRacing"),
        (lambda: alvinn.carracing(out="new.npz", laps=0), "1 to 60 laps"),
        (lambda: alvinn.carracing(episodes=0), "1 to 10,000 episodes"),
        (lambda: alvinn.carracing(seed=-1), "0 or more"),
        (lambda: alvinn.carracing(episode=3), "Did you mean 'episodes'"),
    ],
)
def test_mistakes_are_named(mistake, words):
    with pytest.raises(AlvinnError, match=words):
        mistake()

"""The CarRacing pilot, with Gymnasium's own renderer and physics as the oracle."""

import cmath
import json
import operator
from functools import partial

import numpy as np
import pytest
from PIL import Image

from alvinn.cli.main import main
from alvinn.errors import AlvinnError
from alvinn.interop.carracing import load_pilot, save_pilot, senses
from alvinn.interop.carracing.controls import Intent, action
from alvinn.interop.carracing.pilot import STEERING, split
from alvinn.interop.carracing.pilot_file import FORMAT
from alvinn.interop.carracing.race import Race
from alvinn.interop.carracing.scoring import Episode, play_many, summarise
from alvinn.interop.carracing.teacher import MAX_CUT_M, Pose, Teacher
from alvinn.interop.carracing.training import Lesson, record_lap, train_pilot
from alvinn.net import forward, roll
from alvinn.parallel import for_each_seed
from alvinn.pilot.archive import write_archive

gymnasium = pytest.importorskip("gymnasium")
pytest.importorskip("Box2D")


@pytest.fixture(scope="module")
def lap():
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
    errors = [senses.read_speed_m_s(observation) - speed for observation, speed in lap[0][1:]]
    assert max(speed for _, speed in lap[0]) > 95
    assert np.abs(errors).max() < 5


def test_nothing_on_the_dashboard_matters_but_the_speed_bar(lap):
    pilot, blinkered, rng = load_pilot(), load_pilot(), np.random.default_rng(0)
    for observation, _ in lap[0]:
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
def test_a_moved_view_matches_a_real_render_from_the_moved_pose(step):
    world = gymnasium.make("CarRacing-v3", render_mode="state_pixels").unwrapped
    world.reset(seed=500_000)
    bend = int(np.abs(np.diff([tile[1] for tile in world.track])).clip(0, 1).argmax()) - 3
    _, angle, x, y = world.track[bend]

    def render(pose, step):
        world.t = (step + 1) / senses.STEPS_PER_S
        world.car.hull.position = pose.position.real, pose.position.imag
        world.car.hull.angle = cmath.phase(pose.right)
        return world.render()

    pose = Pose(complex(x, y), cmath.exp(1j * angle))
    real = senses.retina(render(pose.moved(2.0, 0.1), 200), 200).astype(float)
    observation = render(pose, step)
    assert np.abs(senses.retina(observation, step, 2.0, 0.1) - real).mean() < 6
    assert np.abs(senses.retina(observation, step, -2.0, -0.1) - real).mean() > 20


def test_the_teacher_on_a_circle_obeys_the_geometry():
    teacher = Teacher(25 * np.exp(2j * np.pi * np.arange(45) / 45))
    radius = abs(teacher.line[0])
    assert 25 - MAX_CUT_M <= radius < 25
    steering_rad, speed_m_s = teacher(Pose(teacher.line[0], 1))
    assert steering_rad == pytest.approx(-1.4 * 3.24 / radius, rel=0.01)
    assert speed_m_s == pytest.approx((220 * radius) ** 0.5, rel=0.01)


def test_the_teacher_finishes_laps(monkeypatch):
    monkeypatch.setattr("gymnasium.envs.box2d.car_racing.CarRacing._render", lambda *_: None)
    monkeypatch.setattr(gymnasium, "make", partial(gymnasium.make, disable_env_checker=True))
    for seed in (500_001, 500_002):
        race = Race(seed)
        teacher, speed_m_s = Teacher(race.centre_line), 0.0
        while not race.over:
            before = race.pose
            race.step(action(teacher(before), speed_m_s))
            speed_m_s = abs(race.pose.position - before.position) * senses.STEPS_PER_S
        assert race.lap_finished
        assert race.score == pytest.approx(1000 - 0.1 * race.steps)
        assert race.score > 925


def test_the_cruise_control_uses_one_pedal_and_never_locks_the_wheels():
    assert action(Intent(0.0, 110), 80).tolist() == [0, 1, 0]
    assert action(Intent(0.0, 50), 100).tolist() == pytest.approx([0, 0, 0.7])
    assert action(Intent(0.1, 110), 80)[1] < 0.6


@pytest.fixture
def short_episodes(monkeypatch):
    monkeypatch.setattr(gymnasium, "make", partial(gymnasium.make, max_episode_steps=70))


def test_training_learns_to_steer_back_on_another_track(short_episodes):
    training = train_pilot(Lesson(laps=1), workers=1)
    with pytest.raises(StopIteration) as finished:
        while True:
            next(training)
    pilot = finished.value.value
    retinas, labels = record_lap(500_000)
    outputs = forward(roll(pilot.theta, pilot.layers), senses.as_inputs(retinas))[-1]
    steering = [STEERING.decode(split(row)[0]) for row in outputs]
    assert np.corrcoef(steering, labels[:, 0])[0, 1] > 0.8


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


def test_scores_are_summarised():
    summary = summarise([Episode(7, 930.0, True), Episode(8, 890.0, False)])
    assert (summary["mean_score"], summary["score_sd"], summary["min_score"]) == (910, 20, 890)
    assert (summary["first_seed"], summary["laps_finished"]) == (7, 1)


def test_a_saved_pilot_is_the_same_and_is_not_overwritten(tmp_path):
    pilot, path = load_pilot(), tmp_path / "pilot.npz"
    save_pilot(pilot, path)
    assert load_pilot(path).layers == pilot.layers == (960, *Lesson().hidden, 45)
    assert np.array_equal(load_pilot(path).theta, pilot.theta)
    with pytest.raises(AlvinnError, match="already exists"):
        save_pilot(pilot, path)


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
    write_archive(tmp_path / "pilot.npz", FORMAT, {}, arrays)
    with pytest.raises(AlvinnError, match="damaged"):
        load_pilot(tmp_path / "pilot.npz")


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: load_pilot()(np.zeros((84, 84, 3), np.uint8)), "96x96x3"),
        (lambda: load_pilot()(np.zeros((96, 96, 3))), "uint8"),
        (lambda: load_pilot("no-such-pilot.npz"), "alvinn carracing --out"),
        (lambda: Lesson(laps=0), "1 to 60 laps"),
        (lambda: play_many(None, 0), "1 to 10,000 episodes"),
        (lambda: Race(-1), "0 or more"),
    ],
)
def test_mistakes_are_named(mistake, words):
    with pytest.raises(AlvinnError, match=words):
        mistake()

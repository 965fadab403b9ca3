import math

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from alvinn_sim.car import DT, FULL_LOCK, GRIP, Car, Pose
from alvinn_sim.circuit import SIGHT_M, _speeds
from alvinn_sim.circuit_file import read_layout
from alvinn_sim.drivers import Novice, teacher, teacher_steering
from alvinn_sim.keys import pedal_speed
from alvinn_sim.layout import bearings
from alvinn_sim.world import Course, World

HEADER = "# x_m,y_m,w_tr_right_m,w_tr_left_m"


def ring(radius=80.0, points=100, right=4.0, left=4.0):
    """Anticlockwise, so that the right is the outside."""
    angles = np.linspace(0, math.tau, points, endpoint=False)
    return [(radius * math.cos(a), radius * math.sin(a), right, left) for a in angles]


def lines(rows, mark=","):
    return [mark.join(f"{value:.3f}" for value in row) for row in rows]


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        path = tmp_path / "My Track.csv"
        path.write_bytes(("\n".join(text) if isinstance(text, list) else text).encode(encoding))
        return path

    return save


def lap(world, driver):
    """How often it left the road in its next lap, and the most grip that it used."""
    departures, hardest, start = 0, 0.0, world.laps.count
    while world.laps.count == start:
        world.step(*driver())
        hardest = max(hardest, abs(world.car.turn_rad_s) * world.car.speed_mps / GRIP)
        if world.beyond_edge_m > 0:
            departures += 1
            world.put_back()
    return departures, hardest


@pytest.mark.parametrize("seed", range(6))
def test_a_seeded_circuit_is_closed_with_a_straight_and_hairpins_and_a_clear_road(seed):
    circuit = Course("circuit", seed=seed).circuit()
    points = circuit.poses[:, :2]
    assert np.hypot(*(points - np.roll(points, 1, axis=0)).T) == pytest.approx(1, abs=0.01)
    curvatures = bearings(points)[1]
    assert abs(curvatures.sum()) == pytest.approx(math.tau, abs=0.01)
    assert np.abs(curvatures[:70]).max() < 0.002
    assert np.abs(np.convolve(curvatures, np.ones(60))).max() > math.radians(135)
    props = np.concatenate([section.props for section in circuit.lap])
    assert (cdist(props[:, 1:3], points) - circuit.widths / 2).min() > 0.7


def test_too_fast_for_a_bend_runs_wide():
    def radius(speed, racing):
        car = Car(Pose(0, 0, 0), speed, np.random.default_rng(0), racing)
        for _ in range(15):
            car.step(0.5, speed)
        return speed / car.turn_rad_s

    assert radius(20, racing=True) == pytest.approx(20**2 / GRIP)
    assert radius(8, racing=True) == pytest.approx(1 / (0.5 * FULL_LOCK), rel=0.05)
    assert radius(20, racing=False) == pytest.approx(1 / (0.5 * FULL_LOCK), rel=0.05)


def test_the_teacher_uses_its_share_of_the_grip_and_perfect_steering_needs_brakes():
    times = {}
    for pace in (0.5, 0.9):
        world = World(Course("circuit", seed=1, pace=pace))
        departures, hardest = lap(world, lambda w=world: teacher(w))
        assert (departures, hardest) == (0, pytest.approx(pace, abs=0.11))
        times[pace] = world.laps.last_s
    assert times[0.5] / times[0.9] == pytest.approx(math.sqrt(0.9 / 0.5), rel=0.04)
    world = World(Course("circuit", seed=1))
    assert lap(world, lambda: (teacher_steering(world), 20.0))[0] >= 2


def test_the_teacher_does_not_brake_for_a_bend_that_it_cannot_see():
    curvatures = np.zeros(400)
    curvatures[200:230] = 1 / 7
    speeds = _speeds(curvatures)
    assert np.ptp(speeds[: 200 - SIGHT_M - 6]) == 0
    assert speeds[215] == pytest.approx(math.sqrt(GRIP * 7))


def test_the_novice_is_slower_than_the_teacher_and_leaves_the_road():
    world, good = (World(Course("circuit", seed=2)) for _ in range(2))
    novice = Novice(world)
    assert 1 <= lap(world, novice)[0] + lap(world, novice)[0] <= 12
    lap(good, lambda: teacher(good))
    assert world.laps.last_s > good.laps.last_s


def test_pedals_hold_the_speed_until_they_are_pressed():
    assert pedal_speed(-1, 12) < pedal_speed(-0.5, 12) < pedal_speed(0, 12) == 12
    assert pedal_speed(1, 12) > 12
    assert (pedal_speed(-1, 0.1), pedal_speed(1, 28), pedal_speed(1, 31)) == (0, 28, 31)


def test_laps_are_timed_and_the_ghost_repeats_the_best_clean_one(saved):
    world = World(Course(str(saved(lines(ring(30))))))
    laps, steer = world.laps, lambda: (teacher_steering(world), 12.0)
    assert laps.ghost() is None
    lap(world, steer)
    assert laps.last_s == pytest.approx(math.tau * 30 / 12, rel=0.02)
    first = laps.bests["driver"]
    for _ in range(50):
        world.step(teacher_steering(world), 14.0)
    assert laps.ghost() == first.poses[50]
    world.put_back()
    lap(world, lambda: (teacher_steering(world), 15.0))
    assert laps.last_s < first.seconds
    assert laps.bests == {"driver": first}  # quicker, but it was helped
    assert laps.current_s < DT


PLAIN = lines(ring())
FORMS = {
    "no header": "\n".join(PLAIN),
    "Windows": "\ufeff" + "\r\n".join([HEADER, *PLAIN, "", ",,,"]),
    "decimal commas": "\n".join(["x_m;y_m;right;left", *lines(ring(), ";")]).replace(".", ","),
    "tabs and a title": "\n".join(["My track", "", "x\ty\tw_r\tw_l", *lines(ring(), "\t")]),
    "spaces": "\n".join(lines(ring(), "   ")),
    "closed": "\n".join([HEADER, *PLAIN, PLAIN[0]]),
    "an index": [",x_m,y_m,width", *(f"{i},{x},{y},8" for i, (x, y, *_) in enumerate(ring()))],
    "another order": ["Y (m),X (m),left,right", *lines((y, x, 4, 4) for x, y, *_ in ring())],
    "map coordinates": "\n".join(lines((x + 6e5, y + 5e6, 4, 4) for x, y, *_ in ring())),
    "some widths": "\n".join([HEADER, *PLAIN[:9], *lines(row[:2] for row in ring()[9:])]),
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le"])
@pytest.mark.parametrize("form", FORMS)
def test_a_file_reads_the_same_however_it_was_saved(saved, form, encoding):
    points, widths = read_layout(saved(FORMS[form], encoding))
    assert len(points) == pytest.approx(math.tau * 80, abs=1)
    assert np.hypot(*(points + np.array([80, 0])).T) == pytest.approx(80, abs=0.1)
    assert points[5, 1] > 4  # anticlockwise
    assert widths == pytest.approx(8)


def test_uneven_widths_put_the_edges_where_the_file_does(saved):
    points, widths = read_layout(saved(lines(ring(right=9, left=3))))
    radii = np.hypot(*(points + np.array([80, 0])).T)
    assert radii + widths / 2 == pytest.approx(89, abs=0.1)
    assert radii - widths / 2 == pytest.approx(77, abs=0.1)


def with_row_12(text):
    return [HEADER, *PLAIN[:10], text, *PLAIN[11:]]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (with_row_12("64.7,forty,4,4"), "row 12 has 'forty' for y"),
        (with_row_12("#REF!,47,4,4"), "row 12"),
        (with_row_12("64.7,nan,4,4"), "row 12"),
        (with_row_12("64.7"), "row 12"),
        (with_row_12("64,7,47,0,4,4"), "row 12 has 6 values"),
        (with_row_12("64.7,47,-4,9"), "row 12 has widths"),
        (with_row_12("64.7,47,0.4,0.4"), "row 12 has widths"),
        (with_row_12("647,47,4,4"), "near row 1[123] the road turns too sharply"),
        ([HEADER, *PLAIN[:50]], "in row 51, is 160 m from the first"),
        (lines(row[:3] for row in ring()), "row 1 has 3 values"),
        (["x,y,right", *lines(row[:3] for row in ring())], "only one side"),
        (lines(ring(0.08)), "in metres"),
        (lines(ring(80_000)), "to 200 km"),
        ([HEADER], "4 different points"),
    ],
)
def test_a_bad_file_gets_a_line_that_names_the_place(saved, text, words):
    with pytest.raises(ValueError, match=f"^.*My Track.csv: .*{words}.*$"):
        Course(str(saved(text)))


def test_any_damage_gives_a_circuit_or_one_line(tmp_path):
    rng, path, read = np.random.default_rng(0), tmp_path / "track.csv", 0
    pieces = [b",", b";", b"\n", b"\0", b'"', b"-", b"e9", b"#", b"\xff", b"9", b".", b" ", b""]
    for _ in range(250):
        data = bytearray("\n".join([HEADER, *lines(ring(30, 20))]).encode())
        for at in rng.integers(0, len(data), rng.integers(1, 4)):
            data[at : at + rng.choice([0, 1, 1, 40])] = pieces[rng.integers(len(pieces))]
        path.write_bytes(data)
        try:
            layout = read_layout(path)
        except ValueError as error:
            layout, words = None, str(error)
        if layout:
            read += 1
            assert np.isfinite(layout.points).all()
            assert layout.widths.min() >= 3.99
        else:
            assert "row" in words
            assert "\n" not in words
    assert 0 < read < 250


def test_a_circuit_may_cross_itself_and_bend_more_tightly_than_it_is_wide(saved):
    t = np.linspace(0, math.tau, 160, endpoint=False)
    eight = np.column_stack([120 * np.sin(t), 50 * np.sin(2 * t)])
    oval = np.column_stack(
        [100 * np.cos(t), 24.5 * np.sin(t), 0 * t + 8, 0 * t + 8]
    )  # 6 m at its ends
    lopsided = oval + np.array([0, 0, -4, 3])  # more road inside its ends than there is room for
    for shape in (eight, oval, lopsided):
        world = World(Course(str(saved(lines(shape))), pace=0.9))
        assert lap(world, lambda w=world: teacher(w))[0] == 0
        assert world.distance_m == pytest.approx(world.circuit.length_m, rel=0.06)

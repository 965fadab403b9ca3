from itertools import product
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from alvinn_sim.bodywork import PAINTS, Body
from alvinn_sim.chase import ChaseView
from alvinn_sim.dressing import Dressing
from alvinn_sim.landscapes import NAMED
from alvinn_sim.world import Course, World

LUMA = np.array([0.3, 0.59, 0.11])
MAGENTA = (255, 0, 255)


def at(along_m, *course, **keywords):
    world = World(Course(*course, **keywords))
    world.along_m = along_m
    world.put_back()
    return world


def seen(world, *rights, ahead=6.0):
    """The camera's colour at places on the ground, averaged over a few metres of driving."""
    places = world.course.camera.pixels(np.array([(right, ahead, 0) for right in rights]))
    columns, rows = places.round().astype(int).T
    colours = []
    for _ in range(4):
        colours.append(world.frame()[rows, columns])
        world.step(0)
    return np.mean(colours, axis=0)


def magenta(picture):
    red, green, blue = picture.astype(int).transpose(2, 0, 1)
    return (red > green + 50) & (blue > green + 50)


def test_the_meadow_looks_as_it_did_when_version_1_models_learned_it():
    pairs = ("one-lane", "clear"), ("two-lane", "shadows"), ("dirt", "night"), ("highway", "rain")
    now = np.hstack([at(60, *pair, seed=3).frame() for pair in pairs])
    then = np.asarray(Image.open(Path(__file__).with_name("meadow.png")))
    assert np.abs(now.astype(int) - then).mean() < 0.3  # OpenCV's builds round a little differently


@pytest.mark.parametrize(
    ("name", "least", "most"), [("desert", 0, 0.4), ("chalk", 2.5, 9), ("town", 0.6, 0.85)]
)
def test_the_road_is_darker_or_lighter_than_its_verge_as_named(name, least, most):
    road, verge = seen(at(0, landscape=name), 0, 3.5) @ LUMA
    assert least < road / verge < most


def test_the_town_is_grey_and_the_floor_has_only_tape():
    assert np.ptp(seen(at(0, landscape="town"), 0, 3.5), axis=1).max() < 10
    across = np.arange(-3, 3, 0.1)
    white = seen(at(0, landscape="floor"), *across)[:, 2] > 190
    assert (np.abs(np.abs(across[white]) - 1.7) < 0.45).all()
    assert white[:30].any()
    assert white[30:].any()


@pytest.mark.parametrize("weather", ["clear", "rain", "snow"])
def test_every_road_stands_out_from_its_verge(weather):
    names = [*((name, 0) for name in NAMED if name != "floor"), *product(["random"], range(16))]
    for name, seed in names:
        road, *verge = seen(at(0, "one-lane", weather, seed, landscape=name), 0, -3.5, 3.5)
        assert np.abs(np.log((road + 8) / (np.mean(verge, axis=0) + 8))).max() > 0.2, (name, seed)


def test_random_roads_are_lighter_and_darker_and_follow_the_seed():
    lighter = [
        np.diff(seen(at(0, seed=n, landscape="random"), 3.5, 0) @ LUMA) > 0 for n in range(16)
    ]
    assert 4 <= np.sum(lighter) <= 12
    first, again, next_leg = (at(0, landscape="random", leg=leg).frame() for leg in (0, 0, 1))
    assert np.array_equal(first, again)
    assert np.abs(first.astype(int) - next_leg).mean() > 10


def test_mixed_shows_every_landscape_within_110_seconds_in_a_seeded_order():
    itineraries = [World(Course(landscape="mixed", seed=seed)).itinerary for seed in (1, 2)]
    first, second = ([each.at(s).name for s in range(108)] for each in itineraries)
    assert set(first) == set(second) == set(NAMED)
    assert first != second


@pytest.mark.parametrize("road", ["junction", "highway", "circuit"])
def test_a_live_change_gives_the_picture_of_a_fresh_world(road):
    world, view = at(100, road), ChaseView(320, 180)
    for name in (*NAMED, "random"):
        world.itinerary.name = name
        fresh = ChaseView(320, 180).render(at(100, road, landscape=name))
        assert np.array_equal(view.render(world), fresh)


@pytest.mark.parametrize("name", ["town", "floor"])
def test_nothing_is_built_on_the_road(name):
    road = World(Course("circuit", seed=2)).road
    rails = np.concatenate([section.ribbons[0].rails for section in road.lap])
    tarmac = np.linspace(rails[:, 0], rails[:, 1], 7).reshape(-1, 2)
    built = [b for s in road.lap for b in Dressing(s, NAMED[name], road.lap_m).buildings]
    assert len(built) > 20
    for building in built:
        reach = np.linalg.norm(building.corners[..., :2] - building.place, axis=-1).max()
        assert np.linalg.norm(tarmac - building.place, axis=1).min() > reach + 1


@pytest.mark.parametrize("turn", [0, 1.2, 3.1])
def test_a_car_is_drawn_where_the_camera_says_from_any_side(turn):
    world, view = at(0), ChaseView(480, 270)
    pose = world.car.pose.moved(5, 8, turn)
    rows, columns = magenta(view.render(world, others=[Body(pose, MAGENTA)])).nonzero()
    corners = [
        (*world.car.pose.sees(*pose.moved(right, ahead)[:2]), 0.7)
        for right, ahead in product((-0.9, 0.9), (-0.75, 3.25))
    ]
    across, down = view.camera.pixels(np.array(corners)).T
    assert [columns.min(), columns.max()] == pytest.approx([across.min(), across.max()], abs=4)
    assert rows.min() < down.min() < down.max() < rows.max() + 3


def test_the_nets_camera_sees_traffic():
    world = World(Course("two-lane", traffic="parked", seed=1))
    car = world.traffic.cars[0]
    world.along_m = car.along_m - 9
    world.road.keep_near(world.along_m)
    world.car.pose = world.road.pose_at(world.along_m)
    column, row = world.course.camera.pixels(
        np.array([*world.car.pose.sees(car.pose.x, car.pose.y), 0.7])
    )
    near = slice(round(row) - 2, round(row) + 3), slice(round(column) - 2, round(column) + 3)
    with_it = world.frame()[near].astype(int)
    world.traffic.cars.clear()
    assert np.abs(with_it - world.frame()[near]).mean() > 20


def test_a_ghost_is_see_through_and_a_near_car_hides_a_far_one():
    world, view = at(0), ChaseView(480, 270)
    near, far = (world.car.pose.moved(3, ahead) for ahead in (4, 8))
    empty = view.render(world).astype(int)
    solid = view.render(world, others=[Body(near, MAGENTA)])
    ghost = view.render(world, others=[Body(near, MAGENTA, ghost=True)])
    body = magenta(solid)
    assert 0.3 < np.abs(ghost - empty)[body].sum() / np.abs(solid - empty)[body].sum() < 0.6
    both = view.render(world, others=[Body(near, MAGENTA), Body(far, (0, 255, 0))])
    assert magenta(both)[body].mean() > 0.95


def test_named_cars_in_front_get_labels_nearest_first():
    world, view = at(0), ChaseView(480, 270)
    places = {"far": 40, "behind": -20, "near": 10}
    others = [Body(world.car.pose.moved(2, ahead), name=name) for name, ahead in places.items()]
    view.render(world, others=others, name="me")
    assert [body.name for body, _, _ in view.labels] == ["me", "near", "far"]
    assert len(set(PAINTS)) == 30


def test_the_chase_view_keeps_the_road_under_the_car_round_every_bend():
    view = ChaseView(320, 180)
    places = view.camera.pixels(np.array([[0.0, -2, 0]]))
    (column,), (row,) = places.round().astype(int).T
    for road in ("two-lane", "circuit"):
        world = World(Course(road, seed=3, landscape="chalk"))
        for world.along_m in range(11, 700, 12):
            world.put_back()
            assert view.render(world)[row, column].min() > 150


def test_a_circuit_has_a_chequered_line_and_red_kerbs():
    start = at(-3, "circuit").frame()[40:60, 30:66] @ LUMA
    assert min((start < 50).mean(), (start > 200).mean()) > 0.1
    world = World(Course("circuit", landscape="chalk"))
    tightest = np.abs(np.diff(np.unwrap(world.circuit.poses[:, 2]))).argmax()
    for world.along_m in range(tightest - 6):
        world.put_back()
    red, green, _ = world.frame().astype(int).transpose(2, 0, 1)
    assert (red > green + 100).sum() > 10

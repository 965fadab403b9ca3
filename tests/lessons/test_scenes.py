"""Each scene is played by its cues and keys, with no window, and must teach what it says."""

import numpy as np
import pytest

from alvinn import net
from alvinn.lessons import descent, training
from alvinn.lessons.algorithm import SMALL
from alvinn.lessons.optimisers import CONJUGATE, DESCENT, LBFGS, iterations
from alvinn.lessons.programme import Programme
from alvinn.lessons.worked_example import TINY


def play(name, step=1, seconds=0):
    room = Programme([name], step=step)
    room.advance(seconds)
    return room, room.scene


def test_network_a_hill_beats_one_hot_and_a_net_with_silenced_units_cannot_steer():
    room, scene = play("network", seconds=5.5)
    errors = scene.errors_deg
    assert errors[7, True] < 0.6 * errors[7, False] and errors[30, True] < 0.7 * errors[30, False]
    assert errors[1, True] < 1.2
    scene.press("X")
    assert abs(scene.drive.world.offset_m) == pytest.approx(0.6, abs=0.02)
    room.advance(3)
    assert abs(scene.drive.world.offset_m) < 0.2 and scene.drive.score.interventions == 0

    for unit in range(4):
        scene.pupil.silence(unit)
    room.advance(3)
    assert scene.drive.score.interventions > 0
    for unit in range(4):
        scene.pupil.silence(unit)
    assert np.array_equal(scene.pupil.model().theta, scene.pupil.trainer.theta)


def test_hidden_layer_four_units_drive_dark_and_pale_roads_and_no_hidden_layer_cannot():
    room, scene = play("hidden-layer", 3, seconds=4)
    assert [car.drive.world.steps for car in scene.cars] == [0, 0]  # the room guesses first
    shallow, deep = scene.pupils
    assert (shallow.layers, deep.layers) == ((960, 30), (960, 4, 30))
    assert shallow.examples is deep.examples
    room.turn(1)
    polarities = set()
    for _ in range(16):
        room.advance(1)
        near = deep.retina(scene.cars[1].drive.frame).reshape(30, 32)[15]
        polarities.add(np.sign(near[12:20].mean()))
    assert polarities == {-1, 1}
    assert [car.drive.score.interventions > 0 for car in scene.cars] == [True, False]

    tinted = np.zeros((72, 96, 3), np.uint8)
    tinted[:, :48, 0] = tinted[:, 48:, 1] = 200
    assert np.abs(deep.retina(tinted)).max() < 1e-3  # it cannot tell red from green


def test_cost_is_the_real_j_and_the_error_on_a_new_road_is_lowest_between_the_extremes():
    _, scene = play("cost", 2, seconds=4.5)
    held_out = [each.held_out for each in scene.terms]
    assert min(held_out) < 0.8 * min(held_out[0], held_out[-1])
    assert scene.terms[0].training < scene.terms[3].training < scene.terms[-1].training
    sizes = [np.abs(pupil.trainer.Thetas[0][:, 1:]).mean() for pupil in scene.pupils]
    assert sizes == sorted(sizes, reverse=True)
    pupil = scene.pupils[3]
    J, _ = net.cost_and_gradient(pupil.trainer.theta, pupil.layers, pupil.examples.X, pupil.Y, 0.3)
    assert float(scene.sums()[0]) == pytest.approx(J, abs=0.015)


def test_backprop_finds_the_numerical_gradient_and_its_step_lowers_the_cost():
    _, scene = play("backprop", 9)
    example = scene.example
    slopes = net.numerical_gradient(
        lambda t: net.cost_and_gradient(t, TINY, [example.a[1]], [example.y], 0)[0], scene.theta
    )
    assert net.unroll(list(example.D.values())) == pytest.approx(slopes, abs=1e-7)
    assert np.abs(slopes).min() > 0.001  # every number can be read
    scene.press("G")
    assert scene.example.J < example.J and scene.place.index == 0
    scene.press("E")
    assert not np.array_equal(scene.example.a[1], example.a[1])


def test_algorithm_ends_at_the_slope_of_the_regularised_cost_and_spares_the_biases():
    _, scene = play("algorithm", 9)
    scene.press("K")
    X, Y = [each.a[1] for each in scene.examples], [each.y for each in scene.examples]
    slopes = net.numerical_gradient(
        lambda t: net.cost_and_gradient(t, SMALL, X, Y, 3)[0], scene.theta
    )
    ledger = scene.ledger()
    assert ledger.right == pytest.approx(np.vstack(net.roll(slopes, SMALL)), abs=0.0016)
    assert not ledger.middle[:, 0].any() and ledger.middle[:, 1:].any()


def test_intuition_the_cost_moves_by_delta_times_a_small_nudge_but_not_a_large_one():
    _, scene = play("intuition", 3)
    assert (
        pytest.approx(scene.delta * scene.nudge.value, rel=0.1) != scene.moved.J - scene.example.J
    )
    scene.nudge.select(scene.nudge.values.index(0.01))
    for _ in range(5):
        layer, unit = scene.unit.value
        assert scene.moved.z[layer][unit] - scene.example.z[layer][unit] == pytest.approx(0.01)
        assert pytest.approx(0.01 * scene.delta, rel=0.02) == scene.moved.J - scene.example.J
        scene.press("U")


def test_unrolling_is_the_slides_231_values_and_keeps_its_answer_for_the_next_step():
    room, scene = play("unrolling", 3, seconds=5)
    assert scene.chosen_in_words().startswith("thetaVec(?) = Theta1(1, 2)") and scene.moved >= 33
    room.turn(1)
    assert scene.chosen_in_words().startswith("thetaVec(11) = Theta1(1, 2)")
    scene.element.select(111)
    assert scene.chosen_in_words().startswith("thetaVec(112) = Theta2(2, 1)")
    room.turn(1)
    room.advance(5)
    assert scene.moved == 0 and "Theta2 = reshape(thetaVec(111:220), 10, 11)" in scene.code()


def test_gradient_check_secant_closes_on_the_tangent_and_each_bug_harms_its_own_weights():
    room, scene = play("gradient-check")
    gaps = []
    for _ in range(4):
        gaps.append(abs(scene.secant_slope - scene.check.backprop[scene.weight]))
        assert not scene.shows("table")
        room.turn(1)
    assert gaps[0] > gaps[1] > 1e-4 > 1e-8 > gaps[2] and gaps[3] > 1e-4
    assert scene.check.passed
    for harmed in ([0, 1, 2], [0, 3], [1, 2, 4]):
        scene.press("G")
        assert np.flatnonzero(scene.wrong).tolist() == harmed and not scene.check.passed
    room.advance(1)
    assert scene.timing.check_ms > 100 * scene.timing.backprop_ms


def test_initialisation_at_zero_keeps_units_identical_and_learns_worse():
    room, scene = play("initialisation", seconds=0.2)
    assert scene.starts[0].pupil.trainer.steps == 0
    room.turn(1)
    room.advance(7)
    zero, random = scene.starts
    assert zero.spread == 0 and np.abs(zero.pupil.trainer.Thetas[0]).max() > 0.1
    assert random.spread > 0.1 and random.error_deg < zero.error_deg / 2


def test_training_race_is_fair_and_lbfgs_wins_it():
    room, scene = play("training", 6, seconds=8)
    plain, conjugate, lbfgs = (racer.costs for racer in scene.racers.values())
    assert plain[0] == conjugate[0] == lbfgs[0]
    assert len(plain) == len(conjugate) == len(lbfgs) == training.EVALUATIONS
    assert min(lbfgs[:100]) < min(plain) < plain[0] / 2
    assert float(scene.results[4].split()[-1]) < 1e-7
    room.turn(1)
    room.advance(0.5)
    assert max(scene.racers[DESCENT].costs) > plain[0]  # α = 30 overshoots


@pytest.mark.parametrize("method", [CONJUGATE, LBFGS])
def test_the_stepped_optimisers_solve_rosenbrock_about_as_quickly_as_scipys_own(method):
    from scipy.optimize import minimize, rosen, rosen_der

    start = np.array([-1.2, 1.0, -0.5, 0.8])
    theirs = minimize(
        rosen, start, jac=rosen_der, method="CG" if method == CONJUGATE else "L-BFGS-B"
    )
    ours = iterations(method, lambda t: (rosen(t), rosen_der(t)), start, 0)
    taken = next(n for n, theta in enumerate(ours) if np.abs(theta - theirs.x).max() < 1e-3)
    assert taken < 2 * theirs.nit


def test_descent_another_start_reaches_another_true_minimum_and_lbfgs_takes_fewer_steps():
    room, scene = play("descent", 5, seconds=6)
    a_plain, a_lbfgs, b_plain, b_lbfgs = scene.trails
    for plain, lbfgs in ((a_plain, a_lbfgs), (b_plain, b_lbfgs)):
        assert plain.arrived and lbfgs.arrived and len(lbfgs.rows) < len(plain.rows) / 2
        assert plain.rows[-1] == pytest.approx(lbfgs.rows[-1], abs=0.5)
        *end, J = lbfgs.rows[-1]
        round_it = 0.5 * np.exp(2j * np.pi * np.arange(8) / 8)
        assert all(scene.objective(np.add(end, (z.real, z.imag)))[0] > J for z in round_it)
    assert a_lbfgs.rows[-1][0] > 1 > -1 > b_lbfgs.rows[-1][0]
    assert scene.surface[3, 20] == pytest.approx(scene.objective(descent.GRID[[20, 3]])[0])
    scene.start_at(5, 5)
    room.advance(2)
    assert scene.trails[-1].rows[-1] == pytest.approx(a_lbfgs.rows[-1], abs=0.3)
    assert scene.caption == ""  # it spoke of another valley
    room.turn(1)
    assert scene.starts == descent.STARTS


def test_recovery_needs_the_views():
    room, scene = play("recovery", 2, seconds=5)
    room.turn(1)
    room.advance(4)
    without, with_views = (car.drive.score for car in scene.cars)
    assert with_views.interventions == 0 < without.interventions
    room.turn(1)
    room.advance(7)
    assert scene.cars[1].drive.score.interventions > 0  # views that do not move do not help


def test_driving_hands_over_only_once_the_net_is_ready_and_going_back_starts_again():
    room, scene = play("driving", 3, seconds=1)
    assert not scene.session.net_steers
    room.advance(13)
    score = scene.session.drive.score
    assert scene.session.net_steers and score.metres > 20 and score.interventions == 0
    room.turn(-1)
    assert scene.session.world.steps == 0 and room.close() == ""


def test_junction_hands_over_to_the_net_that_knows_the_road_and_stops_when_blind():
    room, scene = play("junction", 2, seconds=1)
    session = scene.session
    assert session.names[session.arbiter.leader] == "one-lane"
    room.advance(8)
    assert session.names[session.arbiter.leader] == "two-lane"
    assert session.drive.score.interventions == 0
    room.turn(1)
    room.advance(2.5)
    assert session.world.car.speed_mps == 0
    room.turn(1)
    room.advance(2)
    assert session.world.car.speed_mps > 0

"""Each scene is played through its keys, and must teach what it says."""

import numpy as np
import pygame
import pytest

from alvinn import net
from alvinn.lessons import challenge, contest
from alvinn.lessons.training import EVALUATIONS
from alvinn.lessons.worked_example import LAYERS
from alvinn.ui.app import Show, Window
from alvinn.ui.lecture.stage import Lecture

UP, DOWN, ENTER = pygame.K_UP, pygame.K_DOWN, pygame.K_RETURN


class Room:
    def __init__(self, name):
        self.lecture = Lecture(name)
        self.window = Window(self.lecture, Show(size=(960, 720)))
        self.scene = self.lecture.scene

    def send(self, kind, key):
        self.window.handle(pygame.Event(kind, key=ord(key) if isinstance(key, str) else key))

    def press(self, *keys):
        for key in keys:
            self.send(pygame.KEYDOWN, key)
            self.send(pygame.KEYUP, key)

    def wait(self, seconds):
        self.lecture.update(seconds)

    def reads(self):
        return "\n".join(line.text for line in self.window.draw().written)


def test_network_a_hill_beats_one_hot_and_every_code_steers():
    room = Room("network")
    room.wait(6)
    errors = room.scene.errors_deg
    assert errors[7, True] < 0.6 * errors[7, False]
    assert errors[30, True] < 0.7 * errors[30, False]
    assert errors[1, True] < 1.2
    assert "30 outputs" in room.reads() and "This net is steering" in room.reads()

    room.press("k")
    assert room.scene.pupil.model.predict(room.scene.drive.frame).outputs.shape == (1,)
    room.press("k", "g")
    assert np.all(room.scene.pupil.Y.sum(axis=1) == 1) and "7 outputs" in room.reads()
    room.press("g", "x")
    assert abs(room.scene.drive.world.offset_m) == pytest.approx(0.6, abs=0.02)
    room.wait(3)
    assert abs(room.scene.drive.world.offset_m) < 0.2
    assert room.scene.drive.score.interventions == 0


def test_cost_terms_add_up_to_j_and_held_out_error_is_lowest_between_the_extremes():
    room = Room("cost")
    room.wait(5)
    terms, pupils = room.scene.terms, room.scene.pupils
    held_out = [each.held_out for each in terms]
    assert min(held_out) < 0.8 * min(held_out[0], held_out[-1])
    assert terms[0].training < terms[3].training < terms[-1].training
    sizes = [np.abs(pupil.trainer.Thetas[0][:, 1:]).mean() for pupil in pupils]
    assert sizes == sorted(sizes, reverse=True)

    room.press(UP)
    pupil = pupils[4]
    J, _ = net.cost_and_gradient(pupil.trainer.theta, (960, 4, 30), pupil.examples.X, pupil.Y, 1)
    assert {f"{J:.2f}", "Weights with λ = 1"} <= set(room.reads().splitlines())
    room.press("m")
    room.wait(5)
    assert room.scene.terms[0].held_out < held_out[0]  # more examples are harder to overfit


def test_backprop_goes_forward_then_backward_and_its_step_lowers_the_cost():
    room = Room("backprop")
    example, shown = room.scene.example, []
    for _ in range(7):
        lines = room.reads().splitlines()
        shown.append(tuple(sum(line.startswith(s) for line in lines) for s in ("a ", "δ ")))
        room.press("n")
    assert shown == [(0, 0), (2, 0), (4, 0), (5, 0), (5, 1), (5, 3), (5, 5)]

    def J(theta):
        return net.cost_and_gradient(theta, LAYERS, [example.a[1]], [example.y], 0)[0]

    slopes, text = net.numerical_gradient(J, room.scene.theta), room.reads()
    assert all(f"{slope:+.3f}".replace("-", "−") in text for slope in slopes)
    assert np.abs(slopes).min() > 0.001  # every number can be read
    room.press("n", "n")
    assert room.scene.example.J == example.next_J < example.J
    room.press("e")
    assert not np.array_equal(room.scene.example.a[1], example.a[1])


def test_unrolling_is_the_slides_231_values_column_by_column():
    room = Room("unrolling")
    assert "1 to 110\n" in room.reads() and "221 to 231" in room.reads()
    assert "231 values" in room.reads()
    assert "thetaVec(57) = Theta1(7, 6)" in room.reads()
    room.press(*[UP] * 55)
    assert "thetaVec(112) = Theta2(2, 1)" in room.reads()
    room.wait(5)
    assert room.scene.moved >= 33
    room.press("u")
    room.wait(5)
    assert room.scene.moved == 0
    assert "Theta2 = reshape(thetaVec(111:220), 10, 11)" in room.reads()
    room.press("l")
    assert "38 values" in room.reads()


def test_gradient_check_secant_closes_on_the_tangent_until_rounding_takes_over():
    room, gaps = Room("gradient-check"), {}
    for _ in range(8):
        scene = room.scene
        gaps[scene.epsilon.value] = abs(scene.secant_slope - scene.check.backprop[scene.weight])
        room.press(DOWN)
    assert gaps[3] > gaps[0.3] > gaps[0.01] > gaps[1e-4]
    assert gaps[1e-4] < 1e-8 < gaps[1e-15]


def test_gradient_check_catches_each_bug_in_the_weights_that_it_harms_and_is_slow():
    room = Room("gradient-check")
    assert "The gradient is right" in room.reads() and room.scene.check.relative_difference < 1e-8
    first_layer, biases = [0, 1, 2, 3, 4, 5], [0, 1, 6]
    for harmed in (first_layer, biases, [2, 3, 4, 5, 7, 8]):
        room.press("g")
        assert "Bug caught" in room.reads()
        assert np.flatnonzero(room.scene.wrong).tolist() == harmed
    room.wait(6)
    assert "7,988 passes" in room.reads()
    assert room.scene.timing.check_s > 100 * room.scene.timing.backprop_s


def test_initialisation_at_zero_keeps_units_identical_and_learns_worse():
    room = Room("initialisation")
    room.wait(7)
    zero, random = room.scene.starts
    assert zero.spread == 0 and np.abs(zero.pupil.trainer.Thetas[0]).max() > 0.1
    assert random.spread > 0.1 and random.error_deg < zero.error_deg / 2
    assert "Identical units" in room.reads() and "Different units" in room.reads()
    room.press(DOWN, DOWN, DOWN, "u")
    room.wait(0.5)
    assert room.reads().count("Identical units") == 2  # random within ±0 is no better


def test_training_race_is_fair_and_lbfgs_wins_it():
    room = Room("training")
    room.wait(9)
    descent, conjugate, lbfgs = (racer.costs for racer in room.scene.racers.values())
    assert descent[0] == conjugate[0] == lbfgs[0]
    assert len(descent) == len(conjugate) == len(lbfgs) == EVALUATIONS
    assert min(lbfgs[: EVALUATIONS // 2]) < min(descent) < descent[0] / 2
    assert float(room.scene.results[4].split()[-1]) < 1e-7

    room.press("l", "u", UP, UP, *"n" * 25)
    assert "960-8-8-30: 8,030 weights" in room.reads()
    assert [len(racer.costs) for racer in room.scene.racers.values()] == [20, 20, 20]
    descent = room.scene.racers["gradient descent"].costs
    assert max(descent) > descent[0]  # α = 30 overshoots


def test_recovery_needs_the_views():
    room = Room("recovery")
    for _ in range(3):
        room.wait(4)
        room.press("x")
    room.wait(3)
    without, with_views = (car.drive.score for car in room.scene.cars)
    assert with_views.interventions == 0 < without.interventions
    assert with_views.offset_rms_m < without.offset_rms_m
    labels = [line for line in room.reads().splitlines() if line.startswith("y: ")]
    assert labels[0].endswith("right") and labels[2].endswith("left")

    room.press(*[DOWN] * 4, *"jjj")
    room.wait(9)
    assert room.scene.cars[1].drive.score.interventions > 0  # views that do not move do not help


def test_driving_watches_learns_and_is_handed_the_wheel():
    room = Room("driving")
    room.wait(12)
    session = room.scene.session
    assert session.learner.readiness.ready and not session.net_steers
    room.press(" ")
    room.wait(6)
    assert session.drive.score.metres > 60 and session.drive.score.interventions == 0
    room.press(pygame.K_RIGHT)
    assert session.person_steers and room.lecture.scene is room.scene


def test_junction_hands_over_to_the_net_that_knows_the_road_and_stops_when_blind():
    room = Room("junction")
    room.wait(1)
    assert "The one-lane net is steering" in room.reads()
    room.wait(8)
    assert "The two-lane net is steering" in room.reads()
    session = room.scene.session
    room.press("j")
    room.wait(9)
    assert session.names[session.arbiter.leader] == session.world.kind != "two-lane"
    assert session.drive.score.interventions == 0
    room.press(*"ccc")
    room.wait(2.5)
    assert session.world.car.speed_mps == 0 and "No net is confident" in room.reads()


def test_challenge_the_scripted_novices_net_outdrives_the_novice():
    room = Room("challenge")
    assert "Scripted novice, 2× speed" in room.reads()
    room.wait(contest.LESSON_S / challenge.NOVICE_SPEED + 0.1)
    assert room.scene.session.world.time_s == pytest.approx(60)
    room.press(ENTER)
    room.wait(5.1)
    novice, teacher = room.scene.board["Scripted novice"], room.scene.board["Scripted teacher"]
    assert novice.score.seconds == pytest.approx(teacher.score.seconds) == contest.RACE_S
    assert novice.score.interventions == teacher.score.interventions == 0
    assert novice.score.offset_rms_m < novice.own.offset_rms_m / 2
    assert "★ Winner" in room.reads()


def test_challenge_a_volunteer_who_drives_badly_loses():
    room = Room("challenge")
    room.press("v", ENTER)  # there is nothing to race yet
    assert room.scene.name == "Volunteer 1" and room.scene.race is None
    room.wait(3)
    assert room.scene.session.world.steps == 0  # the countdown
    room.wait(1)
    room.send(pygame.KEYDOWN, pygame.K_RIGHT)
    room.wait(2)
    assert room.scene.own.offset_max_m > 1
    room.press(ENTER, ENTER)
    room.wait(5.1)
    assert "1. Scripted teacher" in room.reads() and "2. Volunteer 1" in room.reads()
    room.press("v")
    assert room.scene.name == "Volunteer 2" and "Volunteer 1" in room.scene.board

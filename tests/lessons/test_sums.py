"""Every sum that the room sees is typed into a decimal calculator, over many seeds."""

import re
from decimal import ROUND_HALF_UP, Decimal
from itertools import pairwise

import numpy as np
import pytest

from alvinn.lessons import cost, gradient_check, open_scene, worked_example
from alvinn.lessons.material import material
from alvinn.lessons.sums import plain

NUMBER = r"\d+\.?\d*"
KEYS = str.maketrans("−×÷[]", "-*/()")


@pytest.fixture(autouse=True)
def one_drive_for_every_seed(monkeypatch):
    """The seed still draws the weights. Driving anew for each would take most of a second."""
    for module in (cost, gradient_check, worked_example):
        monkeypatch.setattr(module, "material", lambda seed: material(0))


def check(line):
    """How many of the line's equals signs stand between a sum and its answer. All must hold."""
    count = 0
    for clause in line.translate(KEYS).split(",  "):
        for left, right in pairwise(re.split(" :?= ", clause)):
            if re.fullmatch(r"[-+*/(). \dg]+", left) and re.fullmatch(f"-?{NUMBER}", right):
                typed = re.sub(NUMBER, lambda number: f"D('{number[0]}')", left)
                answer = eval(typed, {"D": Decimal, "g": lambda z: 1 / (1 + (-z).exp())})
                assert answer.quantize(Decimal(right), ROUND_HALF_UP) == Decimal(right), line
                count += 1
    return count


def test_the_calculator_catches_a_sum_that_does_not_work():
    assert check("x = 0.666 × 0.841 = 0.560") == 1
    with pytest.raises(AssertionError):
        check("0.67 × 0.841 = 0.560")


@pytest.mark.parametrize("seed", range(12))
def test_the_worked_examples_work_on_a_calculator(seed):
    backprop, algorithm, intuition = (
        open_scene(n, seed) for n in ("backprop", "algorithm", "intuition")
    )
    for key in "EKGGKG":
        counts = []
        for step in range(10):
            backprop.place.select(step)
            counts.append(sum(map(check, backprop.lines())))
        assert counts == [0, 4, 4, 2, 1, 2, 2, 2, 1, 2]
        backprop.press(key)

    for key in "EKEJJJ":
        for step in range(1, 10):
            algorithm.place.select(step)
            assert check(algorithm.line())
            _, left, middle, right = algorithm.ledger()
            for cell in np.ndindex(left.shape) if step > 2 else ():
                other = "÷ 4" if middle is None else f"+ {plain(middle[cell], 3)}"
                assert check(f"{plain(left[cell], 3)} {other} = {plain(right[cell], 3)}")
        algorithm.press(key)

    for _ in intuition.unit.values:
        assert check(intuition.example.backward_line(*intuition.unit.value))
        for stop in range(len(intuition.nudge.values)):
            intuition.nudge.select(stop)
            assert all(map(check, intuition.lines()))
        intuition.press("U")


@pytest.mark.parametrize("seed", range(12))
def test_the_costs_terms_add_up_as_shown(seed):
    scene = open_scene("cost", seed)
    for _ in range(12):
        J, fit, penalty, parts = scene.sums()
        assert check(f"{fit} + {penalty} = {J}")
        assert check(f"{' + '.join(re.findall(NUMBER, parts))} = {fit}")
        scene.pupils[0].learn(1)
        scene.terms[0] = scene._measure(scene.pupils[0])


@pytest.mark.parametrize("seed", range(12))
def test_the_gradient_check_opens_on_two_slopes_that_differ_but_lean_the_same_way(seed):
    scene = open_scene("gradient-check", seed)
    ratio = scene.secant_slope / scene.check.backprop[scene.weight]
    assert 0.4 < ratio < 2 and abs(ratio - 1) > 0.05

import subprocess
import sys
from itertools import islice

import numpy as np
import pytest

from alvinn import net


def one_hot(classes, k):
    return np.eye(k)[np.array(classes) - 1]


def sines(rows, columns):
    return np.sin(np.arange(1, rows * columns + 1)).reshape((rows, columns), order="F") / 10


def random_problem(seed):
    rng = np.random.default_rng(seed)
    layers = [int(n) for n in rng.integers(1, 6, rng.integers(2, 6))]
    m = int(rng.integers(1, 8))
    X, Y = rng.normal(size=(m, layers[0])), rng.random((m, layers[-1]))
    return net.random_weights(layers, rng), layers, X, Y, float(rng.choice([0, 0.5, 3]))


def test_check_values_of_the_2_2_4_net():
    theta, X = np.arange(1, 19) / 10, np.cos([[1, 2], [3, 4], [5, 6]])
    Y = one_hot([4, 2, 3], 4)
    assert net.cost_and_gradient(theta, (2, 2, 4), X, Y, 0)[0] == pytest.approx(7.4069698561, 1e-10)
    J, gradient = net.cost_and_gradient(theta, (2, 2, 4), X, Y, 4)
    assert pytest.approx(19.4736365227, 1e-10) == J
    assert gradient[:4] == pytest.approx([0.766138, 0.979897, 0.372460, 0.497489], abs=1e-6)


@pytest.mark.parametrize(("lam", "expected"), [(0, 2.1009505699), (3, 2.1463598150)])
def test_check_values_of_the_3_5_3_net(lam, expected):
    problem = net.unroll([sines(5, 4), sines(3, 6)]), (3, 5, 3), sines(5, 3)
    Y = one_hot([2, 3, 1, 2, 3], 3)
    J, gradient = net.cost_and_gradient(*problem, Y, lam)
    assert pytest.approx(expected, 1e-10) == J
    assert gradient[:3] == pytest.approx([-0.0092783, 0.0088991, -0.0083601], abs=1e-7)
    assert net.check_gradient(*problem, Y, lam).relative_difference < 1e-9


@pytest.mark.parametrize("seed", range(25))
def test_backprop_matches_the_numerical_gradient_for_any_shape(seed):
    assert net.check_gradient(*random_problem(seed)).relative_difference < 1e-8


@pytest.mark.parametrize("seed", range(5))
def test_one_wrong_entry_of_the_gradient_is_caught(seed):
    def sabotaged(*problem):
        J, gradient = net.cost_and_gradient(*problem)
        gradient[0] += 1e-4
        return J, gradient

    assert not net.check_gradient(*random_problem(seed), sabotaged).passed


def test_saturated_units_give_the_exact_finite_cost():
    J, gradient = net.cost_and_gradient([0, 5000], (1, 1), [[1], [-1]], [0, 1], 0)
    assert J == 5000
    assert gradient == pytest.approx([0, 1])


def test_soft_targets_cost_exactly_the_floor_when_matched():
    Y = np.array([[0.2, 0.7]])
    assert net.data_cost(np.log(Y / (1 - Y)), Y) == pytest.approx(net.cost_floor(Y))
    assert net.cost_floor(np.eye(3)) == 0


def test_the_slides_matrices_unroll_by_column_into_231_values():
    theta = np.arange(231.0)
    Thetas = net.roll(theta, (10, 10, 10, 1))
    assert [Theta.shape for Theta in Thetas] == [(10, 11), (10, 11), (1, 11)]
    assert (Thetas[0][1, 0], Thetas[0][0, 1], Thetas[1][0, 0]) == (1, 10, 110)
    assert np.array_equal(net.unroll(Thetas), theta)


def test_class_numbers_in_place_of_targets_are_refused():
    with pytest.raises(ValueError, match=r"Y of shape \(m, 3\)"):
        net.cost_and_gradient(np.zeros(9), (2, 3), np.ones((3, 2)), [1, 2, 3], 0)


XOR_LAYERS = (2, 6, 1)
XOR = np.float32([[-1, -1], [-1, 1], [1, -1], [1, 1]]), np.float32([[0], [1], [1], [0]])


def xor(theta):
    return net.cost_and_gradient(theta, XOR_LAYERS, *XOR, 0)


def test_zero_initialisation_keeps_hidden_units_identical():
    X, Y = XOR[0][:3], XOR[1][:3]
    descent = net.gradient_descent(
        lambda t: net.cost_and_gradient(t, XOR_LAYERS, X, Y, 0), net.zero_weights(XOR_LAYERS), 1
    )
    Theta1 = net.roll(next(islice(descent, 200, None))[1], XOR_LAYERS)[0]
    assert np.abs(Theta1).max() > 0.1
    assert np.allclose(Theta1, Theta1[0])


def test_every_optimiser_learns_xor():
    start = net.random_weights(XOR_LAYERS, np.random.default_rng(0))
    assert next(islice(net.gradient_descent(xor, start, 3), 1500, None))[0] < 0.02
    for method in ("L-BFGS-B", "CG"):
        assert xor(net.advanced_optimiser(xor, start, method, 200)[-1])[0] < 0.02
    adam, theta = net.Adam(), start
    for _ in range(500):
        theta = adam.step(theta, xor(theta)[1], 0.05)
    assert xor(theta)[0] < 0.02


def test_adam_takes_the_steps_that_its_paper_describes():
    """The first is alpha long whatever the gradient's size; the second is worked by hand."""
    adam = net.Adam()
    theta = adam.step(np.zeros(2), np.array([1e-3, -50.0]), 0.1)
    assert theta == pytest.approx([-0.1, 0.1], rel=1e-4)
    theta = adam.step(theta, np.array([1e-3, 50.0]), 0.1)
    assert theta == pytest.approx([-0.2, 0.1 - 0.1 * (0.5 / 0.19) / 50], rel=1e-4)


def test_the_maths_needs_numpy_alone():
    code = "import sys, alvinn.net; print({'cv2', 'scipy', 'pygame'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"

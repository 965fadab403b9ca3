import pytest

# The course's exercise, done the textbook way, with nothing from alvinn.
SOLUTION = """\
import numpy as np

def g(z):
    return 1 / (1 + np.exp(-z))

def cost_and_gradient(theta, layers, X, Y, lam):
    n, s, K = layers
    m = X.shape[0]
    T1 = theta[: s * (n + 1)].reshape((s, n + 1), order="F")
    T2 = theta[s * (n + 1) :].reshape((K, s + 1), order="F")
    a1 = np.hstack([np.ones((m, 1)), X])
    z2 = a1 @ T1.T
    a2 = np.hstack([np.ones((m, 1)), g(z2)])
    h = g(a2 @ T2.T)
    J = np.sum(-Y * np.log(h) - (1 - Y) * np.log(1 - h)) / m
    J += lam / (2 * m) * (np.sum(T1[:, 1:] ** 2) + np.sum(T2[:, 1:] ** 2))
    d3 = h - Y
    d2 = (d3 @ T2)[:, 1:] * g(z2) * (1 - g(z2))
    D1 = d2.T @ a1 / m
    D2 = d3.T @ a2 / m
    D1[:, 1:] += lam / m * T1[:, 1:]
    D2[:, 1:] += lam / m * T2[:, 1:]
    return J, np.concatenate([D1.ravel("F"), D2.ravel("F")])
"""


@pytest.fixture(scope="session")
def solution():
    """A student's file, with each (old, new) replaced."""

    def edited(*edits):
        text = SOLUTION
        for old, new in edits:
            assert old in text
            text = text.replace(old, new)
        return text

    return edited

"""Your own cost and gradient. Write a step, check it, and go on to the next:

    alvinn gradcheck --cost THIS_FILE.py:cost_and_gradient

When it passes, your backprop can drive the car:

    alvinn record drive --driver teacher
    alvinn train drive --cost THIS_FILE.py:cost_and_gradient --out mine.npz
    alvinn drive mine.npz
"""

import numpy as np

from alvinn.net import Array, Layers, roll, unroll


def cost_and_gradient(
    theta: Array, layers: Layers, X: Array, Y: Array, lam: float
) -> tuple[float, Array]:
    """Return J, and its gradient unrolled as theta is. Do not change the inputs.

    theta   every weight in one vector: Theta1 column by column, then Theta2, ...
    layers  the units in each layer, inputs first, without bias units: (960, 4, 30)
    X       m x inputs: a row for each example, without a column of ones
    Y       m x K: a row of targets for each example, each anywhere from 0 to 1
    lam     the lecture's lambda

    One hidden layer is enough to drive. Any number of them is the extension.
    """
    # Each matrix has a row for each unit that it feeds, and the biases in its first column.
    Thetas = roll(theta, layers)  # Thetas[0] is the lecture's Theta(1)

    J = 0.0
    Ds = [np.zeros_like(Theta) for Theta in Thetas]  # the derivative of J by each Theta

    # 1. Forward propagation, with g(z) = 1 / (1 + e^-z), from a(1) = x to h = a(L):
    #        a(l+1) = g(Theta(l) [1; a(l)])
    #    Keep the outputs in an m x K array called h.

    # 2. The cost, summed over the m examples and the K outputs:
    #        J = 1/m sum [ -y ln h - (1 - y) ln(1 - h) ]

    # 3. Its penalty:
    #        J += lambda/(2m) * (the sum of the squares of the weights that are not biases)

    # 4. Backpropagation, where * is element by element:
    #        delta(L) = h - y
    #        delta(l) = (Theta(l)^T delta(l+1), without the bias entry) * a(l) * (1 - a(l))
    #        D(l)     = 1/m sum over the examples of delta(l+1) [1; a(l)]^T

    # 5. The penalty's gradient:
    #        D(l) += lambda/m Theta(l), in every column but the first

    return J, unroll(Ds)

"""The lecture's maths, as functions on arrays. Nothing here knows about roads.

Read in the lecture's order: forward, cost, backprop, unrolling, objective, gradient_check,
initialisation, optimisers.
"""

from alvinn.arrays import Array
from alvinn.net.backprop import deltas, gradients
from alvinn.net.cost import cost, cost_floor, data_cost, penalty
from alvinn.net.forward import forward, sigmoid, weighted_input
from alvinn.net.gradient_check import GradientCheck, check_gradient, numerical_gradient
from alvinn.net.initialisation import random_weights, zero_weights
from alvinn.net.objective import CostFunction, cost_and_gradient
from alvinn.net.optimisers import Adam, advanced_optimiser, gradient_descent
from alvinn.net.unrolling import Layers, roll, unroll, weight_count

__all__ = [
    "Adam",
    "Array",
    "CostFunction",
    "GradientCheck",
    "Layers",
    "advanced_optimiser",
    "check_gradient",
    "cost",
    "cost_and_gradient",
    "cost_floor",
    "data_cost",
    "deltas",
    "forward",
    "gradient_descent",
    "gradients",
    "numerical_gradient",
    "penalty",
    "random_weights",
    "roll",
    "sigmoid",
    "unroll",
    "weight_count",
    "weighted_input",
    "zero_weights",
]

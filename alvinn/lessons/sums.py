"""Numbers as the room sees them. Every sum on the screen works on a calculator."""

from collections.abc import Callable, Sequence

import numpy as np

from alvinn.arrays import Array

UPPER, LOWER = "⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉"
AWAY = 1 + 1e-12  # halves round away from zero, as at school


def symbol(letter: str, layer: int, *indices: int) -> str:
    below = "".join(LOWER[int(digit)] for index in indices for digit in str(index))
    return f"{letter}{below}⁽{UPPER[layer]}⁾"


def signed(value: float, places: int = 2) -> str:
    """With a true minus sign, which can be seen from the back."""
    return f"{float(value) * AWAY:+z.{places}f}".replace("-", "−")


def plain(value: float, places: int = 2) -> str:
    return signed(value, places).removeprefix("+")


def rounded(values: Array, places: int) -> Array:
    return np.round(values * AWAY, places)


def digits(
    formula: Callable[..., float], values: Sequence[float], answer: float, places: int
) -> int:
    """The fewest decimals of `values` from which `formula` gives the answer to so many places."""
    return next(
        count
        for count in range(2, 10)
        if count == 9
        or plain(formula(*rounded(np.array(values), count)), places) == plain(answer, places)
    )


def worked(
    form: str, formula: Callable[..., float], values: Sequence[float], answer: float, places: int
) -> str:
    """`form` filled with the values, then the true answer. The values get the digits it needs."""
    count = digits(formula, values, answer, places)
    shown = (plain(value, count).rstrip("0").rstrip(".") for value in values)
    return f"{form.format(*shown)} = {plain(answer, places)}".replace("+ −", "− ")

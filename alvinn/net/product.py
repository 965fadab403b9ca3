"""The matrix product, made quicker. Read `product(A, B)` as A @ B: there is no maths here."""

import numpy as np

from alvinn.arrays import Array

SMALL = 1_000_000  # multiplications; above this OpenBLAS first copies both matrices


def product(A: Array, B: Array, out: Array | None = None) -> Array:
    """A @ B. A large A is taken a block of rows at a time, which saves a quarter of the time."""
    if A.ndim == 1:
        return A.dot(B)  # type: ignore[no-any-return]
    blocks, rows = 1, len(A)
    while rows * B.size > SMALL and rows % 2 == 0 and rows >= 32:
        blocks, rows = blocks * 2, rows // 2
    if blocks == 1:
        return np.matmul(A, B, out=out)
    if out is None:
        out = np.empty((len(A), B.shape[1]), np.result_type(A, B))
    np.matmul(A.reshape(blocks, rows, -1), B, out=out.reshape(blocks, rows, -1))
    return out

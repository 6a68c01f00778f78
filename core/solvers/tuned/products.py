"""The two products that read all the data, a block of its rows at a time.

BLAS copies a large matrix before multiplying by it, which ten rows on the other side do not repay.
It skips the copy for one row and, on processors with AVX-512, for small matrices.
"""

import numpy as np

from ...arrays import Matrix

BLOCK = 100
FEW = 4  # up to this many rows go one at a time


def row_scores(weights: Matrix, A: Matrix) -> Matrix:
    """weights @ Aᵀ."""
    if len(weights) <= FEW:
        return np.matvec(A, weights)
    whole = len(A) - len(A) % BLOCK
    scores = np.empty((len(weights), len(A)), A.dtype)
    blocks = A[:whole].reshape(-1, BLOCK, A.shape[1])
    np.matmul(weights, blocks.mT, out=_column_blocks(scores[:, :whole]))
    scores[:, whole:] = weights @ A[whole:].T
    return scores


def row_sums(errors: Matrix, A: Matrix) -> Matrix:
    """errors @ A."""
    if len(errors) <= FEW:
        return np.vecmat(errors, A)
    whole = len(A) - len(A) % BLOCK
    blocks = A[:whole].reshape(-1, BLOCK, A.shape[1])
    return (_column_blocks(errors[:, :whole]) @ blocks).sum(axis=0) + errors[:, whole:] @ A[whole:]


def _column_blocks(rows: Matrix) -> Matrix:
    """A view of (k, m) as (m / BLOCK, k, BLOCK)."""
    return rows.reshape(len(rows), -1, BLOCK, copy=False).swapaxes(0, 1)

from concurrent.futures import ThreadPoolExecutor

from threadpoolctl import threadpool_info, threadpool_limits

import core


def test_the_callers_blas_threads_are_left_as_found(course):
    some = course[::5]
    with threadpool_limits(2, "blas"), ThreadPoolExecutor(4) as pool:
        before = threadpool_info()
        list(pool.map(lambda lam: core.train_one_vs_all(some.X, some.y, lam), [9, 0.01, 1, 3]))
        assert threadpool_info() == before

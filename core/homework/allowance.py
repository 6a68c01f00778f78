"""The time and memory that a solution gets, in either language. `--help` reads this."""

SECONDS = 120  # for the whole check
SECONDS_PER_CALL = 10
MEMORY_MB = 1_500  # room for a few 5,000 x 5,000 tables, made by a stray broadcast
WATCH_EVERY = 0.05  # seconds


def per_call(seconds: float) -> float:
    """So that a few endless functions leave time for the rest."""
    return min(SECONDS_PER_CALL, seconds / 6)


def is_over_memory(pid: int) -> bool:
    import psutil

    try:
        return bool(psutil.Process(pid).memory_info().rss > MEMORY_MB * 10**6)
    except psutil.NoSuchProcess:
        return False

"""Keeping the server's memory level on Linux, where small hosts run it.

glibc gives each thread a heap of its own and keeps what is freed there. With a thread for every
script run, that adds up to far more than the app ever holds.
"""

import ctypes
import platform

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8
_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def use_few_heaps() -> None:
    if _glibc:
        _glibc.mallopt(M_ARENA_MAX, 2)
        _glibc.mallopt(M_MMAP_THRESHOLD, 4 * 2**20)  # larger blocks go straight back when freed
        _glibc.mallopt(M_TRIM_THRESHOLD, 24 * 2**20)


def give_back() -> None:
    if _glibc:
        _glibc.malloc_trim(0)

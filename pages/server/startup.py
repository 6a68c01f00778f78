"""What the server does once: set up its process, and prepare what visitors will ask for."""

import gc
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

import streamlit as st
from threadpoolctl import threadpool_limits

import core
from core.one_vs_all import LAMBDA_STOPS

from . import cache, memory, rooms, visitors
from .entry import Entry

SWEEP_SECONDS = 15


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    memory.use_few_heaps()
    closing = threading.Event()
    threading.Thread(target=_keep_sweeping, args=[closing], name="sweep", daemon=True).start()
    # Visitors already fill the cores, and BLAS threads that compete with them slow everyone down.
    with threadpool_limits(1, "blas"):
        yield
    closing.set()


def _keep_sweeping(closing: threading.Event) -> None:
    while not closing.wait(SWEEP_SECONDS):
        visitors.sweep()
        rooms.ROOMS.sweep()
        memory.give_back()


@st.cache_resource(show_spinner=False)
def warm_up(_lesson: Callable[[], None]) -> None:
    """Once the first page is out, prepare the others in the background."""
    threading.Thread(target=_warm, args=[_lesson], name="warm-up", daemon=True).start()


def _warm(lesson: Callable[[], None]) -> None:
    core.read_strokes([[(0, 0), (0, 100)]])
    cache.lambda_curve().result()
    entries: list[Entry[core.Model]] = [cache.one_vs_all(lam).result() for lam in LAMBDA_STOPS]
    for entry in [*entries, cache.network(), cache.quadratic().result(), cache.convnet()]:
        entry.score("course")
        entry.score("test")
    lesson()
    gc.freeze()  # all this lives on, so later collections need not walk through it

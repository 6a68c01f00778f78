"""Remembering what was drawn of a model, without keeping the model alive."""

import weakref
from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


def for_recent_models(count: int) -> Callable[[F], F]:
    """Like `lru_cache`, for a function whose first argument is a model."""

    def decorate(draw: F) -> F:
        @lru_cache(count)
        def remembered(model: weakref.ref[Any], *settings: Hashable) -> Any:
            return draw(model(), *settings)

        return cast(
            F, wraps(draw)(lambda model, *settings: remembered(weakref.ref(model), *settings))
        )

    return decorate

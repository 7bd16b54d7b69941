"""Keeps the latest readings of each sheet, so that a save reads again only the one that changed."""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

from ..outlines import KEPT_FILES

_KEPT_READINGS = 2  # a game and its file of tests may read one sheet in two ways

Reader = TypeVar("Reader", bound=Callable[..., Any])


def keep_latest(sheet_of: Callable[..., Hashable]) -> Callable[[Reader], Reader]:
    """`sheet_of` takes the reader's arguments, and tells one sheet from another whatever it now holds."""

    def decorate(read: Reader) -> Reader:
        @lru_cache(maxsize=KEPT_FILES)
        def reader_of(_sheet: Hashable) -> Callable[..., Any]:
            return lru_cache(maxsize=_KEPT_READINGS)(read)

        @wraps(read)
        def read_once(*arguments: Hashable) -> Any:
            return reader_of(sheet_of(*arguments))(*arguments)

        return cast("Reader", read_once)

    return decorate

"""The calls that a page makes, whatever carries them: each takes a JSON object and gives one."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from planners.harness.recording import Json

Calls = Mapping[str, Callable[[Json], Json]]  # what POST /api/NAME does
T = TypeVar("T")


class BadRequest(Exception):
    """A request that the page would never make. A user's mistake is a ValueError or a TimeoutError."""


def argument(request: Json, key: str, kind: type[T]) -> T:
    """Read one value of a request."""
    value = request.get(key)
    if type(value) is not kind:
        raise BadRequest(f"{key} must be of type {kind.__name__}")
    return value

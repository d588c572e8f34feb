"""The calls that a page makes, whatever carries them: each takes a JSON object and gives one."""

import json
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


def answer(call: Callable[[Json], Json], body: str | bytes) -> tuple[Json, int]:
    """Make a call with the JSON that a page sent. Give the reply, and its status as HTTP has it."""
    try:
        request = json.loads(body)
    except (ValueError, RecursionError):
        request = None
    if not isinstance(request, dict):
        return {"error": "the body must be a JSON object"}, 400
    try:
        return call(request), 200
    except BadRequest as error:
        return {"error": str(error)}, 400
    except (ValueError, TimeoutError) as error:
        return {"error": str(error)}, 200

"""Users' agents in a batch. Each game finds them as they were loaded, whichever games came before it.

An agent's own modules may be slow to load, so they are loaded again only after a game has changed them.
"""

import gc
import os
import pickle
import random
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import chdir, contextmanager, suppress
from hashlib import sha256
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any

from planners.harness.imports import PRIVATE_PREFIX, forget_modules
from planners.harness.settings import OwnSettings, Settings
from planners.harness.spec import SpecError

SHARED_GENERATOR = vars(random)["_inst"]  # behind `from random import choice`; each game seeds it

_loaded: dict[str, Settings] = {}  # for each SPEC, what its modules set
_fingerprint_when_loaded: bytes | None = None


def load_afresh(specs: Iterable[str], find: Callable[[str], object]) -> None:
    """Prepare this process for a game of these agents. `find` runs the file of one."""
    global _fingerprint_when_loaded
    if _loaded.keys() == (wanted := set(specs)) and (_fingerprint_when_loaded or b"") == _fingerprint():
        return
    forget_modules()
    _loaded.clear()
    for spec in sorted(wanted):
        with trying_out(spec), suppress(SpecError):  # the game will report it
            find(spec)
    _fingerprint_when_loaded = _fingerprint()


def settings_for_a_game(spec: str) -> OwnSettings:
    return OwnSettings(_loaded.get(spec))


@contextmanager
def trying_out(spec: str) -> Iterator[None]:
    """Run an agent's code outside a game. Only its later games get the settings that it makes."""
    random.seed("loading")
    with (own := settings_for_a_game(spec)).entered(), chdir(os.curdir):
        yield
    _loaded[spec] = own.settings


def _fingerprint() -> bytes | None:
    """Digest all that the agents' modules hold, if that can be done. An agent's own file is run anyway."""
    names = [name for name in filter(PRIVATE_PREFIX.match, list(sys.modules)) if ".user_file_" not in name]
    digest = sha256()
    try:
        _Contents(SimpleNamespace(write=digest.update)).dump([sys.modules[name] for name in names])
    except Exception:  # too deep, or a user's own method failed
        return None
    return digest.digest()


class _Contents(pickle.Pickler):
    """Writes what is inside a user's modules, classes and functions, where pickle writes only their names."""

    def reducer_override(self, thing: Any) -> Any:
        if thing is int:
            return NotImplemented
        if thing is SHARED_GENERATOR:
            return int, ()
        if not isinstance(thing, (ModuleType, type, FunctionType)):
            with suppress(TypeError, pickle.PicklingError):
                if isinstance(reduced := thing.__reduce_ex__(pickle.DEFAULT_PROTOCOL), tuple):
                    return reduced
        return int, (id(thing),), _parts(thing)  # as its state, the parts may lead back to the thing


def _parts(thing: Any) -> object:
    if not isinstance(thing, (ModuleType, type, FunctionType)):
        return gc.get_referents(thing)
    if not PRIVATE_PREFIX.match(thing.__name__ if isinstance(thing, ModuleType) else thing.__module__ or ""):
        return getattr(thing, "__wrapped__", None)
    parts = {name: part for name, part in vars(thing).items() if callable(part) or not name.startswith("__")}
    if isinstance(thing, FunctionType):
        return parts, thing.__defaults__, thing.__kwdefaults__, thing.__closure__
    return parts

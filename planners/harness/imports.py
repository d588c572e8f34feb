"""The modules beside a user's file: they come first for that agent, and exist for nobody else.

Python has one table of modules for a whole process, so two agents cannot both have a `helper` in it. Each
agent therefore gets a package of its own, where its helper.py is `user_1a2b3c4d.helper`, and its code runs
with an `__import__` that looks in that package first.
"""

import builtins
import importlib
import pickle
import re
import sys
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec, module_from_spec
from io import BytesIO
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, Self
from zlib import crc32

OUR_PACKAGES = {"kb", "pathing", "planners", "wumpus", "wumpus_ui"}
PRIVATE_PREFIX = re.compile(r"\buser_[0-9a-f]{8}\.")


@cache
def package_of(file: Path, agent: str) -> "UserPackage":
    """`agent` tells apart the agents of one file, since each may keep a state in its modules."""
    return UserPackage(f"user_{crc32(ascii((str(file), agent)).encode()):08x}", file)


def forget_modules() -> None:
    """Let every agent load its modules again."""
    for finder in sys.meta_path:
        if isinstance(finder, UserPackage):
            finder.forget()


class UserPackage:
    """One agent's file, and the modules that it imports from its folder."""

    def __init__(self, name: str, file: Path) -> None:
        self.name, self.file = name, file
        self.folders = [str(file.parent)]  # searched in order, as sys.path is
        self.builtins: Mapping[str, object] = {}  # in place of Python's
        self._shared_folders = set(sys.path)
        self._owned: dict[tuple[str, ...], bool] = {}
        self._stand_ins = {
            "importlib": _stand_in(importlib, import_module=self.import_module),
            "pickle": _stand_in_for_pickle(self),
        }
        spec = ModuleSpec(name, None, is_package=True)
        spec.submodule_search_locations = self.folders
        sys.modules[name] = module_from_spec(spec)
        sys.meta_path.insert(0, self)

    def forget(self) -> None:
        for name in [name for name in sys.modules if name.startswith(f"{self.name}.")]:
            del sys.modules[name]
            vars(sys.modules[self.name]).pop(name.removeprefix(f"{self.name}."), None)

    def start_over(self, supplied: Path, builtins: Mapping[str, object]) -> None:
        """Forget the modules loaded so far, and look in one more folder for any that the agent lacks."""
        self.forget()
        self.builtins = builtins
        if str(supplied) not in self.folders:
            self.folders.append(str(supplied))
            self._owned.clear()

    def run(self, source: bytes) -> ModuleType:
        """Run the agent's file afresh, like a script. The modules that it imports are loaded only once."""
        module = ModuleType(f"{self.name}.user_file_{self.file.stem}")

        def import_for_this_run(*arguments: Any, **keywords: Any) -> ModuleType:
            # An agent that plays itself is run twice, and pickle must find the classes of the run that asks.
            sys.modules[module.__name__] = module
            return self.import_statement(*arguments, **keywords)

        module.__file__, module.__package__ = str(self.file), self.name
        vars(module)["__builtins__"] = {**vars(builtins), **self.builtins, "__import__": import_for_this_run}
        sys.modules[module.__name__] = module  # dataclasses and pickle look a class's module up there
        try:
            exec(_compiled(source, self.file), vars(module))
        finally:
            self._claim_added_folders()
            sys.path[:] = [entry for entry in sys.path if not isinstance(entry, _Claimed)]
        return module

    def import_statement(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        """Serve as `__import__`, which returns the first part of a dotted name unless there is a `from`."""
        if level:
            return builtins.__import__(name, globals, locals, fromlist, level)
        returned = name if fromlist else name.partition(".")[0]
        if self.owns(name, fromlist or ()):
            builtins.__import__(f"{self.name}.{name}", fromlist=fromlist)
            return sys.modules[f"{self.name}.{returned}"]
        module = builtins.__import__(name, globals, locals, fromlist)
        return self._stand_ins.get(returned, module)

    def import_module(self, name: str, package: str | None = None) -> ModuleType:
        if name.startswith("."):
            return importlib.import_module(name, package and self.full_name(package))
        return self._stand_ins.get(name := self.full_name(name)) or importlib.import_module(name)

    def with_plain_names(self, text: str) -> str:
        """Name the modules in one of Python's own messages as the user does, without this package."""
        return PRIVATE_PREFIX.sub("", text)

    def full_name(self, name: str) -> str:
        return f"{self.name}.{name}" if self.owns(name) else name

    def owns(self, name: str, fromlist: Sequence[str] = ()) -> bool:
        """Say whether an import means one of the agent's own modules."""
        self._claim_added_folders()
        first, *rest = name.split(".")
        wanted = first, *(rest[:1] or fromlist)
        if wanted not in self._owned:
            self._owned[wanted] = self._comes_first(*wanted)
        return self._owned[wanted]

    def _comes_first(self, name: str, *parts: str) -> bool:
        own = PathFinder.find_spec(name, self.folders)
        if own is None or name == "__main__":
            return False
        library = find_spec(name)
        if library is None:
            return True
        if own.origin is None:  # a folder with no __init__.py may hold only data
            inside = [Path(folder, name, part) for folder in self.folders for part in parts]
            return any(path.with_suffix(".py").is_file() or any(path.glob("*.py")) for path in inside)
        if library.origin and Path(library.origin).resolve() == Path(own.origin).resolve():
            return name not in OUR_PACKAGES and name not in sys.modules  # the program may be using it too
        # An agent in wumpus.py still wants our wumpus, and not even a script can hide `sys` or `os`.
        return Path(own.origin) != self.file and library.origin not in ("built-in", "frozen")

    def _claim_added_folders(self) -> None:
        """Take over the agent's own folders, if it put them on sys.path, where everybody would see them."""
        for place, entry in enumerate(sys.path):
            if isinstance(entry, _Claimed) or entry in self._shared_folders:
                continue
            folder = Path(entry).resolve()
            if not folder.is_relative_to(self.file.parent) or "site-packages" in folder.parts:
                self._shared_folders.add(entry)
                continue
            sys.path[place] = _Claimed(entry)
            if str(folder) not in self.folders:
                self.folders.append(str(folder))
                self._owned.clear()

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        """As a finder on `sys.meta_path`, pass the agent's `__import__` on to each module of its package."""
        spec = PathFinder.find_spec(name, path) if name.startswith(f"{self.name}.") else None
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Loader(name, spec.loader.path, self)
        return spec


@lru_cache(maxsize=1000)
def _compiled(source: bytes, file: Path) -> CodeType:
    """A batch runs a file once for each game, and compiling it can take longer than the game."""
    return compile(source, file, "exec")


class _Claimed(str):
    """Keeps a folder's place on sys.path, so that the agent can remove it again, but names no folder."""

    entry: str

    def __new__(cls, entry: str) -> Self:
        claimed = super().__new__(cls, "<an agent's folder>")
        claimed.entry = entry
        return claimed

    def __eq__(self, other: object) -> bool:
        return self.entry == other

    __hash__ = str.__hash__


class _Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, package: UserPackage) -> None:
        super().__init__(name, path)
        self.package = package

    def exec_module(self, module: ModuleType) -> None:
        own = {**self.package.builtins, "__import__": self.package.import_statement}
        vars(module)["__builtins__"] = vars(builtins) | own
        super().exec_module(module)


def _stand_in(library: ModuleType, **replacements: object) -> ModuleType:
    """Copy a library that finds modules by name, with those functions replaced."""
    module = ModuleType(library.__name__)
    vars(module).update(vars(library), __getattr__=lambda name: getattr(library, name), **replacements)
    return module


def _stand_in_for_pickle(package: UserPackage) -> ModuleType:
    """A saved class may be named `helper.Node`, or be under the name that the package had in another run."""

    class Unpickler(pickle.Unpickler):
        def find_class(self, module: str, name: str) -> Any:
            plain = PRIVATE_PREFIX.sub("", module)
            is_own = plain != module or plain.startswith("user_file_") or package.owns(plain)
            return super().find_class(f"{package.name}.{plain}" if is_own else module, name)

    def load(file: Any, **options: Any) -> Any:
        return Unpickler(file, **options).load()

    def loads(data: bytes, /, **options: Any) -> Any:
        return load(BytesIO(data), **options)

    return _stand_in(pickle, Unpickler=Unpickler, load=load, loads=loads)

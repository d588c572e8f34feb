"""Finding a student's class in a module."""

from types import ModuleType


def find_class(module: ModuleType, named: str, usual: str, method: str) -> type | None:
    """Take the class that is named, or the one with the usual name, or else the only one with the method."""
    able = {name: each for name, each in vars(module).items() if isinstance(each, type)}
    able = {name: each for name, each in able.items() if hasattr(each, method)}
    if named or usual in able:
        return able.get(named or usual)
    own = [each for each in able.values() if each.__module__ == module.__name__]
    return own[0] if len(own) == 1 else None

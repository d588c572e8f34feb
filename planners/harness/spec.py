"""A SPEC names a player in any game: `name`, `name:option=value,...` or `file.py:Class`.

A player's options are the keyword-only parameters of its class, so a class declares them by being written.
"""

import inspect
import re
import traceback
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial
from pathlib import Path
from pkgutil import resolve_name
from types import ModuleType, NoneType, UnionType
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

if TYPE_CHECKING:
    from planners.harness.imports import UserPackage

FILE_SPEC = re.compile(r"(?P<file>.+?\.py)(?::(?P<name>[^:]*)(?::(?P<options>.*))?)?")
TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}

# For each type of option: how to read a value, and what to call one.
READERS: dict[object, tuple[Callable[[str], object], str]] = {
    bool: (lambda text: TRUTH[text.lower()], "true or false"),
    int: (int, "a whole number"),
    float: (float, "a number"),
    NoneType: (lambda text: {"none": None}[text.lower()], "none"),  # before those that read any text
    str: (str, "text"),
    Path: (Path, "a path"),
}


class SpecError(ValueError):
    """A SPEC that names no player, or gives one an option that it cannot take."""


def resolve(spec: str, built_in: Mapping[str, str], **defaults: object) -> partial[Any]:
    """Find the class that a SPEC names, and bind its options.

    `built_in` maps names to "module:Class", so that only the chosen player is imported.
    A built-in class that has an option named in `defaults` gets that value, unless the SPEC gives another.

    >>> resolve("wrap:max_lines=2", {"wrap": "textwrap:TextWrapper"}, placeholder="...").keywords
    {'placeholder': '...', 'max_lines': '2'}
    """
    name, _, options = spec.partition(":")
    if name in built_in:
        player = resolve_name(built_in[name])
    elif match := FILE_SPEC.fullmatch(spec):
        name, options, defaults = match["name"] or "", match["options"] or "", {}
        player = _load_class(Path(match["file"]), name, options)
    else:
        raise SpecError(f"there is no agent {name!r}. Choose {either([*built_in, 'FILE.py:CLASS'])}.")

    parameters = _options_of(player)
    values = {option: value for option, value in defaults.items() if option in parameters}
    values |= _read_options(name, options, parameters)
    for option, parameter in parameters.items():
        if option not in values and parameter.default is parameter.empty:
            raise SpecError(f"{name} needs the option {option}. Write {name}:{option}=VALUE.")
    return partial(player, **values)


class Option(NamedTuple):
    name: str
    default: str  # as a SPEC would write it
    choices: list[str]
    meaning: str


def describe(player: type) -> list[Option]:
    """List the options that a class or its ancestors declare as `Annotated[type, "meaning"]`."""
    meanings = {
        name: get_args(parameter.annotation)[1]
        for ancestor in reversed(player.__mro__[:-1])
        for name, parameter in _options_of(ancestor).items()
        if get_origin(parameter.annotation) is Annotated
    }
    options = []
    for name, parameter in _options_of(player).items():
        if name in meanings:
            kinds = _kinds(parameter)
            choices = [*_words(kinds), *(called for kind, (_, called) in READERS.items() if kind in kinds)]
            options.append(Option(name, str(parameter.default).lower(), choices, meanings[name]))
    return options


@lru_cache(maxsize=32)
def _options_of(player: type) -> dict[str, inspect.Parameter]:
    try:
        signature = inspect.signature(player, eval_str=True)
    except Exception:  # an annotation names something that only a type checker imports
        signature = inspect.signature(player)
    options = {name: each for name, each in signature.parameters.items() if each.kind is each.KEYWORD_ONLY}
    return {name: each for name, each in options.items() if not _takes_only_functions(each)}


def _takes_only_functions(parameter: inspect.Parameter) -> bool:
    """Such an option is for Python callers, since a SPEC cannot write a function."""
    return {get_origin(kind) for kind in _kinds(parameter) if kind is not NoneType} == {Callable}


def _read_options(name: str, text: str, parameters: Mapping[str, inspect.Parameter]) -> dict[str, object]:
    values: dict[str, object] = {}
    for setting in filter(str.strip, text.split(",")):
        option, equals, value = map(str.strip, setting.partition("="))
        if option not in parameters:
            advice = f"Choose {either(parameters)}." if parameters else "It takes none."
            raise SpecError(f"{name} has no option {option!r}. {advice}")
        if not equals:
            raise SpecError(f"the option {option} needs a value. Write {name}:{option}=VALUE.")
        if option in values:
            raise SpecError(f"the option {option} is given twice. Remove one.")
        values[option] = _convert(value, parameters[option])
    return values


def _kinds(parameter: inspect.Parameter) -> tuple[Any, ...]:
    annotation = parameter.annotation
    if get_origin(annotation) is Annotated:
        annotation = get_args(annotation)[0]
    return get_args(annotation) if get_origin(annotation) in (Union, UnionType) else (annotation,)


def _words(kinds: Iterable[Any]) -> dict[str, object]:
    return {str(word): word for kind in kinds if get_origin(kind) is Literal for word in get_args(kind)}


def _convert(text: str, parameter: inspect.Parameter) -> object:
    """Read a value as the type of the parameter's annotation, or else of its default, or else as text."""
    kinds = _kinds(parameter)
    words = _words(kinds)
    if text in words:
        return words[text]
    readers = [reader for kind, reader in READERS.items() if kind in kinds]
    if not readers and not words:
        default_type = str if parameter.default is None else type(parameter.default)
        readers = [READERS.get(default_type, READERS[str])]
    for read, _ in readers:
        try:
            return read(text)
        except (KeyError, ValueError):
            continue
    expected = either([*words, *(description for _, description in readers)])
    raise SpecError(f"the option {parameter.name} must be {expected}, not {text!r}.")


def _load_class(path: Path, name: str, options: str) -> type:
    module = run_file(path, f"{name}:{options}")
    if isinstance(found := getattr(module, name, None), type):
        return found
    classes = inspect.getmembers(module, inspect.isclass)
    own = [f"{path}:{each}" for each, value in classes if value.__module__ == module.__name__]
    problem = f"{path} has no class {name!r}." if name else f"{path} is a file, but an agent is a class."
    raise SpecError(f"{problem} Write {either(own)}." if own else f"{problem} Define one in it.")


def run_file(
    path: Path, agent: str, supplied: Path | None = None, builtins: Mapping[str, object] | None = None
) -> ModuleType:
    """Run a user's file as a module. Like a script, it can import the files beside it.

    A file for another simulator can also import those in the folder `supplied`, and may get other `builtins`.
    """
    from planners.harness.imports import package_of  # built-in players start sooner without it

    try:
        source = path.expanduser().read_bytes()
    except OSError as error:
        raise SpecError(f"cannot read {path}: {error.strerror}.") from error
    file = path.expanduser().resolve()
    package = package_of(file, agent)
    if supplied:
        package.start_over(supplied, builtins or {})
    try:
        return package.run(source)
    except (Exception, SystemExit) as error:
        raise SpecError(_describe(error, path, package)) from error


def _describe(error: BaseException, path: Path, package: "UserPackage") -> str:
    """Name the error, and the last line of the user's file that had a part in it."""
    filename, frames = str(package.file), traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == filename]
    message = str(error)
    if isinstance(error, SyntaxError) and error.filename == filename:
        lines, message = [error.lineno], error.msg
    place = f"{path}:{lines[-1]}" if lines else path
    return f"{place}: {type(error).__name__}: {package.with_plain_names(message)}"


def either(choices: Iterable[str]) -> str:
    *most, last = dict.fromkeys(choices)
    return f"{', '.join(most)} or {last}" if most else last

"""The public surface as lines of text, and what a program that was written against such lines would miss.

A name is listed as `kb.KB.load(path, *, engine=, timeout=)`, where `=` marks an optional parameter.
A parameter whose name the docs do not show is listed as `_`: only its position is promised.
A command is listed as `logic ask --engine --json --timeout`.
"""

import inspect
import re
from contextlib import redirect_stdout, suppress
from io import StringIO
from pkgutil import resolve_name

from wumpus_ui.main import main


def parameters_of(thing):
    """List the parameters as a line gives them, with a bare `*` before the keyword-only ones."""
    words = []
    for each in inspect.signature(thing).parameters.values():
        if each.kind is each.VAR_POSITIONAL:
            words += [f"{each.name}=", "*"]
        elif each.kind is not each.VAR_KEYWORD:
            if each.kind is each.KEYWORD_ONLY and "*" not in words:
                words.append("*")
            words.append(each.name if each.default is each.empty else f"{each.name}=")
    return words


def faults_of_name(line):
    """Say how the present code falls short of one listed name. It may offer more."""
    name, is_called, listed = line.removesuffix(")").partition("(")
    try:
        thing = resolve_name(name)
    except (ImportError, AttributeError):
        return [f"{name} is gone"]
    if not is_called:
        return []
    old, new = listed.split(", ") if listed else [], parameters_of(thing)
    for place, word in enumerate(_positional(new)[: len(_positional(old))]):
        old[place] = word + old[place][1:] if old[place] in ("_", "_=") else old[place]
    faults = [f"{name} lost {word}" for word in old if word != "*" and not {word, f"{word}="} & set(new)]
    faults += [f"{name} requires {word}" for word in new if word.isidentifier() and word not in old]
    if _positional(new)[: len(_positional(old))] != _positional(old):
        faults.append(f"{name} takes its parameters in another order")
    return faults


def flags_of(command):
    """List the flags in a command's help, or give None if there is no such command."""
    with redirect_stdout(StringIO()) as text, suppress(SystemExit):
        main([*command.split(), "--help"])
    return sorted(set(re.findall(r"^  (--[a-z-]+)", text.getvalue(), re.MULTILINE))) if text.tell() else None


def faults_of_command(line):
    command, *flags = line.split(" --")
    if (offered := flags_of(command)) is None:
        return [f"{command} is gone"]
    return [f"{command} lost --{flag}" for flag in flags if f"--{flag}" not in offered]


def _positional(words):
    end = next((place for place, word in enumerate(words) if word.startswith("*")), len(words))
    return [word.removesuffix("=") for word in words[:end]]

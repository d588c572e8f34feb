"""What a site takes from others: Pyodide, and the libraries that the pages import, built for it."""

import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from wumpus_ui.common import shell
from wumpus_ui.common.messages import report

# A wheel with compiled code fits only one line of Pyodide's releases, so these change together.
PYODIDE, PYTHON, PLATFORM = "314.0.8", "3.14", "pyemscripten_2026_0_wasm32"
RUNTIME = f"pyodide-{PYODIDE}.tgz"
WHEELS = {  # each file, and how pip is asked for it
    f"python_sat-1.9.dev27-cp314-cp314-{PLATFORM}.whl": "python-sat==1.9.dev27",
    "networkx-3.7-py3-none-any.whl": "networkx==3.7",
    "beautifulsoup4-4.15.0-py3-none-any.whl": "beautifulsoup4==4.15.0",
    "soupsieve-4.1.6-py3-none-any.whl": "soupsieve==4.1.6",
    "typing_extensions-4.16.0-py3-none-any.whl": "typing-extensions==4.16.0",
    "six-1.17.0-py2.py3-none-any.whl": "six==1.17.0",
}
NPM = "npm", "pack", f"pyodide@{PYODIDE}"
PIP = (
    "pip",
    "download",
    "--no-deps",
    "--only-binary=:all:",
    f"--platform={PLATFORM}",
    f"--python-version={PYTHON}",
)
RECIPE = (
    "To get the parts by hand, run these in one folder, on any computer, and name it with --parts:\n"
    f"    {shell.join(NPM)}\n    {shell.join([*PIP, *WHEELS.values()])}"
)


def fetch(folder: Path) -> None:
    """Download the parts with the user's own npm and pip, as they have set them up."""
    if not (npm := shutil.which("npm")):
        raise OSError(f"Pyodide comes through npm, which is not installed. Install Node.js.\n{RECIPE}")
    report(f"Getting Pyodide {PYODIDE} through npm")
    _run("npm", [npm, *NPM[1:], f"--pack-destination={folder}"])
    report(f"Getting {len(WHEELS)} libraries through pip")
    _run("pip", [sys.executable, "-m", *PIP, f"--dest={folder}", *WHEELS.values()])


def check(folder: Path) -> None:
    if missing := [name for name in (RUNTIME, *WHEELS) if not (folder / name).is_file()]:
        fault = f"lacks {', '.join(missing)}" if folder.is_dir() else "is not a folder"
        raise ValueError(f"{folder} {fault}.\n{RECIPE}")


def _run(name: str, command: Iterable[str]) -> None:
    done = subprocess.run([*command], stdin=subprocess.DEVNULL, capture_output=True, check=False)
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().splitlines()[-8:]
        raise OSError("\n    ".join([f"{name} could not get the parts. It said:", *said]) + f"\n{RECIPE}")

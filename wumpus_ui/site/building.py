"""Writing a site: its pages, the worker that answers them, Pyodide, and all the Python in one archive."""

import json
import tarfile
import zlib
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from kb.files.text import write_bytes
from wumpus.formats.files import BUNDLED
from wumpus_ui.common.terminal import Terminal
from wumpus_ui.common.text import styled
from wumpus_ui.logic.workbench.session import BOARD, WorkbenchSession
from wumpus_ui.site import parts
from wumpus_ui.site.cave import SiteSession
from wumpus_ui.web.page import render_page

HERE = Path(__file__).parent
CARRIER = {"carrier": HERE / "carrier"}  # in place of the one that speaks HTTP
PACKAGES = "kb", "pathing", "planners", "wumpus", "wumpus_ui"
MANIFEST = "wumpus-site.json"  # gives the sizes for the progress bar, and marks a folder as a site
# Pyodide's files. Many hosts do not know that .mjs is JavaScript, and a browser would then refuse it.
MODULES = {"pyodide.mjs": "pyodide.js", "pyodide.asm.mjs": "pyodide.asm.js"}
DATA = "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"
NOTICE = f"""This site was written by wumpus-kb (MIT licence), whose source is in packages.zip.
That archive also holds {", ".join(parts.WHEELS.values())}, each with its licence.
The pyodide files and python_stdlib.zip are those of Pyodide {parts.PYODIDE}, unchanged. It is under the
Mozilla Public License 2.0, with its source at https://github.com/pyodide/pyodide, and contains Python,
which is under the Python Software Foundation License.
"""

Files = dict[str, bytes]


def write_site(arguments: Namespace) -> None:
    folder: Path = arguments.folder
    check_folder(folder)
    with TemporaryDirectory() as downloads:
        if not arguments.parts:
            parts.fetch(Path(downloads))
        files = build(arguments.parts or Path(downloads))
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        write_bytes(folder / name, content)
    size = sum(map(len, files.values())) / 1e6
    done = f"saved a site of {size:.1f} MB in {folder}. Copy that folder to any web host."
    Terminal().show(styled([done, "To try it, run python -m http.server in it."]))


def check_folder(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a new or empty folder.")
    if folder.is_dir() and not (folder / MANIFEST).exists():
        # No file of a site is hidden, so a fresh clone, with only its .git, is as good as empty.
        others = sorted(path.name for path in folder.iterdir() if not path.name.startswith("."))
        if others:
            raise ValueError(f"{folder} holds {others[0]}, and is no site. Name a new or empty folder.")


def build(folder: Path) -> Files:
    """Make a site from the parts in a folder. The manifest is first, so a half-written site is known too."""
    parts.check(folder)
    with _unpacking(folder / parts.RUNTIME), tarfile.open(folder / parts.RUNTIME, "r:gz") as runtime:
        given = {
            Path(member.name).name: file.read() for member in runtime if (file := runtime.extractfile(member))
        }
        modules = {ours: given[theirs] for theirs, ours in MODULES.items()}
        data = {name: given[name] for name in DATA}
    data["packages.zip"] = _archive(_libraries(folder) | _ourselves())
    manifest = {"version": 1, "bytes": sum(map(len, data.values()))}
    texts = {MANIFEST: json.dumps(manifest), "NOTICE.txt": NOTICE, **_pages()}
    files = {name: text.encode() for name, text in texts.items()}
    return files | modules | data | {"worker.js": (HERE / "worker.js").read_bytes()}


def _pages() -> dict[str, str]:
    """The cave's document comes from the worker. The workbench's never changes, so it is written in."""
    cave = {"game": "wumpus", "page": "index"}
    workbench = {"game": "workbench", "page": "workbench", "document": WorkbenchSession().document()}
    return {
        "index.html": render_page(cave, {**SiteSession.resume(None).game.board, **CARRIER}),
        "workbench.html": render_page(workbench, BOARD | CARRIER),
    }


def _libraries(folder: Path) -> Files:
    files: Files = {}
    for name in parts.WHEELS:
        with _unpacking(folder / name), ZipFile(folder / name) as wheel:
            files |= {path: wheel.read(path) for path in wheel.namelist() if "/tests/" not in path}
    return files


def _ourselves() -> Files:
    """Read this program from wherever it runs, a checkout or an installation, laid out as in its wheel."""
    root = HERE.parents[1]
    paths = (path for package in PACKAGES for path in (root / package).rglob("*.py"))
    files = {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}
    return files | {f"wumpus/maps/{path.name}": path.read_bytes() for path in BUNDLED.glob("*.txt")}


def _archive(files: Files) -> bytes:
    """Zip files without their dates, so that the same program always gives the same site."""
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(ZipInfo(name), files[name], ZIP_DEFLATED)
    return buffer.getvalue()


@contextmanager
def _unpacking(part: Path) -> Iterator[None]:
    try:
        yield
    except (tarfile.TarError, BadZipFile, EOFError, zlib.error, KeyError):
        raise ValueError(f"{part} is damaged, or is not what its name says.\n{parts.RECIPE}") from None

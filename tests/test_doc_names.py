"""Each name, path and section that the README and the manual mention exists."""

import ast
import builtins
import re
import sys
from collections import defaultdict
from functools import cache
from itertools import pairwise
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/**/*.md"))]
PACKAGES = ["kb", "pathing", "planners", "wumpus", "wumpus_ui", "benchmarks"]
FOLDERS = [*PACKAGES, "tests", "docs", "examples", "maps", ".ci", ".github"]

PATH = re.compile(r"[\w.-]+(/[\w.-]+)*/|[\w./-]+\.(py|js|md|toml|yml)|(" + "|".join(FOLDERS) + r")/[\w./-]+")
NAME = re.compile(r"(?:python -m )?([A-Za-z_]\w*(?:\.[A-Za-z_]\w*)*)(\(.*\)|(?<=\w) .*)?")
PLACEHOLDER = re.compile(r"\b(FILE\.py|NAME/)")
FILE_SUFFIX = re.compile(r".*\.(txt|kb|cnf|gz|csv|json|html|tex|lay|p|pl)")

# What the manual mentions although the packages do not define it.
READERS_FILES = {"careful.py", "helper.py", "kb.py", "mine.py", "scout.py", "user_1a2b3c4d.helper"}
READERS_FILES |= {"counter/board.js", "name/file.js", "myTeam.py", "my_team.py"}
COURSES = {"MyAI.py", "PyAgent.py", "PyAgent_Constructor", "Search.py", "WumpusSlayerAgent.py", "capture.py"}
COURSES |= {"agents.t_007.Tester", "agents.t_007.myTeam", "agents/t_007/MCTS.py", "contest.capture_agents"}
SYSTEM = {"PageDown", "PageUp", "Thumbs.db", "desktop.ini", "int.bit_count", "npx"}
SETTINGS = {"REFERENCE_DATA", "REQUIRE_BROWSER", "WINDOWS_SETUP"}
ATOMS = {"PvQ", "man", "name_t"}
NOT_OURS = READERS_FILES | COURSES | SYSTEM | SETTINGS | ATOMS


def prose(page):
    return re.sub(r"^```.*?^```$", "", page.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)


@cache
def paths():
    found = [*ROOT.iterdir(), *(path for folder in FOLDERS for path in (ROOT / folder).rglob("*"))]
    return ["/" + path.relative_to(ROOT).as_posix() for path in found]


def defined_by(nodes):
    """List the names that these nodes define, import or take as parameters."""
    for node in nodes:
        match node:
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name) | ast.ClassDef(name=name):
                yield name
            case ast.Name(id=name, ctx=ast.Store()) | ast.Attribute(attr=name, ctx=ast.Store()):
                yield name
            case ast.alias(name=name) | ast.arg(arg=name) | ast.keyword(arg=name):
                yield name
            case ast.Constant(value=str(name)):  # a JSON key, an option's value or a lazy export
                yield name


@cache
def source():
    """Map each module and class to the names in it, and each class to its bases."""
    members, bases = defaultdict(set), defaultdict(set)
    for file in (file for package in PACKAGES for file in (ROOT / package).rglob("*.py")):
        nodes = list(ast.walk(ast.parse(file.read_bytes())))
        module = file.parent if file.stem == "__init__" else file
        members[module.stem].update(defined_by(nodes))
        members[module.parent.name].add(module.stem)
        for node in nodes:
            if isinstance(node, ast.ClassDef):
                members[node.name].update(defined_by(ast.walk(node)))
                bases[node.name].update(ast.unparse(base).partition("[")[0] for base in node.bases)
    return dict(members), dict(bases)


@cache
def all_names():
    members, _ = source()
    return set().union(*members.values())


def has(owner, name):
    members, bases = source()
    return name in members.get(owner, ()) or any(
        has(base, name) for base in bases.get(owner, set()) - {owner}
    )


def resolves(name):
    """Follow a dotted name. If it starts with a variable, such as `answer` or `game`, any owner will do."""
    members, _ = source()
    parts = name.split(".")
    if hasattr(builtins, name) or (parts[0] in sys.stdlib_module_names and parts[0] not in members):
        return True
    if parts[0] == "kb" and len(parts) == 2 and (has("KB", parts[1]) or has("FolKB", parts[1])):
        return True
    return parts[0] in all_names() and all(
        has(owner, part) if owner in members and owner != "game" else part in all_names()
        for owner, part in pairwise(parts)
    )


def is_python(name, rest):
    """Tell a name in the source from an atom, a command or a word."""
    is_call = rest.startswith("(") and name.islower()
    has_marks = re.search(r"[A-Za-z]\.[A-Za-z_]|[a-z]_[a-z]|^_[a-z]|[A-Z]{2}_[A-Z]|^[A-Z][a-z]+[A-Z]", name)
    is_timed_atom = re.fullmatch(r"[A-Z]\w+_\d+", name)
    return is_call or bool(has_marks and not is_timed_atom)


def missing(text, *, every_word=False):
    """List the paths and names in backticks that the project does not have."""
    for span in re.findall(r"`([^`]+)`", text):
        if PLACEHOLDER.search(span):
            continue
        if PATH.fullmatch(span):
            if not any(path.endswith("/" + span.removeprefix("./").rstrip("/")) for path in paths()):
                yield span
        elif (match := NAME.fullmatch(span)) and not FILE_SUFFIX.fullmatch(match[1]):
            name, rest = match[1], match[2] or ""
            if (is_python(name, rest) or (every_word and not rest)) and not resolves(name):
                yield name


def sections(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_names_and_paths_exist(page):
    names = missing(prose(page), every_word=page.name == "reading-the-source.md")
    in_examples = re.findall(r"^ *(?:def|class) (\w+)", page.read_text("utf-8"), re.MULTILINE)
    assert sorted(set(names) - NOT_OURS - set(in_examples)) == []


@pytest.mark.parametrize(
    "name", ["axioms.breeze", "Knowledge.classify", "kb.nothing", "no_such_call", "kb/world.py", "lost/"]
)
def test_a_wrong_name_is_noticed(name):
    assert list(missing(f"See `KB.tell` and `{name}` in `kb/base.py`.")) == [name]


def test_each_figure_is_in_the_file_that_its_row_names():
    page = ROOT / "docs/reading-the-source.md"
    rows = re.findall(r"^\| (?:Section )?\d\.\d.*?\|.*?\|(.*?)\|(.*\.py\).*)\|$", prose(page), re.MULTILINE)
    assert rows
    for names, links in rows:
        files = [page.parent / link for link in re.findall(r"\]\((.*?)\)", links)]
        code = "\n".join(file.read_text("utf-8") for file in files)
        for name in re.findall(r"\w+", " ".join(re.findall(r"`(.*?)`", names))):
            assert re.search(rf"\b(def|class) {name}\b", code), name


def test_links_lead_to_sections():
    links = [
        (page.name, link, section)
        for page in PAGES
        for link, section in re.findall(r"\]\(([\w./-]+\.md|)#(.*?)\)", prose(page))
        if section not in sections(page.parent / link if link else page)
    ]
    assert links == []

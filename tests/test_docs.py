"""The examples in the README and the manual are true."""

import doctest
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
FILE_TO_SAVE = re.compile(r"Save this as `([\w.]+)`:\n\n```\w*\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def blocks(page, language):
    """List a page's examples in one language. One that opens with a prompt is a session, whatever its tag."""
    fenced = re.findall(r"^```(\w*)\n(.*?)^```$", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)
    return [text for tag, text in fenced if ("pycon" if text.startswith(">>>") else tag) == language]


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.relative_to(ROOT).as_posix())


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "examples", "examples")


@pages_with("pycon")
def test_sessions_give_the_answers_shown(page):
    session = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(session)
    assert attempted and not failed


@pages_with("python")
def test_programs_run(page):
    program = f"import sys; sys.path.insert(0, {str(ROOT)!r})\n" + "\n".join(blocks(page, "python"))
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")


@pages_with("console")
def test_commands_print_what_is_shown(page):
    for name, text in FILE_TO_SAVE.findall(page.read_text("utf-8")):
        Path(name).write_text(text, "utf-8")
    for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.MULTILINE)[1:]:
        command, _, shown = example.partition("\n")
        python, script, *arguments = shlex.split(command)
        assert python == "python"
        result = subprocess.run([sys.executable, ROOT / script, *arguments], capture_output=True, text=True)
        printed = result.stderr + result.stdout
        assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


def test_links_lead_to_files():
    links = [
        (page, link) for page in PAGES for link in re.findall(r"\]\(([\w./-]+)[#)]", page.read_text("utf-8"))
    ]
    assert [link for page, link in links if not (page.parent / link).exists()] == []

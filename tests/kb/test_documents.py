import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from kb import KB, backward_chain, cnf_stages, dpll, forward_chain, pl_resolution, truth_table, walksat
from kb.output.documents import Document, Fields, Heading, Numbered, Outline, Paragraph, Table
from kb.textbook.model_checking import ModelChecking

NAME = r'"<b>*x*</b> | `y` \| $z_1$ &lt; 5% #{a} ~ -> \N \input{é} ]"'
RULES = [NAME, f"{NAME} & α -> B_1", "α"]
WORK = {
    "table": truth_table(RULES),
    "stages": cnf_stages(f"{NAME} <=> ~α"),
    "proof": KB(*RULES).prove("B_1"),
    "tt": ModelChecking(RULES, "B_1"),
    "resolution": pl_resolution(RULES, "B_1"),
    "dpll": dpll(RULES),
    "walksat": walksat(RULES, seed=1),
    "forward": forward_chain(RULES, "B_1"),
    "backward": backward_chain(RULES, "B_1"),
}
PROSE = ["1. *a* _b_ <i>c</i> [d](e) &amp; `f` | $g$ \\", "- h", "# i", "[j] ~~k~~ 100% {l}^", "> m"]


def parsed(html):
    return ElementTree.XML(f"<div>{html}</div>")


def rendered(markdown):
    return parsed(MarkdownIt().enable(["table", "strikethrough"]).render(markdown))


def everywhere(words):
    blocks = Heading(words), Paragraph(words), Fields([(words, words)]), Outline([(0, words), (3, words)])
    return Document(*blocks, Numbered(words, [(words, words)]), Table([words], [[words]]))


@pytest.mark.parametrize("work", WORK.values(), ids=WORK)
def test_a_name_stays_text_in_markdown_and_html(work):
    times = str(work).count(NAME)
    for page in rendered(work.to_markdown()), parsed(work._repr_html_()):
        assert "".join(page.itertext()).count(NAME) == times > 0


@pytest.mark.parametrize("words", PROSE)
def test_prose_stays_text_in_markdown_and_html(words):
    document = everywhere(words)
    for page in rendered(document.to_markdown()), parsed(document.to_html()):
        assert "".join(page.itertext()).count(words) == 11


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_the_latex_compiles_and_fits_its_pages(tmp_path):
    chain = [f"A{n + 1} -> A{n}" for n in range(60)]
    large = truth_table([f"A{n % 7} | ~A{n % 5} | A{n % 3}" for n in range(30)]), backward_chain(chain, "A0")
    auxiliary = dpll(" | ".join(f"A{n} & B{n}" for n in range(12)), "~A0")
    fitting = Document(*(work.document() for work in (*large, auxiliary)), *map(everywhere, PROSE))
    for document in Document(*(work.document() for work in WORK.values())), fitting:
        (tmp_path / "work.tex").write_text(document.to_latex(standalone=True), "ascii")
        command = ["pdflatex", "-halt-on-error", "-draftmode", "-no-shell-escape", "work.tex"]
        run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, stdin=subprocess.DEVNULL)
        assert run.returncode == 0, run.stdout
    assert "Overfull" not in run.stdout


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
@pytest.mark.parametrize("kind", ["proof", "dpll", "forward"])
def test_a_name_stays_text_in_a_graph(kind):
    picture = subprocess.run(["dot", "-Tsvg"], input=WORK[kind].to_dot().encode(), capture_output=True)
    assert NAME in "".join(ElementTree.XML(picture.stdout).itertext())


def test_a_table_cut_up_for_paper_keeps_every_cell():
    rows = [[f"{r}x{c}" for c in range(30)] for r in range(70)]
    latex = Document(Table([f"head number {c}" for c in range(30)], rows)).to_latex()
    assert sorted(re.findall(r"\d+x\d+", latex)) == sorted(cell for row in rows for cell in row)
    assert r"\item[{(30):}] head number 29" in latex


def test_a_notebook_gets_only_the_start_of_a_long_table():
    page = parsed(truth_table([f"A{n}" for n in range(20)])._repr_html_())
    assert len(list(page.iter("tr"))) == 513 and page.find("p").text == "These are the first 512 rows."


def test_the_search_tree_has_a_leaf_for_each_dead_end():
    dot = dpll([f"{a}A | {b}B | {c}C" for a in ("", "~") for b in ("", "~") for c in ("", "~")]).to_dot()
    edges = re.findall(r'(\d) -> (\d) \[label=" (\w) = (\w)', dot)
    assert list(map("".join, edges)) == ["01At", "12Bt", "13Bf", "04Af", "45Bt", "46Bf"]
    assert re.findall(r"(\d) \[.*conflict", dot) == list("2356")


def test_the_and_or_graph_joins_premises_and_dashes_the_rules_that_never_fired():
    dot = forward_chain(["A", "B", "A & B -> C", "D -> C"], "C").to_dot()
    names = dict(re.findall(r'(\w+) \[label="(.)"', dot))
    edges = {names[a] + names[b]: style for a, b, style in re.findall(r"(\w+) -> (\w+) .*style=(\w+)", dot)}
    assert edges == {"A&": "bold", "B&": "bold", "&C": "bold", "DC": "dashed"}


def test_a_truth_table_prints_as_its_document_would():
    assert str(WORK["table"]) == WORK["table"].document().to_text()


def test_a_table_of_no_sentences_is_empty():
    assert truth_table().to_latex() == truth_table().to_markdown() == ""

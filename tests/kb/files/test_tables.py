import pytest

from kb import KB, FolKB, ParseError

LIVES = [["Ann", "New York"], ["Zoë", "1.5"]]


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (path := tmp_path / "Lives.csv").write_bytes(text.encode(encoding))
        return path

    return save


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "who,where\nAnn,New York\nZoë,1.5",
        "who;where\r\nAnn;New York\r\nZoë;1,5\r\n;\r\n",
        'sep=;\n"who";"where"\n"Ann";"New\nYork"\n"Zoë";"1.5"\n',
        "who\twhere\t\nAnn\tNew York\t\n\nZoë\t1.5\t\n",
        'Homes,,\n,,\n,who,where (now)\n, Ann , "New York"\n,Zoë,1.5\n',
        "# Homes\nwho,where\nAnn,New York\nZoë,1.5",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(saved, text, encoding):
    found = FolKB.load(saved(text, encoding)).find("Lives(x, y)")
    assert [[value.strip('"') for value in each.values()] for each in found] == LIVES


def test_a_value_is_never_a_variable(saved):
    kb = FolKB.load(saved("a,b\nx,y\nu,?v\n"))
    assert kb.ask('Lives("x", "y")') and not kb.ask("Lives(Ann, Oslo)")


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("who,where\nAnn,Oslo\nBob,\n", 3, "no value for 'where'"),
        ("who,where\nAnn,Oslo,Rome\n", 2, "column 3"),
        ("Homes,\nwho,where\nAnn,Oslo\n", 2, "title"),
        ("who,where\nAnn,Oslo\nwho,where\n", 3, "repeats the header"),
        ('who,where\nAnn,"Oslo\nBob,Rome\n', 2, "quote"),
        ("who;pay\nAnn;1,500\n", 2, "thousands"),
    ],
)
def test_an_unclear_row_is_refused_at_its_line(saved, text, line, cause):
    with pytest.raises(ParseError, match=cause) as refusal:
        FolKB.load(saved(text))
    assert refusal.value.line == line


@pytest.mark.parametrize(
    ("kind", "text", "query"),
    [
        (KB, "Rain,,\nRain -> Wet,,\n", "Wet"),
        (KB, "Rain\nCold\n", "Rain & Cold"),
        (KB, "P1,2\nP2,1\n", "P1,2"),
        (KB, '"B1,1 <=> P1,2";\n"B1,1";\n', "P1,2"),
        (FolKB, '"Likes(Ann, Bob)"\n"Likes(x, y) -> Knows(x, y)"\n', "Knows(Ann, Bob)"),
        (FolKB, "Likes(Ann, Bob)\nLikes(Bob, Cy)\n", "Likes(Ann, Bob)"),
    ],
)
def test_a_column_of_sentences_is_no_table(saved, kind, text, query):
    assert kind.load(saved(text)).ask(query)


@pytest.mark.parametrize("pay", ["1200", "1200.0", "1200,00", "1 200", "1,200.00", "1.200,0", "1.20E+03"])
def test_a_number_is_compared_whatever_its_format(saved, pay):
    kb = FolKB.load(saved(f"who;pay\nAnn;{pay}\nBob;900\n"), closed_world=True)
    assert kb.find("Lives(x, y) & y > 1000") == [{"x": "Ann", "y": "1200"}]

import codecs
import gzip
from pathlib import Path

import pytest

COMMANDS = "logic grade A A proof.txt", "bench textbook --agent logical --jobs 1"


@pytest.fixture(params=COMMANDS, ids=["grade", "bench"])
def save(request, wumpus):
    Path("proof.txt").write_text("1. A\n2. ~A\n3. {}\n")
    return lambda name: wumpus(f"{request.param} --csv {name}")


def test_a_table_has_a_byte_order_mark_and_replaces_an_earlier_one(save):
    table = Path("table.csv")
    table.touch()
    assert save(table).code == 0
    heading = table.read_bytes().splitlines()[0]
    table.write_bytes(heading.removeprefix(codecs.BOM_UTF8) + b"\n")
    assert save(table).code == 0
    assert table.read_bytes().startswith(codecs.BOM_UTF8) and len(table.read_bytes().splitlines()) == 2


def test_a_packed_table_is_known_again(save):
    assert [save("table.csv.gz").code for _ in range(2)] == [0, 0]
    assert gzip.decompress(Path("table.csv.gz").read_bytes()).startswith(codecs.BOM_UTF8)


def test_a_table_replaces_nobodys_work(save):
    save(table := Path("table.csv"))
    heading, row = table.read_bytes().splitlines()
    for work in (
        b"name,grade\nAnn,1\n",
        b"file,verdict\nAnn,good\n",
        b"PK\x03\x04\x00\x00",
        heading + b",bonus\n" + row + b",2\n",
        heading + b"\n" + row + b",see me\n",
    ):
        table.write_bytes(work)
        code, out, err = save(table)
        assert (code, out, table.read_bytes()) == (2, "", work) and "cannot replace table.csv" in err

import bz2
import gzip
import lzma

import pytest

from kb import KB, ParseError
from kb.files.text import TextFileError, read_text

pytestmark = pytest.mark.parametrize(("suffix", "module"), [(".gz", gzip), (".xz", lzma), (".bz2", bz2)])


def test_an_archive_is_read_and_written_by_the_name_inside(tmp_path, suffix, module):
    file = tmp_path / f"rules.cnf{suffix}"
    file.write_bytes(module.compress("1 2 0\r\n-1 0\r\n".encode("utf-16")))
    assert KB.load(file).facts() == {"~x1", "x2"}
    KB("A | B").save(file)
    assert module.decompress(file.read_bytes()).endswith(b"p cnf 2 1\n1 2 0\n")


def test_the_limit_applies_after_unpacking(tmp_path, suffix, module):
    file = tmp_path / f"rules.kb{suffix}"
    file.write_bytes(module.compress(b"A\n" * 5000))
    assert file.stat().st_size < 1000
    assert len(read_text(file, 10_000)) == 10_000
    with pytest.raises(TextFileError, match=r"too large \(over 9,999 bytes unpacked"):
        read_text(file, 9999)


def test_a_damaged_archive_is_refused(tmp_path, suffix, module):
    file, whole = tmp_path / f"rules.kb{suffix}", module.compress(b"Rain -> Wet\nRain\n" * 9)
    for data in whole[:-5], whole[:15] + b"x" * 9 + whole[24:], b"Rain -> Wet\n":
        file.write_bytes(data)
        with pytest.raises(ParseError, match=r"rules\.kb.*: the archive is damaged"):
            KB.load(file)

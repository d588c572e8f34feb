import os
import stat
from pathlib import Path

import pytest

from kb.files.text import TextFileError, read_text, write_text

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX links, pipes and permissions")


@pytest.fixture
def file(tmp_path):
    return tmp_path / "notes.txt"


@pytest.mark.parametrize("text", ["Rain ∧ ¬Snow\n", ""])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_unicode_is_read_by_its_byte_order_mark(file, encoding, text, caplog):
    file.write_bytes(f"\ufeff{text}".encode(encoding))
    assert read_text(file, 100) == text
    assert not caplog.records


@pytest.mark.parametrize(("encoding", "damage"), [("utf-8", b"\xac"), ("utf-16-le", b"\x00\xd8")])
def test_a_file_that_breaks_its_byte_order_mark_is_refused_at_the_line(file, encoding, damage):
    file.write_bytes("\ufeffCafé\r\n".encode(encoding) + damage + "A\r\n".encode(encoding))
    with pytest.raises(TextFileError, match=r"notes\.txt:2: the file starts as UTF-.*damaged"):
        read_text(file, 100)


def test_utf_16_without_its_mark_is_refused_with_advice(file):
    file.write_bytes("Rain\n".encode("utf-16-le"))
    with pytest.raises(TextFileError, match="Save it as plain text, in UTF-8"):
        read_text(file, 100)


@pytest.mark.parametrize(("data", "text"), [(b"", ""), (b"\xacA # \x81", "¬A # \x81")])
def test_no_detector_is_asked_and_nothing_is_logged(file, data, text, caplog):
    file.write_bytes(data)
    assert read_text(file, 100) == text
    assert not caplog.records


@pytest.mark.parametrize("encoding", ["utf-32", "cp1252"])
def test_rarer_encodings_are_read(file, encoding):
    file.write_bytes("¬Café – €".encode(encoding))
    assert read_text(file, 100) == "¬Café – €"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_letter_outside_ascii_may_come_late(file, encoding):
    text = "A | B\n" * 100_000 + "¬Café\n"
    file.write_bytes(text.encode(encoding))
    assert read_text(file, 10**6) == text


def test_a_comment_in_another_code_page_does_not_spoil_the_rest(file):
    file.write_bytes("# 、雨\nRain\n".encode("shift-jis"))
    assert read_text(file, 100).endswith("\nRain\n")


def test_every_line_end_becomes_a_newline(file):
    file.write_bytes(b"a\r\nb\rc\n\x1a")
    assert read_text(file, 100) == "a\nb\nc\n"


@pytest.mark.parametrize("data", [b"PK\x03\x04\x14\x00", b"\0" * 64, b"text\n\0", b"\xff\xfea\0b"])
def test_a_binary_file_is_refused_by_name(file, data):
    file.write_bytes(data)
    with pytest.raises(TextFileError, match=r"notes\.txt:.*binary"):
        read_text(file, 100)


def test_a_file_may_reach_the_limit_but_not_pass_it(file):
    file.write_bytes(b"12345")
    assert read_text(file, 5) == "12345"
    with pytest.raises(TextFileError, match=r"notes\.txt: the file is too large"):
        read_text(file, 4)


def test_a_missing_file_raises_the_systems_error(file):
    with pytest.raises(FileNotFoundError):
        read_text(file, 100)


@posix
def test_a_pipe_is_written_to_and_read_from():
    reader, writer = os.pipe()
    write_text(f"/dev/fd/{writer}", "through\n")
    os.close(writer)
    assert read_text(f"/dev/fd/{reader}", 100) == "through\n"
    os.close(reader)


@posix
def test_redirected_standard_output_keeps_what_it_already_holds(capfd):
    os.write(1, b"before\n")
    write_text("/dev/stdout", "text\n")
    os.write(1, b"after\n")
    assert capfd.readouterr().out == "before\ntext\nafter\n"


def test_writing_replaces_the_file_with_utf_8(file):
    file.write_text("a much longer old text")
    write_text(file, "¬A\n")
    assert file.read_bytes() == b"\xc2\xacA\n"
    assert list(file.parent.iterdir()) == [file]


def test_an_interrupted_write_leaves_the_old_file_and_no_other(file, monkeypatch):
    def interrupt(descriptor):
        raise KeyboardInterrupt

    file.write_text("old")
    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        write_text(file, "new")
    assert {path: path.read_text() for path in file.parent.iterdir()} == {file: "old"}


def test_a_failed_write_names_the_file_asked_for(tmp_path):
    with pytest.raises(FileNotFoundError) as caught:
        write_text(tmp_path / "missing" / "notes.txt", "text")
    assert Path(caught.value.filename) == tmp_path / "missing" / "notes.txt"


@posix
def test_a_new_file_gets_the_usual_permissions_and_an_old_one_keeps_its_own(file, tmp_path):
    (tmp_path / "usual").touch()
    write_text(file, "new")
    assert file.stat().st_mode == (tmp_path / "usual").stat().st_mode
    file.chmod(0o640)
    write_text(file, "newer")
    assert stat.S_IMODE(file.stat().st_mode) == 0o640


@posix
def test_a_symbolic_link_is_followed(file, tmp_path):
    link = tmp_path / "link"
    link.symlink_to(file)
    write_text(link, "text")
    assert link.is_symlink() and file.read_text() == "text"

import pytest

from gridcade import GridcadeError
from gridcade._core.files import read_text, split_lines
from gridcade._core.text import MOST_SHOWN, printable, shown


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n"])
def test_any_usual_encoding_and_ending_reads_the_same(write, encoding, ending):
    path = write("a.txt", f"café{ending}#\xa0#".encode(encoding))
    assert split_lines(read_text(path, 100)) == ["café", "# #"]


def test_one_damaged_line_spoils_no_other(write):
    assert read_text(write("a", "żółć\n".encode() + b"\xe9\n"), 100) == "żółć\n\ufffd\n"


def test_a_missing_file_is_offered_its_neighbour(write):
    with pytest.raises(
        GridcadeError, match=r"levls\.xsb: no such file; did you mean 'levels\.xsb'"
    ):
        read_text(write("levels.xsb", "").with_name("levls.xsb"), 100)


def test_folders_big_files_and_binaries_are_refused(write, tmp_path):
    for path, cause in [
        (tmp_path, "a folder"),
        (write("big", "x" * 1001), "larger than the limit"),
        (write("binary", bytes(range(256)) + bytes(9)), "not a text file"),
    ]:
        with pytest.raises(GridcadeError, match=cause):
            read_text(path, 1000)


def test_printable_leaves_nothing_for_a_terminal_to_obey():
    assert printable("a\x1b[2Jb\x9b\u202e\nżя中") == "a\ufffd[2Jb\ufffd\ufffd żя中"


def test_only_so_much_of_a_text_is_shown():
    assert len(shown("x" * 1_000_000)) == MOST_SHOWN
    assert len(shown("a" + "\u0316\u0301" * 25_000)) < 10
    assert shown("Za\u0301 नमस्ते") == "Zá नमस्ते"

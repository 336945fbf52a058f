import sys

import pytest

from model.errors import InputError
from model.files import disk

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="elsewhere, readers hold no file")


@on_windows
@pytest.mark.parametrize("held", ["sheets.pdf", "answers.csv"])
def test_a_file_that_another_program_holds_keeps_the_whole_set_as_it_was(tmp_path, held):
    paths = [tmp_path / "answers.csv", tmp_path / "sheets.pdf"]
    disk.write_together(dict.fromkeys(paths, b"old"))
    with (tmp_path / held).open(), pytest.raises(InputError, match=f"{held}: is open in another"):
        disk.write_together(dict.fromkeys(paths, b"new"))
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old", b"old"]


@on_windows
def test_a_held_file_is_refused_before_long_work(tmp_path):
    with (tmp_path / "curves.csv").open("w"), pytest.raises(InputError, match="Close it there"):
        disk.check_writable(tmp_path / "curves.csv")
    disk.check_writable(tmp_path / "curves.csv")

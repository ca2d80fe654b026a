import os
from pathlib import Path

import pytest

from cardbase.core.files import atomic
from cardbase.core.files.atomic import open_atomic, open_output, open_replaceable, write_atomic


@pytest.fixture
def refuse(monkeypatch):
    """`refuse(name, times)` has a method of Path fail as on Windows while the file is open."""
    monkeypatch.setattr(atomic, "_PAUSES", (0, 0, 0))

    def patch(name, times):
        real, refusals = getattr(Path, name), iter(range(times))

        def refusing(*arguments):
            if next(refusals, None) is not None:
                raise PermissionError(13, "Access is denied")
            return real(*arguments)

        monkeypatch.setattr(Path, name, refusing)

    return patch


def test_a_file_that_is_open_for_a_moment_is_still_replaced_and_read(refuse, tmp_path):
    refuse("replace", 3)
    refuse("open", 3)
    write_atomic(tmp_path / "state", b"new")
    with open_replaceable(tmp_path / "state") as file:
        assert file.read() == b"new"


def test_a_file_that_stays_open_is_kept_and_named(refuse, tmp_path):
    (path := tmp_path / "cards.pdf").write_bytes(b"old")
    refuse("replace", 4)
    with pytest.raises(PermissionError, match=r"cards\.pdf"):
        write_atomic(path, b"new")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]


def test_an_output_clears_a_killed_writers_draft_and_nothing_else(tmp_path):
    for name in (".0123456789abcdef.part", "film.part"):
        (tmp_path / name).write_bytes(b"half")
    with open_atomic(tmp_path / "slow.zip") as slow:
        for path in tmp_path.iterdir():
            os.utime(path, (0, 0))
        with open_output(tmp_path / "backup.zip") as out:
            out.write(b"whole")
        slow.write(b"whole")
    assert sorted(os.listdir(tmp_path)) == ["backup.zip", "film.part", "slow.zip"]  # noqa: PTH208

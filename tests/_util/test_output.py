"""Output files appear whole or not at all."""

import errno
import os

import pytest

from slide2048 import InputError
from slide2048._util.output import keep_apart, replacing
from tests.frontends.cli.program import posix_only


def test_the_new_file_appears_only_at_the_end_and_leaves_no_other(tmp_path):
    path = tmp_path / "out"
    path.write_bytes(b"old")
    (tmp_path / "out.part").write_bytes(b"bystander")
    with replacing(path) as file:
        file.write(b"new")
        file.flush()
        assert path.read_bytes() == b"old"
    assert {p.name: p.read_bytes() for p in tmp_path.iterdir()} == {
        "out": b"new",
        "out.part": b"bystander",
    }


def test_a_full_disk_keeps_the_old_file_and_names_it(tmp_path):
    path = tmp_path / "out"
    path.write_bytes(b"old")
    with pytest.raises(OSError, match="No space") as caught, replacing(path):
        raise OSError(errno.ENOSPC, "No space left on device")
    assert caught.value.filename == str(path)
    assert [p.read_bytes() for p in tmp_path.iterdir()] == [b"old"]


def test_a_missing_folder_is_reported_under_the_name_that_was_given(tmp_path):
    with pytest.raises(FileNotFoundError) as caught, replacing(tmp_path / "no" / "out"):
        pass
    assert caught.value.filename == str(tmp_path / "no" / "out")


@posix_only
def test_a_link_and_the_permissions_stay(tmp_path):
    path, link = tmp_path / "out", tmp_path / "link"
    path.touch(0o600)
    link.symlink_to(path)
    with replacing(link) as file:
        file.write(b"new")
    assert link.is_symlink()
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"new", 0o600)


def test_an_input_is_known_under_another_name(tmp_path):
    (tmp_path / "in").touch()
    os.link(tmp_path / "in", tmp_path / "alias")
    keep_apart(tmp_path / "new", tmp_path / "in", None)
    with pytest.raises(InputError, match="is read by this command"):
        keep_apart(tmp_path / "alias", None, tmp_path / "in")

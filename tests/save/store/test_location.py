import os
import sys

import platformdirs
import pytest

from slide2048.save.store.location import data_folder


@pytest.mark.skipif(sys.platform == "win32", reason="the folder does not follow HOME")
@pytest.mark.parametrize("shared", ["", "data", "{}/data"])
def test_the_folder_is_the_platforms_before_and_after_it_exists(tmp_path, monkeypatch, shared):
    monkeypatch.delenv("SLIDE2048_HOME")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", shared.format(tmp_path))
    monkeypatch.chdir(tmp_path)
    expected = platformdirs.user_data_dir("slide2048", appauthor=False)
    assert data_folder() == expected
    os.makedirs(expected)
    assert data_folder() == expected

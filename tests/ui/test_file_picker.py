"""Walking through folders, and searching them, to choose a file."""

import pytest

from tests.support.player import from_home


@pytest.fixture
def picker(tmp_path, monkeypatch):
    folder = tmp_path / "mine"
    (folder / "packs").mkdir(parents=True)
    for name in ("alpha.xsb", "beta.xsb"):
        (folder / name).write_text("#####\n#@$.#\n#####\n")
    monkeypatch.chdir(folder)
    return from_home("sokoban").click("Open your own file")


def test_entering_a_folder_does_not_choose_the_way_back(picker):
    assert "▶ All the files" in picker.click("packs").text
    assert "▶ packs" in picker.press("left").text


@pytest.mark.parametrize(("part", "count"), [("alp", 1), ("zzz", 0)])
def test_a_search_says_what_it_found_and_esc_ends_it(picker, part, count):
    assert picker.press("/").dialog == "Part of a name, or a path"
    text = picker.type(part).press("enter").text
    assert f'{count} with "{part}"' in text
    assert "beta.xsb" not in text
    assert "beta.xsb" in picker.press("esc").text
    assert "Open your own file" in picker.press("esc").text

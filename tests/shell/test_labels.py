"""A saved game's label follows the language, whichever it was saved in."""

import json
import sqlite3
from contextlib import closing

import pytest

from gridcade._core.language import LANGUAGES, use_language
from gridcade._editor.opening import EditorStart
from gridcade._games.snake.campaign.stage_select import StageSelect
from gridcade._games.sokoban.library.opening import open_levels
from gridcade._shell.home import HomeScreen
from tests.support.databases import NAME, ask, install
from tests.support.player import Player, from_home, snake, sokoban

TITLED = "Title: Set 1, part 2\n\n######\n#@$ .#\n######\nTitle: Room 7: 8, 9\n"
COLUMNS = "id, key, label, updated, finished, state, moves"
LABELS = {
    "snake": "Arcade: score 1, length 4",
    "sokoban": "Set 1, part 2, Level 1 of 1: Room 7: 8, 9",
    "editor": "Unsaved in the editor: New map",
}


def save(kind):
    if kind == "snake":
        return snake("arcade").hunt(1)
    if kind == "sokoban":
        return sokoban(TITLED).press("d")
    player = Player(EditorStart)
    player.app.click("snake")
    return player.press("space")


def as_released_versions_saved(home, new_home):
    """Put the save in a database of schema 3, without what its state did not hold then."""
    ((*fields, text, moves),) = ask(home / NAME, f"SELECT {COLUMNS} FROM saves")
    state = {
        key: value for key, value in json.loads(text).items() if key not in ("place", "unnamed")
    }
    if state["game"] == "snake":
        state |= {"score": 0, "length": 0}
    with closing(sqlite3.connect(install(new_home, 3))) as db, db:
        db.execute("DELETE FROM saves")
        row = [*fields, json.dumps(state), moves]
        db.execute(f"INSERT INTO saves ({COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?)", row)


def continue_label():
    return Player(HomeScreen).app.frame().page.lead.detail


@pytest.mark.parametrize("is_old", [False, True])
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("kind", LABELS)
def test_continue_is_in_the_current_language(kind, language, is_old, home, monkeypatch):
    use_language(language)
    save(kind).quit()
    if is_old:
        as_released_versions_saved(home, home.with_name("old"))
        monkeypatch.setenv("GRIDCADE_HOME", str(home.with_name("old")))
    use_language("en")
    assert continue_label() == LABELS[kind]


@pytest.mark.parametrize(
    ("saved_in", "shown_in", "label"),
    [
        ("pl", "en", "Sokoban, Level 1 of 140: First Push"),
        ("en", "pl", "Sokoban, Poziom 1 z 140: Pierwsze pchnięcie"),
    ],
)
def test_so_is_a_bundled_levels_title(saved_in, shown_in, label):
    use_language(saved_in)
    Player(lambda context: open_levels(context, None)).press("right").quit()
    use_language(shown_in)
    assert continue_label() == label


def test_a_stage_is_labelled_as_of_the_campaign():
    player = Player(StageSelect).press("enter", "enter", "up")
    player.move().quit()
    assert continue_label() == "Campaign, First bite: score 0, length 3"


def test_so_are_the_lists():
    use_language("pl")
    save("editor").quit()
    use_language("en")
    assert LABELS["editor"] in from_home("snake", "saved").text
    assert LABELS["editor"] in Player(EditorStart).text


def test_a_state_that_says_too_little_leaves_the_stored_label():
    player = save("snake")
    player.store.write_now(
        lambda db: db.execute("""UPDATE saves SET state = '{"game": "snake"}'""")
    )
    use_language("pl")
    assert continue_label() == LABELS["snake"]

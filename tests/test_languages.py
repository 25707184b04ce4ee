import os
import re
import string
import subprocess
import sys

import pytest
from wcwidth import width

from gridcade._cli import gridcade
from gridcade._core.files import CONTENT
from gridcade._core.geometry import BY_LETTER
from gridcade._core.language import LANGUAGES, language, language_of_the_system, tr, use_language
from gridcade._core.text import sentence
from gridcade._games.snake.campaign.chapters import places
from gridcade._shell.home import HomeScreen
from gridcade.sokoban._moves import counts
from scripts import translations
from tests.games.snake.campaign.test_stages import WINS
from tests.support.drawing import towards
from tests.support.evening import network_screens
from tests.support.player import Player, from_home, walk
from tests.support.window import Window

# What stays in Latin letters in Chinese: keys' caps, and names.
KEPT = re.compile(
    r"[/\\]\S+|gridcade( join)?|Python|Esc|Enter|Tab|Backspace|Delete|Pg(Up|Dn)|Ctrl|WASD|HJKL|IJKL"
    r"|Up|Down|Left|Right|Home|End|Moved|Ate|FoodAppeared|\w+=\w*|level\.sok|field\.map|Zed|OO+|XX+|HH+|oo+|TFGH|http:"
)
FIRST_WIN = WINS[places()[0].stage.id]
SEVEN_BOTS = "@bots " * 6
# The way from home, and the keys to press there.
# "@id" is a click, "+seconds" a wait, "eat" one meal, and "win" the first stage won.
TOUR = [
    ("snake arcade", "? esc right enter esc left enter p ? esc space esc / . / esc esc +30"),
    ("snake arcade", "@twists enter down down down down down enter down down enter esc ?"),
    ("snake molt", "enter up +30"),
    ("snake daily", "enter eat +9 up +9 up +9 @share esc esc"),
    (
        "snake versus",
        f"? esc @names enter esc esc @mode {SEVEN_BOTS} @start +4 enter +9 esc @replays enter",
    ),
    ("snake versus", "@network right enter enter"),
    ("snake stages", "? esc right left enter enter up +9 up +9 up +9 esc pgdn pgdn"),
    ("snake stages", "enter enter win +1 enter"),
    ("learn", "? esc up up enter up enter enter enter ? esc n"),
    ("sokoban play", "? esc tab esc b / esc esc / / v v enter esc d d d right right enter ? esc"),
    ("sokoban play", "t esc up home ; enter esc down enter esc right"),
    ("sokoban endless", ""),
    (
        "sokoban levels",
        "enter right u esc down down enter enter esc / esc esc down enter esc down enter",
    ),
    ("sokoban levels", "up enter"),
    ("sokoban editor", "enter space ? esc tab esc r esc t ctrl-s esc esc right enter"),
    ("snake editor", "enter tab"),
    ("sokoban saved", "x"),
    ("snake scores", "right"),
    ("sokoban scores", ""),
    ("sokoban", "? esc @file"),
    ("settings", "enter esc up enter enter"),
]


def fields(text):
    return {field[1:] for field in string.Formatter().parse(text) if field[1]}


def without_thousands_commas(text):
    """To a Pole or a Russian, 12,345 is a little over twelve."""
    return text.replace(":,}", "}")


def move(player, direction):
    player.app.press(direction.value)
    player.now += player.app.wait() + 1e-9
    player.app.tick()


def skip(player, seconds):
    """The window's own wait draws many frames, which is slow."""
    end = player.now + seconds
    while (wait := player.app.wait()) is not None and player.now + wait < end:
        player.now += wait + 1e-9
        player.app.tick()
    player.now = end


def tour(make):
    for path, keys in TOUR:
        player = make(HomeScreen)
        yield player
        for id in path.split():
            yield walk(player, id).wait(0.01)
        for key in ["", *keys.split()]:
            if key.startswith("@"):
                player.app.click(key[1:])
            elif key.startswith("+"):
                skip(player, int(key))
            elif key == "win":
                for letter in FIRST_WIN["moves"]:
                    move(player, BY_LETTER[letter])
            elif key == "eat":
                while not player.game.snake.eaten:
                    move(player, towards(player.game, player.game.foods[0]))
            else:
                player.app.press(key)
            yield player.wait(0.01)
        player.app.context.store.close()
    yield from (player for _, player in network_screens(make))


@pytest.fixture(autouse=True)
def the_same_games_on_every_tour(monkeypatch):
    monkeypatch.setattr("gridcade._games.snake.solo.title.today", lambda: "2026-12-25")
    monkeypatch.setattr("gridcade._games.snake.match.setup.fresh_seed", lambda: 1)
    monkeypatch.setattr("gridcade._games.snake.campaign.play.fresh_seed", lambda: FIRST_WIN["seed"])


@pytest.fixture(scope="module")
def template():
    return translations.template()


@pytest.mark.parametrize("code", translations.CODES)
def test_every_message_is_translated_with_its_fields_and_compiled(code, template):
    catalog, wrong = translations.read(code), []
    assert {m.id for m in catalog} == {m.id for m in template}, "run scripts.translations"
    for message in list(catalog)[1:]:
        forms, english = translations.forms(message.string), translations.forms(message.id)
        if code in ("pl", "ru"):
            english = list(map(without_thousands_commas, english))
        wanted = catalog.num_plurals if message.pluralizable else 1
        allowed = [fields(english[-1])] if code != "pl" else list(map(fields, english))
        if (
            message.fuzzy
            or len(forms) != wanted
            or not all(f and fields(f) in allowed for f in forms)
        ):
            wrong.append(message.id)
    assert wrong == []
    assert translations.path_of(code, ".mo").read_bytes() == translations.compiled(catalog)


def test_no_screen_shows_a_message_that_was_never_marked(monkeypatch, tmp_path_factory):
    folder = tmp_path_factory.mktemp("0")
    monkeypatch.chdir(folder)
    monkeypatch.setenv("GRIDCADE_HOME", str(folder / "1"))
    monkeypatch.setenv("USER", "Zed")
    use_language("zh")
    english = set()
    for player in tour(lambda screen: Player(screen, size=(120, 40))):
        canvas = player.display.draw(player.app.frame(), 120, 40)
        text = "\n".join("".join(char for char, _ in row) for row in canvas.rows)
        english.update(re.findall(r"[A-Za-z]{3,}", KEPT.sub("", text)))
    # A dialog can hide the start of a path, and leave its end in sight.
    assert {word for word in english if word not in f"{folder}settings.toml"} == set()


@pytest.mark.parametrize("code", translations.CODES)
def test_every_screen_keeps_its_columns_and_its_buttons(code, monkeypatch, tmp_path):
    use_language(code)
    for player in tour(Player):
        canvas = player.display.draw(player.app.frame(), 80, 24)
        assert {width("".join(char for char, _ in row)) for row in canvas.rows} == {80}
    monkeypatch.setenv("GRIDCADE_HOME", str(tmp_path / "window"))  # With no stage cleared yet.
    for window in tour(lambda screen: Window(screen, (640, 420))):
        window.session.draw()
        rects = [region.rect for region in window.session.controls.pointer.regions]
        assert [rect for rect in rects if not window.surface.get_rect().contains(rect)] == []


@pytest.mark.parametrize(("code", "shown"), [("en", "The host has left."), ("zh", "房主已离开。")])
def test_a_cause_ends_in_the_full_stop_of_its_language(code, shown):
    use_language(code)
    assert sentence(tr("the host has left")) == shown


def test_chinese_rows_line_up():
    use_language("zh")
    player = from_home("snake", size=(70, 24))
    canvas = player.display.draw(player.app.frame(), *player.size)
    texts = ["".join(char for char, _ in row) for row in canvas.rows]
    rows = [text for text in texts if "。" in text and "  " in text.strip() and "[" not in text]
    starts = {width(text[: text.rstrip().rindex("  ") + 2]) for text in rows}
    assert (len(rows) == 10, len(starts)) == (True, 1)


@pytest.mark.parametrize("code", translations.CODES)
def test_the_bundled_fonts_have_every_glyph(code, monkeypatch):
    from gridcade._window import fonts

    monkeypatch.setattr(fonts, "_system_fonts", list)
    lessons = (file.read_text("utf-8") for file in CONTENT.glob(f"lessons/*/{code}.toml"))
    lines = [line for text in lessons for line in text.splitlines()]
    assert lines
    forms = [
        form for m in list(translations.read(code))[1:] for form in translations.forms(m.string)
    ]
    for bold in (False, True):
        texts = [*forms, *lines, *LANGUAGES.values()]
        files = ((form, fonts._file_for(form, bold)) for form in texts)
        assert {c for form, file in files for c in form if not fonts._has(file, c)} == set()


@pytest.mark.parametrize(
    ("code", "count", "words"),
    [
        ("pl", 1, "ruch"),
        ("pl", 22, "ruchy"),
        ("pl", 12, "ruchów"),
        ("pl", 21, "ruchów"),
        ("ru", 21, "ход"),
        ("ru", 3, "хода"),
        ("ru", 11, "ходов"),
        ("zh", 2, "步"),
    ],
)
def test_plural_forms(code, count, words):
    use_language(code)
    assert counts(count, 0).startswith(f"{count} {words},")


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({"LANG": "pl_PL.UTF-8"}, "pl"),
        ({"LANG": "pl_PL.UTF-8", "LC_ALL": "ru_RU"}, "ru"),
        ({"LANG": "de_DE.UTF-8", "LANGUAGE": "de:zh_CN:en"}, "zh"),
        ({"LANG": "C", "LANGUAGE": "ru"}, "en"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
    ],
)
def test_the_locale(monkeypatch, variables, code):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert language_of_the_system() == code


def test_the_option_beats_the_settings_which_beat_the_locale(command, home, monkeypatch):
    monkeypatch.setenv("LANG", "pl_PL.UTF-8")
    assert "nie ma takiego pliku" in command("levels", "none.sok").err
    home.mkdir()
    (home / "settings.toml").write_text('language = "ru"')
    assert "нет такого файла" in command("levels", "none.sok").err
    assert "用法" in command("--lang=zh", "solve", "--help").out
    assert "no such file" in command("levels", "none.sok", "--lang", "en").err
    assert "no such file" in command("levels", "none.sok", "--json").err


def test_the_settings_screen_changes_the_language_at_once():
    player = Player(HomeScreen).click("Settings").press("down", "right", "right")
    assert (language(), "Ustawienia" in player.press("esc").text) == ("pl", True)


def test_a_terminal_that_cannot_show_the_language_gets_english():
    env = {**os.environ, "PYTHONIOENCODING": "ascii"}
    out = subprocess.check_output([sys.executable, "-m", "gridcade", "--lang", "zh", "-h"], env=env)
    assert b"Usage:" in out


@pytest.mark.parametrize("name", ["", *gridcade.commands])
def test_every_command_has_examples_in_its_help(command, name):
    for code, heading in (("en", "Examples:"), ("ru", "Примеры:")):
        out = command(*name.split(), "--help", "--lang", code).out
        assert re.search(rf"{heading}\n.*gridcade {name}".rstrip(), out)

"""Pages and panels at their fullest, in every language."""

import json
import re
from functools import partial
from pathlib import Path

import pytest

from gridcade._core.language import LANGUAGES, tr, use_language
from gridcade._games.snake.match.play import Match, MatchPlay
from gridcade._games.snake.match.seats import Seats
from gridcade._games.snake.match.setup import MatchSetup
from gridcade._games.snake.records import bests
from gridcade._games.snake.solo.title import DailyTitle
from gridcade._games.snake.speed import Speed
from gridcade._pixels.canvas import Canvas
from gridcade._pixels.pages.bars import FOOTER
from gridcade._shell.home import HomeScreen
from gridcade._ui.view import Text
from gridcade.snake import VARIANTS
from gridcade.snake._facade import COLOURS, load_variant
from tests.games.snake.match.test_matches import until_a_dialog
from tests.support.mixes import PLAIN_VARIANTS
from tests.support.player import Player, from_home, snake, snake_title, title_screen
from tests.support.window import Window

TWISTS = {"poisons": 3, "lives": 3, "crates": True}
LONG_NAME = "Maximiliana Wolkowska"


@pytest.fixture
def written(monkeypatch):
    """Each text that the window draws, with its place and colour."""
    texts, write = [], Canvas.write

    def note(canvas, words, size, tone="plain", *args, **at):
        rect = write(canvas, words, size, tone, *args, **at)
        if canvas.rect.height > 1:
            texts.append((words, rect, tone))
        return rect

    monkeypatch.setattr(Canvas, "write", note)
    return texts


def fullest_titles():
    """With three twists explained, and a best and a saved game where there can be."""
    player = snake("arcade", rules=TWISTS)
    player.game.snake.score = 100
    while not player.game.over:
        player.press("up").wait(1)
    player.quit()
    for name in ("arcade", "molt"):
        snake(name, rules=TWISTS).wait(0.3).quit()
    yield from (title_screen(name, rules=TWISTS) for name in PLAIN_VARIANTS)
    snake("battlesnake").wait(0.3).quit()
    yield title_screen("battlesnake", rules={"hazard_every": 25, "edge": "wrap"})
    yield partial(MatchSetup, variant=load_variant("battlesnake"))
    yield partial(DailyTitle, day="2026-12-25")
    yield partial(MatchSetup, seats=Seats(4, ("easy", "hard")))


@pytest.mark.parametrize("code", LANGUAGES)
def test_no_title_page_overflows(code, written):
    for title in list(fullest_titles()):
        use_language(code)
        for size in ((1280, 720), (640, 420)):
            written.clear()
            window = Window(title, size)
            cover, canvas = window.app.frame().page, window.canvas()
            page = canvas.rect._replace(height=size[1] - canvas.px(FOOTER))
            above_the_hints = written[2 * len(cover.hints) :]
            assert not window.session.controls.scroll.most
            assert [words for words, rect, _ in above_the_hints if not page.encloses(rect)] == []
        player = Player(title)
        rows = player.display.draw(player.app.frame(), 80, 24).rows
        shown = "".join(char for row in rows for char, _ in row).replace(" ", "")
        for widget in cover.widgets:
            words = widget.text if isinstance(widget, Text) else widget.label
            assert words.replace(" ", "") in shown


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_page_has_room_for_a_best_beside_each_description(code, written, monkeypatch):
    def table(name, daily=""):
        variant = {"name": name, "look": {"counter": load_variant(name).look.counter}}
        return bests.TableBest(json.dumps(variant), daily, 3000, 120)

    tables = [*map(table, VARIANTS), table("arcade", bests.today())._replace(score=120)]
    monkeypatch.setattr(bests, "table_bests", lambda store: tables)
    use_language(code)
    text = from_home("snake").text
    assert (tr("Best length {best}.", best=120) in text, "…" in text) == (True, False)
    for size in ((1280, 720), (640, 420)):
        Window(HomeScreen, size).click("snake")
    assert [words for words, _, _ in written if "…" in words] == []


def match(*names, bots=1, variant="arcade"):
    variant = load_variant(variant)
    variant = variant._replace(rules=variant.rules.replace(mode="survival"))
    seats = Seats(len(names), ("easy",) * bots, names)
    return lambda context: MatchPlay(context, Match(variant, seats, 3, 1), Speed(7))


def test_a_rounds_result_is_whole_beside_a_long_name():
    text = until_a_dialog(Player(match(LONG_NAME))).text
    assert re.search(rf"{LONG_NAME} +Wins 0/3, score 0\. Crashed into the wall", text)


def test_people_have_the_room_that_the_bots_tags_leave():
    assert Seats(1, ("easy",) * 7, ("Annabel",)).short_names()[:2] == ["Annabel", "B1"]
    assert Seats(3, ("easy",) * 5, ("Ann", "", LONG_NAME)).short_names()[:3] == [
        "Ann",
        "P2",
        "Maximil",
    ]
    assert re.search(r"Round 1 +Annabel 0 .* B7 0", Player(match("Annabel", bots=7)).text)


def test_the_panels_names_are_bright_even_over_a_pale_field(written):
    Window(match("Ann", variant="square"))
    assert COLOURS[0] in [tone for words, _, tone in written if words == "Ann"]


def test_a_replay_names_the_scores_or_else_the_leaders(written, command):
    player = Player(match("Ann", bots=7))
    while player.game.snake.alive:
        player.move()
    until_a_dialog(player.press("enter")).click("Watch the replay").press(*["pgdn"] * 11)
    names = ["Ann", *(f"B{n}" for n in range(1, 8))]
    scores = [(name, each.score) for name, each in zip(names, player.game.snakes, strict=True)]
    ranked = [f"{name} {score}" for name, score in sorted(scores, key=lambda pair: -pair[1])]
    shown = [tally for tally in ranked if tally in player.rows[player.find("[Resume]")[1]]]
    assert (1 < len(shown) < 8, shown) == (True, ranked[: len(shown)])
    Window(lambda context: player.app._stack[-1], (640, 420))
    assert ranked[0].split()[0] in [words for words, rect, _ in written if rect.y < 30]
    assert min(rect.x for _, rect, _ in written) >= 0
    royale = Path(__file__).parents[2] / "store" / "replays-2" / "royale.replay"
    assert re.search(
        r"moves \(.+: \d+, .+: \d+, .+: \d+\)", command("replay", royale, "--verify").out
    )


def test_the_last_page_of_maps_is_no_stray_row():
    text = snake_title("arcade").click("[ Maps ]").press("pgdn", "pgdn").text
    assert ("Open a map file..." in text, "18 to 20 of 20" in text) == (True, True)


def test_up_and_down_take_the_buttons_as_one_row():
    player = Player(MatchSetup)
    keys = "down", "up", "right", "up", "down"
    focuses = [player.press(key).app.frame().page.focus for key in keys]
    assert focuses == ["mode", "start", "maps", "speed-bar", "start"]


def test_a_shortened_name_keeps_the_number_that_tells_it_from_another():
    seats = Seats(4, ("easy",) * 4, ("Annabel", "Annabel 2", "Bob 12", "Al"))
    assert seats.short_names()[:4] == ["Anna", "Ann2", "Bo12", "Al"]

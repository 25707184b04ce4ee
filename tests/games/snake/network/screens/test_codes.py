"""What is drawn of a link's QR code is that code, dot for dot, and the rest fits round it."""

import pytest

from gridcade._core.colours import use_theme
from gridcade._core.palettes import PALETTES
from gridcade._games.snake.network.protocol.link import qr_rows
from gridcade._terminal.diff import TRUECOLOR
from gridcade._terminal.theme import Theme
from tests.support.evening import LINKS, Evening
from tests.support.window import Window, pygame

CODE = ["".join("#" if dot else "." for dot in row) for row in qr_rows(LINKS[0])]
HALVES = {" ": ("bg", "bg"), "▄": ("bg", "fg"), "▀": ("fg", "bg"), "█": ("fg", "fg")}
# With no colours, text is light and what is behind it is dark.
DOTS = {"#000000": "#", "#ffffff": ".", "bg": "#", "fg": "."}


def has_the_code(dots):
    places = ((row.find(CODE[2]), y - 2) for y, row in enumerate(dots) if CODE[2] in row)
    return any(
        [row[x : x + len(CODE)] for row in dots[y : y + len(CODE)]] == CODE for x, y in places
    )


def half_blocks(player):
    def dot(char, style, half):
        side = HALVES.get(char, ("", ""))[half]
        return DOTS.get(getattr(style, side, None) or side, "?")

    rows = player.display.draw(player.app.frame(), *player.size).rows
    return ["".join(dot(*char, half) for char in row) for row in rows for half in (0, 1)]


@pytest.mark.parametrize("colours", [0, 16, TRUECOLOR])
def test_at_80x24_it_is_beside_the_fullest_lobby(evening, colours):
    host = evening.hosting(bots=("easy",) * 7, colours=colours)
    evening.joining("Ann")
    assert has_the_code(half_blocks(host))
    assert [part for part in (LINKS[0], "Bot 7", "Ann", "Start") if part not in host.text] == []


def test_the_ascii_theme_shows_it_only_when_asked_and_only_if_the_terminal_can(evening):
    host = evening.hosting(ascii=True)
    assert host.text.isascii()
    assert has_the_code(half_blocks(host.click("Link")))
    host.display.theme = Theme(ascii=True, colours=16, has_blocks=False)
    assert ("too small for the QR code" in host.text, host.text.isascii()) == (True, True)
    host.size = 80, 40
    assert has_the_code([row[1::2] for row in half_blocks(host)[::2]])


def test_the_smallest_terminal_keeps_the_focus_in_sight_and_the_link_whole(evening):
    host = evening.hosting(bots=("easy",) * 7, size=(30, 10))
    assert "[ Start ]" in host.text
    assert "▶ ● Bot 7" in host.press("up").text
    assert LINKS[0] in "".join(host.press(*["down"] * 4, "enter").text.split())


@pytest.mark.parametrize("theme", PALETTES)
def test_in_the_smallest_window(theme):
    with Evening(lambda screen: Window(screen, (640, 420))) as evening:
        use_theme(theme)
        window = evening.hosting()
        white = pygame.mask.from_threshold(window.surface, "white", (1, 1, 1))
        square = max(white.get_bounding_rects(), key=lambda rect: rect.width * rect.height)
        step = square.width // len(CODE)
        pixels = pygame.transform.scale(window.surface.subsurface(square), (len(CODE),) * 2)
    dots = [
        "".join(
            DOTS["#{:02x}{:02x}{:02x}".format(*pixels.get_at((x, y)))] for x in range(len(CODE))
        )
        for y in range(len(CODE))
    ]
    assert (dots, step >= 5) == (CODE, True)

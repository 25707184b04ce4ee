"""The site paints only what has changed in a frame, which must look as if it had painted all."""

import json
import random

import pytest

from tests.browser.conftest import own_toolkit  # noqa: F401
from tests.support.player import level_screen, title_screen
from tests.support.tab import Tab

WALL, AISLE, STORE = "#" * 60, "#" + " " * 58 + "#", "# " + "$. " * 18 + "   #"
WIDE = "\n".join([WALL, AISLE.replace(" ", "@", 1), STORE, STORE, STORE, AISLE, WALL])
SCREENS = {
    "home": None,
    "level": level_screen(),
    "wide level": level_screen(WIDE),
    "round snake": title_screen("arcade"),
    "square snake": title_screen("wrap"),
    "dark": title_screen("arcade", rules={"sight": 4}),
}
KEYS = [*["up", "down", "left", "right", "right"] * 4, "enter", "u", "/", "tab", "?", "esc"]
# Draws each frame with two copies of the module, one of which is told that its canvas was emptied.
COMPARE = """async ([module, json]) => {
  const copies = [];
  for (const name of ["part", "whole"]) {
    const { draw, useScreen } = await import(`${module}?${name}`);
    const canvas = new OffscreenCanvas(1, 1);
    const pen = canvas.getContext("2d", { alpha: false, willReadFrequently: true });
    const copy = { draw, canvas, pen, sprites: 0 };
    pen.drawImage = (...data) => {
      copy.sprites++;
      OffscreenCanvasRenderingContext2D.prototype.drawImage.apply(pen, data);
    };
    useScreen(canvas, () => {});
    copies.push(copy);
  }
  const wrong = JSON.parse(json).flatMap((frame, number) => {
    copies[1].canvas.dispatchEvent(new Event("contextrestored"));
    const [part, whole] = copies.map(({ draw, canvas, pen }) => {
      draw(JSON.stringify(frame));
      return new Uint32Array(pen.getImageData(0, 0, canvas.width, canvas.height).data.buffer);
    });
    for (let n = 0; n < part.length; n++) if (part[n] !== whole[n]) return [number];
    return [];
  });
  return [wrong, ...copies.map((copy) => copy.sprites)];
}"""


@pytest.mark.parametrize("name", SCREENS)
def test_painting_the_changes_gives_the_same_pixels_as_painting_all(
    visits, site, site_folder, name
):
    tab, chance = Tab(SCREENS[name], size=(640, 420)), random.Random(name)
    if "snake" in name or name == "dark":
        tab.press("enter", "right")
    for turn in range(24):
        if turn == 18:
            tab.send("size", 360, 560, 1)
        tab.send("mouse-move", [chance.randrange(640), chance.randrange(420)], [0, 0], [False] * 3)
        tab.press(chance.choice(KEYS)).wait(0.1)
    check(visits, site, site_folder, tab.worker.frames)


def test_a_sprite_that_was_drawn_on_and_a_new_order_count_as_changes(visits, site, site_folder):
    ground, red, blue = ["fill", 0, [0, 0, 0], [0, 0, 40, 40]], [255, 0, 0], [0, 0, 255]
    first, second = ["put", 0, 1, [5, 5], None], ["put", 0, 2, [9, 9], None]
    made = [["screen", 0, [40, 40]], ["opaque", 1, [8, 8]], ["opaque", 2, [8, 8]]]
    frames = [
        [*made, ["fill", 1, red, [0, 0, 8, 8]], ground, first, second],
        [["fill", 1, blue, [0, 0, 8, 8]], ground, first, second],
        [ground, second, first],
        [ground, second, first],
        [ground, second],
    ]
    check(visits, site, site_folder, frames)


def check(visits, site, site_folder, frames):
    module = next(site_folder.rglob("worker/canvas.js")).relative_to(site_folder).as_posix()
    page = visits.open(site.url + "blank", lambda page: page.route("**/blank", blank))
    wrong, part, whole = page.evaluate(COMPARE, [site.url + module, json.dumps(frames)])
    assert wrong == []
    assert 0 < part < whole


def blank(route):
    route.fulfill(content_type="text/html", body='<link rel="icon" href="data:,">')

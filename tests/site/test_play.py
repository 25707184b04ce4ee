"""The web site in a real browser, played from end to end by touch, and by keys and a mouse."""

import io
import json
import re
import string
from itertools import pairwise

from PIL import Image
from playwright.sync_api import expect

from gridcade._core.colours import rgb
from gridcade._core.language import tr, use_language
from gridcade._ui.keys import KEY_NAMES
from tests.site.playing import (
    STOP_CLOCK,
    activate,
    game_worker,
    says,
    started,
    step,
    until,
    until_stored,
    wait_for_entry,
)

CORRIDOR = "#level=" + "|".join(["#" * 12, "#@-------$.#", "#" * 12]).replace("#", "%23")
# Notes the page's messages to the game, and the sounds that it starts.
SPY = """
window.messages = [];
window.sounds = 0;
const [post, start] = [Worker.prototype.postMessage, AudioBufferSourceNode.prototype.start];
Worker.prototype.postMessage = function (message, ...rest) {
  if (typeof message === "string") messages.push(JSON.parse(message));
  return post.call(this, message, ...rest);
};
AudioContext = class extends AudioContext { constructor() { super(); window.speaker = this; } };
AudioBufferSourceNode.prototype.start = function () { sounds++; return start.call(this); };
"""
OTHER_CODES = """BracketLeft BracketRight Minus Equal Slash Comma Period Semicolon Quote Space Enter
ArrowUp ArrowDown ArrowLeft ArrowRight Escape Backspace Insert Delete Home End PageUp PageDown"""
# These wait for a message, as the test's own calls can overtake those that are on their way.
START_CLOCK_AT_LIFT = """() => addEventListener("message", ({ data }) => {
  if (data.includes("finger-lift")) delete performance.now;
})"""
BREAK_PAINTING_AT_KEY = """() => addEventListener("message", ({ data }) => {
  if (data.includes('"right",true')) OffscreenCanvasRenderingContext2D.prototype.fillRect = null;
})"""
FONTS = "[...fonts].map((face) => face.family)"
NOTE_CANVASES = """() => {
  const pen = OffscreenCanvasRenderingContext2D.prototype, draw = pen.drawImage;
  self.canvases = new Set();
  pen.drawImage = function (image, ...place) {
    for (const each of [this.canvas, image]) if (each.getContext) canvases.add(each);
    return draw.call(this, image, ...place);
  };
}"""
# As a browser does when its graphics process has ended.
LOSE_CANVASES = """() => canvases.forEach((canvas) => {
  canvas.getContext("2d").reset();
  canvas.dispatchEvent(new Event("contextrestored"));
})"""
PRESS = """(keys) => keys.map((key) => {
  messages.length = 0;
  const event = new KeyboardEvent("keydown", { ...key, bubbles: true, cancelable: true });
  return document.body.dispatchEvent(event) ? null : messages[0][1];
})"""


def point(element, across=0.5, down=0.5):
    box = element.bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def tap(page, name):
    """Put a finger where a button is drawn."""
    named = started(page).get_by_role("button", name=re.compile(f"^{name}$"))
    page.touchscreen.tap(*point(named.and_(page.locator(".drawn")).first))


def stroke(page, *points):
    """Slide one finger through the points."""
    tools = page.context.new_cdp_session(page)

    def touch(kind, *at):
        fingers = [{"x": x, "y": y} for x, y in at]
        tools.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})

    touch("Start", points[0])
    for (x0, y0), (x1, y1) in pairwise(points):
        touch("Move", ((x0 + x1) / 2, (y0 + y1) / 2))
        touch("Move", (x1, y1))
    touch("End")


def cells(page, width, height):
    """Return a function that gives the middle of a cell of the board."""
    board = started(page).get_by_role("application")
    return lambda x, y: point(board, (x + 0.5) / width, (y + 0.5) / height)


def exported_replay(page, path):
    tap(page, "Watch the replay")
    expect(page).to_have_title(re.compile("^Replay"))
    tap(page, "Menu")
    with page.expect_download() as download:
        tap(page, "Save as a file")
    download.value.save_as(path)
    expect(page.get_by_role("dialog")).to_have_count(0)
    return path


def test_a_phone_plays_both_games_by_touch_and_goes_on_offline(phone, site, command, tmp_path):
    page = phone(viewport={"width": 360, "height": 640}, device_scale_factor=2)
    tap(page, "Sokoban")
    says(page, "Endless")
    tap(page, "Play")
    says(page, "Level 1 of")
    cell = cells(page, 9, 5)
    page.touchscreen.tap(*cell(3, 1))
    says(page, "Moves: 2")
    stroke(page, cell(6, 1), cell(6, 3))
    says(page, "Moves: 3")
    stroke(page, cell(4, 2), cell(6, 2))
    expect(page.get_by_role("dialog", name="Level solved!")).to_contain_text("5 moves, 2 pushes")
    tap(page, "Next level")
    says(page, "Level 2 of")
    stroke(page, (180, 300), (180, 240))
    until_stored(page, "}u")

    wait_for_entry(page, 2)
    page.reload()
    tap(page, "Continue")
    says(page, "Level 2 of")
    says(page, "Moves: 1")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.context.set_offline(True)
    site.shutdown()
    site.server_close()
    wait_for_entry(page, 1)
    page.reload()
    tap(page, "Continue")
    says(page, "Moves: 1")
    tap(page, "hint")
    tap(page, "Help me")
    says(page, "Hint: push the marked box")
    tap(page, "follow the hint")
    says(page, "Made with help")
    verdict = command("replay", exported_replay(page, tmp_path / "level.replay"), "--verify")
    assert (verdict.status, "4 pushes" in verdict.out) == (0, True)

    wait_for_entry(page, 3)
    page.reload()
    tap(page, "Snake")
    says(page, "Daily")
    tap(page, "Play")
    says(page, "Swipe to start")
    game_worker(page).evaluate(STOP_CLOCK)  # Or a slow machine's snake would not wait for a turn.
    game_worker(page).evaluate(START_CLOCK_AT_LIFT)
    stroke(page, (250, 400), (250, 320), (170, 320), (170, 400))
    expect(page.get_by_role("dialog", name="Game over")).to_be_attached()
    replay = exported_replay(page, tmp_path / "snake.replay")
    verdict = command("replay", replay, "--verify")
    assert json.loads(replay.read_bytes())["moves"].startswith("uldd")
    assert (verdict.status, verdict.err) == (0, "")


def test_a_laptop_has_keys_a_mouse_a_clipboard_and_sound(laptop):
    page = laptop(
        CORRIDOR,
        before=lambda page: page.add_init_script(SPY),
        permissions=["clipboard-read", "clipboard-write"],
    )
    says(page, "Moves: 0")
    assert set(game_worker(page).evaluate(FONTS)) == {"Nunito"}
    page.keyboard.press("F9")  # Any key wakes the speaker, which takes a moment.
    page.wait_for_function("() => window.speaker?.state === 'running'")
    page.keyboard.down("KeyD")  # It repeats until the box is on its goal.
    expect(page.get_by_role("dialog")).to_contain_text("8 moves")
    page.keyboard.up("KeyD")
    assert page.evaluate("sounds") > 1
    page.keyboard.press("r")
    says(page, "Pushes: 0")
    cell = cells(page, 12, 3)
    page.mouse.click(*cell(4, 1))
    says(page, "column 5: the player")
    page.mouse.click(*cell(4, 1), button="right")
    says(page, "column 2: the player")
    page.keyboard.press("Control+c")
    says(page, "Copied")
    until(page, lambda: "#@       $.#" in page.evaluate("navigator.clipboard.readText()"))
    page.evaluate("navigator.clipboard.writeText('rr')")
    page.keyboard.press("Control+v")
    says(page, "column 4: the player")
    page.keyboard.press("Alt+Enter")
    page.wait_for_function("() => document.fullscreenElement")
    page.keyboard.press("Tab")
    says(page, "Browse levels")
    page.mouse.wheel(0, 100)
    expect(page.locator("#mirror li:nth-child(2) button")).to_be_focused()

    # The browser keeps its own shortcuts, and every other key of the window's reaches the game.
    kept = [{"code": code} for code in ("Tab", "F5", "F11", "F12", "ShiftLeft")]
    kept += [{"code": code, "ctrlKey": True} for code in ("KeyR", "KeyW", "Equal", "Digit0")]
    kept += [{"code": "ArrowLeft", "altKey": True}, {"code": "KeyL", "metaKey": True}]
    assert page.evaluate(PRESS, kept) == [None] * len(kept)
    codes = [f"Key{char}" for char in string.ascii_uppercase] + [f"Digit{n}" for n in range(10)]
    codes += OTHER_CODES.split()
    names = page.evaluate(PRESS, [{"key": "?", "code": "Minus"}, *({"code": c} for c in codes)])
    assert set(names) == {key for key in KEY_NAMES if not re.fullmatch(r"tab|ctrl-s|f\d+", key)}


def test_a_chinese_page_stays_sharp_and_whole_and_a_crash_keeps_the_save(laptop, visits, site):
    def shows(colour):
        """Whether the page has much of a colour."""
        picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
        return any(n > 2000 and each == rgb(colour) for n, each in picture.getcolors(1 << 24))

    page = started(laptop(CORRIDOR, locale="zh-CN", viewport={"width": 900, "height": 600}))
    use_language("zh")
    until(page, lambda: shows("floor"))
    metrics = {"width": 600, "height": 400, "deviceScaleFactor": 2, "mobile": False}
    page.context.new_cdp_session(page).send("Emulation.setDeviceMetricsOverride", metrics)
    page.wait_for_function("() => document.getElementById('screen').width === 1200")

    worker = game_worker(page)
    until(page, lambda: "WenQuanYi" in worker.evaluate(FONTS))
    worker.evaluate(NOTE_CANVASES)
    step(page, "ArrowRight")
    says(page, f"{tr('Moves')}: 1")
    worker.evaluate(LOSE_CANVASES)
    until(page, lambda: shows("floor"))

    worker.evaluate(BREAK_PAINTING_AT_KEY)
    step(page, "ArrowRight")
    expect(page.get_by_role("alert")).to_contain_text("因出错而停止")
    until(page, lambda: visits.complaints)
    assert ["fillRect" in complaint for complaint in visits.complaints] == [True]
    visits.complaints.clear()
    until_stored(page, "}rr")
    page.get_by_role("button", name="刷新").click()
    started(page)
    says(page, f"{tr('Moves')}: 2")


def test_experts_play_a_round_of_battlesnake_with_no_threads(laptop):
    page = started(laptop())
    for name, then in (("Snake", "Versus"), ("Versus", "Rules: Arcade")):
        activate(page, name)
        says(page, then)
    for key, then in (
        *[("ArrowDown", "Rules")] * 4,
        ("ArrowRight", "Skill: hard"),
        ("ArrowRight", "Skill: expert"),
        ("ArrowDown", "Rules"),
        ("ArrowLeft", "Hazards: no"),
        ("Enter", "Round 1"),
    ):
        step(page, key)
        says(page, then)
    says(page, "Bot 1 (expert) wins round 1")

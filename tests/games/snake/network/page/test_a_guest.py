"""The page in a real browser, as a guest uses it."""

import json

import pytest

from gridcade import Direction
from gridcade._games.snake.network.host.page_server import FOLDER
from gridcade._games.snake.network.protocol import limits
from tests.support.network import setup_of, wait_for

expect = pytest.importorskip("playwright.sync_api", exc_type=ImportError).expect

HOSTILE = "<img src=x onerror=f()>"
WAYS = list(Direction)  # Clockwise.


def roomy():
    """No snake meets anything for many moves."""
    return setup_of("wrap", width=120, height=120, mode="survival")


def start_round(host, page):
    expect(page.locator("#lobby")).to_be_visible()
    host.add_person("Bob")
    host.start_round()
    expect(page.locator("#pad")).to_be_visible()
    playing = host._room.rounds.current
    seat = next(n for n, player in enumerate(playing.players) if player.name != "Bob")
    return playing.game.snakes[seat], playing._queues[seat]


@pytest.mark.parametrize("size", [(360, 640), (640, 360), (1280, 720)])
def test_the_countdown_and_the_banner_are_clear_of_the_field(still_host, phone, size):
    host = still_host(roomy())
    page = phone(host.links[0], viewport={"width": size[0], "height": size[1]})
    start_round(host, page)
    assert int(page.get_attribute("#notice", "data-countdown")) > 0
    tops = """() => {
      banner.textContent = "The connection is lost. Trying to get back in...";
      const below = field.getBoundingClientRect().bottom;
      return [notice, banner].map((each) => each.getBoundingClientRect().top - below);
    }"""
    assert min(page.evaluate(tops)) >= 0


def turns_made(host, snake, queue, count):
    """The ways that the snake goes, once so many turns have reached the host."""
    wait_for(lambda: len(queue._turns) >= count)
    ways = []
    while queue._turns:
        before = snake.heading
        host.move()
        if snake.heading is not before:
            ways.append(snake.heading)
    return ways


def right_of(way):
    return WAYS[(WAYS.index(way) + 1) % 4]


def swipe(page, *ways):
    """One touch, which goes each way in turn."""
    finger, x, y = page.context.new_cdp_session(page), 195, 250
    finger.send(
        "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
    )
    for way in ways:
        for _ in range(2):
            x, y = x + 30 * way.dx, y + 30 * way.dy
            points = [{"x": x, "y": y}]
            finger.send("Input.dispatchTouchEvent", {"type": "touchMove", "touchPoints": points})
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_swipes_the_pad_and_keys_all_steer_and_a_reload_keeps_the_seat(still_host, phone):
    host = still_host(roomy())
    page = phone(host.links[0], reduced_motion="reduce")
    snake, queue = start_round(host, page)

    u_turn = [right_of(snake.heading), snake.heading.opposite]
    swipe(page, *u_turn)
    assert turns_made(host, snake, queue, 2) == u_turn
    assert page.evaluate("[scrollX, scrollY, visualViewport.scale]") == [0, 0, 1]

    way = right_of(snake.heading).opposite
    page.get_by_role("button", name=way.name.title(), exact=True).tap()
    assert turns_made(host, snake, queue, 1) == [way]

    page.reload()
    expect(page.locator("#scores .own")).to_contain_text("You")
    ways = [right_of(snake.heading), snake.heading]
    page.keyboard.press(f"Arrow{ways[0].name.title()}")
    page.keyboard.press("Key" + "WDSA"[WAYS.index(ways[1])])
    assert turns_made(host, snake, queue, 2) == ways


def test_a_dropped_connection_comes_back_and_a_second_tab_takes_over(still_host, phone):
    host = still_host(roomy())
    page = phone(host.links[0])
    snake, queue = start_round(host, page)
    (member,) = (each for each in host._room.roster if each.kind == "guest")
    old_channel = member.channel
    with page.expect_websocket() as reconnected:
        host._call(old_channel.close)
    wait_for(lambda: member.channel not in (None, old_channel))
    assert reconnected.value.url.endswith("/play")

    second = page.context.new_page()
    second.goto(host.links[0])
    expect(page.get_by_role("heading", level=1)).to_have_text(
        "You have joined this match from another tab."
    )
    expect(second.locator("#pad")).to_be_visible()
    way = right_of(snake.heading)
    second.keyboard.press(f"Arrow{way.name.title()}")
    assert turns_made(host, snake, queue, 1) == [way]

    page.get_by_role("button", name="Play in this tab").click()
    expect(second.get_by_role("button", name="Play in this tab")).to_be_visible()
    assert len(host._room.roster) == 2


def test_names_stay_text_and_the_guest_is_told_when_the_host_leaves(still_host, phone):
    host = still_host(roomy())
    rival = host.add_person(HOSTILE)
    page = phone(host.links[0], viewport={"width": 844, "height": 340})
    page.get_by_label("Your name").fill("{round} & <b>")
    expect(page.locator("#players bdi")).to_have_text([HOSTILE, "{round} & <b>"])
    host.start_round()
    expect(page.locator("#scores bdi")).to_have_text([HOSTILE, "You"])
    host.remove(rival)
    host.move()
    expect(page.locator("#result h1")).to_have_text("You win round 1!")
    expect(page.locator("#standings bdi")).to_have_text(["{round} & <b>", HOSTILE])
    assert page.locator("main img, main b").count() == 0
    host._call(host._room.close)
    expect(page.get_by_role("heading", level=1)).to_have_text("The host has left.")


def test_it_speaks_the_browsers_language_and_says_why_it_is_refused(still_host, phone, monkeypatch):
    def word(language, key):
        return json.loads((FOLDER / "words" / f"{language}.json").read_text("utf-8"))[key]

    host = still_host()
    page = phone(host.links[0] + "x", locale="pl-PL")
    heading = page.get_by_role("heading", level=1)
    expect(heading).to_have_text(word("pl", "end.secret"))
    page.get_by_label("Język").select_option("zh")
    expect(heading).to_have_text(word("zh", "end.secret"))

    monkeypatch.setattr(limits, "MOST_MEMBERS", 0)
    page.goto(host.links[0])  # Only the secret differs, so the page must notice for itself.
    expect(heading).to_have_text(word("zh", "end.full"))
    monkeypatch.setattr(limits, "MOST_MEMBERS", 1)
    page.get_by_role("button", name=word("zh", "try-again")).click()
    page.get_by_role("button", name=word("zh", "watch")).click()
    expect(page.locator("#watchers")).to_have_text("观战：你")
    (watcher,) = host._room.roster
    host.remove(watcher.id)
    expect(heading).to_have_text(word("zh", "end.removed"))


# What lies beyond the screen's edge, or is wider than its own box.
MISFITS = """selector => [...document.querySelectorAll(selector)].filter((each) => {
  const { right, bottom } = each.getBoundingClientRect();
  const room = each.closest("li, section, div").getBoundingClientRect();
  const spills = each.scrollWidth > each.clientWidth || right > room.right + 1;
  return each.checkVisibility() && (spills || bottom > innerHeight);
}).map((each) => each.textContent)"""


def test_buttons_and_scores_fit_small_phones(still_host, phone):
    def misfits(selector):
        found = []
        for width, height in (320, 500), (568, 270), (640, 300):
            page.set_viewport_size({"width": width, "height": height})
            found += page.evaluate(MISFITS, selector)
        return found

    host = still_host(roomy())
    page = phone(host.links[0], locale="ru-RU", reduced_motion="reduce")
    page.locator("#lobby-ready").tap()
    expect(page.locator("#lobby-ready")).to_contain_class("done")
    assert misfits("#actions button") == []

    page.locator("#watch").tap()
    expect(page.locator("#players li")).to_have_count(0)
    for _ in range(limits.MOST_SNAKES):
        host.add_person("Bartholomew")
    host.start_round()
    expect(page.locator("#step-out")).to_be_visible()
    expect(page.locator("#scores .number")).to_have_text(["", *"2345678"])
    assert misfits("#step-out, #scores .number, #scores strong") == []

"""The page on a poor network, in an old browser, and for a guest who loses a seat."""

import pytest

from gridcade._games.snake.network.host.page_server import catalogs
from gridcade._games.snake.network.protocol import limits
from tests.games.snake.network.page.test_a_guest import roomy
from tests.support.network import wait_for

expect = pytest.importorskip("playwright.sync_api", exc_type=ImportError).expect

RU = catalogs()["ru"]
IPHONE = "Mozilla/5.0 (iPhone) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/26.0 Safari/604.1"
FAST_TIMERS = """{
  const real = setTimeout;
  setTimeout = (f, ms) => real(f, [1000, 3000].includes(ms) ? 50 : ms);
}"""
# It finds the element itself, as news from the host may replace a row at any moment.
IN_SIGHT = """(selector) => {
  const element = document.querySelector(selector);
  const { x, y, width, height } = element.getBoundingClientRect();
  const hits = [y + 2, y + height - 2].map((at) => document.elementFromPoint(x + width / 2, at));
  return hits.every((hit) => element.contains(hit));
}"""


@pytest.fixture
def page(browser):
    """A blank one in Russian, which may complain of what fails."""
    with browser.new_context(locale="ru-RU", user_agent=IPHONE) as context:
        context.add_init_script(FAST_TIMERS)
        yield context.new_page()


def guest_of(host):
    return wait_for(lambda: next((m for m in host._room.roster if m.kind == "guest"), None))


def test_a_wrong_path_leads_to_the_page_which_loads_in_a_few_requests(still_host, page):
    host, asked = still_host(), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(host.links[0].replace("/#", "/no/such/page#"))
    expect(page.locator("#lobby")).to_be_visible()
    assert (page.url, len(asked) <= 5) == (host.links[0], True)


def test_a_script_that_does_not_load_is_tried_again_and_then_explained(still_host, page):
    tries = []
    page.route("**/game.js*", lambda route: (tries.append(route), route.abort()))
    page.goto(still_host().links[0])
    expect(page.locator("#message-text")).to_have_text(RU["not-loaded"])
    assert len(tries) == 4
    page.unroute("**/game.js*")
    page.route("**/game.js*", lambda route: route.abort(), times=1)
    page.get_by_role("button", name=RU["try-again"]).click()
    expect(page.locator("#lobby")).to_be_visible()


def test_an_older_phone_plays_and_one_that_is_too_old_says_so(still_host, page):
    host, errors = still_host(roomy()), []
    page.add_init_script("delete Object.hasOwn; delete Array.prototype.at;")
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(host.links[0])
    guest_of(host)
    host.add_person("Bob")
    host.start_round()
    expect(page.locator("#scores .own")).to_be_visible()
    page.keyboard.press("ArrowUp")
    host.move()
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done, 200)))")
    assert errors == []

    page.add_init_script("delete Intl.ListFormat;")
    page.reload()
    expect(page.locator("#message-text")).to_have_text(RU["too-old"])
    page.route(
        "**/game.js*", lambda r: r.fulfill(body="new syntax?", content_type="text/javascript")
    )
    page.reload()
    expect(page.locator("#message-text")).to_have_text(RU["too-old"])


def test_safari_is_told_the_cure_and_trying_again_stays_on_the_page(still_host, page):
    page.route_web_socket("**/play", lambda socket: socket.close())
    page.goto(still_host().links[0])
    expect(page.locator("#message-cure")).to_have_text(
        RU["cure-safari"].format(address="127.0.0.1")
    )
    page.route("**/*", lambda route: route.abort())
    page.get_by_role("button", name=RU["try-again"]).click()
    expect(page.locator("#message-text")).to_have_text(RU["end.unreachable"])


def test_choices_made_with_no_connection_reach_the_host_and_quitting_asks(still_host, page):
    host = still_host()
    page.goto(host.links[0])
    member = guest_of(host)
    page.evaluate("window.send = WebSocket.prototype.send; WebSocket.prototype.send = () => {}; 0")
    page.locator("#name").fill("Ann")  # Into a socket that only seems to be open.
    page.locator("#name").blur()
    host._call(member.channel.close)
    expect(page.locator("#banner")).to_have_text(RU["reconnecting"])
    page.locator("#lobby-ready").click()
    expect(page.locator("#lobby-ready")).to_have_text(RU["not-ready-after-all"])
    page.evaluate("WebSocket.prototype.send = send; dispatchEvent(new Event('online'))")
    wait_for(lambda: (member.name, member.said_ready) == ("Ann", True))

    page.locator("#leave").click()
    page.get_by_role("button", name=RU["stay"]).click()
    page.locator("#leave").click()
    assert len(host._room.roster) == 1
    page.get_by_role("button", name=RU["leave"]).click()
    wait_for(lambda: not host._room.roster)


def test_a_changed_link_keeps_out_only_the_guest_who_was_removed(still_host, phone):
    host = still_host()
    removed, first = phone(host.links[0]), guest_of(host)
    other = phone(host.links[0])
    expect(other.locator("#players li")).to_have_count(2)
    host.remove(first.id)
    removed.reload()
    expect(removed.locator("#message-text")).to_contain_text("has removed you")
    for come_again in (other.reload, lambda: other.goto(host.links[0])):
        channel = guest_of(host).channel
        come_again()
        wait_for(lambda old=channel: guest_of(host).channel not in (None, old))
        expect(other.locator("#players li")).to_have_count(1)


def test_a_guest_who_quits_can_join_again_though_the_link_has_changed(still_host, phone):
    host = still_host()
    page = phone(host.links[0])
    guest_of(host)
    host.remove(host._call(lambda: host._room.roster.add("guest", "Troll")).id)
    for button in "#leave", "#do-leave", "#rejoin":
        page.locator(button).tap()
    expect(page.locator("#players .own")).to_be_visible()


def test_the_page_goes_on_reconnecting_however_long_it_takes(still_host, page):
    host = still_host()
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(host.links[0])
    member = guest_of(host)
    page.evaluate("""window.tries = 0; window.Real = WebSocket;
      WebSocket = class extends Real { constructor(to) { super(`${to}-not`); tries++; } }; 0""")
    host._call(member.channel.close)
    wait_for(lambda: page.evaluate("tries") > 40)
    expect(page.locator("#banner")).to_have_text(RU["reconnecting"])
    assert page.evaluate(IN_SIGHT, "#language")
    page.evaluate("WebSocket = Real; 0")
    expect(page.locator("#banner")).to_be_empty()
    assert member.channel


def test_the_lobby_says_how_many_players_are_out_of_sight(still_host, phone):
    host = still_host(roomy())
    page = phone(host.links[0], viewport={"width": 360, "height": 640})
    expect(page.locator("#players li")).to_have_count(1)
    expect(page.locator("#more")).to_be_hidden()
    for _ in range(7):
        host.add_person("")
    page.get_by_role("button", name="2 more").tap()
    expect(page.locator("#more")).to_be_hidden()
    assert page.evaluate(IN_SIGHT, "#players li:last-child")


def test_a_latecomer_is_told_to_wait_and_has_no_one_elses_number_or_colour(still_host, phone):
    host = still_host(roomy())
    first, _ = host.add_person(""), host.add_person("")
    host.start_round()
    page = phone(host.links[0], reduced_motion="reduce")
    expect(page.locator("#notice")).to_have_text("You are watching, and play from the next round.")
    host.remove(first)
    host.move()
    expect(page.locator("#standings bdi")).to_have_text(["Player 2", "Player 1", "Player 3"])
    colours = "rows => rows.map((row) => row.style.getPropertyValue('--colour'))"
    assert len(set(page.locator("#standings li").evaluate_all(colours))) == 3


def test_a_guest_who_missed_the_start_is_told_and_offered_a_seat(still_host, phone, monkeypatch):
    host = still_host(roomy(), auto=True)
    page = phone(host.links[0], locale="ru-RU", reduced_motion="reduce")
    guest_of(host)
    monkeypatch.setattr(limits, "READY_TIME", 0)
    host.add_bot("easy")
    ids = [host.add_person("Bartholomew") for _ in range(6)]
    expect(page.locator("#notice")).to_contain_text(RU["lost-seat-not-ready"])
    monkeypatch.setattr(host._room, "_auto", False)
    for id in ids:
        host.remove(id)
    host.move()
    expect(page.locator("#result-status")).to_contain_text(RU["lost-seat-not-ready"])
    page.get_by_role("button", name=RU["play"]).tap()
    expect(page.locator("#standings .own")).to_contain_text(RU["plays-next"])
    expect(page.locator("#result-ready")).to_be_visible()
    for width, height in (360, 640), (640, 360), (568, 270):
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(IN_SIGHT, "#standings .own"), (width, height)
    page.locator("#to-lobby").tap()
    expect(page.locator("#lobby-status")).to_have_text(RU["host-starts"])
    for width, height in (360, 640), (640, 360), (640, 300):
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(IN_SIGHT, "#name"), (width, height)

"""The lobbies of a host and its guests, on a wound clock."""

import random
import re

import pytest

from gridcade._games.snake.match.names import given_names
from gridcade._terminal.inputs import Mouse
from gridcade._ui.view import Nth
from gridcade.snake._facade import COLOURS
from tests.shell.test_monkey import LIKELY, SEEDS, centre
from tests.support.evening import LINKS


def line_of(player, name):
    return " ".join(next(row for row in player.rows if f"● {name}" in row).split("●")[1].split())


def test_all_see_who_has_come_and_who_is_ready(evening):
    host, ann = evening.hosting(bots=("easy",)), evening.joining("Ann")
    assert (LINKS[0] in host.text, "Not ready: Ann." in host.text) == (True, True)
    assert line_of(ann, "Ann") == "Ann (you) not ready 0/3"
    ann.press("enter")
    evening.wait()
    assert (line_of(host, "Ann"), "Everyone is ready." in host.text) == ("Ann ready 0/3", True)
    assert host.char(*host.find("Ann")).fg == ann.char(*ann.find("Ann")).fg == COLOURS[1][1:]
    assert "http" not in ann.text


def test_a_new_name_reaches_the_host_as_text_and_is_remembered(evening):
    host, guest = evening.hosting(), evening.joining("")
    guest.click("Your name").type("[b]Ann").app.paste("\x1b[2J")
    guest.press("enter")
    evening.wait()
    assert line_of(host, "[b]Ann") == "[b]Ann\ufffd[2J not ready 0/3"
    assert given_names(guest.app.context)[0] == "[b]Ann\ufffd[2J"


def test_the_host_and_a_guest_can_watch_and_take_a_seat_again(evening):
    host, ann = evening.hosting(), evening.joining("Ann")
    for player in (host, ann):
        player.click("Just watch")
    evening.wait()
    assert re.search(r"Ann \(you\), Guest 1 +watching: 2", ann.text)
    assert host.press("left", "left").click("Start").message == "A round needs at least two snakes."
    ann.click("Take a seat")
    evening.wait()
    assert line_of(ann, "Ann") == "Ann (you) not ready 0/3"


def test_the_host_adds_and_removes_bots_and_people(evening):
    host = evening.hosting()
    host.click("Add").press("right", "enter")
    host.click("Add").click("A person").type("Cy").press("enter")
    evening.wait()
    assert (line_of(host, "Cy"), line_of(host, "Bot")) == ("Cy WASD 0/3", "Bot 1 (hard) ready 0/3")
    assert host.click("Bot 1").dialog == "Remove Bot 1 (hard)?"
    host.press("y").click("Cy").press("y")
    evening.wait()
    assert host.text.count("●") == 1


def test_a_ninth_snake_is_refused_and_a_ninth_guest_waits(evening):
    host, ann = evening.hosting(bots=("easy",) * 7), evening.joining("Ann")
    assert host.click("Add").press("enter").message == "Every seat is taken."
    assert "You watch until one is free." in ann.text
    host.press("enter").click("Bot 7").press("y")
    evening.wait()
    assert line_of(ann, "Ann") == "Ann (you) not ready 0/3"


@pytest.mark.parametrize("watch", [False, True])
def test_a_guest_who_is_removed_is_told_even_beneath_a_dialog(evening, watch):
    host, ann = evening.hosting(), evening.joining("Ann", watch=watch)
    ann.press("?")
    host.app.click("watchers" if watch else Nth(ann.channel.member.id))
    assert (host.press("enter") if watch else host).dialog == "Remove Ann?"
    host.press("y")
    evening.wait()
    assert (ann.dialog, "The host has removed you from the match." in ann.text) == (None, True)
    assert not ann.press("enter").app.running
    if watch:
        host.press("esc")
    assert (LINKS[0] in host.text, evening.host.room.secret in host.text) == (False, True)


def test_ctrl_c_asks_a_guest_who_has_a_seat(evening):
    evening.hosting()
    ann = evening.joining("Ann")
    assert (ann.app.may_quit(), ann.message) == (False, "You give up your seat.")


def test_ready_shows_at_once_while_the_connection_is_lost(evening):
    evening.hosting()
    ann = evening.joining("Ann")
    ann.channel.cut()
    evening.wait()
    assert line_of(ann.press("enter"), "Ann") == "Ann (you) ready 0/3"


def test_the_game_that_the_host_chooses_is_told_and_played(evening):
    host, ann = evening.hosting(bots=("easy",)), evening.joining("Ann")
    host.click("Game").click("Twists").click("Poison").press("esc")
    for id in ("mode", "map", "wins"):
        host.app.click(id)
    host.app.slide("speed-bar", 0)
    host.press("esc")
    evening.wait()
    assert re.search(r"Feast, Arcade, \w+, 1 moves/s, poison", ann.text)
    host.click("Start").press("y")
    evening.wait()
    rules = ann.game.rules
    assert (rules.mode, rules.poisons > 0, bool(rules.map.obstacles)) == ("feast", True, True)
    assert line_of(ann.press("tab"), "Ann").endswith("0/5")


def test_a_game_that_cannot_be_played_is_not_taken(evening):
    host = evening.hosting()
    host.click("Game").click("Twists").click("Extra lives").press("esc").app.click("mode")
    assert "Done" in host.click("Done").text
    host.press("esc")
    evening.wait()
    assert "Survival, Arcade" in host.text


def test_the_link_can_be_copied_for_each_address(evening):
    host, copied = evening.hosting(), []
    host.app.context.copy = copied.append
    host.click("Link").press("enter", "right", "enter", "esc")
    assert (copied, LINKS[1] in host.text) == (LINKS, True)


def test_leaving_asks_first_and_tells_the_others(evening):
    host, ann, bob = evening.hosting(), evening.joining("Ann"), evening.joining("Bob")
    assert bob.press("esc").dialog == "Leave this match?"
    bob.press("y")
    assert host.press("esc").message == "This ends the match for all your guests."
    host.press("n")
    evening.wait()
    assert (bob.app.running, "Bob" in ann.text) == (False, False)
    host.press("esc", "y")
    evening.wait()
    assert (host.app.running, "The host has left." in ann.text) == (False, True)


def test_a_guest_counts_down_to_a_start_without_it(evening):
    evening.hosting(people=0, bots=("easy",))
    evening.host.room._auto = True
    ann, bob = evening.joining("Ann"), evening.joining("Bob")
    bob.press("enter")
    evening.wait(2.5)
    assert "In 58 s, those who are ready start." in ann.text
    ann.channel.cut()
    evening.wait()
    assert ("Waiting for Ann to come back." in bob.text, "In 5" in bob.text) == (True, False)


def test_an_unnamed_guest_keeps_its_number_in_the_lobby_the_round_and_the_replay(evening):
    host, first, second = evening.hosting(), evening.joining(""), evening.joining("")
    first.press("esc", "y")
    second.press("enter")
    evening.wait()
    assert (line_of(host, "Player 3"), "Player 2" in host.text) == ("Player 3 ready 0/3", False)
    host.press("enter")
    evening.wait()
    assert list(host.board.labels.values()) == ["Player 1 (you)", "Player 3"]
    assert evening.host.room.rounds.current.finished(None).people == ("", "Player 3")


def test_a_guest_who_comes_during_a_round_is_told_that_it_plays_the_next(evening):
    evening.hosting(bots=("easy",)).press("enter")
    evening.wait()
    assert "You are watching, and play from the next round." in evening.joining("Ann").text


def test_a_lobby_in_which_nothing_happens_sleeps_until_it_is_woken(evening):
    host = evening.hosting()
    assert host.app.wait() is None
    evening.call("Ann")
    evening.loop.wind(0.2)
    assert host.app.wait() == 0


@pytest.mark.parametrize("seed", SEEDS)
def test_random_input_on_both_sides_never_raises(evening, seed):
    dice, pages = random.Random(seed), set()
    players = [evening.hosting(bots=("easy",)), evening.joining("Ann")]
    for _ in range(160):
        player, roll = dice.choice(players), dice.random()
        if not player.app.running:
            players = [evening.hosting(people=2), evening.joining("Ann", watch=roll < 0.5)]
            continue
        pages.add(type(player.app.frame().page))
        canvas = player.display.draw(player.app.frame(), *player.size)
        assert {len(row) for row in canvas.rows} == {player.size[0]}
        if roll < 0.5:
            player.app.press(key := dice.choice([*LIKELY, *["tab", "?", "w"] * 3]), key[0])
        elif roll < 0.75 and canvas.regions:
            player.display.click(player.app, Mouse(*centre(dice.choice(canvas.regions)), False))
        elif roll < 0.95:
            evening.wait(dice.choice([0.05, 0.2, 2]))
        else:
            player.size = dice.randrange(28, 100), dice.randrange(9, 30)
    assert len(pages) >= 2

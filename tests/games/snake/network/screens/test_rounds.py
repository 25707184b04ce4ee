"""Rounds as a host and its guests see them, on a wound clock."""

import re

import pytest

from gridcade._core.geometry import Direction
from gridcade._games.snake.match.past_rounds import past_rounds
from gridcade._games.snake.network.protocol import limits
from gridcade.snake import Died


@pytest.fixture
def match(evening):
    """The host and Ann, at the start of the countdown."""
    host, ann = evening.hosting(), evening.joining("Ann")
    ann.press("enter")
    evening.wait()
    host.press("enter")
    evening.wait()
    return host, ann


def the_game(evening):
    return evening.host.room.rounds.current.game


def aside(snake):
    return Direction.UP if snake.heading.dx else Direction.LEFT


def test_a_round_counts_down_and_shows_each_their_own_snake(evening, match):
    host, ann = match
    assert list(host.board.labels.values()) == ["Player 1 (you)", "Ann"]
    assert list(ann.board.labels.values()) == ["Player 1", "Ann (you)"]
    counts = []
    for _ in range(3):
        counts += re.findall(r"Get ready: (\d) +Ann: Arrows", ann.text)
        evening.wait(1)
    assert (counts, ann.board.labels, ann.game.steps > 0) == (["3", "2", "1"], {}, True)


@pytest.mark.parametrize("speed", [7, 18, 60])
def test_a_feast_starts_at_two_minutes(evening, speed):
    host = evening.hosting(bots=("easy",), mode="feast", speed=speed).press("enter")
    evening.wait()
    assert "2:00  Round 1" in host.text


def test_each_steers_only_their_own_snake(evening):
    host, ann = evening.hosting(people=2), evening.joining("Ann")
    assert host.press("enter").message == "Not ready: Ann."
    host.press("y")
    evening.wait()
    snakes = the_game(evening).snakes
    first, second, third = (snake.heading for snake in snakes)
    wanted = [first, aside(snakes[1]), aside(snakes[2])]
    assert host.press("w" if second.dx else "a", "q").dialog is None
    ann.press("w" if third.dx else "a")
    evening.wait(3)
    assert [snake.heading for snake in snakes] == [s.heading for s in ann.game.snakes] == wanted


@pytest.mark.parametrize("key", ["?", "esc", "tab", "p"])
def test_nothing_on_one_screen_stops_the_round(evening, match, key):
    host, ann = match
    host.press(key).app.interrupt()
    evening.wait(3.1)
    assert ann.game.steps == the_game(evening).steps > 1


def test_the_field_moves_on_beneath_help_which_gives_way_to_the_standings(evening, match):
    _, ann = match
    ann.press("?")
    evening.wait(3.1)
    assert (ann.dialog, ann.game.steps > 1) == ("Help: Versus", True)
    evening.play_out()
    assert re.fullmatch(r".+ wins round 1|A draw", ann.dialog)


def test_a_whole_match_has_standings_sounds_and_replays(evening, match):
    host, ann = match
    for number in (1, 2, 3):
        # The host turns for the nearest wall until it gets there, and Ann goes round in circles.
        while evening.host.room.rounds.current:
            ways = list(Direction)
            if ann.game.steps:
                ann.press(ways[(ways.index(ann.game.snakes[1].heading) + 1) % 4].value)
            evening.wait(0.1)
        assert host.press("enter").dialog == ann.dialog  # Keys meant for the snake choose nothing.
        assert re.search(rf"Ann +Wins {number}/3, score \d", host.text)
        deaths = [event for _, event in host.board.news.since(0) if isinstance(event, Died)]
        assert [(host.board.sound_of(d), ann.board.sound_of(d)) for d in deaths] == [
            ("death", None)
        ]
        evening.wait(1)
        if number < 3:
            assert f"ready  {number}/3" in ann.press("enter").text
            evening.wait()
            host.press("enter")
            evening.wait()
    assert (ann.dialog, "Play again" in host.text) == ("Ann wins the match", True)
    assert "Ann" in host.click("Watch the replay").text
    (replay, *_) = past_rounds(host.store)
    replay.verify()
    assert replay.verdict() == "Ann wins"


def test_a_latecomer_watches_the_round_and_can_go_to_the_lobby_and_back(evening, match):
    evening.wait(3)
    bob = evening.joining("Bob")
    assert (bob.board.people, bob.game.steps) == ((), the_game(evening).steps)
    assert "A round is under way." in bob.press("tab").text
    assert "Round 1" in bob.press("enter").text


def test_a_guest_who_is_cut_off_is_told_and_comes_back_to_their_snake(evening, match):
    _, ann = match
    ann.channel.cut()
    evening.wait(3)
    assert ("The connection is lost." in ann.text, ann.game.steps) == (True, 0)
    ann.channel.mend()
    evening.wait(0.05)
    assert ("lost" in ann.text, ann.board.people, ann.game.steps > 0) == (False, (1,), True)


def test_a_result_that_was_missed_is_shown_but_not_one_that_was_seen(evening, match):
    host, ann = match
    ann.channel.cut()
    evening.play_out()
    ann.channel.mend()
    evening.wait(1)
    assert ann.dialog == host.dialog
    ann.press("esc").channel.cut()
    ann.channel.mend()
    evening.wait()
    assert (ann.dialog, "Say when you are ready." in ann.text) == (None, True)


def test_all_see_whom_they_wait_for_and_wins_outlast_a_seat(evening, match):
    host, ann = match
    bob = evening.joining("Bob")
    evening.host.room.rounds.current.give_up(evening.host.room.roster.players[0])
    evening.play_out()
    ann.channel.cut()
    evening.wait()
    for screen in (host, bob):
        assert "Waiting for Ann to come back." in screen.text
        assert "Also in the next round: Bob." in screen.text
    evening.wait(limits.SEAT_TIME)
    assert "Waiting for" not in host.text
    ann.channel.mend()
    evening.wait(1)
    assert "You were away for too long" in ann.text
    assert re.search(r"Ann \(you\) +not ready +1/3", ann.press("esc").text)


def test_a_guest_who_missed_the_start_is_told_and_offered_a_seat(evening, monkeypatch):
    monkeypatch.setattr(limits, "READY_TIME", 1)
    evening.hosting(bots=("easy",))
    evening.host.room._auto = True
    ann = evening.joining("Ann")
    evening.wait(1.5)
    assert "You were not ready in time" in ann.text
    evening.host.room._auto = False
    evening.play_out()
    assert "You were not ready in time" in ann.text
    ann.click("Take a seat")
    evening.wait()
    assert ("Also in the next round: Ann." in ann.text, "Ready" in ann.text) == (True, True)


def test_a_small_screen_shows_the_players_own_result_among_eight(evening):
    evening.hosting(people=0, bots=("easy",) * 7)
    ann = evening.joining("Ann")
    evening.host.start_round()
    for bot in evening.host.room.roster.players[1:]:
        evening.host.room.rounds.current.give_up(bot)
    evening.play_out()
    ann.size = 60, 12
    assert "You, in place 1: Wins 1/3" in ann.text


def test_a_guest_whom_the_host_has_forgotten_is_a_new_one(evening, match, monkeypatch):
    monkeypatch.setattr(limits, "MOST_REMEMBERED", 0)
    _, ann = match
    ann.channel.cut()
    evening.wait(limits.SEAT_TIME + 1)
    ann.channel.mend()
    evening.wait()
    assert ann.message == "You were away for too long, and have joined as a new guest."
    assert "(you)" in ann.press("enter").text

"""Seats, names, readiness, and guests who come and go."""

import pytest

from gridcade import GridcadeError
from gridcade._games.snake.network.host.roster import unique_name
from gridcade._games.snake.network.protocol import limits
from gridcade._games.snake.network.protocol.wire import Fields
from gridcade._games.snake.network.screens.adapters import replay_of_finished
from gridcade.snake import Cause
from tests.support.network import Table, setup_of

FAMILY = "\u200d".join("👨👩👧👦")
WALES = "🏴" + "".join(chr(0xE0000 + ord(letter)) for letter in "gbwls\x7f")


@pytest.fixture
def table():
    return Table(setup_of(mode="feast"), ["easy"])


@pytest.mark.parametrize(
    ("wish", "name"),
    [
        ("  Ann \t Lee\n", "Ann Lee"),
        ("\x1b[2JAnn\x07\x9b", "[2JAnn"),
        ("\u202enhoJ\u2066\u200b\u200f", "nhoJ"),
        ("Ann\ud800", "Ann"),
        ("<b>Ann</b>", "<b>Ann</b>"),
        ("x" * 900, "x" * 24),
        ("q" + "\u0301" * 50, "q" + "\u0301" * 4),
        ("\u200b \u200b", ""),
        ("BOB", "BOB 3"),
        ("Ｂｏｂ\u200d", "Ｂｏｂ 3"),
        ("\u3164\u2800\ufe0f", ""),
        ("\u0412\u043eb\ufe0f", "\u0412\u043eb\ufe0f 3"),
        ("Player 2", "Player 2 #2"),
        ("бот 1 (easy)", "бот 1 (easy) #2"),
        ("You", "You #2"),
        (FAMILY * 4, FAMILY * 3),
        (WALES, WALES),
        ("\u0645\u06cc\u200c\u0631", "\u0645\u06cc\u200c\u0631"),
        ("y" * 30, "y" * 22 + " 2"),
    ],
)
def test_a_name_is_plain_short_and_its_own(wish, name):
    assert unique_name(wish, ["bob", "Bob 2", "y" * 24, ""]) == name


def test_people_come_before_bots_and_the_ninth_waits_for_a_seat(table):
    visitors = [table.visit(name="Ann") for _ in range(8)]
    first, last = visitors[0].guest, visitors[-1].guest
    assert [p.name for p in last.lobby.players] == [
        "Ann",
        *(f"Ann {n}" for n in range(2, 8)),
        "easy",
    ]
    assert last.me.queued
    first.set_watching(True)
    table.loop.wind(1)
    assert (last.me.pattern, first.me.queued) == (6, False)


def test_a_full_match_refuses_a_newcomer_but_not_one_who_comes_back(table, monkeypatch):
    monkeypatch.setattr(limits, "MOST_MEMBERS", 2)
    first = table.visit()
    assert table.visit().guest.end_code == "full"
    assert table.visit(token=first.member.token).member is first.member
    assert (first.guest.end_code, first.is_closed) == ("replaced", True)


def test_a_seat_is_kept_for_thirty_seconds(table):
    first, game = table.visit(name="Ann"), table.start()
    table.room.lose(first.member)
    table.loop.wind(29.9)
    again = table.visit(token=first.member.token, name="Bob").guest
    assert (again.me.name, again.round.mine, again.round.game.steps) == ("Ann", 0, game.steps)
    table.loop.wind(1)
    assert table.playing.contest.forfeits == {}


def test_the_snake_of_a_guest_who_stays_away_forfeits_and_the_replay_verifies(table):
    first, watcher, game = table.visit(), table.visit(watch=True).guest, table.start()
    table.room.lose(first.member)
    table.loop.wind(3)
    assert watcher.lobby.players[0].away
    table.loop.wind(30)
    assert game.snakes[0].death.cause is Cause.FORFEIT
    assert (watcher.result.winner, watcher.round.game.steps) == (1, game.steps)
    replay_of_finished(table.kept[0]).verify()
    assert table.visit(token=first.member.token).guest.me.lost_seat == "away"


def test_a_bots_token_takes_no_seat(table):
    (bot,) = table.room.roster
    assert table.visit(token=bot.token).member is not bot


def test_a_guest_steers_no_snake_but_its_own(table):
    player, watcher, game = table.visit(), table.visit(watch=True), table.start()
    heading = game.snake.heading
    for way in "urdl":
        turn = {"type": "turn", "way": way, "id": 1, "step": 0, "snake": 0}
        watcher.say(turn | {"member": player.member.id})
    table.move(2)
    assert game.snake.heading is heading


def test_wins_add_up_to_a_match_and_then_start_again():
    table = Table(setup_of(mode="survival", wins_needed=2), ["hard"])
    visitor, results = table.visit(), []
    for _ in range(3):
        table.start()
        table.playing.give_up(visitor.member)
        table.move()
        result = visitor.guest.result
        results.append((result.round, result.wins, result.champion))
    assert results == [(1, (0, 1), None), (2, (0, 2), 1), (1, (0, 1), None)]


def test_a_round_needs_two_snakes_and_the_last_to_be_over():
    table = Table(setup_of())
    table.visit()
    with pytest.raises(GridcadeError, match="at least two snakes"):
        table.start()
    table.visit()
    table.start()
    with pytest.raises(GridcadeError, match="under way"):
        table.start()


def test_with_no_screen_a_round_starts_when_all_are_ready():
    table = Table(setup_of(), auto=True)
    first, second = table.visit().guest, table.visit().guest
    first.set_ready(True)
    table.loop.wind(100)
    assert not table.playing
    second.set_ready(True)
    table.loop.wind(0)
    assert first.lobby.playing
    assert (first.round.mine, second.round.mine) == (0, 1)


def test_a_guest_who_never_gets_ready_is_left_to_watch():
    table = Table(setup_of(), ["easy"], auto=True)
    keen, idle = table.visit().guest, table.visit().guest
    keen.set_ready(True)
    table.loop.wind(59)
    assert (table.playing, 59_000 < idle.lobby.starts_in_ms <= 60_000) == (None, True)
    table.loop.wind(1.1)
    assert (keen.round.mine, idle.round.mine, idle.me.queued) == (0, None, False)


def test_a_latecomer_who_has_no_time_to_get_ready_keeps_a_seat_for_the_next_round():
    table = Table(setup_of(), ["easy"], auto=True)
    keen, eager, idle = (table.visit().guest for _ in range(3))
    for guest in keen, eager:
        guest.set_ready(True)
    table.loop.wind(55)
    late = table.visit()
    table.loop.wind(5.1)
    assert (keen.round.mine, late.guest.round.mine, idle.me.lost_seat) == (0, None, "not-ready")
    assert (late.guest.me in late.guest.lobby.players, late.guest.me.lost_seat) == (True, "")


def test_a_guest_who_is_away_when_the_time_is_up_is_still_waited_for():
    table = Table(setup_of(), ["easy"], auto=True)
    keen, slow = table.visit().guest, table.visit()
    keen.set_ready(True)
    table.loop.wind(55)
    table.room.lose(slow.member)
    table.loop.wind(25)
    assert not table.playing
    back = table.visit(token=slow.member.token).guest
    back.set_ready(True)
    table.loop.wind(0)
    assert back.round.mine == 1


def test_guests_who_come_and_go_do_not_crowd_out_one_who_has_wins(table, monkeypatch):
    monkeypatch.setattr(limits, "MOST_REMEMBERED", 2)
    winner = table.visit().member
    winner.wins = 1
    table.room.dismiss(winner)
    for _ in range(5):
        table.room.dismiss(table.visit().member)
    assert (len(table.room.roster._gone), table.visit(token=winner.token).guest.me.wins) == (2, 1)


def test_a_round_that_cannot_start_by_itself_is_reported():
    table, problems = Table(setup_of(no_dying=True), ["easy"], auto=True), []
    table.room.on_problem = problems.append
    guest = table.visit().guest
    guest.set_ready(True)
    table.loop.wind(1)
    assert (len(problems), guest.me.ready) == (1, False)


def test_one_guests_changes_do_not_flood_the_others(table):
    fidget, other = table.visit(), table.visit()
    table.start()
    other.heard.clear()
    for number in range(150):
        table.room.handle(fidget.member, Fields({"type": "name", "name": str(number)}))
        table.loop.wind(0.025)
    table.loop.wind(2)
    assert [each["type"] for each in other.heard].count("lobby") == 2
    assert other.guest.lobby.players[0].name == "149"


def test_a_screen_that_has_been_behind_a_dialog_catches_up(table, monkeypatch):
    visitor, game = table.visit(), table.start()
    with monkeypatch.context() as dialog:
        dialog.setattr(visitor.guest, "update", lambda _: None)
        table.move(300)
    assert len(visitor.inbox._messages) < 300
    table.move(2)
    assert visitor.guest.round.game.snakes[1].cells == game.snakes[1].cells

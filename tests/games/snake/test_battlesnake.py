"""Battlesnake as people play it: its menus, its pictures, its records and its guests."""

import random
from functools import partial

import pytest

from gridcade import Direction
from gridcade._games.snake import thinking
from gridcade._games.snake.board import SnakeBoard
from gridcade._games.snake.match.past_rounds import past_rounds
from gridcade._games.snake.match.seats import Seats
from gridcade._games.snake.match.setup import MatchSetup
from gridcade._games.snake.paint.pixels.body import SnakeBody
from gridcade._games.snake.spec import FORGIVE_REVERSE
from gridcade._games.snake.words import cause_text, table_name
from gridcade._ui.view import Button, Choice
from gridcade.snake import Cause, Died, Game
from gridcade.snake._bots.expert.bot import Expert
from gridcade.snake._facade import Contest, load_variant, make_bot
from tests.games.snake.match.test_matches import until_a_dialog
from tests.support.mixes import battlesnake_game
from tests.support.network import Table, setup_of
from tests.support.player import Player, snake_title

VARIANT = load_variant("battlesnake")
HOSTED = setup_of("battlesnake", mode="battlesnake", hazard_every=2)


def with_rules(**changes):
    return VARIANT._replace(rules=VARIANT.rules.replace(**changes))


def versus(*bots, people=1, variant=VARIANT, **options):
    return Player(
        partial(MatchSetup, variant=variant, seats=Seats(people, bots), seed=3), **options
    )


def controls(player):
    widgets = player.app.frame().page.widgets
    return {w.id: getattr(w, "value", "") for w in widgets if isinstance(w, Button | Choice)}


def test_versus_trades_the_mode_and_maps_for_hazards_and_edges_and_back():
    player = Player(MatchSetup).press("down", "right", *["down"] * 4, "left")
    assert {"mode", "map", "maps", "twists"} & controls(player).keys() == set()
    assert {"mode": "Feast"}.items() <= controls(player.press("right")).items()
    player.press("left", "down", "right", *["up"] * 5, "right", "enter")
    assert player.game.rules == with_rules(edge="wrap", hazard_every=25).rules
    assert player.wait(2.2 + 1).game.steps == 5


def test_forgiving_the_reverse_key_changes_no_exact_game(home):
    home.mkdir()
    (home / "settings.toml").write_text("forgive_reverse = true", "utf-8")
    for player in (snake_title("battlesnake"), versus("hard")):
        assert player.app.context.settings.is_on(FORGIVE_REVERSE)
        assert player.press("enter").game.rules == VARIANT.rules


@pytest.mark.parametrize("way", Direction)
def test_a_lone_snake_starts_whichever_way_is_pressed(way):
    player = snake_title("battlesnake").press("enter")
    start = player.game.snake.head
    assert player.press(way.value).move().game.snake.head == start.step(way)
    assert "99/100" in player.text


def test_people_who_press_nothing_do_not_start_into_a_wall():
    player = versus(people=4).press("enter").wait(2.1 + 0.6)
    assert (player.game.steps, [s.alive for s in player.game.snakes]) == (3, [True] * 4)


def test_a_saved_game_goes_on_with_its_energy_and_hazards():
    rules = {"hazard_every": 2, "edge": "wrap"}
    player = snake_title("battlesnake", rules=rules).press("enter", "down").wait(1.3)
    picture = str(player.game.view())
    player.quit()
    assert "~" in picture
    assert str(snake_title("battlesnake").click("[ Continue").game.view()) == picture


def test_a_score_table_names_the_plain_choices():
    name = table_name(with_rules(edge="wrap", hazard_every=25), 4, "")
    assert name == "Battlesnake, wrapped edges, hazards, speed 4"


def test_every_cause_of_death_has_words():
    assert len({cause_text(Died(0, cause, 1), ["A", "B"]) for cause in Cause}) == len(Cause)


@pytest.mark.parametrize(
    ("options", "tile"), [({}, "░░"), ({"ascii": True}, ";;"), ({"colours": 0}, ";;")]
)
def test_every_empty_hazard_and_all_eight_snakes_show_in_a_terminal(options, tile):
    player = versus(*["hard"] * 8, people=0, variant=with_rules(hazard_every=2), **options)
    game = player.press("enter").wait(3.5).game
    empty = [cell for cell in game.extras.hazards if not game.at(cell)]
    assert player.text.count(tile) == len(empty) > 15
    assert all(f"B{s.number + 1} {len(s)}" in player.text for s in game.snakes)


@pytest.mark.parametrize("seed", range(6))
def test_neither_end_of_a_drawn_snake_ever_jumps(seed):
    game = battlesnake_game(random.Random(seed))
    board, contest = (
        SnakeBoard(game, VARIANT.look),
        Contest(game, [make_bot("easy") for _ in game.snakes]),
    )
    while not game.over and game.steps < 40:
        before = [SnakeBody(board, snake) for snake in game.snakes]
        board.follow(contest.step(), 0, 1)
        for snake, old in zip(game.snakes, before, strict=True):
            if snake.alive:
                new = SnakeBody(board, snake)
                drawn = new._cells[1 : new._length + new._tail_moving]
                assert drawn == old._cells[: old._length]
                assert len(set(drawn)) == len(drawn)


@pytest.mark.parametrize("has_threads", [True, False])
def test_a_round_with_experts_ends_and_its_replay_verifies(has_threads, monkeypatch):
    monkeypatch.setattr(thinking, "HAS_THREADS", has_threads)
    player = versus("expert", "expert", variant=with_rules(hazard_every=1)).press("enter")
    assert ", length " in until_a_dialog(player).text
    (replay,) = past_rounds(player.store)
    replay.verify()
    assert replay.name() == "Battlesnake"


def test_experts_share_the_time_between_two_moves(monkeypatch):
    def work(count, interval, has_threads):
        monkeypatch.setattr(thinking, "HAS_THREADS", has_threads)
        bots, asked = [make_bot("expert") for _ in range(count)], []
        for bot in bots:
            bot.choose = lambda view, bot=bot: asked.append(bot.work) or view.safe_turns[0]
        contest = Contest(Game("battlesnake", seed=1, snakes=count), bots)
        thoughts = thinking.Thinking(contest, [], lambda: interval)
        thoughts._moves.result() if thoughts._moves else thoughts.step()
        return sum(asked)

    assert work(2, 10, True) == 2 * make_bot("expert").work
    assert work(7, 0.05, True) == pytest.approx(work(2, 0.05, True), abs=7)
    assert work(7, 0.05, True) == pytest.approx(2.5 * work(7, 0.02, True), abs=20)
    assert work(7, 10, False) == work(7, 0.05, False) < work(7, 0.02, True)


def test_with_no_threads_experts_search_one_at_a_time_between_punctual_moves(monkeypatch):
    monkeypatch.setattr(thinking, "HAS_THREADS", False)
    player, asked = versus(*["expert"] * 3, people=0), []
    monkeypatch.setattr(
        Expert, "choose", lambda _, view: asked.append(player.now) or view.safe_turns[0]
    )
    game = player.press("enter").wait(2.11).game
    asked.clear()
    assert (game.steps, player.wait(0.23).game.steps, player.wait(0.02).game.steps) == (1, 1, 2)
    assert asked == pytest.approx([2.1 + n * 0.25 / 4 for n in (1, 2, 3)])


def test_an_old_guest_plays_old_games_and_is_told_to_update_for_this_one():
    table = Table(setup_of(), ["easy", "easy"])
    old, new = table.visit(newest=1), table.visit()
    assert old.guest.lobby
    table.room.choose(HOSTED, 8)
    table.loop.wind(1)
    assert old.heard[-1] == {"type": "bye", "code": "version", "version": 2}
    assert new.guest.lobby.game.options == ("hazard_every",)
    table.start()
    table.room.choose(setup_of(), 8)
    assert table.visit(newest=1).heard == [{"type": "refused", "code": "version", "version": 2}]
    table.move(1000)
    late = table.visit(newest=1)
    late.say({"type": "sync"})
    table.loop.wind(1)
    assert {message["type"] for message in late.heard} == {"welcome", "lobby"}


def test_a_lagging_guest_is_drawn_where_it_will_be_through_its_meals(monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda _: 7)
    changes = {"mode": "battlesnake", "edge": "wrap", "width": 40, "height": 9, "least_food": 250}
    table = Table(setup_of("battlesnake", **changes), ["easy"])
    visitor = table.visit()
    visitor.inbox.round_trip = 0.1
    snake = table.start().snakes[0]
    table.move()
    for _ in range(8):
        guess = visitor.guest.round.game.snakes[0].cells
        table.move()
        assert guess == snake.cells
    assert snake.eaten

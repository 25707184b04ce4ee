"""A guest sees the host's game, whatever the rules and whenever it joins."""

import random

import pytest

from gridcade import Direction
from gridcade._games.snake.network.host.setup import Setup
from gridcade._games.snake.network.protocol.wire import encode
from gridcade._games.snake.network.screens.adapters import remote_board, replay_of_finished
from gridcade.snake import Ate, Died, Hit, Molted, Moved, Shrank, Swapped, Vanished
from gridcade.snake._facade import grid_of, load_variant, moves_to_respawn, moves_to_starve
from tests.support.mixes import MIXES, battlesnake_game, mixed_game
from tests.support.network import Table, setup_of


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda _: 7)


def seen(game):
    snakes = [
        (
            (s.cells, s.heading, s.score, s.eaten, s.health, s.lives, s.waiting, s.on_field),
            s.death and (s.death.cause, s.death.by),
            moves_to_respawn(game, s),
            s.alive and moves_to_starve(game, s),
        )
        for s in game.snakes
    ]
    extras = [set(each) if type(each) is tuple else each for each in game.extras]
    things = set(game.foods), game.bonus, game.skin, extras
    return game.steps, game.outcome, snakes, things, bytes(grid_of(game))


def of_snakes(events):
    kinds = Moved, Ate, Died, Molted, Shrank, Swapped, Vanished
    told = [event for event in events if isinstance(event, kinds)]
    # A snake that dies on a food has one more segment on its tail's cell by the time it is sent.
    told = [
        Vanished(e.snake, (*dict.fromkeys(e.vacated),)) if type(e) is Vanished else e for e in told
    ]
    grown = {event.snake for event in events if isinstance(event, Molted)}
    # A snake that moults is drawn as moving on, and not as growing.
    return sorted(repr(e) for e in told if not (isinstance(e, Moved) and e.snake in grown))


def mixed_table(rng, mix=mixed_game):
    while len((game := mix(rng)).snakes) < 2:
        pass
    setup = Setup(load_variant("arcade")._replace(rules=game.rules), 10)
    return Table(setup, ["easy"] * (len(game.snakes) - 1))


@pytest.mark.parametrize(
    ("mix", "seed"),
    [(mixed_game, n) for n in range(MIXES // 2)]
    + [(battlesnake_game, n) for n in range(MIXES // 4)],
)
def test_every_guest_has_the_hosts_game_at_every_step(mix, seed, monkeypatch):
    rng = random.Random(seed)
    table = mixed_table(rng, mix)
    player = table.visit()
    guests, game = [player.guest, table.visit(watch=True).guest], table.start()
    board, late, real = remote_board(guests[1].round), rng.randrange(40), []
    play = table.playing.contest.play
    monkeypatch.setattr(table.playing.contest, "play", lambda *a: real.append(play(*a)) or real[-1])
    while table.playing and game.steps < 50:
        if game.steps == late:
            guests.append(table.visit(watch=True).guest)
        player.say({"type": "turn", "way": rng.choice("urdl"), "id": game.steps + 1, "step": 0})
        table.move()
        assert [seen(guest.round.game) for guest in guests] == [seen(game)] * len(guests)
        assert of_snakes(board.events) == of_snakes(real[-1])
    for finished in table.kept:
        replay_of_finished(finished).verify()


def test_a_moult_and_a_bonus_reach_a_guest_who_comes_late():
    changes = {"molt_length": 5, "bonus_every": 2, "mode": "feast"}
    table = Table(setup_of("molt", **changes), ["hard", "hard"])
    early, game = table.visit(watch=True).guest, table.start()
    early_board = remote_board(early.round)
    while not (game.skin and game.bonus):
        table.move()
    late = table.visit(watch=True).guest
    assert seen(late.round.game) == seen(early.round.game) == seen(game)
    for board in (early_board, remote_board(late.round)):
        assert sorted(cell for strip in board.skins for cell in strip) == sorted(game.skin)


def test_a_crash_is_told_with_its_cause():
    table = Table(setup_of(mode="survival"), ["hard"])
    guest = table.visit().guest
    game = table.start()
    board = remote_board(guest.round)
    guest.steer(Direction.UP)
    table.move(100)
    assert Hit in map(type, board.events)
    assert guest.round.deaths == table.kept[0].contest.deaths != []
    assert (guest.result.winner, guest.result.wins, guest.round.game.outcome) == (
        1,
        (0, 1),
        game.outcome,
    )


def test_a_step_is_no_longer_for_a_long_snake():
    sizes = []
    for length in (3, 40):
        table = Table(setup_of(width=120, height=30, start_length=length), ["easy"])
        visitor = table.visit()
        table.start()
        table.move(2)
        sizes.append(len(encode(visitor.latest("step"))))
    assert abs(sizes[0] - sizes[1]) <= 4


def test_the_seed_is_never_sent(monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda _: 918273645)
    table = Table(setup_of(), ["easy"])
    visitor = table.visit()
    assert table.start().seed == 918273645
    table.move(5)
    assert "918273645" not in encode(visitor.heard)

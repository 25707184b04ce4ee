import pytest

from gridcade import Direction, GridcadeError
from gridcade.snake import Cause, Cell, Game, Outcome, Rules, load_map, load_rules
from gridcade.snake._bots.bot import OwnBot
from gridcade.snake._engine.starts import colour_of
from gridcade.snake._facade import MODES, Contest, make_bot
from tests.support.drawing import draw, game_from
from tests.support.mixes import PLAIN_VARIANTS

WAYS = list(Direction)


def circler():
    return OwnBot(lambda view: WAYS[(view.me.heading.index + 1) % 4])


def played(game, *bots):
    contest = Contest(game, bots)
    while not contest.over:
        contest.step()
    return contest


@pytest.mark.parametrize(
    ("drawing", "deaths"),
    [
        ("...>O >O..*", [(Cause.WALL, None), None]),
        (">O#.. >O..*", [(Cause.OBSTACLE, None), None]),
        (">Ov.. ..>O*", [(Cause.SNAKE, 1), None]),
        (">O.O< ....*", [(Cause.HEAD_ON, 1), (Cause.HEAD_ON, 0)]),
        (">OO<. ....*", [(Cause.HEAD_ON, 1), (Cause.HEAD_ON, 0)]),
    ],
)
def test_each_death_has_its_cause(drawing, deaths):
    game = game_from("classic", drawing)
    game.step()
    assert [s.death and (s.death.cause, s.death.by) for s in game.snakes] == deaths


def test_a_snake_that_bites_itself_has_only_itself_to_blame():
    game = game_from("classic", ">>v.. .O<.*")
    game.step(Direction.UP)
    assert (game.snake.death.cause, game.snake.death.by) == (Cause.ITSELF, None)


@pytest.mark.parametrize(
    ("before", "after"),
    [(">>O.O<", ".>>O.."), (">>OO<.", ".>>O.."), (">O.O<<", "..O<<."), (".>OO<<", "..O<<.")],
)
def test_in_a_royale_the_longer_snake_wins_a_head_on_crash(before, after):
    game = game_from("arcade", f"{before} .....*", mode="royale")
    game.step()
    assert (draw(game)[0], game.outcome) == (after, Outcome.OUTLIVED)


def test_in_a_royale_equal_snakes_both_die_head_on():
    game = game_from("arcade", ">O.O< ....*", mode="royale")
    game.step()
    assert game.outcome is Outcome.CRASHED


def test_a_snake_starves_after_twice_round_the_field():
    game = Game(Rules(width=10, height=8, mode="royale"), seed=1)
    played(game, circler())
    assert (game.steps, game.snake.death.cause) == (72, Cause.HUNGER)


def test_walls_close_in_after_a_warning_and_meet_at_the_rounds_end():
    rules = Rules(width=12, height=6, mode="royale", round_moves=66, heading="any", start_length=1)
    game, warned, shut = Game(rules, seed=1), {}, {}
    while not game.over:
        game.step()
        warned = dict.fromkeys(game.extras.closing, game.steps) | warned
        shut = dict.fromkeys(game.extras.walls, game.steps) | shut
    assert (shut[0, 0], shut[1, 1], shut[2, 1], shut[5, 2]) == (22, 22, 44, 66)
    assert {shut[cell] - warned[cell] for cell in shut} == {20}
    assert (len(shut), game.snake.death.cause) == (71, Cause.TRAPPED)


def test_in_a_feast_the_dead_turn_into_food_lose_those_points_and_come_back():
    game = game_from("arcade", ">>>>>>O ....... ....... *.....O", mode="feast", edge="wall")
    snake, other = game.snakes
    snake.score, other.waiting = 6, True
    game.step()
    assert (draw(game)[0], snake.score, snake.on_field) == (".*.*.*.", 3, False)
    for _ in range(15):
        assert not snake.alive
        game.step()
    assert (snake.alive, snake.waiting, len(snake), snake.score) == (True, True, 1, 3)
    assert (colour_of(snake.head), game.at(snake.head)) == (colour_of(other.head), Cell.BODY)


@pytest.mark.parametrize(("scores", "steps", "winner"), [((1, 2), 40, 1), ((2, 2), 50, None)])
def test_a_feast_ends_on_time_unless_the_lead_is_tied(scores, steps, winner):
    game = Game(Rules(mode="feast", round_moves=40, heading="any"), seed=1, snakes=2)
    game.snakes[0].score, game.snakes[1].score = scores
    contest = played(game, None, None)
    assert (game.outcome, game.steps, contest.winner) == (Outcome.TIME_UP, steps, winner)


def test_a_bot_at_fault_cannot_win_a_feast_or_come_back():
    game = Game(Rules(mode="feast", round_moves=40), seed=1, snakes=3)
    game.snake.score = 99
    contest = played(game, OwnBot(lambda view: 7), make_bot("medium"), make_bot("medium"))
    assert (game.snake.death.cause, game.snake.alive) == (Cause.FORFEIT, False)
    assert contest.winner in (1, 2)


@pytest.mark.parametrize("mode", ["feast", "royale"])
def test_a_snake_that_only_circles_loses(mode):
    rules = load_rules("arcade").replace(mode=mode, round_moves=600)
    games = (
        played(Game(rules, seed=seed, snakes=2), circler(), make_bot("medium")) for seed in range(5)
    )
    assert [contest.winner for contest in games] == [1] * 5


@pytest.mark.parametrize("ground", [None, "fortress", "crossroads"])
@pytest.mark.parametrize("variant", PLAIN_VARIANTS)
def test_all_seats_start_on_one_colour(variant, ground):
    rules = load_rules(variant).replace(**({"map": load_map(ground)} if ground else {}))
    for count in range(2, 9):
        assert (
            len({colour_of(snake.head) for snake in Game(rules, seed=1, snakes=count).snakes}) == 1
        )


def test_each_seat_is_as_likely_to_get_each_start():
    rules = Rules(width=10, height=10)
    starts = [
        [snake.head for snake in Game(rules, seed=seed, snakes=3).snakes] for seed in range(300)
    ]
    assert len({frozenset(heads) for heads in starts}) == 1
    counts = [
        sum(heads[seat] == cell for heads in starts) for seat in range(3) for cell in starts[0]
    ]
    assert 75 < min(counts) <= max(counts) < 125


@pytest.mark.parametrize("mode", MODES)
def test_no_dying_goes_only_with_a_feast(mode):
    if mode == "feast":
        assert Game(Rules(mode=mode, no_dying=True), snakes=2).step()
    else:
        with pytest.raises(GridcadeError, match=f"no dying cannot go with {mode}"):
            Game(Rules(mode=mode, no_dying=True), snakes=2)

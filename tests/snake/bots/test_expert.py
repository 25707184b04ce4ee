import pickle
import subprocess
import sys
import threading

import pytest

from gridcade import Direction
from gridcade.snake import Game, View, load_map, load_rules, play_game
from gridcade.snake._bots import STRENGTHS, make_bot
from gridcade.snake._bots.expert.bot import Expert
from gridcade.snake._bots.expert.search import COMPILED
from gridcade.snake._facade import TWISTS, Contest

LITTLE = 20_000  # Work, which looks about three moves ahead.
BATTLESNAKE = load_rules("battlesnake")
ARCADE = load_rules("arcade").replace(width=12, height=10)
needs_kernels = pytest.mark.skipif(not COMPILED, reason="uncompiled, it searches far less")


def played(rules, bots, seed, steps=10_000):
    contest = Contest(Game(rules, seed=seed, snakes=len(bots)), bots)
    while not contest.over and contest.game.steps < steps:
        contest.step()
    return contest


def view_of(text):
    return View.from_text(text, "battlesnake")


@needs_kernels
@pytest.mark.parametrize(
    "rules",
    [
        BATTLESNAKE,
        BATTLESNAKE.replace(edge="wrap", hazard_every=10),
        ARCADE.replace(mode="feast", round_moves=200),
        ARCADE.replace(mode="royale", round_moves=200),
        pytest.param(ARCADE.replace(mode="survival"), marks=pytest.mark.long),
    ],
    ids=["battlesnake", "wrapped with hazards", "feast", "royale", "survival"],
)
def test_it_beats_hard(rules):
    winners = [played(rules, [Expert(LITTLE), make_bot("hard")], seed).winner for seed in range(6)]
    assert winners.count(0) >= 5


def test_alone_it_fills_the_field():
    assert play_game(ARCADE.replace(width=8, height=6), ["expert"], 1).outcome == "filled"


@pytest.mark.parametrize("snakes", [1, 3, 8])
@pytest.mark.parametrize("twist", [None, *TWISTS])
def test_it_eats_under_every_twist_among_walls_and_portals(twist, snakes):
    rules = load_rules("arcade").replace(map=load_map("fortress"))
    rules = rules.replace(**dict([TWISTS[twist]])) if twist else rules
    contest = played(rules, [Expert(2000) for _ in range(snakes)], 1, steps=120 // snakes + 20)
    assert max(snake.score for snake in contest.game.snakes) > 0


@needs_kernels
def test_on_the_largest_field_it_finds_food_that_its_flood_does_not_reach():
    rules = load_rules("arcade").replace(width=256, height=256, map=None, foods=2)
    contest = played(rules, [Expert(5000), Expert(5000)], 1, steps=200)
    assert max(snake.score for snake in contest.game.snakes) > 0


def test_a_view_gets_the_same_move_whatever_the_bot_has_seen_before():
    game, bot = Game(BATTLESNAKE, seed=3, snakes=4), Expert(LITTLE)
    for _ in range(25):
        turns = [bot.turn(game, number) for number in range(4)]
        assert turns == [Expert(LITTLE).turn(game, number) for number in range(4)]
        game.step(*turns)
    assert pickle.loads(pickle.dumps(bot)).turn(game, 0) is bot.turn(game, 0)


def test_it_shuts_in_a_rival_that_runs_along_the_wall():
    view = view_of("""
        .>>>B......
        >>>>>A.....
        ...........
        ...........
        .....*.....
    """)
    bot, rival = Expert(), make_bot("hard")
    for _ in range(8):
        view = view.after(bot.choose(view), rival.choose(view.seen_by(1)))
    assert [snake.alive for snake in view.snakes] == [True, False]


def test_it_does_not_go_for_a_food_that_an_equal_rival_can_reach_too():
    view = view_of("....... ....... >>A*B<< ....... .......")
    assert Expert().choose(view) is not Direction.RIGHT


def test_when_every_move_can_lose_it_takes_the_one_that_may_not():
    # Up is a dead end, which is certain but slow. Right dies at once, but only if B goes up.
    view = view_of("""
        .>>>>>>>C
        .^.......
        A........
        ^B<<<....
        ^........
        .........
        C: length 40
    """)
    assert Expert().choose(view) is Direction.RIGHT


def test_it_stops_when_another_thread_tells_it_to():
    view = Game(BATTLESNAKE, seed=1, snakes=2).view()
    is_searching, stop = threading.Event(), threading.Event()

    def should_stop():
        is_searching.set()
        return stop.is_set()

    answers = []
    thread = threading.Thread(
        target=lambda: answers.append(Expert(10**15, should_stop).choose(view))
    )
    thread.start()
    is_searching.wait()
    stop.set()
    thread.join()
    assert answers[0] in view.safe_turns


def test_an_interruption_ends_the_search_and_leaves_the_bot_whole():
    def interrupt():
        raise KeyboardInterrupt

    view, bot = Game(BATTLESNAKE, seed=1, snakes=2).view(), Expert(10**15, interrupt)
    with pytest.raises(KeyboardInterrupt):
        bot.choose(view)
    bot.work, bot.should_stop = LITTLE, None
    assert bot.choose(view) is Expert(LITTLE).choose(view)


UNCOMPILED = """
import importlib.util, pathlib, sys
import gridcade.snake._bots.expert as package
for name in ("board", "evaluation", "search") * (sys.argv[1] == "plain"):
    path = pathlib.Path(package.__file__).with_name(f"{name}.py")
    spec = importlib.util.spec_from_file_location(f"{package.__name__}.{name}", path)
    sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[spec.name])
from gridcade.snake import Game, load_rules
from gridcade.snake._bots.expert import bot
print(bot.COMPILED)
bot.COMPILED = True  # So that both do the same work.
game = Game(load_rules("battlesnake").replace(hazard_every=3), seed=1, snakes=3)
expert = bot.Expert(3000)
while game.steps < 40 and not game.over:
    game.step(*[expert.turn(game, number) for number in range(3)])
    print(expert._kernels[1].value, expert._kernels[1].steps)
print(game.view())
"""


@needs_kernels
def test_plain_python_searches_just_as_the_compiled_kernel_does():
    compiled, plain = (
        subprocess.check_output([sys.executable, "-c", UNCOMPILED, kind], text=True).splitlines()
        for kind in ("compiled", "plain")
    )
    assert (compiled[0], plain[0]) == ("True", "False")
    assert compiled[1:] == plain[1:]


@pytest.mark.parametrize("name", STRENGTHS)
@pytest.mark.parametrize(
    ("text", "way"),
    [
        ("A<... >^... ..... ...*. .....", "down"),
        ("..... *.A.. ..^.. ..^.. .....\nA: energy 2", "left"),
        ("~~~~~ ~~~~~ ~~A.. ~~^.. ~~^..", "right"),
        ("...... ...~~. >>A~~* ..~~~. ......\nA: energy 20", "up"),
    ],
    ids=["follows a tail", "eats in time", "keeps out of hazards", "does not cross them to die"],
)
def test_every_strength_knows_battlesnakes_rules(name, text, way):
    assert make_bot(name).choose(view_of(text)) is Direction(way)


@pytest.mark.parametrize("name", ["easy", "medium", "hard"])
@pytest.mark.parametrize("hazard_every", [0, 25])
def test_alone_the_other_bots_neither_starve_nor_stray_into_hazards(name, hazard_every):
    rules = BATTLESNAKE.replace(hazard_every=hazard_every)
    deaths = [played(rules, [make_bot(name)], seed, steps=130).deaths for seed in range(5)]
    assert not {death.cause for each in deaths for _, death in each} & {"hunger", "hazard"}

"""Coming back to games."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridcade._games.sokoban.library.opening import open_levels
from gridcade._games.sokoban.records import best_solutions
from gridcade._shell.home import HomeScreen
from gridcade._store import saves
from gridcade.snake import VARIANTS
from tests.support.drawing import towards
from tests.support.player import Player, from_home, snake, snake_title, sokoban

ONE = "#######\n#     #\n# @$ .#\n#     #\n#######"
TWO = "########\n#  $ . #\n# @    #\n########"


def opened(path):
    return Player(lambda context: open_levels(context, str(path)))


def continued(folder=None):
    return Player(HomeScreen, folder=folder).press("enter")


def test_home_offers_the_last_game_and_snake_waits_for_a_key():
    assert "Continue" not in Player(HomeScreen).text
    before = snake("molt").hunt(10).press("space", "right", "space").move()
    before.quit()
    assert "[ Continue ]  Molt: score 100, length 4" in Player(HomeScreen).text
    after = continued()
    assert (after.app.wait(), after.text) == (None, before.text)
    after.press(after.game.view().safe_turns[0].value)
    assert after.app.wait() == pytest.approx(1 / 9)


def test_a_title_page_offers_its_own_variants_game():
    snake("wrap").hunt(1).quit()
    assert "Continue" not in snake_title("arcade").text
    assert snake_title("wrap").press("right", "enter").game.snake.score == 1


def test_a_finished_game_is_not_offered():
    snake("arcade").wait(9).quit()
    assert "Continue" not in Player(HomeScreen).text


def test_saved_games_lists_them_all_and_discards_only_after_asking():
    snake("wrap").hunt(1).quit()
    snake("molt").hunt(1).quit()
    player = from_home("snake", "saved")
    assert "Molt" in player.press("x", "n").text
    assert "Molt" not in player.press("x", "y").text
    assert player.press("enter").game.rules.width == 38


def state(game):
    snake = game.snake
    body = snake.cells, snake.heading, snake.waiting, snake.health, snake.score
    return body, game.foods, game.bonus, game.skin, game.steps, game.outcome


@settings(max_examples=25)
@given(
    st.sampled_from(VARIANTS),
    st.integers(0, 2**64 - 1),
    st.lists(st.sampled_from(["seek"] * 25 + ["up", "down", "left", "right", ""]), min_size=80),
    st.integers(1, 80),
)
def test_any_snake_game_saved_at_any_move_ends_as_it_would_have(variant, seed, keys, cut):
    def play(player, keys):
        for key in keys:
            if not player.game.over:
                way = towards(player.game, player.game.foods[0]) if key == "seek" else None
                player.press(way.value if way else key)
                if player.app.wait() is not None:
                    player.move()
        return player

    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as two:
        options = {"seed": seed, "rules": {"width": 12, "height": 12}}
        whole = play(snake(variant, folder=Path(one), **options), keys)
        part = play(snake(variant, folder=Path(two), **options), keys[:cut])
        part.quit()
        if not part.game.over and part.game._moves.strip(b"."):
            # "How it works" can set the game running with no key that would steer.
            part = play(continued(Path(two)).press("/", "p", "/"), keys[cut:])
            assert state(part.game)[:4] == state(whole.game)[:4]
            assert part.game.outcome == whole.game.outcome
        whole.quit()
        part.quit()


@settings(max_examples=15)
@given(st.lists(st.sampled_from("wasdwasduuyr"), min_size=40), st.integers(0, 40))
def test_any_sokoban_game_saved_at_any_move_keeps_its_whole_history(keys, cut):
    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as two:
        whole = sokoban(index=60, folder=Path(one)).press(*keys)
        sokoban(index=60, folder=Path(two)).press(*keys[:cut]).quit()
        part = sokoban(index=60, folder=Path(two)).press(*keys[cut:])
        for key in "y" * 20 + "u" * 60:
            assert (str(part.game), part.game.lurd) == (str(whole.game), whole.game.lurd)
            part.press(key)
            whole.press(key)
        whole.quit()
        part.quit()


def test_a_file_comes_back_to_its_levels_even_renamed_and_reordered(write):
    opened(write("a.xsb", f"{ONE}\n\n{TWO}")).press("w", "n", "d").quit()
    player = opened(write("b.xsb", f"{TWO}\n\n{ONE}"))
    assert (player.game.lurd, player.press("n").game.lurd) == ("r", "u")


def test_after_a_win_it_comes_back_to_the_next_level(write):
    path = write("a.xsb", f"{ONE}\n\n{TWO}")
    opened(path).press("d", "d").quit()
    assert "Level 2 of 2" in opened(path).text
    assert "Your best 2 moves, 2 pushes" in continued().press("p").text


def test_a_level_whose_file_has_gone_can_still_be_continued(write):
    path = write("a.xsb", f"{ONE}\n\n{TWO}")
    opened(path).press("n", "d").quit()
    path.unlink()
    assert continued().game.lurd == "r"


def test_the_best_by_moves_and_the_best_by_pushes_are_both_kept():
    player = sokoban("#######\n#     #\n#     #\n#@$ . #\n#     #\n#     #\n#######")
    for moves in ("urDldRRdrU", "ud" * 5 + "RR", "udurDldRRdrU"):
        best_solutions.offer(player.store, best_solutions.SokobanReplay(player.game.level, moves))
    kept = best_solutions.of_level(player.store, player.game.level)
    assert [(s.best_by, s.replay.moves) for s in kept] == [
        ("moves", "urDldRRdrU"),
        ("pushes", "ud" * 5 + "RR"),
    ]


def test_two_copies_on_one_level_lose_nothing_of_each_others():
    sokoban(ONE).press("w").quit()
    first, second = sokoban(ONE), sokoban(ONE)
    assert first.game.lurd == second.game.lurd == "u"
    first.press("a").quit()
    second.press("d").quit()
    kept = saves.recent(first.store, 9)
    assert [saves.contents(first.store, save)[1] for save in kept] == ["ur", "ul"]


@pytest.mark.parametrize("moves", ["d", "dd"], ids=["half-way", "won"])
def test_winning_linked_levels_leaves_continue_with_the_collection(write, moves):
    path = write("a.xsb", f"{ONE}\n\n{TWO}")
    opened(path).press(*moves).quit()
    offer = Player(HomeScreen).app.frame().page.lead
    assert offer.label == "Continue"
    for row in ("#@$.#", "#@$.-#"):
        player = Player(HomeScreen)
        player.app.paste(f"#level=######|{row}|######")
        assert player.press("d").dialog == "Level solved!"
        player.quit()
        assert Player(HomeScreen).app.frame().page.lead == offer


def test_an_empty_list_of_saved_games_offers_only_the_way_back():
    hints = from_home("sokoban", "saved").app.frame().page.hints
    assert [hint.label for hint in hints] == ["back"]

import json
import re
import time

from gridcade._games.snake.records.scores import SCORES
from gridcade._games.snake.solo.title import DailyTitle
from gridcade._shell.registry import GAMES
from gridcade._ui.spec import replay_from_data
from tests.support.player import Player, from_home, snake, sokoban


def listed(command, *more):
    return [json.loads(line) for line in command("scores", "--json", *more).out.splitlines()]


def test_scores_are_ranked_for_each_variant_map_and_speed(command):
    for foods, speed in ((1, 7), (3, 7), (0, 7), (1, 9)):
        player = snake("arcade", speed=speed).hunt(foods).wait(9)
        player.quit()
    assert "The high score" in player.text
    rows = listed(command)
    assert [(r["speed"], r["rank"], r["score"]) for r in rows] == [
        (9, 1, 1),
        (7, 1, 3),
        (7, 2, 1),
        (7, 3, 0),
    ]
    assert {(r["variant"], r["map"], r["assisted"]) for r in rows} == {("arcade", None, False)}
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", rows[0]["date"])
    assert len(listed(command, "--top", "1")) == 2
    assert "Arcade, speed 7" in command("scores").out
    replay_from_data(rows[1]["replay"], GAMES).verify()


def test_a_game_counts_at_the_slowest_speed_that_it_used(command):
    player = snake("arcade").move().press("space", "left", "space").move()
    player.press("space", "right", "right", "space").wait(9).quit()
    assert listed(command)[0]["speed"] == 6


def test_a_name_in_any_script_goes_on_the_score_and_is_remembered(command):
    player = (
        snake("arcade")
        .hunt(1)
        .wait(9)
        .click("[ Change my name ]")
        .type("Żmija q 蛇")
        .press("enter")
    )
    assert "by Żmija q 蛇" in player.text.replace("蛇 ", "蛇")
    player.quit()
    sokoban().press(*"ddd").quit()
    assert [(row["game"], row["player"]) for row in listed(command)][:2] == [
        ("snake", "Żmija q 蛇"),
        ("sokoban", "Żmija q 蛇"),
    ]


def test_names_and_titles_stay_text(command, home):
    evil = "\x1b]0;x\x07\x1b[2J\x9b"
    player = snake("arcade").hunt(1).wait(9)
    replay = player.app._stack[-1]._attempt.replay
    replay = replay._replace(
        player=evil, assisted=True, variant=replay.variant._replace(title=evil)
    )
    player.store.write("evil", lambda db: SCORES.insert(db, "evil", replay))
    player.quit()
    sokoban(f"#####\n#@$.#\n#####\nTitle: {evil}").press("d").quit()
    viewer = from_home("snake")
    viewer.draw()
    sent = viewer.click("Scores").draw() + viewer.press("down", "enter").draw()
    sent += viewer.press("esc", "esc", "esc").walk("sokoban", "scores").draw()
    command("scores", "--export", "snake-2", home / "a.replay")
    shown = [command("scores").out, command("scores", "--json").out]
    shown += [
        command("replay", home / "a.replay", "--verify").out,
        re.sub(r"\x1b\[[\d;]*[Hm]", "", sent),
    ]
    assert all(not set(text) & set("\x1b\x07\x9b") for text in shown)
    assert "(assisted)" in shown[0]


def test_the_daily_challenge_is_fixed_by_the_date(command, monkeypatch):
    def foods(day):
        monkeypatch.setattr(time, "gmtime", lambda: time.strptime(day, "%Y-%m-%d"))
        player = Player(DailyTitle).start()
        first = player.game.seed, player.game.rules
        again = player.wait(30).press("y", "right").game
        assert (again.steps, again.seed, again.rules) == (0, *first)
        player.quit()
        return first

    assert foods("2027-01-01") == foods("2027-01-01") != foods("2027-01-02")
    assert [row["daily"] for row in listed(command)] == ["2027-01-02", "2027-01-01", "2027-01-01"]
    assert "Daily 2027-01-02, wormholes, poison, speed 6" in command("scores").out


def test_with_no_scores_nothing_is_created(command, home):
    assert (command("scores").out, command("scores", "--json").out) == ("No scores yet.\n", "")
    assert not home.exists()

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from gridcade import GridcadeError
from gridcade._shell.registry import GAMES
from gridcade._store.replay_file import replay_bytes, to_data
from gridcade._ui.screens.replay import ReplayViewer
from gridcade._ui.spec import load_replay, replay_from_data
from tests.support.player import Player

FIXTURES = Path(__file__).parents[1] / "store/fixtures" / "1"
MOLT, SOKOBAN = FIXTURES / "molt.replay", FIXTURES / "sokoban.replay"


def viewer(path):
    return Player(lambda context: ReplayViewer(context, load_replay(path, GAMES)))


@pytest.mark.parametrize("path", [MOLT, SOKOBAN])
def test_the_viewer_plays_pauses_steps_seeks_and_changes_speed(path):
    player, length = viewer(path), len(load_replay(path, GAMES).moves)
    interval = player.app.wait()
    assert f" 5/{length}" in player.wait(interval * 5.5).press("p").text
    assert player.app.wait() is None
    at_five = player.rows[1:-1]
    assert f" 6/{length}" in player.press("right").text
    assert player.press("left").rows[1:-1] == at_five
    assert f" {5 + length // 10}/" in player.press("pgdn").text
    assert player.press("up", "space").app.wait() == pytest.approx(interval / 2)
    assert player.wait(999).game.won
    assert f" 0/{length}" in player.click("━", dx=1).text
    assert f" {length}/{length}" in player.press("end").text
    assert f" {length - 1}/{length}" in player.press("left").text


def test_the_viewer_saves_a_file_that_verifies(command, home):
    player = viewer(MOLT).press("e", "e").wait(0)
    assert "Saved as" in player.text
    assert len(files := list((home / "replays").iterdir())) == 2
    assert command("replay", files[0], "--verify").out.startswith("Verified: score 300, length 6")


def test_a_replay_is_watched_in_a_real_terminal(terminal):
    game = terminal("replay", SOKOBAN).wait("Replay").wait("26/26")
    assert game.send("q").finish() == 0


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_replay_survives_being_saved_again(write, encoding):
    text = json.dumps(json.loads(MOLT.read_text()), indent=2, sort_keys=True, ensure_ascii=False)
    saved_again = write("a", text.replace("\n", "\r\n").encode(encoding))
    assert load_replay(saved_again, GAMES) == load_replay(MOLT, GAMES)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:-20], "cut short"),
        (lambda text: "", "cut short"),
        (lambda text: text.replace('"score": 300', '"score": 900'), "has been altered"),
        (lambda text: text.replace('"version": 1', '"version": 3'), "from a newer gridcade"),
        (lambda text: text + " " * 2_000_000, "larger than the limit of 2 MB"),
        (lambda text: "#####", "not a gridcade replay"),
        (lambda text: "[" * 100_000, "not a gridcade replay"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(command, write, spoil, cause):
    result = command("replay", write("bad.replay", spoil(MOLT.read_text())), "--verify")
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert cause in result.err


@pytest.mark.parametrize(
    ("path", "forge", "cause"),
    [
        (MOLT, lambda r: r._replace(score=900), "claims the score 900, but its moves give 300"),
        (MOLT, lambda r: r._replace(moves=r.moves + "r"), "could not have been made"),
        (MOLT, lambda r: r._replace(moves="l" + r.moves), "move 1 could not have been made"),
        (MOLT, lambda r: r._replace(daily="2027-01-01"), "not that of the daily challenge"),
        (SOKOBAN, lambda r: r._replace(moves=r.moves[:-1]), "do not solve the level"),
        (SOKOBAN, lambda r: r._replace(moves=r.moves.lower()), "claims 0 pushes"),
    ],
)
def test_a_forgery_with_a_good_checksum_is_found_out(command, tmp_path, path, forge, cause):
    (tmp_path / "forged").write_bytes(replay_bytes(forge(load_replay(path, GAMES))))
    result = command("replay", tmp_path / "forged", "--verify")
    assert result.status == 2
    assert cause in result.err


JUNK = st.sampled_from([None, True, -1, 1e99, "", "x", [], [[]], ["x"], {}, {"x": 1}, 10**30])


@given(st.sampled_from([MOLT, SOKOBAN]), st.data())
def test_junk_in_any_field_raises_only_our_own_error(path, data):
    fields = table = json.loads(json.dumps(to_data(load_replay(path, GAMES))))
    while isinstance(table[key := data.draw(st.sampled_from(sorted(table)))], dict) and data.draw(
        st.integers(0, 9)
    ):
        table = table[key]
    table[key] = data.draw(JUNK)
    try:
        replay = replay_from_data(fields, GAMES)
    except GridcadeError:
        return
    assert replay_from_data(json.loads(json.dumps(to_data(replay))), GAMES) == replay


@pytest.mark.parametrize("path", [FIXTURES / "classic.replay", SOKOBAN])
def test_a_gif_shows_the_game_moving(command, tmp_path, path):
    assert command("replay", path, "--gif", tmp_path / "a.gif").status == 0
    with Image.open(tmp_path / "a.gif") as gif:
        first = gif.convert("RGB").tobytes()
        gif.seek(gif.n_frames - 1)
        assert gif.n_frames > 20
        assert gif.convert("RGB").tobytes() != first

"""A phone and a terminal play a match to its end, against gridcade host --headless."""

import json
import re
import subprocess
import sys

import pytest

from gridcade._store.replay_file import SUFFIX
from tests.support.terminal import DOWN, ENTER, UP

expect = pytest.importorskip("playwright.sync_api", exc_type=ImportError).expect

# The real command, but with no countdown.
HOST = (
    "from gridcade._games.snake.network.protocol import limits; limits.COUNTDOWN = 0;"
    "from gridcade._cli import main; main()"
)
OPTIONS = "--mode", "survival", "--bind", "127.0.0.1", "--port", "0", "--headless"
# However slow the machine, a snake here dies only when it is steered into its own neck.
RULES = 'extends = "wrap"\nreverse_key = "fatal"\nspeed = 5'


@pytest.fixture
def link(write):
    command = [sys.executable, "-c", HOST, "host", write("rules.toml", RULES), *OPTIONS]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as host:
        try:
            yield next(line for line in host.stdout if line.startswith("http")).strip()
        finally:
            host.kill()


# `link` comes first, so that the host outlives the page, which would complain of losing it.
def test_chromium_and_a_terminal_play_a_match_whose_replays_verify(
    link, phone, terminal, home, tmp_path, command
):
    bob = terminal("join", link, "--name", "Bob", env={"GRIDCADE_HOME": str(tmp_path / "bob")})
    ann = phone(link)
    ann.get_by_label("Your name").fill("Ann")
    bob.wait("Ann").send(ENTER)
    ann.get_by_role("button", name="I’m ready").tap()
    for way in ("Up", "Down"):
        ann.get_by_role("button", name=way).tap()
    expect(ann.locator("#result h1")).to_have_text("Bob wins round 1")
    bob.wait("Bob wins round 1")

    for number, verdict in ((2, "round 2"), (3, "round 3"), (4, "the match")):
        # The standings take no click at first.
        while "[ Lobby ]" in bob.text:
            bob.click("Ready").read(0.1)
        expect(ann.get_by_role("button", name="Next round")).to_be_focused()
        ann.keyboard.press("Enter")
        bob.wait(f"Round {number}").send(UP + DOWN)
        expect(ann.locator("#result h1")).to_have_text(f"You win {verdict}!")
        bob.wait(f"Ann wins {verdict}")

    expect(ann.locator("#standings small")).to_have_text(
        [re.compile("Wins 3/3"), re.compile("Wins 1/3.*Crashed into itself")]
    )
    folder = home / "replays" / "versus"
    bob.wait(lambda: len(list(folder.glob(f"*{SUFFIX}"))) == 4)
    for replay in folder.iterdir():
        assert sorted(json.loads(replay.read_text("utf-8"))["match"]["people"]) == ["Ann", "Bob"]
        assert command("replay", replay, "--verify").status == 0

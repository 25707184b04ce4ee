import doctest
import random
import re
import runpy
import sys
from pathlib import Path

import pytest

from gridcade import sokoban
from gridcade._core.geometry import BY_LETTER
from gridcade._shell.registry import new_context
from gridcade.snake import Game, Map, load_rules, play_tournament
from gridcade.snake._rules import OPTIONS
from gridcade.snake._variant import LOOK_OPTIONS
from tests.support.terminal import RIGHT, UP

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize(
    "page", [page.relative_to(ROOT).as_posix() for page in PAGES if blocks(page, "pycon")]
)
def test_the_examples_run(page):
    examples = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page, None, 0
    )
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert (failed, attempted > 0) == (0, True)


def test_the_example_snake_plays_to_its_end(terminal):
    game = terminal(command=(sys.executable, str(ROOT / "examples/snake.py")))
    game.screen.write_process_input = game.send  # Or blessed waits for answers to its questions.
    game.wait("Score 0").send(UP).wait("Game over")
    assert (game.finish(), b"Traceback" in game.output) == (0, False)


def test_the_example_sokoban_is_played_in_a_terminal(terminal):
    game = terminal(command=(sys.executable, str(ROOT / "examples/sokoban.py")))
    game.screen.write_process_input = game.send
    game.wait("Moves 0").send(RIGHT).wait("Moves 1").send("u").wait("Moves 0")
    game.send(RIGHT * 3).wait("Solved").send(" ").wait("Moves 0").send("q").wait("solved 1 of 3")
    assert (game.finish(), b"Traceback" in game.output) == (0, False)


def test_the_example_sokoban_has_the_real_rules_and_levels_that_can_be_solved():
    example, luck = runpy.run_path(str(ROOT / "examples/sokoban.py")), random.Random(1)
    steps = {"u": (0, -1), "d": (0, 1), "l": (-1, 0), "r": (1, 0)}
    for rows in example["LEVELS"]:
        (level,) = sokoban.parse_collection("\n".join(rows))
        walks = [luck.choices("udlr", k=30) for _ in range(20)]
        for letters in [*walks, sokoban.solve(level).solution.lower()]:
            theirs, ours = example["Level"](rows), sokoban.Game(level)
            for letter in letters:
                if not ours.won:
                    theirs.move(*steps[letter])
                    ours.move(BY_LETTER[letter])
                assert (theirs.player, set(theirs.boxes)) == (ours.player, set(ours.boxes))
                assert (theirs.is_won(), len(theirs.history)) == (ours.won, ours.moves)
        assert theirs.is_won()


def test_the_example_that_looks_ahead_beats_the_simple_one():
    simple, minimax = (
        runpy.run_path(str(ROOT / f"examples/{name}_bot.py"))["choose"]
        for name in ("my", "minimax")
    )
    rules = load_rules("arcade").replace(width=8, height=8, mode="survival")
    best, _ = play_tournament(rules, [simple, minimax], games=4, seed=1)
    assert (best.number, best.faults) == (1, ())


def test_the_example_rules_and_map_play(write):
    (rules,), (*_, ground) = blocks("docs/snake.md", "toml"), blocks("docs/snake.md", "text")
    game = Game(write("mine.toml", rules))
    assert Game(game.rules.replace(map=Map.from_text(ground))).step()


def test_every_option_is_documented():
    text = (ROOT / "docs/snake.md").read_text("utf-8")
    assert [key for key in (*OPTIONS, *LOOK_OPTIONS) if f"`{key}`" not in text] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_to_headings_lead_to_them(page):
    def anchors(file):
        headings = re.findall(r"(?m)^#+ (.*)", file.read_text("utf-8"))
        return {re.sub(r"[^\w-]", "", each.lower().replace(" ", "-")) for each in headings}

    links = re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)", page.read_text("utf-8"))
    files = ((page.parent / name if name else page, anchor) for name, anchor in links)
    assert [anchor for file, anchor in files if anchor not in anchors(file)] == []


def test_the_example_settings_apply_and_every_action_is_documented(home):
    home.mkdir()
    (home / "settings.toml").write_text(*blocks("docs/saves.md", "toml"), "utf-8")
    context, text = new_context(), (ROOT / "docs/saves.md").read_text("utf-8")
    assert (context.settings.speed, list(context.store.notices)) == (6, [])
    assert [action for action in context.settings.keys if f"`{action.setting}`" not in text] == []

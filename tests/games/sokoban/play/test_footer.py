"""Whatever a hint in the footer says, its key does: in play, in the editor and in a replay."""

import random
from types import SimpleNamespace

import pytest

from gridcade import Point
from gridcade._editor.opening import open_editor
from gridcade._games.sokoban.records.replays import SokobanReplay
from gridcade._ui.actions import Action
from gridcade._ui.screens.replay import ReplayViewer
from gridcade._ui.view import Play
from gridcade.sokoban import parse_collection
from gridcade.sokoban._facade import Pulling
from tests.support.player import Player, level_screen, sokoban

SMALL = "######\n#@$ .#\n#    #\n######"
LEVELS = f"{SMALL}\n\nSolution\nRR\n\n####\n#$.#\n####\n\n#####\n#@$.#\n#####\n\nSolution\nR\n"
ARROWS = ["up", "down", "left", "right"]


def follow_hints(player, seen, promises, meddle, steps):
    """Press hinted keys between random inputs, and hold each to its label. Returns those tried."""
    dice, tried, screen = random.Random(1), set(), player.app._stack[-1]
    for _ in range(steps):
        while player.app._stack[-1] is not screen:
            player.app.click(Action.UNDO if player.dialog == "Level solved!" else Action.BACK)
        hints = player.app.frame().page.hints
        assert 3 <= len(hints) <= 6
        assert hints[-1].key == "Esc"
        if dice.random() < 0.6:
            meddle(dice)
            continue
        hint = dice.choice(hints)
        key = dice.choice(ARROWS) if hint.key == "Arrows" else hint.key.lower()
        before = seen(player, screen)
        player.press(key)
        name = f"Arrows {hint.label}" if hint.key == "Arrows" else hint.label
        assert promises[name](before, seen(player, screen), key), (hint, before)
        tried.add(name)
    return tried


def on_top(player):
    return type(player.app._stack[-1]).__name__


def stepped(cell, key):
    dx, dy = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}[key]
    return Point(cell.x + dx, cell.y + dy)


def in_play(player, screen):
    page = screen.view()
    seen = SimpleNamespace(top=on_top(player), dialog=player.dialog, title=page.title)
    if board := page.board:
        play, game = screen._opened.play, board.game
        vars(seen).update(
            cursor=board.cursor, player=game.player, boxes=game.boxes, floor=game.level.floor
        )
        vars(seen).update(moves=game.moves, done=play.timeline.done, hood=bool(page.hood))
        vars(seen).update(hint=play.hint, holds=play.targets is not None, facing=board.facing.value)
        seen.deadlock = play.warning.kind
        seen.reverse, seen.grips = isinstance(game, Pulling), getattr(game, "gripping", None)
    return seen


def walks(a, b, key):
    ahead = stepped(a.player, key)
    is_free = ahead in a.floor - a.boxes
    return a.cursor is None and (not is_free or b.player == ahead or b.top == "Solved")


def points(a, b, key):
    ahead = stepped(a.cursor, key)
    return b.player == a.player and (b.cursor == ahead or ahead not in a.floor)


IN_PLAY = {
    "Arrows move": walks,
    "Arrows point": points,
    "step": lambda a, b, _: walks(a, b, a.facing),
    "undo": lambda a, b, _: b.done < a.done or a.done == 0,
    "undo the deadlock": lambda a, b, _: a.deadlock and not b.deadlock and b.moves < a.moves,
    "redo": lambda a, b, _: b.moves > a.moves,
    "restart": lambda a, b, _: b.moves == 0,
    "play again": lambda a, b, _: a.moves and b.moves == 0,
    "hint": lambda a, b, _: b.hint or b.top in ("Confirm", "SolverWait"),
    "follow the hint": lambda a, b, _: a.hint.target in b.boxes,
    "hide the hint": lambda a, b, _: a.hint and not b.hint and b.top == a.top,
    "pick up": lambda a, b, _: b.holds,
    "let go": lambda a, b, _: a.holds and not b.holds and (b.boxes, b.top) == (a.boxes, a.top),
    "move the box here": lambda a, b, _: a.cursor in b.boxes - a.boxes or b.top == "Solved",
    "walk here": lambda a, b, _: b.player == a.cursor and b.moves > a.moves,
    "jump here": lambda a, b, _: b.player == a.cursor and b.moves == 0,
    "close the cursor": lambda a, b, _: a.cursor and not b.cursor,
    "walk again": lambda a, b, _: a.cursor and not b.cursor and b.top == a.top,
    "stop pulling": lambda a, b, _: a.grips and not b.grips,
    "pull": lambda a, b, _: b.grips and not a.grips,
    "end reverse": lambda a, b, _: a.reverse and not b.reverse,
    "close": lambda a, b, _: a.hood and not b.hood and b.top == a.top,
    "next level": lambda a, b, _: int(b.title.split()[1]) == int(a.title.split()[1]) + 1,
    "levels": lambda a, b, _: b.top == "LevelBrowser",
    "menu": lambda a, b, _: b.top == "Menu",
    "quit": lambda a, b, _: b.dialog == "Quit gridcade?",
}


def test_sokobans_hints_are_true_in_every_mode():
    player = sokoban(LEVELS)

    def meddle(dice):
        with_cursor = ["enter down", "enter right enter right", "r p p d a enter right enter right"]
        key = dice.choice([*ARROWS, *with_cursor, *"rrttvg/npp", "enter", "end", "click", "click"])
        if key == "click":
            player.app.touch(Point(dice.randrange(1, 5), dice.randrange(1, 3)))
            return
        for each in key.split():
            if not player.dialog:
                player.press(each)
        if player.dialog == "Take help?":
            player.press("y")
        while on_top(player) == "SolverWait":
            player.move()

    assert follow_hints(player, in_play, IN_PLAY, meddle, 3000) == set(IN_PLAY)


def in_editor(player, screen):
    tools = screen._tools
    selection, cursor = tools.selection, tools.board.cursor
    return SimpleNamespace(
        top=on_top(player),
        notice=screen.view().notice,
        drawing=tools.drawing,
        cursor=cursor,
        here=tools.drawing.at(cursor),
        brush=tools.brush,
        can_undo=tools.history._place > 0,
        pen=tools.is_pen_down,
        selects=tools.mode.name == "SELECT",
        area=selection and selection.area,
        carries=bool(selection and selection.is_carried),
    )


def at_edge(a, key):
    return not a.drawing.has(stepped(a.cursor, key))


def moves_block(a, b, key):
    x, y = stepped(Point(a.area.x, a.area.y), key)
    far = Point(x + a.area.width - 1, y + a.area.height - 1)
    return b.area[:2] == (x, y) or not (a.drawing.has(Point(x, y)) and a.drawing.has(far))


def is_painted(a, b, _):
    # A box or the player keeps the goal that it stands on, and the other way about.
    return b.here in a.brush.chars or (b.here in "*+" and a.brush.chars[0] in "$@.")


IN_EDITOR = {
    "paint": is_painted,
    "erase": lambda a, b, _: a.here in a.brush.chars and b.here not in a.brush.chars,
    "fill": lambda a, b, _: all(
        b.drawing.at(cell) in a.brush.chars
        for cell in (a.drawing.flood(a.cursor) if "@" not in a.brush.chars else [a.cursor])
    ),
    "Arrows paint": lambda a, b, key: at_edge(a, key) or is_painted(a, b, key),
    "Arrows erase": lambda a, b, key: at_edge(a, key) or b.here not in a.brush.chars,
    "Arrows move": lambda a, b, key: (
        b.drawing == a.drawing and (at_edge(a, key) or b.cursor == stepped(a.cursor, key))
    ),
    "Arrows stretch": lambda a, b, key: at_edge(a, key) or b.area[2:] != a.area[2:],
    "Arrows move the block": moves_block,
    "start a block": lambda a, b, _: b.area == (*a.cursor, 1, 1),
    "pick up": lambda a, b, _: b.carries and not a.carries,
    "put down": lambda a, b, _: a.carries and not b.carries,
    "copy": lambda a, b, _: "Copied" in b.notice.text,
    "lift the pen": lambda a, b, _: a.pen and not b.pen and b.top == a.top,
    "stop selecting": lambda a, b, _: a.selects and not b.selects and b.top == a.top,
    "undo": lambda a, b, _: b.drawing != a.drawing or not a.can_undo,
    "test": lambda a, b, _: b.top == "SokobanPlay" or "cannot be played" in b.notice.text,
    "save": lambda a, b, _: b.top == "Message" or "saved" in b.notice.text.lower(),
    "menu": lambda a, b, _: b.top == "Menu",
    "quit": lambda a, b, _: b.top in ("Confirm", "SaveBeforeLeaving"),
}


def test_the_editors_hints_are_true_with_every_tool(write):
    path = write("a.sok", SMALL)
    player = Player(lambda context: open_editor(context, str(path)))

    def meddle(dice):
        player.press(dice.choice([*ARROWS * 2, *"12345677gv", "enter"]))

    assert follow_hints(player, in_editor, IN_EDITOR, meddle, 2000) == set(IN_EDITOR)


def in_replay(player, screen):
    return SimpleNamespace(
        top=on_top(player),
        dialog=player.dialog,
        at=screen._playback.position,
        plays=screen.deadline is not None,
        rate=screen._rate,
        hood=bool(screen.view().hood),
        files=len(list(player.store.folder.glob("replays/*"))),
    )


IN_REPLAY = {
    "pause": lambda a, b, _: a.plays and not b.plays,
    "resume": lambda a, b, _: b.plays and not a.plays and b.at == a.at,
    "watch again": lambda a, b, _: b.plays and b.at == 0,
    "faster": lambda a, b, _: b.rate > a.rate,
    "slower": lambda a, b, _: b.rate < a.rate,
    "step": lambda a, b, _: b.at == a.at + 1,
    "step back": lambda a, b, _: b.at == a.at - 1,
    "save": lambda a, b, _: b.files == a.files + 1,
    "copy a link": lambda a, b, _: b.dialog == "The address of gridcade's web site",
    "how it works": lambda a, b, _: b.hood and not a.hood,
    "close": lambda a, b, _: a.hood and not b.hood and b.top == a.top,
    "help": lambda a, b, _: b.top == "Help",
    "quit": lambda a, b, _: b.dialog == "Quit gridcade?",
}


def test_the_replay_viewers_hints_are_true():
    replay = SokobanReplay(parse_collection(SMALL)[0], "duRR")
    player = Player(lambda context: ReplayViewer(context, replay))

    def meddle(dice):
        player.press(dice.choice([*ARROWS, "p", "r", "/"])).wait(dice.choice([0, 0, 0.2]))

    assert follow_hints(player, in_replay, IN_REPLAY, meddle, 800) == set(IN_REPLAY)


def test_esc_says_back_where_it_does_not_quit():
    player = sokoban(SMALL)
    assert "Esc quit" in player.text
    player.app.open(level_screen(SMALL)(player.app.context))
    assert "Esc back" in player.text
    assert player.press("/", "right", "right").app.frame().dialog.hints[-1].label == "back"
    assert isinstance(player.press("esc").app.frame().page, Play)
    assert (player.dialog, "Esc quit" in player.text) == (None, True)


def test_a_dialog_hides_the_footer_whose_keys_it_takes():
    text = sokoban(SMALL).press("?").text
    assert ("Esc close" in text, "Esc quit" in text) == (True, False)


@pytest.mark.parametrize("stray", ["enter", "space"])
def test_a_stray_enter_leaves_the_arrows_walking(stray):
    player = sokoban().press(stray)
    assert "Just start walking" in player.text
    assert player.press(*["right"] * 3).dialog == "Level solved!"
    assert player.press("enter", stray).board.cursor is None


def test_enter_again_puts_the_cursor_away():
    player = sokoban(SMALL).press("down", "enter")
    assert "You are moving a cursor. Esc goes back to walking." in player.text
    assert player.press("enter", "right").game.lurd == "dr"

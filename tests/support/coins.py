"""A whole third game, to show that a `GameSpec` is all that one needs.

Walk along a path and pick up its coins, in six moves. A leap goes two squares.
"""

import json
from typing import NamedTuple

import pygame

from gridcade import GridcadeError, Point
from gridcade._core.geometry import Rect
from gridcade._store import saves, scores
from gridcade._store.replay_file import common_fields, timestamp
from gridcade._store.scores import Result, Scores, ScoreTable
from gridcade._terminal.canvas import Style, chars
from gridcade._terminal.painting import TerminalPainter, tiled
from gridcade._ui.actions import EVERYWHERE, Action, Bindable, DefaultKeys
from gridcade._ui.board import Board
from gridcade._ui.replays import Playback
from gridcade._ui.scoreboard import HighScores
from gridcade._ui.screen import Pop, Replace, Screen
from gridcade._ui.screens.replay import ReplayViewer
from gridcade._ui.spec import Entry, GameSpec
from gridcade._ui.view import Play, Stat
from gridcade._window.painter import WindowPainter
from gridcade._window.viewport import viewport

PATH = "..o.o..oo."
MOVES = 6
STEPS = {"r": 1, "j": 2}
GOLD = (255, 200, 0)


class CoinAction(Bindable):
    LEAP = DefaultKeys("b", give_way=True)


class CoinBoard(Board):
    def __init__(self, moves=""):
        super().__init__()
        self.moves = moves

    @property
    def places(self):
        steps = [STEPS[move] for move in self.moves]
        return [min(len(PATH) - 1, sum(steps[:count])) for count in range(len(steps) + 1)]

    @property
    def score(self):
        return sum(1 for place in set(self.places) if PATH[place] == "o")

    @property
    def focus(self):
        return Point(self.places[-1], 0)

    def char_at(self, x):
        return "&" if x == self.focus.x else "." if x in self.places else PATH[x]

    def terminal_painter(self):
        return CoinsInTerminal(self)

    def window_painter(self, behind="ground", whole=False):
        return CoinsInWindow(self)


class CoinsInTerminal(TerminalPainter):
    def __init__(self, board):
        self.board = board

    def paint(self, theme, camera, width, height):
        def tile_at(cell):
            return [chars(self.board.char_at(cell.x) + " ", Style("accent", "ground"))]

        return tiled(Rect(0, 0, len(PATH), 1), 1, tile_at, self.board.focus)


class CoinsInWindow(WindowPainter):
    def __init__(self, board):
        self.board = board

    def draw(self, canvas, area):
        view = viewport(area, (len(PATH), 1), area.width // len(PATH), (0, 0))
        for x in range(len(PATH)):
            colour = {"&": "white", "o": GOLD, ".": "grey"}[self.board.char_at(x)]
            pygame.draw.circle(canvas.surface, colour, view.centre(x, 0), view.cell / 3)
        return view


class CoinReplay(NamedTuple):
    moves: str
    score: int
    player: str = ""
    date: str = ""
    assisted: bool = False
    file_stem = "coins"

    def fields(self):
        return {"game": "coins", "score": self.score}

    def verify(self):
        if CoinBoard(self.moves).score != self.score:
            raise GridcadeError("its moves give another score")

    def name(self):
        return "Coins"

    def result(self):
        return f"{self.score} coins"

    def playback(self, position=0):
        return CoinPlayback(self.moves, position)


class CoinPlayback(Playback):
    def pace(self):
        return 2

    def tally(self):
        return Stat("Coins", str(self.board.score))

    def set_up(self, position):
        self.board = CoinBoard(self.moves[:position])

    def make_move(self, letter, now, interval):
        self.board.moves += letter


class CoinScores(Scores):
    prefix = "game/coins/"

    def table_of(self, replay):
        return ScoreTable(f"{self.prefix}plain", PATH, 1)

    def result_of(self, replay):
        return Result(replay.score, len(replay.moves), "done", 0)

    def replay_of(self, table, row):
        return CoinReplay(row["moves"], row["score"], row["player"], row["date"])

    def write_variant(self, variant):
        return variant

    def read_variant(self, row):
        return json.loads(row["variant"])


class CoinScoreboard(HighScores):
    def name_of(self, table):
        return "Coins"


class CoinPlay(Screen):
    listens = (*EVERYWHERE, CoinAction.LEAP)

    def __init__(self, context, moves="", save=None):
        super().__init__(context)
        self.board = CoinBoard(moves)
        self.slot = saves.SaveSlot(context.store, "coins", save)

    def view(self):
        hints = self.hint(CoinAction.LEAP, "leap"), self.hint(Action.BACK, "quit")
        return Play("Coins", self.board, (Stat("Coins", str(self.board.score)),), hints)

    def act(self, action):
        if action == Action.BACK:
            return Pop()
        self.board.moves += {Action.RIGHT: "r", CoinAction.LEAP: "j"}.get(action, "")
        moves, context = self.board.moves, self.context
        if len(moves) < MOVES:
            self.slot.save(f"Coins, move {len(moves)}", lambda: ({"game": "coins"}, moves))
            return None
        replay = CoinReplay(moves, self.board.score, context.settings.player, timestamp())
        self.slot.close(lambda db: CoinScores().insert(db, self.slot.id, replay))
        rank = scores.rank(context.store, self.slot.id)
        return Replace(ReplayViewer(context, replay, title=f"Number {rank}"))


class CoinsSpec(GameSpec):
    name = "coins"
    actions = tuple(CoinAction)
    key_groups = (CoinPlay.listens,)

    def entries(self):
        return [Entry("coins", "Tiny", "Coins", "Pick them up.", CoinBoard, CoinPlay)]

    def resume(self, context, save, state, moves):
        return CoinPlay(context, moves, save)

    def read_replay(self, data):
        return CoinReplay(score=data.get("score"), **common_fields(data, "".join(STEPS)))

    def scoreboard(self):
        return CoinScoreboard(CoinScores())

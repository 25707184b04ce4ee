"""The screens on which a student plays a lesson's game, with their own code moving the pieces."""

from collections import deque

from gridcade._core.geometry import LETTERS, Direction, Point
from gridcade._core.language import later, tr
from gridcade._core.text import paragraph, sentence
from gridcade._games.snake.screens.dialogs import PLAY_KEYS, ResultDialog
from gridcade._games.snake.screens.pace import HeldKey, PacedScreen
from gridcade._games.snake.spec import FORGIVE_REVERSE
from gridcade._games.snake.speed import Speed
from gridcade._games.snake.words import cause_text
from gridcade._learn.boards import SnakeScene, SokobanScene, board_after, board_of
from gridcade._learn.own_game import OwnGame
from gridcade._ui.actions import DIRECTIONS, EVERYWHERE, Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Push, Replace, Request, Screen
from gridcade._ui.screens.dialogs import Help
from gridcade._ui.teaching.hood import Hood
from gridcade._ui.view import Button, Dialog, Play, Text, Widget
from gridcade.lessons._lesson import Lesson
from gridcade.snake import Cause, Died

_DEAF_TIME = 0.5
_SLOW_ANSWER = 0.5  # After so many seconds, the screen says what it is waiting for.


class RewardScreen(Screen):
    """Starts the student's code, and then gives way to the screen that plays its kind of game."""

    def __init__(
        self, context: Context, lesson: Lesson, source: str, leave_for_next: Request = None
    ) -> None:
        super().__init__(context)
        self._game = OwnGame(context, lesson, source, leave_for_next)

    def view(self) -> Play:
        return Play(self._game.lesson.title, None, (), (self.leave_hint(),), _waiting(self._game))

    def act(self, action: Bindable) -> Request:
        return Pop() if action == Action.BACK else None

    def resume(self) -> None:
        self.deadline = self._game.next_look()

    def tick(self) -> Request:
        game = self._game
        if not game.collect():
            self.resume()
            return None
        if game.failure:
            return Push(Result(game))
        board = board_of(game.turn.scene.field)
        board.panel = game.exhibits()
        if isinstance(board, SnakeScene):
            return Replace(OwnSnake(game, board))
        return Replace(OwnSokoban(game, board))

    def closed(self) -> None:
        self._game.stop()


class OwnSnake(PacedScreen):
    """Plays Snake on a student's code. A step sends a move, and is drawn when the answer comes."""

    _board: SnakeScene

    def __init__(self, game: OwnGame, board: SnakeScene) -> None:
        super().__init__(game.context, board, Speed(game.turn.speed))
        self._game, self._keys = game, HeldKey()
        self._last_way = board.game.snake.heading
        self._stepped_at = 0.0
        self._has_key = False  # By turns: whether a key was pressed while a move was under way.
        self.awaits_key = True
        if len(board.game.snakes) > 1:
            board.labels = {0: tr("You")}

    def view(self) -> Play:
        game, notice = self._game, _waiting(self._game)
        if self.awaits_key and not game.is_over:
            notice = self._advice()
        play = self.play(game.lesson.title, game.panel(), notice, self.move_hint(tr("steer")))
        return _with_own_hint(play, self._hood)

    def help(self) -> Help:
        keys = {**PLAY_KEYS, Action.HOOD: later("See your data"), Action.BACK: later("Quit")}
        return _help(self._game, tr("Steer"), keys)

    def is_steered(self) -> bool:
        return self._board.game.snake.alive

    def act(self, action: Bindable) -> Request:
        if action in DIRECTIONS:
            return self._turn(DIRECTIONS[action])
        request = super().act(action)
        if action == Action.HOOD:  # The data is to be seen in motion, so any turn goes on.
            self.awaits_key = self.is_steered()
            self._hold(False)
        return request

    def touch(self, cell: Point, dropped: bool = False) -> Request:
        way = None if dropped else self.way_towards(cell)
        return self._turn(way) if way else None

    def resume(self) -> None:
        super().resume()
        if self._game.is_busy:
            self.deadline = self._game.next_look()

    def advance(self, now: float) -> Request:
        if not self._game.is_busy:
            self.step(now)
        self.resume()
        return None

    def step(self, now: float) -> Request:
        self._stepped_at, self._board.labels = now, {}
        self._game.send(self._game.moves + LETTERS[self._board.game.take_turn(0)])
        return None

    def tick(self) -> Request:
        if not self._game.is_busy:
            return super().tick()
        if self._game.collect():
            return self._show_answer()
        self.resume()
        return None

    def closed(self) -> None:
        self._game.stop()

    def _turn(self, way: Direction) -> Request:
        is_forgiven = self.context.settings.is_on(FORGIVE_REVERSE) and not self.awaits_key
        if is_forgiven and way is self._last_way.opposite:
            return None
        if not (self._keys.counts(way, self.context.clock()) and self.ask_for_turn(way)):
            return None
        self._last_way = way if self._board.game.has_turns(0) else self._board.game.snake.heading
        was_waiting, self.awaits_key = self.awaits_key, False
        self._has_key = self._game.is_busy
        if self.by_turns or (was_waiting and not self.is_still()):
            return self.advance(self.context.clock())
        return None

    def _show_answer(self) -> Request:
        game, now = self._game, self.context.clock()
        board = board_after(self._board, game.turn.scene.field, now, self.interval())
        assert isinstance(board, SnakeScene), "an exercise keeps to one kind of field"
        is_stopped = board is self._board and len(board.game.snakes) == 1 and not board.moves
        self._board, board.panel = board, game.exhibits()
        if game.is_over:
            if not game.failure:
                board.end(game.turn.won, now)
            return Push(Result(game))
        self.awaits_key &= self.is_steered()  # No key can steer a dead snake.
        if is_stopped:
            board.halt(now)
            self._keys.ignore_until_released()
            # With health to spare the snake waits. Without, the game goes on to show its death.
            self.awaits_key = board.game.rules.health > 1
        elif self.by_turns and (self._has_key or board.game.has_turns(0)):
            self._has_key = False
            return self.advance(now)
        if not board.game.has_turns(0):
            self._last_way = board.game.snake.heading
        self.deadline = None if self.is_still() else self._stepped_at + self.interval()
        return None

    def _advice(self) -> Text:
        if self._board.game.snake.waiting:
            return Text(tr("Ouch! Steer to a free cell to go on."), "bad")
        unranked = "" if self._game.moves else tr("This game is not ranked.")
        return Text(paragraph(self.how_to_start(), unranked), "accent")


class OwnSokoban(Screen):
    """Plays Sokoban on a student's code. Keys wait their turn, so fast typing loses none."""

    listens = (*EVERYWHERE, Action.HOOD, Action.UNDO, Action.RESTART)

    def __init__(self, game: OwnGame, board: SokobanScene) -> None:
        super().__init__(game.context)
        self._game, self._board, self._hood = game, board, Hood()
        self._typed = deque[Bindable]()
        self._level_start = ""  # The moves that led to this level, where a game has several.
        self._undos: list[tuple[str, str]] = []  # The moves and the level's start, as they were.
        self._before: str | None = None  # The moves before those under way, unless it is an undo.

    def view(self) -> Play:
        game, notice = self._game, _waiting(self._game)
        if not (game.moves or notice):
            on_touch = self.context.on_touch
            how = tr("Each swipe is one move.") if on_touch else tr("Each key is one move.")
            notice = Text(paragraph(how, tr("This game is not ranked.")), "accent")
        labels: dict[Bindable, str] = {
            Action.HOOD: tr("close"),
            Action.UNDO: tr("undo"),
            Action.RESTART: tr("restart"),
            Action.HELP: tr("help"),
            Action.BACK: tr("back"),
        }
        hints = self.move_hint(tr("move")), *self.bound_hints(labels)
        play = Play(game.lesson.title, self._board, game.panel(), hints, notice)
        return _with_own_hint(self._hood.added_to(play), self._hood)

    def act(self, action: Bindable) -> Request:
        if action == Action.BACK:
            return Pop()
        if action == Action.HELP:
            keys: dict[Bindable, str] = {
                Action.UNDO: later("Undo"),
                Action.RESTART: later("Restart"),
                Action.HOOD: later("See your data"),
                Action.BACK: later("Back to the lesson"),
            }
            return Push(_help(self._game, tr("Walk and push"), keys))
        if action == Action.HOOD:
            self._hood.toggle(self._board)
        elif action in (*DIRECTIONS, Action.UNDO, Action.RESTART):
            self._typed.append(action)
            self.resume()
        return None

    def touch(self, cell: Point, dropped: bool = False) -> Request:
        """Take one step towards the cell that was clicked."""
        dx, dy = cell.x - self._board.focus.x, cell.y - self._board.focus.y
        way = max(Direction, key=lambda way: way.dx * dx + way.dy * dy)
        return self.act(Action[way.name]) if (dx or dy) and not dropped else None

    def resume(self) -> None:
        game = self._game
        while self._typed and not game.is_busy:
            action = self._typed.popleft()
            self._before = None if action == Action.UNDO else game.moves
            if action in DIRECTIONS:
                game.send(game.moves + LETTERS[DIRECTIONS[action]])
            elif action == Action.RESTART:
                game.send(self._level_start)
            elif self._undos:
                moves, self._level_start = self._undos.pop()
                game.send(moves)
        self.deadline = game.next_look() if game.is_busy else None

    def tick(self) -> Request:
        game, now, field = self._game, self.context.clock(), self._game.turn.scene.field
        if game.collect():
            board = board_after(self._board, game.turn.scene.field, now, 0)
            assert isinstance(board, SokobanScene), "an exercise keeps to one kind of field"
            if self._before is not None and game.turn.scene.field != field:
                self._undos.append((self._before, self._level_start))
                self._level_start = self._level_start if board is self._board else game.moves
            self._board, board.panel = board, game.exhibits()
            if game.is_over:
                return Push(Result(game))
        self.resume()
        return None

    def closed(self) -> None:
        self._game.stop()


class Result(ResultDialog):
    """Says how the game ended and what it cost, or else what went wrong in the student's code."""

    def __init__(self, game: OwnGame) -> None:
        super().__init__(game.context, _DEAF_TIME)
        self._game = game

    def widgets(self) -> tuple[Widget, ...]:
        again, back = (
            Button(Action.YES, tr("Play again")),
            Button(Action.NO, tr("Back to the lesson")),
        )
        if failure := self._game.failure:
            lines = [Text(failure.message.replace("`", ""))]
            if failure.line:
                lines.append(Text(tr("Line {number} of your file:", number=failure.line), "quiet"))
                lines.append(Text(failure.line_text.strip(), "accent"))
            return *lines, back, again
        totals = self._game.totals()
        note = Text(tr("Your own code runs this game, so it is not ranked or saved."), "quiet")
        cause = self._game.turn.cause
        why = [Text(sentence(cause_text(Died(0, Cause(cause)))))] if cause else []
        onward = [Button(Action.NEXT, tr("Next lesson"))] if self._game.leave_for_next else []
        return *why, *([totals] if totals.rows else []), note, again, *onward, back

    def view(self) -> Dialog:
        if self._game.failure:
            title, tone = tr("Your code stopped the game"), "bad"
        else:
            title, tone = (
                (tr("You win!"), "good") if self._game.turn.won else (tr("Game over"), "bad")
            )
        hints = self.hint(Action.ACCEPT, tr("choose")), self.leave_hint()
        return Dialog(title, self.widgets(), self.focus, hints, tone, is_about_board=True)

    def act(self, action: Bindable) -> Request:
        game = self._game
        if action == Action.YES and not self.is_deaf:
            again = game.lesson, game.source, game.leave_for_next
            return Pop(lambda: Replace(RewardScreen(self.context, *again)))
        if action == Action.NEXT and not self.is_deaf:
            return Pop(lambda: Pop(lambda: game.leave_for_next))
        return super().act(Action.BACK if action == Action.NO else action)


def _waiting(game: OwnGame) -> Text | None:
    return Text(tr("Waiting for your code.")) if game.waited > _SLOW_ANSWER else None


def _with_own_hint(play: Play, hood: Hood) -> Play:
    """Rename the key for "how it works", and put it first, where a short line still has it."""
    label = tr("close") if hood.is_open else tr("your data")
    own = [hint._replace(label=label) for hint in play.hints if hint.id == Action.HOOD]
    return play._replace(hints=(*own, *(hint for hint in play.hints if hint.id != Action.HOOD)))


def _help(game: OwnGame, move: str, keys: dict[Bindable, str]) -> Help:
    text = paragraph(
        game.lesson.reward_text.replace("`", ""),
        tr("Your own code runs this game, so it is not ranked or saved."),
    )
    return Help(game.context, game.lesson.title, text, move, keys)

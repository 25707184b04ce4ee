"""A local match of Snake: its rounds and their winners, and the screen on which they are played."""

from gridcade._core.geometry import Direction
from gridcade._core.language import tr
from gridcade._core.text import paragraph
from gridcade._games.snake.board import SnakeBoard
from gridcade._games.snake.match.panel import MatchPanel, follow_the_living, match_board
from gridcade._games.snake.match.past_rounds import keep_round
from gridcade._games.snake.match.replays import replay_of
from gridcade._games.snake.match.seats import KEYS, Seats, steering
from gridcade._games.snake.match.standings import Scoresheet, Standings
from gridcade._games.snake.screens.dialogs import PLAY_KEYS
from gridcade._games.snake.screens.pace import HeldKey, PacedScreen
from gridcade._games.snake.speed import Speed
from gridcade._games.snake.thinking import Thinking
from gridcade._games.snake.words import describe, describe_basics, describe_twists, mode_explanation
from gridcade._ui.actions import DIRECTIONS, Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Push, Replace, Request
from gridcade._ui.screens.dialogs import Help
from gridcade._ui.view import Play
from gridcade.snake import Died, Game, Restarted
from gridcade.snake._facade import Contest, Variant, face_the_open, is_exact, make_bot, match_mode

# With every person out, the bots finish the round this many times as fast.
_HURRY = 6
# Skipping to the result makes moves in batches, with a short pause between for key presses.
_SKIPPED_MOVES, _SKIP_TIME = 20, 0.01
_SKIP_WAIT = 0.002  # Seconds to wait for a user's bot between two moves of a batch.
_REST_TIME = 2  # Seconds that a person's snake waits for a key after it respawns.


def match_help(
    context: Context,
    variant: Variant,
    seats: Seats,
    mode: str,
    keys: dict[Bindable, str] = PLAY_KEYS,
) -> Help:
    text = paragraph(mode_explanation(mode), describe(variant))
    if is_exact(variant.rules):  # It has too many rules for one paragraph.
        panel = tr("The panel shows each snake's length and energy.")
        rules = paragraph(mode_explanation(mode), describe_basics(variant))
        text = "\n".join([rules, paragraph(describe_twists(variant.rules), panel)])
    if seats.players == 1:
        return Help(context, tr("Versus"), text, tr("Steer"), keys)
    sets = zip(map(tr, KEYS), seats.names()[: seats.players], strict=False)
    return Help(context, tr("Versus"), text, "", keys, *sets)


class Match:
    """A series of rounds between the same snakes, until one has won enough of them."""

    def __init__(self, variant: Variant, seats: Seats, wins_needed: int, seed: int) -> None:
        self.variant, self.seats, self.wins_needed = variant, seats, wins_needed
        self.round = 0
        self.wins = [0] * seats.snakes
        self._seed = seed

    @property
    def champion(self) -> int | None:
        return self.wins.index(self.wins_needed) if self.wins_needed in self.wins else None

    def next_round(self, move_limit: int | None = None) -> tuple[Contest, SnakeBoard]:
        if self.champion is not None:
            self.round, self.wins = 0, [0] * len(self.wins)
        game = Game(self.variant.rules, seed=self._seed, snakes=self.seats.snakes)
        self.round, self._seed = self.round + 1, (self._seed + 1) % (1 << 64)
        for snake in game.snakes[: self.seats.players]:
            face_the_open(game, snake)
        board = match_board(game, self.variant.look, self.seats)
        # What a user's bot prints would land on the board.
        bots = [make_bot(name, move_limit, quiet=True) for name in self.seats.bots]
        return Contest(game, [*[None] * self.seats.players, *bots]), board

    def score(self, contest: Contest) -> None:
        if contest.winner is not None:
            self.wins[contest.winner] += 1


class MatchPlay(PacedScreen):
    """Plays one round between the people at this keyboard and any bots."""

    def __init__(self, context: Context, match: Match, speed: Speed) -> None:
        self._match = match
        self._contest, board = match.next_round(context.move_limit)
        super().__init__(context, board, speed)
        self._game, self._panel = self._contest.game, MatchPanel(board, match.seats.short_names())
        self._people = board.game.snakes[: match.seats.players]
        self._ready: set[int] = set()  # In a turn-based match, players who have chosen a move.
        self._resting: set[int] = set()  # Players who have respawned and not yet moved.
        self._keys = [HeldKey() for _ in self._people]
        self._is_skipping = False
        self.bots = self._thinking = Thinking(self._contest, context.tracebacks, self.interval)
        self.start_countdown()
        self._panel.follow((), is_over=False)

    def view(self) -> Play:
        panel, contest = self._panel, self._contest
        pace = None if self.speed.by_turns else self.speed.pace(self._game)
        on_touch = self.context.on_touch
        notice = None if contest.over else panel.notice(self.countdown, contest.deaths, on_touch)
        may_skip = self._may_skip() and not self._contest.over
        skip = [self.hint(Action.ACCEPT, tr("skip to the result"))] if may_skip else []
        return self.play(panel.title(self._match.round, pace), panel.stats(), notice, *skip)

    def claim_key(self, key: str, pad: int) -> bool:
        """Handle each player's own steering keys, and return whether the key was used."""
        among = Action.SPEED, Action.ACCEPT
        if self._may_skip() and self.context.keys.action(key, among) == Action.ACCEPT:
            self.act(Action.ACCEPT)
            return True
        if len(self._people) < 2:
            return False
        player, way = steering(key, pad)
        if way and player < len(self._people):
            self._turn(player, way)
        # Swallow Q, which is too easy to hit by accident beside W and A.
        return way is not None or key == "q"

    def act(self, action: Bindable) -> Request:
        if action in DIRECTIONS and len(self._people) == 1:
            self._turn(0, DIRECTIONS[action])
            self.skip_countdown()
        if action == Action.ACCEPT and self._may_skip():
            self._is_skipping = True
            self.skip_countdown()
            self.resume()
        return super().act(action)

    def help(self) -> Help:
        rules = self._game.rules
        variant = self._match.variant._replace(rules=rules)
        return match_help(self.context, variant, self._match.seats, match_mode(rules))

    def is_steered(self) -> bool:
        return any(snake.alive for snake in self._people)

    def interval(self) -> float:
        if self._is_skipping:
            return _SKIP_TIME
        return super().interval() / (_HURRY if self._people and self._may_skip() else 1)

    def step(self, now: float) -> Request:
        contest, board = self._contest, self._board
        self._ready.clear()
        self._start_waiting_snakes()
        pause_at = self.context.clock() + _SKIP_TIME  # Bots that search make a batch shorter.
        for _ in range(_SKIPPED_MOVES if self._is_skipping else 1):
            board.follow(self._thinking.step(), now, self.interval())
            is_done = contest.over or not self._is_skipping or self.context.clock() > pause_at
            if is_done or not self._thinking.is_ready(_SKIP_WAIT):
                break
        for event in board.events:
            if isinstance(event, Restarted):
                self._resting.add(event.snake)
            if isinstance(event, Died) and event.snake < len(self._people):
                self._keys[event.snake].ignore_until_released()
        self._resting &= {snake.number for snake in self._people if snake.waiting}
        follow_the_living(board)
        self._panel.follow(board.events, contest.over)
        return self._finish() if contest.over else None

    def _start_waiting_snakes(self) -> None:
        """Start respawned snakes that have waited too long, or they could never lose."""
        if self.speed.by_turns:
            return
        game = self._game
        for number in self._resting:
            snake = game.snakes[number]
            if game.steps - self._panel.started_at[number] >= _REST_TIME * self.speed.pace(game):
                safe = (way for way in (snake.heading, *Direction) if snake.is_safe(way))
                snake.turn(next(safe, snake.heading))

    def _finish(self) -> Request:
        match, contest = self._match, self._contest
        match.score(contest)
        replay = replay_of(contest, match.variant, match.seats, self.speed.counted)
        keep_round(self.context.store, replay)
        sheet = Scoresheet(
            *(match.seats, self._game.snakes, match.round, contest.winner, match.champion),
            *(match.wins, match.wins_needed, contest.faults, is_exact(self._game.rules)),
        )
        return Push(Standings(self.context, sheet, replay, self._next_round))

    def _next_round(self) -> Request:
        return Replace(MatchPlay(self.context, self._match, self.speed))

    def _may_skip(self) -> bool:
        """Whether the rest of the round may be skipped, because every person is out of it."""
        return not self._board.playing(self._board.people)

    def _turn(self, player: int, way: Direction) -> None:
        if not self._keys[player].counts(way, self.context.clock()):
            return
        if not self._people[player].turn(way):
            return
        self._resting.discard(player)
        if self.by_turns:
            self._ready.add(player)
            if all(snake.number in self._ready for snake in self._people if snake.alive):
                self.deadline = self.context.clock()

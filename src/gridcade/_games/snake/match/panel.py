"""What a round shows, in local and network play and in replays: its board, scores and notices."""

from collections.abc import Iterable, Sequence

from gridcade._core.colours import mix
from gridcade._core.language import tr
from gridcade._games.snake.board import SnakeBoard
from gridcade._games.snake.match.seats import KEYS, Seats
from gridcade._games.snake.speed import has_a_clock, time_left
from gridcade._games.snake.words import cause_text
from gridcade._ui.view import Stat, Text
from gridcade.snake import Died, Restarted, Snake
from gridcade.snake._facade import (
    COLOURS,
    GameState,
    Look,
    hunger_limit,
    is_exact,
    moves_to_starve,
    round_length,
)

NEWS_MOVES = 20  # For how many moves a death notice, or a new snake's name tag, is shown.


class MatchPanel:
    """Makes the text around a match's field, for the people at this screen."""

    def __init__(self, board: SnakeBoard, names: Sequence[str]) -> None:
        self._board, self._game, self._names = board, board.game, names
        self._people = [board.game.snakes[number] for number in board.people]
        self.started_at = [-NEWS_MOVES] * len(names)  # When each snake last respawned.

    def follow(self, events: Iterable[object], is_over: bool) -> None:
        """Put names by the heads before and after a round, and when a player respawns."""
        game = self._game
        for event in events:
            if isinstance(event, Restarted):
                self.started_at[event.snake] = game.steps
        back = [
            snake
            for snake in self._people
            if snake.waiting or game.steps - self.started_at[snake.number] < NEWS_MOVES
        ]
        named = game.snakes if not game.steps or is_over else back
        self._board.labels = {s.number: self._names[s.number] for s in named if s.on_field}

    def title(self, round_number: int, pace: float | None) -> str:
        """Return the round's title. `pace` is in moves a second, or None if turn-based."""
        game, title = self._game, tr("Round {round}", round=round_number)
        return f"{time_left(game, pace)}  {title}" if has_a_clock(game) else title

    def stats(self) -> tuple[Stat, ...]:
        return tuple(
            snake_stat(self._game, snake, name, self._tally(snake))
            for snake, name in zip(self._game.snakes, self._names, strict=True)
        )

    def notice(
        self, countdown: int, deaths: Sequence[tuple[int, Died]], on_touch: bool
    ) -> Text | None:
        """The message to show while the round is under way, if any."""
        game, names = self._game, self._names
        ready = [tr("Get ready: {count}", count=countdown)] if countdown else []
        if not game.steps and on_touch and len(self._people) == 1:
            return Text("   ".join([*ready, tr("Swipe to steer.")]))
        if not game.steps and self._people:
            keys = zip(self._people, KEYS, strict=False)
            return Text("   ".join([*ready, *(f"{names[s.number]}: {tr(k)}" for s, k in keys)]))
        if ready:
            return Text(ready[0])
        if waiting := [names[snake.number] for snake in self._people if snake.waiting]:
            return Text(tr("{waiting}: steer to go on.", waiting=", ".join(waiting)))
        if hungry := [names[snake.number] for snake in self._people if self._is_starving(snake)]:
            return Text(tr("{names}: eat soon, or starve.", names=", ".join(hungry)), "bad")
        if game.rules.mode == "feast" and game.steps >= round_length(game.rules):
            return Text(tr("A tie: the next to lead wins."))
        return latest_death(deaths, game.steps, names)

    def _tally(self, snake: Snake) -> str:
        """A snake's score, or its count of meals where eating wins the round."""
        rules = self._game.rules
        tally = str(snake.eaten if rules.food_to_win else snake.score)
        if len(self._names) <= 4 and rules.health > 1:
            tally += f"/{snake.health}"
        return f"{tally} x{snake.lives}" if len(self._names) <= 4 and rules.lives > 1 else tally

    def _is_starving(self, snake: Snake) -> bool:
        is_late = 3 * moves_to_starve(self._game, snake) < hunger_limit(self._game.rules)
        return snake.alive and is_late


def snake_stat(game: GameState, snake: Snake, name: str, score: str) -> Stat:
    """A snake's entry on the panel: its score, or in exact rules its length and its energy."""
    if not is_exact(game.rules):
        return Stat(name, score, name_colour(snake))
    energy = moves_to_starve(game, snake) if snake.alive else 0
    charge = 100 * energy // hunger_limit(game.rules)
    return Stat(name, str(len(snake)), name_colour(snake), charge=charge)


def latest_death(
    deaths: Sequence[tuple[int, Died]], step: int, names: Sequence[str]
) -> Text | None:
    """Return a notice of the last death, if it is recent. `deaths` has (step, event) pairs."""
    if not deaths or step - deaths[-1][0] >= NEWS_MOVES:
        return None
    death = deaths[-1][1]
    return Text(
        tr("{name} dies. {cause}", name=names[death.snake], cause=cause_text(death, names)), "bad"
    )


def name_colour(snake: Snake) -> str:
    """The colour of a snake's name on the panel, faded a little once it is dead."""
    colour = COLOURS[snake.number]
    return colour if snake.alive else mix(colour, "ground", 0.3)


def match_board(game: GameState, look: Look, seats: Seats) -> SnakeBoard:
    board = SnakeBoard(game, look)
    board.people = tuple(range(seats.players))
    board.colour_by_seat()
    return board


def follow_the_living(board: SnakeBoard) -> None:
    """Move the view to a living snake once the one that it follows is out for good."""
    if not board.playing([board.followed]):
        board.followed = next((s.number for s in board.game.snakes if s.alive), board.followed)

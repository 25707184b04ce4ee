"""Replays and saves of a one-player game: writing, reading, verifying and playing them back."""

import re
from typing import Any, NamedTuple

from gridcade import snake
from gridcade._core.errors import GridcadeError, quote
from gridcade._core.geometry import BY_LETTER
from gridcade._core.language import tr, trn
from gridcade._core.options import (
    MAX_SPEED,
    MIN_SPEED,
    TURN_BASED,
    check_choice,
    check_number,
    check_whole,
)
from gridcade._games.snake.board import SnakeBoard
from gridcade._games.snake.records.daily_rules import are_the_rules_of, daily_seed
from gridcade._games.snake.records.variant_data import variant_from_data, variant_to_data
from gridcade._games.snake.speed import Speed
from gridcade._games.snake.words import table_name
from gridcade._store.fields import require
from gridcade._store.replay_file import common_fields
from gridcade._ui.replays import Playback
from gridcade._ui.view import Stat
from gridcade.snake._facade import Variant, moves_of


class SnakeReplay(NamedTuple):
    """A recorded game of one snake: its set-up, its moves and its result."""

    variant: Variant
    seed: int
    speed: float  # The slowest speed that was chosen while the snake moved.
    moves: str = ""  # One of u, r, d and l for each step, or . for a step spent waiting.
    daily: str = ""  # The date, if this is a daily challenge.
    player: str = ""
    date: str = ""
    assisted: bool = False
    score: int = 0
    length: int = 0
    outcome: str | None = None

    def with_result(self, game: snake.Game) -> "SnakeReplay":
        outcome = game.outcome.value if game.outcome else None
        score, length = game.snake.score, len(game.snake)
        return self._replace(moves=moves_of(game), score=score, length=length, outcome=outcome)

    @property
    def file_stem(self) -> str:
        return self.variant.name

    def fields(self) -> dict[str, Any]:
        rest = {key: getattr(self, key) for key in ("daily", "score", "length", "outcome")}
        return set_up_fields(self.variant, self.seed, self.speed) | rest

    def name(self) -> str:
        return table_name(self.variant, self.speed, self.daily)

    def result(self) -> str:
        return trn(
            "score {score}, length {length}, {count} move",
            "score {score}, length {length}, {count} moves",
            len(self.moves),
            score=self.score,
            length=self.length,
        )

    def playback(self, position: int = 0) -> Playback:
        return SnakePlayback(self, position)

    def verify(self) -> None:
        game = snake.Game(self.variant.rules, seed=self.seed)
        for number, letter in enumerate(self.moves, 1):
            game.step(BY_LETTER.get(letter))
            if game.steps < number or moves_of(game, -1) != letter:
                raise impossible_move(number)
        real = self.with_result(game)
        for field in ("score", "length", "outcome"):
            if (claimed := getattr(self, field)) != (found := getattr(real, field)):
                raise false_claim(field, claimed, found)
        if self.daily and self.seed != daily_seed(self.daily):
            raise GridcadeError(
                tr("its seed is not that of the daily challenge of {daily}", daily=self.daily)
            )
        if self.daily and not are_the_rules_of(self.daily, self.variant.rules):
            raise GridcadeError(
                tr("its rules are not those of the daily challenge of {daily}", daily=self.daily)
            )


class SoloBoard(SnakeBoard):
    """The board of a game that is played on this machine, and so can be stepped."""

    game: snake.Game


class SnakePlayback(Playback):
    """A game's replay as the viewer steps through it."""

    board: SoloBoard

    def __init__(self, replay: SnakeReplay, position: int) -> None:
        self._replay = replay
        super().__init__(replay.moves, position)

    def pace(self) -> float:
        return Speed.from_counted(self._replay.speed).pace(self.board.game)

    def tally(self) -> tuple[Stat, ...]:
        game = self.board.game
        score = Stat(tr("Score"), str(game.snake.score))
        if game.snake.energy is None:
            return (score,)
        return Stat(tr("Energy"), str(game.snake.energy)), score

    def set_up(self, position: int) -> None:
        self.board = snake_board(self._replay, position)

    def make_move(self, letter: str, now: float, interval: float) -> None:
        board = self.board
        board.follow(board.game.step(BY_LETTER.get(letter)), now, interval)
        if board.game.outcome is snake.Outcome.CRASHED and board.look.skeleton:
            board.bones = len(board.game.snake) - 1


def snake_board(replay: SnakeReplay, position: int | None = None) -> SoloBoard:
    """The board after `position` moves of a replay, or after all of them."""
    board = SoloBoard(snake.Game(replay.variant.rules, seed=replay.seed), replay.variant.look)
    moves = replay.moves[:position]
    for number, letter in enumerate(moves, 1):
        events = board.game.step(BY_LETTER.get(letter))
        # For speed, skip the board's animation of plain moves, except for the last three.
        if (
            len(events) != 1
            or board.hurt
            or type(events[0]) is not snake.Moved
            or number > len(moves) - 3
        ):
            board.follow(events, float("-inf"), 1)
    return board


def read_replay(data: dict[str, Any]) -> SnakeReplay:
    common = shared_fields(data)
    _check_pattern(data, "daily", r"([0-9]{4}-[0-9]{2}-[0-9]{2})?")
    for key in ("score", "length"):
        check_whole(key, data.get(key), 0, 2**53)
    if data.get("outcome") is not None:
        check_choice("outcome", data["outcome"], [outcome.value for outcome in snake.Outcome])
    variant = variant_from_data(data.get("variant"))
    snake.Game(variant.rules, seed=common["seed"])  # Raises if no game can start with these.
    fields = {key: data[key] for key in ("daily", "score", "length")}
    return SnakeReplay(variant, outcome=data.get("outcome"), **fields, **common)


def set_up_fields(variant: Variant, seed: int, speed: float) -> dict[str, Any]:
    """Return a replay's first fields. The seed is text, as JSON readers may round 64 bits."""
    return {"game": "snake", "variant": variant_to_data(variant), "seed": str(seed), "speed": speed}


def shared_fields(data: dict[str, Any]) -> dict[str, Any]:
    """Check and return the fields that a lone snake's replay and a match's both have."""
    common = common_fields(data, "urdl.")
    _check_pattern(data, "seed", r"-?[0-9]{1,20}")
    check_number("speed", data.get("speed"), MIN_SPEED, MAX_SPEED)
    return common | {"seed": int(data["seed"]), "speed": data["speed"]}


def _check_pattern(data: dict[str, Any], key: str, pattern: str) -> None:
    if not isinstance(data.get(key), str) or not re.fullmatch(pattern, data[key]):
        raise bad_field(key, data.get(key))


def bad_field(key: str, value: object) -> GridcadeError:
    return GridcadeError(tr("{key} cannot be {value}", key=key, value=quote(value)))


def impossible_move(number: int) -> GridcadeError:
    return GridcadeError(tr("move {number} could not have been made", number=number))


def false_claim(field: str, claimed: object, found: object) -> GridcadeError:
    return GridcadeError(
        tr(
            "it claims the {field} {claimed}, but its moves give {found}",
            field=field,
            claimed=claimed,
            found=found,
        )
    )


def saved_game(state: dict[str, Any], moves: str) -> tuple[SnakeReplay, Speed]:
    """The replay and speed that a save holds. Raises if its moves cannot all be played."""
    replay = read_replay(state | {"moves": moves})
    check_number("speed", state.get("chosen_speed"), TURN_BASED, MAX_SPEED)
    game = snake.Game(replay.variant.rules, seed=replay.seed)
    for letter in replay.moves:
        game.step(BY_LETTER.get(letter))
    require(game.steps == len(replay.moves))
    return replay, Speed(state["chosen_speed"])

"""Replays of a round of a match: writing, reading, verifying and playing them back."""

import math
from typing import Any, NamedTuple

from gridcade._core.errors import quote
from gridcade._core.geometry import BY_LETTER
from gridcade._core.language import tr, trn
from gridcade._core.options import check_text, check_whole
from gridcade._core.text import printable
from gridcade._games.snake.board import SnakeBoard
from gridcade._games.snake.match.panel import (
    NEWS_MOVES,
    follow_the_living,
    latest_death,
    match_board,
    snake_stat,
)
from gridcade._games.snake.match.seats import MOST_SNAKES, Seats, without_folder
from gridcade._games.snake.records.replays import (
    bad_field,
    false_claim,
    impossible_move,
    set_up_fields,
    shared_fields,
)
from gridcade._games.snake.records.variant_data import variant_from_data
from gridcade._games.snake.speed import Speed
from gridcade._games.snake.words import game_name
from gridcade._store.fields import table_of
from gridcade._store.replay_file import timestamp
from gridcade._ui.replays import Playback
from gridcade._ui.settings import LONGEST_NAME
from gridcade._ui.view import Stat, Text
from gridcade.snake import Event, Game
from gridcade.snake._facade import Contest, Variant, match_mode, moves_of


class MatchReplay(NamedTuple):
    """A recorded round: its set-up, its seats, every snake's moves and the result."""

    variant: Variant
    seed: int
    speed: float
    seats: Seats
    moves: str  # For each step, a letter for each snake.
    forfeits: tuple[int | None, ...]  # For each snake, the steps made before its bot failed.
    claims: dict[str, Any]  # The result, as `result_of` gives it.
    player: str = ""
    date: str = ""
    assisted: bool = False

    @property
    def file_stem(self) -> str:
        return "-".join(dict.fromkeys([self.variant.name, str(self.variant.rules.mode)]))

    def fields(self) -> dict[str, Any]:
        seats = self.seats
        people = [seats.given_name(player) for player in range(seats.players)]
        match = {"people": people, "bots": list(seats.bots), "forfeits": list(self.forfeits)}
        return set_up_fields(self.variant, self.seed, self.speed) | {"match": match} | self.claims

    def name(self) -> str:
        return game_name(match_mode(self.variant.rules), self.variant.title)

    def result(self) -> str:
        scores = zip(self.seats.names(), self.claims["scores"], strict=True)
        return trn(
            "{verdict} after {count} move ({scores})",
            "{verdict} after {count} moves ({scores})",
            len(self.moves) // self.seats.snakes,
            verdict=self.verdict(),
            scores=", ".join(f"{name}: {score}" for name, score in scores),
        )

    def verdict(self) -> str:
        winner, names = self.claims["winner"], self.seats.names()
        if winner is None:
            return tr("Game over") if len(names) == 1 else tr("A draw")
        return tr("{name} wins", name=names[winner])

    def playback(self, position: int = 0) -> Playback:
        return MatchPlayback(self, position)

    def steps(self) -> list[str]:
        """Split the moves into steps. A forfeit that ended the round adds an empty step."""
        count = self.seats.snakes
        steps = [self.moves[start : start + count] for start in range(0, len(self.moves), count)]
        return [*steps, ""] if len(steps) in self.forfeits else steps

    def start(self) -> Contest:
        count = self.seats.snakes
        return Contest(Game(self.variant.rules, seed=self.seed, snakes=count), [None] * count)

    def play_step(self, contest: Contest, letters: str) -> list[Event]:
        game = contest.game
        failed = [
            s.number for s in game.snakes if s.alive and self.forfeits[s.number] == game.steps
        ]
        return contest.play([BY_LETTER.get(letter) for letter in letters], failed)

    def verify(self) -> None:
        contest, count = self.start(), self.seats.snakes
        for number, letters in enumerate(self.steps(), 1):
            was_over, made = contest.over, contest.game.steps * count
            self.play_step(contest, letters)
            if was_over or moves_of(contest.game, made) != letters:
                raise impossible_move(number)
        for field, found in result_of(contest).items():
            if self.claims[field] != found:
                raise false_claim(field, quote(self.claims[field]), quote(found))


def result_of(contest: Contest) -> dict[str, Any]:
    game = contest.game
    outcome = game.outcome.value if game.outcome else "stalled" if contest.is_stalled else None
    return {
        "outcome": outcome,
        "winner": contest.winner,
        "scores": [snake.score for snake in game.snakes],
        "deaths": contest.deaths_as_data(),
    }


def replay_of(contest: Contest, variant: Variant, seats: Seats, speed: float) -> MatchReplay:
    game = contest.game
    seats = seats._replace(bots=tuple(map(without_folder, seats.bots)))
    forfeits = tuple(map(contest.forfeits.get, range(seats.snakes)))
    # Version 2 of the replay format sets `fair_starts` for every match.
    set_up = variant._replace(rules=game.rules, fair_starts=True), game.seed, speed, seats
    players = ", ".join(seats.names())
    return MatchReplay(*set_up, moves_of(game), forfeits, result_of(contest), players, timestamp())


class MatchPlayback(Playback):
    """A round's replay as the viewer steps through it."""

    board: SnakeBoard

    def __init__(self, replay: MatchReplay, position: int) -> None:
        self._replay = replay
        super().__init__(replay.steps(), position)

    def pace(self) -> float:
        return Speed.from_counted(self._replay.speed).pace(self.board.game)

    def tally(self) -> tuple[Stat, ...]:
        game, names = self.board.game, self._replay.seats.short_names()
        snakes = game.snakes
        ranked = sorted(range(len(snakes)), key=lambda number: -snakes[number].score)
        return tuple(
            snake_stat(game, snake, name, str(snake.score))._replace(
                place=ranked.index(snake.number) + 1
            )
            for snake, name in zip(snakes, names, strict=True)
        )

    def notice(self) -> Text | None:
        death = latest_death(
            self._contest.deaths, self.board.game.steps, self._replay.seats.names()
        )
        if self.position < self.length:
            return death
        verdict = self._replay.verdict()
        return Text(f"{death.text}. {verdict}." if death else verdict, "good")

    def set_up(self, position: int) -> None:
        replay = self._replay
        self._contest = replay.start()
        self.board = match_board(self._contest.game, replay.variant.look, replay.seats)
        self.board.labels = dict(enumerate(replay.seats.short_names()))
        for letters in self.moves[:position]:
            self.make_move(letters, -math.inf, 1)

    def make_move(self, letter: str, now: float, interval: float) -> None:
        board = self.board
        board.follow(self._replay.play_step(self._contest, letter), now, interval)
        follow_the_living(board)
        if board.game.steps == NEWS_MOVES:
            board.labels = {}
        if self._contest.over:
            names = self._replay.seats.short_names()
            board.labels = {s.number: names[s.number] for s in board.game.snakes if s.on_field}


def read_match_replay(data: dict[str, Any]) -> MatchReplay:
    common, match = shared_fields(data), table_of(data.get("match"), "match")
    people, bots = _names(match, "people"), _names(match, "bots")
    seats = Seats(len(people), bots, people)
    forfeits, scores = _list(match, "forfeits", seats.snakes), _list(data, "scores", seats.snakes)
    for number in (*scores, *(step for step in forfeits if step is not None)):
        check_whole("scores, forfeits", number, 0, 2**53)
    if data.get("winner") is not None:
        check_whole("winner", data["winner"], 0, seats.snakes - 1)
    claims = {key: data.get(key) for key in ("outcome", "winner", "scores", "deaths")}
    variant = variant_from_data(data.get("variant"), is_match=True)
    replay = MatchReplay(variant, seats=seats, forfeits=tuple(forfeits), claims=claims, **common)
    replay.start()  # Raises if no game can start with these rules.
    return replay


def _list(table: dict[str, Any], key: str, length: int | None = None) -> list[Any]:
    items = table.get(key)
    if not isinstance(items, list) or len(items) > MOST_SNAKES or length not in (None, len(items)):
        raise bad_field(key, items)
    return items


def _names(table: dict[str, Any], key: str) -> tuple[str, ...]:
    names = _list(table, key)
    for name in names:
        check_text(key, name)
    return tuple(printable(name[:LONGEST_NAME]) for name in names)

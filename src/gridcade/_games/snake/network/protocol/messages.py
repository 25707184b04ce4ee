"""The protocol's `lobby`, `result` and `turn` messages as values, and how they are read."""

from typing import NamedTuple

from gridcade._core.geometry import MAX_SIDE, Direction
from gridcade._core.options import MAX_SPEED, MIN_SPEED
from gridcade._games.snake.network.protocol import limits
from gridcade._games.snake.network.protocol.limits import LONGEST_WAIT_MS, MOST_ROUNDS
from gridcade._games.snake.network.protocol.names import plain_text
from gridcade._games.snake.network.protocol.wire import Fields, ProtocolError
from gridcade.snake import Outcome
from gridcade.snake._facade import MODES, TWISTS

_KINDS = ("guest", "local", "bot")
_OUTCOMES = ("stalled", *(outcome.value for outcome in Outcome))
_LONGEST_TITLE = 80
_MOST_TWISTS = 100  # A later release may have more.


class GameInfo(NamedTuple):
    """The game that the next round will be, as the lobby shows it."""

    variant: str
    title: str
    mode: str
    map: str
    width: int
    height: int
    twists: tuple[str, ...]
    speed: float
    wins_needed: int


class Entrant(NamedTuple):
    """The person or bot who steers a snake in a round."""

    id: int
    name: str
    kind: str
    wins: int
    number: int  # A person's, as in "Player 3". It is 0 for a bot, or if the host gives none.


class Player(NamedTuple):
    """A person or bot who has a seat in the next round."""

    id: int
    name: str
    kind: str
    wins: int
    number: int
    colour: str
    pattern: int
    ready: bool
    away: bool
    lost_seat: str  # Why the player lost a seat earlier, or "".


class Watcher(NamedTuple):
    """A person who has no seat. One who is `queued` waits for one."""

    id: int
    name: str
    number: int
    away: bool
    queued: bool
    lost_seat: str


class LobbyState(NamedTuple):
    """Who is at the match, and what it is waiting for."""

    playing: bool
    auto: bool
    starts_in_ms: int | None
    game: GameInfo
    players: tuple[Player, ...]
    watchers: tuple[Watcher, ...]


class RoundResult(NamedTuple):
    """How a round ended. `winner` and `champion` are indexes of snakes."""

    round: int
    outcome: str
    winner: int | None
    wins: tuple[int, ...]
    champion: int | None


class TurnRequest(NamedTuple):
    """A turn that a person asks the host to make."""

    way: Direction
    id: int
    step: int  # The move for which it is meant.


def read_title(fields: Fields, key: str) -> str:
    return plain_text(fields.text(key), _LONGEST_TITLE)


def read_entrant(fields: Fields) -> Entrant:
    name, kind = plain_text(fields.text("name")), fields.choice("kind", _KINDS)
    wins = fields.whole("wins", 0, MOST_ROUNDS)
    return Entrant(fields.whole("id"), name, kind, wins, _read_number(fields))


def read_lobby(message: Fields) -> LobbyState:
    return LobbyState(
        message.flag("playing"),
        message.flag("auto"),
        message.whole_or_null("starts_in_ms", LONGEST_WAIT_MS),
        _read_game(message.nested("game")),
        tuple(map(_read_player, message.nested_list("players", limits.MOST_SNAKES))),
        tuple(map(_read_watcher, message.nested_list("watchers", limits.MOST_MEMBERS))),
    )


def read_result(message: Fields, snakes: int) -> RoundResult:
    wins = message.items("wins", snakes, snakes)
    if not all(type(count) is int and 0 <= count <= MOST_ROUNDS for count in wins):
        raise ProtocolError("wins")
    return RoundResult(
        message.whole("round", 1, MOST_ROUNDS),
        message.choice("outcome", _OUTCOMES),
        message.whole_or_null("winner", snakes - 1),
        tuple(wins),
        message.whole_or_null("champion", snakes - 1),
    )


def _read_game(game: Fields) -> GameInfo:
    twists = game.items("twists", _MOST_TWISTS)
    return GameInfo(
        read_title(game, "variant"),
        read_title(game, "title"),
        game.choice("mode", MODES),
        read_title(game, "map"),
        game.whole("width", 2, MAX_SIDE),
        game.whole("height", 2, MAX_SIDE),
        tuple(name for name in TWISTS if name in twists),
        game.number("speed", MIN_SPEED, MAX_SPEED),
        game.whole("wins_needed", 1, MOST_ROUNDS),
    )


def _read_player(player: Fields) -> Player:
    looks = player.colour("colour"), player.index("pattern", limits.MOST_SNAKES)
    ready, away = player.flag("ready"), player.flag("away")
    return Player(*read_entrant(player), *looks, ready, away, player.text_or_empty("lost_seat"))


def _read_watcher(watcher: Fields) -> Watcher:
    name = plain_text(watcher.text("name"))
    state = watcher.flag("away"), watcher.flag("queued"), watcher.text_or_empty("lost_seat")
    return Watcher(watcher.whole("id"), name, _read_number(watcher), *state)


def _read_number(member: Fields) -> int:
    return 0 if member.is_null("number") else member.whole("number")

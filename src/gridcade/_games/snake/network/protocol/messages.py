"""Reads the protocol's messages as values, and makes the names in them safe to show."""

import re
import unicodedata
from typing import NamedTuple

from wcwidth import iter_graphemes

from gridcade._core.geometry import MAX_SIDE, Direction
from gridcade._core.language import tr
from gridcade._core.options import MAX_SPEED, MIN_SPEED
from gridcade._core.text import MOST_SHOWN, shown
from gridcade._games.snake.network.protocol import limits
from gridcade._games.snake.network.protocol.wire import Fields, ProtocolError
from gridcade.snake import Outcome
from gridcade.snake._facade import ALL_MODES, TWISTS

GAME_OPTIONS = ("edge", "hazard_every")  # What a lobby tells of exact rules.
_KINDS = ("guest", "local", "bot")
_OUTCOMES = ("stalled", *(outcome.value for outcome in Outcome))
_LONGEST_TITLE = 80
_MOST_TWISTS = 100  # A later release may have more.

# Control and formatting characters, direction overrides among them, and lone surrogates.
_UNSEEN = ("Cc", "Cf", "Cs")
_BLANKS = re.compile("[\u115f\u1160\u2800\u3164\uffa0]")  # Letters and signs that draw nothing.
_JOINER, _NON_JOINER = "\u200d", "\u200c"
_REGIONAL_FLAG = re.compile("\U0001f3f4[\U000e0030-\U000e007a]{1,6}\U000e007f")  # As of Wales.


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
    options: tuple[str, ...] = ()  # Those of `GAME_OPTIONS` that are on.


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
    wins = fields.whole("wins", 0, limits.MOST_ROUNDS)
    return Entrant(fields.whole("id"), name, kind, wins, _read_number(fields))


def read_lobby(message: Fields) -> LobbyState:
    return LobbyState(
        message.flag("playing"),
        message.flag("auto"),
        message.whole_or_null("starts_in_ms", limits.LONGEST_WAIT_MS),
        _read_game(message.nested("game")),
        tuple(map(_read_player, message.nested_list("players", limits.MOST_SNAKES))),
        tuple(map(_read_watcher, message.nested_list("watchers", limits.MOST_MEMBERS))),
    )


def read_result(message: Fields, snakes: int) -> RoundResult:
    wins = message.items("wins", snakes, snakes)
    if not all(type(count) is int and 0 <= count <= limits.MOST_ROUNDS for count in wins):
        raise ProtocolError("wins")
    return RoundResult(
        message.whole("round", 1, limits.MOST_ROUNDS),
        message.choice("outcome", _OUTCOMES),
        message.whole_or_null("winner", snakes - 1),
        tuple(wins),
        message.whole_or_null("champion", snakes - 1),
    )


def _read_game(game: Fields) -> GameInfo:
    twists = game.items("twists", _MOST_TWISTS)
    options = game.items("options", _MOST_TWISTS) if game.has("options") else []
    return GameInfo(
        read_title(game, "variant"),
        read_title(game, "title"),
        game.choice("mode", ALL_MODES),
        read_title(game, "map"),
        game.whole("width", 2, MAX_SIDE),
        game.whole("height", 2, MAX_SIDE),
        tuple(name for name in TWISTS if name in twists),
        game.number("speed", MIN_SPEED, MAX_SPEED),
        game.whole("wins_needed", 1, limits.MOST_ROUNDS),
        tuple(name for name in GAME_OPTIONS if name in options),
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


def plain_text(text: str, longest: int = limits.LONGEST_NAME) -> str:
    """The text on one line, cut to length, with no invisible characters."""
    text = " ".join(_BLANKS.sub(" ", text[:MOST_SHOWN]).split())
    text = "".join(map(_seen_part, iter_graphemes(text)))
    return cut_to(" ".join(shown(text).split()), longest)


def name_in_seat(name: str, number: int, seat: int) -> str:
    """Return the name, or "Player N" for a nameless player whose number is not the seat's."""
    return name if name or number in (0, seat + 1) else tr("Player {number}", number=number)


def _seen_part(grapheme: str) -> str:
    """Drop a grapheme's invisible characters, except joiners that an emoji or a word needs."""
    if _REGIONAL_FLAG.fullmatch(grapheme):
        return grapheme
    is_arabic_script = unicodedata.bidirectional(grapheme[0]) == "AL"
    needed = (_JOINER, _NON_JOINER) if is_arabic_script else (_JOINER,)
    kept = (c for c in grapheme if c in needed or unicodedata.category(c) not in _UNSEEN)
    return "".join(kept).strip(_JOINER)


def cut_to(text: str, longest: int) -> str:
    """Shorten a text, but never inside an emoji or between a letter and its accent."""
    kept = ""
    for grapheme in iter_graphemes(text):
        if len(kept + grapheme) > longest:
            break
        kept += grapheme
    return kept.rstrip()

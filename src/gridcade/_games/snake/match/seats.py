"""Who plays a match of Snake, by which names, and with which keys."""

from pathlib import Path
from typing import NamedTuple

from wcwidth import clip, wcswidth

from gridcade._core.geometry import Direction
from gridcade._core.language import later, tr
from gridcade._core.text import printable
from gridcade._ui.actions import DIRECTIONS
from gridcade.snake._facade import COLOURS, NAMES

MOST_PLAYERS, MOST_SNAKES = 4, len(COLOURS)
# Each player's set of keys: its name, then the keys for up, left, down and right.
KEYS = {
    later("Arrows"): ("up", "left", "down", "right"),
    "WASD": "wasd",
    "IJKL": "ijkl",
    "TFGH": "tfgh",
}
_WAYS = (Direction.UP, Direction.LEFT, Direction.DOWN, Direction.RIGHT)
STEERING = {
    key: (player, way)
    for player, keys in enumerate(KEYS.values())
    for key, way in zip(keys, _WAYS, strict=True)
}
_PAD_WAYS = {action.value.pad[0]: way for action, way in DIRECTIONS.items()}
_PANEL_COLUMNS = 30  # For all the names together.
_LEAST_NAME = 2
_LONGEST_BOT_NAME = len("127.0.0.1:65535")  # Servers on one machine differ only by their ports.


class Seats(NamedTuple):
    """Who plays each snake of a match. People come first, and then the bots by name."""

    players: int
    bots: tuple[str, ...]
    given_names: tuple[str, ...] = ()  # The names that people chose, which may be empty.

    @property
    def snakes(self) -> int:
        return self.players + len(self.bots)

    def given_name(self, player: int) -> str:
        return self.given_names[player] if player < len(self.given_names) else ""

    def names(self) -> list[str]:
        people = [
            self.given_name(n) or tr("Player {number}", number=n + 1) for n in range(self.players)
        ]
        return people + [
            tr("Bot {number} ({bot_title})", number=n, bot_title=bot_title(name))
            for n, name in enumerate(self.bots, 1)
        ]

    def short_names(self) -> list[str]:
        """The names, cut to fit a panel that shows them all."""
        if sum(map(wcswidth, self.names())) <= _PANEL_COLUMNS:
            return self.names()
        people = [self.given_name(n) or f"P{n + 1}" for n in range(self.players)]
        tags = [f"B{n + 1}" for n in range(len(self.bots))]
        # Each snake's score takes room too, which leaves less for the names.
        room = _PANEL_COLUMNS - self.snakes - sum(map(len, tags))
        each = room
        while each > _LEAST_NAME and sum(min(each, wcswidth(name)) for name in people) > room:
            each -= 1
        return [_shortened(name, each) for name in people] + tags


def _shortened(name: str, columns: int) -> str:
    """Cut a name to `columns`, but keep a final number, which tells "Ann 2" from "Ann"."""
    words, _, number = name.rpartition(" ")
    if words and number.isdecimal() and wcswidth(number) < columns < wcswidth(name):
        return clip(words, 0, columns - wcswidth(number)).strip() + number
    return clip(name, 0, columns).strip()


def steering(key: str, pad: int) -> tuple[int, Direction | None]:
    """Return the player whom a key or controller belongs to, and its direction, if it has one."""
    if key.startswith("pad-"):
        return pad, _PAD_WAYS.get(key)
    return STEERING.get(key, (0, None))


def bot_title(name: str) -> str:
    return tr(name) if name in NAMES else without_folder(name)


def without_folder(name: str) -> str:
    """Return a bot's name without its folder or ".py", so that sharing it reveals no path."""
    if "://" in name:
        name = name.partition("?")[0]  # A server's query may hold a password.
    return printable(Path(name.rpartition(".py")[0] or name).name[:_LONGEST_BOT_NAME])

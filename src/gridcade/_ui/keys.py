"""Key bindings: their defaults, the checks on them, and their names on the screen."""

import string
from collections.abc import Container, Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from gridcade._core.errors import GridcadeError, quote, unknown
from gridcade._core.language import later, tr
from gridcade._ui.actions import IN_EDITOR, IN_LISTS, IN_OVERVIEW, IN_REPLAYS, Action, Bindable
from gridcade._ui.spec import GameSpec

Bindings = dict[Bindable, tuple[str, ...]]

# The window reserves M and F11. KEY_NAMES are the keys that both front ends can tell apart.
_RESERVED = {"m": later("sound"), "f11": later("full screen")}
KEY_NAMES = (
    *(string.ascii_lowercase + string.digits + "[]-=/,.;'?"),
    *("up", "down", "left", "right", "enter", "space", "esc", "tab", "backspace", "ctrl-s"),
    *("insert", "delete", "home", "end", "pgup", "pgdn", *(f"f{n}" for n in range(1, 13))),
)

_LABELS = {
    "ctrl-s": "Ctrl-S",
    "space": later("Space"),
    "pgdn": "PgDn",
    "pgup": "PgUp",
    "pad-lb": "LB",
    "pad-rb": "RB",
}


class Clash(NamedTuple):
    """One key that two actions on the same screen both have."""

    key: str
    actions: tuple[Bindable, Bindable]

    def describe(self, changed: Container[Bindable]) -> str:
        first, second = self.actions
        other = second if first in changed else first
        label = tr(other.label).lower()
        return tr("the key {key} already means {label}", key=key_label(self.key), label=label)


def default_keys(games: Iterable[GameSpec]) -> Bindings:
    """The default keys of every action, in the order that the settings list them."""
    common = [action for action in Action if action is not Action.OTHER]
    split = common.index(Action.MENU) + 1
    own = [action for game in games for action in game.actions]
    return {action: action.value.keys for action in (*common[:split], *own, *common[split:])}


def find_clash(keys: Bindings, games: Iterable[GameSpec]) -> Clash | None:
    own = [group for game in games for group in game.key_groups]
    for group in (IN_LISTS, *own, IN_REPLAYS, IN_EDITOR, IN_OVERVIEW):
        meanings: dict[str, Bindable] = {}
        for action in group:
            for key in keys[action]:
                if meanings.setdefault(key, action) != action:
                    return Clash(key, (meanings[key], action))
    return None


def check_defaults(games: Sequence[GameSpec]) -> None:
    """Raises if a new game's keys have a mistake, and names it for the programmer."""
    keys = default_keys(games)
    named: dict[str, Bindable] = {}
    for action in keys:
        if named.setdefault(action.name, action) != action:
            raise GridcadeError(f"{action} has the same name as {named[action.name]}")
    for game in games:
        for action in chain(*game.key_groups):
            if action not in keys:
                raise GridcadeError(
                    f"{action} is in a key group of {game.name}, but not in its actions"
                )
    if clash := find_clash(keys, games):
        first, second = clash.actions
        raise GridcadeError(f"{first} and {second} both have the key {clash.key} on one screen")


def check_key_list(value: object) -> tuple[str, ...]:
    keys = [value] if isinstance(value, str) else value
    if not isinstance(keys, list | tuple) or not keys or not all(isinstance(k, str) for k in keys):
        raise GridcadeError(
            tr('keys are a list such as ["up", "w"], not {value}', value=quote(value))
        )
    for key in map(str.lower, keys):
        if key not in KEY_NAMES:
            names = [name for name in KEY_NAMES if len(name) > 1]
            raise GridcadeError(unknown(later("key name"), key, names))
        if key in _RESERVED:
            raise GridcadeError(
                tr(
                    "the key {key} already means {kept}",
                    key=key_label(key),
                    kept=tr(_RESERVED[key]),
                )
            )
    return tuple(dict.fromkeys(map(str.lower, keys)))


def key_label(key: str) -> str:
    return tr(_LABELS.get(key, "")) or key.removeprefix("pad-").capitalize()


class Keymap:
    """Finds the action for a key, and the labels of the keys for an action."""

    def __init__(self, keys: Bindings) -> None:
        self._keys = keys
        self.on_pad = False  # Labels follow whichever the player used last.

    def action(self, key: str, among: Iterable[Bindable]) -> Bindable:
        self.on_pad = key.startswith("pad-")
        return next((action for action in among if key in self._bound(action)), Action.OTHER)

    def of(self, actions: Iterable[Bindable]) -> list[str]:
        """The keyboard's keys for all these actions."""
        return [key for action in actions for key in self._keys.get(action, ())]

    def labels(self, action: Bindable) -> list[str]:
        return list(map(key_label, self._bound(action)))

    def label(self, action: Bindable) -> str:
        """Return the label of an action's first key, or else of the menu, where it can be found."""
        menu = "A" if self.on_pad and action == Action.MENU else tr("Menu")
        return next(iter(self.labels(action)), menu)

    def direction_labels(self) -> list[str]:
        """Each set of four direction keys, such as "Arrows" and "WASD"."""
        ways = (Action.UP, Action.LEFT, Action.DOWN, Action.RIGHT)
        fours = zip(*map(self.labels, ways), strict=False)
        sets = ("".join(keys) if len("".join(keys)) == 4 else "/".join(keys) for keys in fours)
        names = {"Up/Left/Down/Right": "D-pad" if self.on_pad else tr("Arrows"), "KHJL": "HJKL"}
        return [names.get(keys, keys) for keys in sets]

    def _bound(self, action: Bindable) -> tuple[str, ...]:
        return action.value.pad if self.on_pad else self._keys.get(action, ())

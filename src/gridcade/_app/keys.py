"""Key bindings. A key is named in lower case for what it is on a US keyboard."""

import string
from collections.abc import Container, Iterable, Mapping
from itertools import combinations
from typing import NamedTuple

from gridcade._app.actions import GROUPS, Action
from gridcade._core.errors import GridcadeError, quote, unknown
from gridcade._core.language import later, tr

Bindings = dict[Action, tuple[str, ...]]

# Those that both front ends can tell apart. The window keeps M and F11 for itself.
_KEPT = {"m": later("sound"), "f11": later("full screen")}
KEY_NAMES = (
    *(string.ascii_lowercase + string.digits + "[]-=/,.;'?"),
    *("up", "down", "left", "right", "enter", "space", "esc", "tab", "backspace", "ctrl-s"),
    *("insert", "delete", "home", "end", "pgup", "pgdn", *(f"f{n}" for n in range(1, 13))),
)

DEFAULT_KEYS: Mapping[Action, tuple[str, ...]] = {
    Action.UP: ("up", "w", "k"),
    Action.DOWN: ("down", "s", "j"),
    Action.LEFT: ("left", "a", "h"),
    Action.RIGHT: ("right", "d", "l"),
    Action.ACCEPT: ("enter", "space"),
    Action.BACK: ("esc", "q"),
    Action.HELP: ("?", "f1"),
    Action.YES: ("y", "t"),  # T is for "tak", the Polish yes.
    Action.NO: ("n",),
    Action.PAUSE: ("p", "enter"),
    Action.SPEED: ("space",),
    Action.UNDO: ("u", "z", "backspace"),
    Action.REDO: ("y",),
    Action.RESTART: ("r",),
    Action.NEXT: ("n", "]", "pgdn"),
    Action.PREVIOUS: ("p", "[", "pgup"),
    Action.FORWARD: ("pgdn", "]"),
    Action.REWIND: ("pgup", "["),
    Action.EXPORT: ("e",),
    Action.DELETE: ("x", "delete"),
    Action.SEARCH: ("/",),
    Action.MENU: ("tab",),
    Action.BROWSE: ("b",),
    Action.UNDO_PUSH: ("x",),
    Action.RESCUE: ("f",),
    Action.REVERSE: ("v",),
    Action.GRIP: ("g",),
    Action.ROTATE: ("o",),
    Action.MIRROR: ("i",),
    Action.HINT: ("t",),
    Action.SOLUTION: ("e",),
    Action.CHECK: ("c",),
    Action.HOOD: ("/", "f3"),
    Action.STEP: (".",),
    Action.TEST: ("t",),
    Action.SAVE: ("ctrl-s", "f2"),
    Action.FILL: ("f",),
    Action.PEN: ("g",),
    Action.ERASE: ("x", "delete"),
    Action.RESIZE: ("r",),
}
# A game controller's buttons, named as on an Xbox pad.
_PAD: Mapping[Action, tuple[str, ...]] = {
    Action.UP: ("pad-up",),
    Action.DOWN: ("pad-down",),
    Action.LEFT: ("pad-left",),
    Action.RIGHT: ("pad-right",),
    Action.ACCEPT: ("pad-a", "pad-start"),
    Action.BACK: ("pad-b",),
    Action.HELP: ("pad-select",),
    Action.YES: ("pad-y", "pad-a"),
    Action.NO: ("pad-b",),
    Action.PAUSE: ("pad-start",),
    Action.SPEED: ("pad-x",),
    Action.UNDO: ("pad-x",),
    Action.REDO: ("pad-y",),
    Action.RESTART: ("pad-start",),
    Action.NEXT: ("pad-rb",),
    Action.PREVIOUS: ("pad-lb",),
    Action.FORWARD: ("pad-rb",),
    Action.REWIND: ("pad-lb",),
    Action.EXPORT: ("pad-y",),
    Action.DELETE: ("pad-x",),
}
_LABELS = {
    "ctrl-s": "Ctrl-S",
    "space": later("Space"),
    "pgdn": "PgDn",
    "pgup": "PgUp",
    "pad-lb": "LB",
    "pad-rb": "RB",
}


class Clash(NamedTuple):
    key: str
    actions: tuple[Action, Action]

    def describe(self, changed: Container[Action]) -> str:
        other = self.actions[self.actions[0] in changed]
        return tr(
            "the key {key} already means {label}",
            key=key_label(self.key),
            label=tr(other.label).lower(),
        )


def find_clash(keys: Bindings) -> Clash | None:
    for group in GROUPS:
        for one, other in combinations(group, 2):
            if shared := [key for key in keys[one] if key in keys[other]]:
                return Clash(shared[0], (one, other))
    return None


def check_key_list(value: object) -> tuple[str, ...]:
    keys = [value] if isinstance(value, str) else value
    if not isinstance(keys, list | tuple) or not keys or not all(isinstance(k, str) for k in keys):
        raise GridcadeError(
            tr('keys are a list such as ["up", "w"], not {value}', value=quote(value))
        )
    for key in map(str.lower, keys):
        if key not in KEY_NAMES:
            raise GridcadeError(unknown(later("key"), key, [k for k in KEY_NAMES if len(k) > 1]))
        if key in _KEPT:
            raise GridcadeError(
                tr("the key {key} already means {kept}", key=key_label(key), kept=tr(_KEPT[key]))
            )
    return tuple(dict.fromkeys(map(str.lower, keys)))


def key_label(key: str) -> str:
    return tr(_LABELS.get(key, "")) or key.removeprefix("pad-").capitalize()


class Keymap:
    def __init__(self, keys: Mapping[Action, tuple[str, ...]] = DEFAULT_KEYS) -> None:
        self._keys = keys
        self.on_pad = False  # Labels follow whichever the player used last.

    def action(self, key: str, among: Iterable[Action]) -> Action:
        self.on_pad = key.startswith("pad-")
        return next((action for action in among if key in self._bound(action)), Action.OTHER)

    def labels(self, action: Action) -> list[str]:
        return list(map(key_label, self._bound(action)))

    def label(self, action: Action) -> str:
        """Its first key. One that has none is in the menu, which a controller opens with A."""
        return next(
            iter(self.labels(action)), "A" if self.on_pad and action == Action.MENU else tr("Menu")
        )

    def direction_labels(self) -> list[str]:
        """Each set of four direction keys, such as "Arrows" and "WASD"."""
        ways = (Action.UP, Action.LEFT, Action.DOWN, Action.RIGHT)
        fours = zip(*map(self.labels, ways), strict=False)
        sets = ("".join(keys) if len("".join(keys)) == 4 else "/".join(keys) for keys in fours)
        names = {"Up/Left/Down/Right": "D-pad" if self.on_pad else tr("Arrows"), "KHJL": "HJKL"}
        return [names.get(keys, keys) for keys in sets]

    def _bound(self, action: Action) -> tuple[str, ...]:
        return (_PAD if self.on_pad else self._keys).get(action, ())

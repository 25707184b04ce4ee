"""Key bindings. A key is named in lower case for what it is on a US keyboard."""

from collections.abc import Iterable, Mapping

from gridcade._app.actions import Action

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
}
_LABELS = {"pgdn": "PgDn", "pgup": "PgUp", "pad-lb": "LB", "pad-rb": "RB"}


class Keymap:
    def __init__(self, keys: Mapping[Action, tuple[str, ...]] = DEFAULT_KEYS) -> None:
        self._keys = keys
        self.on_pad = False  # Labels follow whichever the player used last.

    def action(self, key: str, among: Iterable[Action]) -> Action:
        self.on_pad = key.startswith("pad-")
        return next((action for action in among if key in self._bound(action)), Action.OTHER)

    def labels(self, action: Action) -> list[str]:
        return [_LABELS.get(k, k.removeprefix("pad-").capitalize()) for k in self._bound(action)]

    def direction_labels(self) -> list[str]:
        """Each set of four direction keys, such as "Arrows" and "WASD"."""
        ways = (Action.UP, Action.LEFT, Action.DOWN, Action.RIGHT)
        sets = ("".join(keys) for keys in zip(*map(self.labels, ways), strict=False))
        names = {"UpLeftDownRight": "D-pad" if self.on_pad else "Arrows", "KHJL": "HJKL"}
        return [names.get(keys, keys) for keys in sets]

    def _bound(self, action: Action) -> tuple[str, ...]:
        return (_PAD if self.on_pad else self._keys)[action]

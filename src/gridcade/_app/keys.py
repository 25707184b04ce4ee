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
_LABELS = {"pgdn": "PgDn", "pgup": "PgUp"}


class Keymap:
    def __init__(self, keys: Mapping[Action, tuple[str, ...]] = DEFAULT_KEYS) -> None:
        self._keys = keys

    def action(self, key: str, among: Iterable[Action]) -> Action:
        return next((action for action in among if key in self._keys[action]), Action.OTHER)

    def labels(self, action: Action) -> list[str]:
        return [_LABELS.get(key, key.capitalize()) for key in self._keys[action]]

    def direction_labels(self) -> list[str]:
        """Each set of four direction keys, such as "Arrows" and "WASD"."""
        ways = (Action.UP, Action.LEFT, Action.DOWN, Action.RIGHT)
        sets = ("".join(keys) for keys in zip(*map(self.labels, ways), strict=False))
        return [{"UpLeftDownRight": "Arrows", "KHJL": "HJKL"}.get(keys, keys) for keys in sets]

"""The settings, and the keys among them."""

from gridcade._app.actions import Action
from gridcade._app.context import Context
from gridcade._app.keys import DEFAULT_KEYS, KEY_NAMES, check_key_list, key_label
from gridcade._app.screen import Pop, Push, Request, Screen
from gridcade._app.screens.listing import ListScreen
from gridcade._app.screens.text_entry import name_entry
from gridcade._app.settings import FRONT_ENDS, THEMES
from gridcade._app.speed import NOTCHES
from gridcade._app.view import Dialog, Hint, Listing, Row, Text
from gridcade._core.errors import GridcadeError

_CHOICES: dict[str, tuple[str, tuple[object, ...]]] = {
    "theme": ("Terminal theme", THEMES),
    "speed": ("Snake's speed", (0, *NOTCHES)),
    "sound": ("Sound in the window", (True, False)),
    "front_end": ("Open in", FRONT_ENDS),
    "forgive_reverse": ("Forgive the reverse key", (False, True)),
    "warnings": ("Sokoban's deadlock warnings", (True, False)),
}


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return (
        value if isinstance(value, str) else f"{value} moves/s" if value else "each variant's own"
    )


class SettingsScreen(ListScreen):
    def rows(self) -> tuple[Row, ...]:
        settings = self.context.settings
        choices = (
            Row(f"set-{key}", (label, _shown(getattr(settings, key))))
            for key, (label, _) in _CHOICES.items()
        )
        return (
            Row("name", ("Your name", settings.player)),
            *choices,
            Row("keys", ("Keys", "see and change")),
        )

    def view(self) -> Listing:
        note = f"Also in {self.context.settings.path}"
        return Listing("Settings", (), self.rows(), self.focus, self.hints("change"), note=note)

    def choose(self, id: str) -> Request:
        if id == "name":
            return Push(name_entry(self.context))
        if id == "keys":
            return Push(Keys(self.context))
        self._change(id, 1)
        return None

    def sideways(self, by: int) -> None:
        self._change(self.focus, by)

    def _change(self, id: str, by: int) -> None:
        if id.startswith("set-"):
            key, settings = id.removeprefix("set-"), self.context.settings
            values, now = _CHOICES[key][1], getattr(settings, key)
            index = values.index(now) if now in values else 0
            settings.change(key, values[(index + by) % len(values)])


class Keys(ListScreen):
    def rows(self) -> tuple[Row, ...]:
        rows = (
            Row(
                f"bind-{action}",
                (action.capitalize().replace("_", " "), ", ".join(map(key_label, keys))),
            )
            for action, keys in self.context.settings.keys.items()
        )
        return *rows, Row("reset", ("Reset all keys", ""))

    def view(self) -> Listing:
        return Listing("Keys", ("Action", "Keys"), self.rows(), self.focus, self.hints("change"))

    def choose(self, id: str) -> Request:
        if id == "reset":
            self.context.settings.bind(dict(DEFAULT_KEYS))
        if id.startswith("bind-"):
            return Push(KeyCapture(self.context, Action(id.removeprefix("bind-"))))
        return None


class KeyCapture(Screen):
    raw_keys = True

    def __init__(self, context: Context, action: Action) -> None:
        super().__init__(context)
        self._action = action
        self._fault: tuple[Text, ...] = ()

    def view(self) -> Dialog:
        text = Text("Press a key to add it, or one that it has to take that away.")
        hints = (Hint("Esc", "cancel", Action.BACK),)
        return Dialog(f"Keys for {self._action}", (text, *self._fault), hints=hints)

    def act(self, action: str) -> Request:
        return Pop()

    def key(self, key: str, text: str) -> Request:
        if key == "esc" or key.startswith("pad-"):
            return Pop()
        settings = self.context.settings
        old = settings.keys[self._action]
        new = tuple(k for k in old if k != key) if key in old else (*old, key)
        try:
            if key not in KEY_NAMES:
                raise GridcadeError("that key cannot be bound")
            if not new:
                raise GridcadeError("an action needs at least one key")
            settings.bind({self._action: check_key_list(new)})
        except GridcadeError as error:
            self._fault = (Text(f"Not changed: {error}.", "bad"),)
            return None
        return Pop()

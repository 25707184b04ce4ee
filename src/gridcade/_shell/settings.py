"""The screens for changing the settings and the keys."""

from typing import Any

from gridcade._core.errors import GridcadeError
from gridcade._core.language import LANGUAGES, later, tr
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.keys import KEY_NAMES, check_key_list, key_label
from gridcade._ui.links import site_entry
from gridcade._ui.screen import Pop, Push, Request, Screen
from gridcade._ui.screens.listing import ListScreen
from gridcade._ui.screens.text_entry import name_entry
from gridcade._ui.settings import NOTCHES
from gridcade._ui.view import Dialog, Hint, Id, Listing, Nth, Row, Text
from gridcade._ui.words import speed_text

_YES_NO: dict[object, str] = {True: later("yes"), False: later("no")}
# Each setting's label, and the label of each of its values.
_CHOICES: dict[str, tuple[str, dict[Any, str]]] = {
    "language": (later("Language"), {"auto": later("the system's"), **LANGUAGES}),
    "theme": (
        later("Theme"),
        {
            "default": later("default"),
            "ascii": later("plain characters"),
            "colour-blind": later("colour-blind"),
            "high-contrast": later("high contrast"),
        },
    ),
    "reduced_motion": (later("Reduced motion"), _YES_NO),
    "animation": (
        later("Animation in the window"),
        {"slow": later("slow"), "normal": later("normal"), "fast": later("fast")},
    ),
    "speed": (
        later("Snake's speed"),
        dict.fromkeys(NOTCHES, "") | {0: later("each variant's own")},
    ),
    "turn_based": (later("Turn-based Snake"), _YES_NO),
    "sound": (later("Sound in the window"), _YES_NO),
    "front_end": (later("Open in"), {"terminal": later("terminal"), "window": later("window")}),
}

# The labels for a front end that has no terminal to tell apart from the window.
_PLAIN_LABELS = {"animation": later("Animation"), "sound": later("Sound")}


class SettingsScreen(ListScreen):
    """A row for each setting, which steps through its values."""

    text_ids = ("name",)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        switches = context.settings.switches
        self._choices = _CHOICES | {switch.name: (switch.label, _YES_NO) for switch in switches}
        if not context.has_terminal:
            del self._choices["front_end"]
            for key, label in _PLAIN_LABELS.items():
                self._choices[key] = label, _CHOICES[key][1]

    def rows(self) -> tuple[Row, ...]:
        settings = self.context.settings
        choices = (
            Row(key, (tr(label), tr(values.get(value, "")) or speed_text(value)))
            for key, (label, values) in self._choices.items()
            for value in [settings.value_of(key)]
        )
        return (
            Row("name", (tr("Your name"), settings.player)),
            *choices,
            *([] if self.context.site else [Row("site", (tr("Links lead to"), settings.site))]),
            Row("keys", (tr("Keys"), tr("see and change"))),
            Row("backup", (tr("Make a backup..."), "")),
            Row("restore", (tr("Restore a backup..."), "")),
        )

    def view(self) -> Listing:
        path = self.context.settings.path
        note = tr("Also in {path}", path=path) if self.context.has_terminal else ""
        return Listing(
            tr("Settings"), (), self.rows(), self.focus, self.hints(tr("change")), note=note
        )

    def choose(self, id: Id) -> Request:
        if id == "name":
            return Push(name_entry(self.context))
        if id == "site":
            return Push(site_entry(self.context))
        if id == "keys":
            return Push(Keys(self.context))
        if id in ("backup", "restore"):
            from gridcade._ui.screens import backups  # Late, as it is seldom needed.

            picker = backups.backup_picker if id == "backup" else backups.restore_picker
            return Push(picker(self.context))
        self._change(id, 1)
        return None

    def sideways(self, by: int) -> None:
        self._change(self.focus, by)

    def _change(self, id: Id, by: int) -> None:
        if isinstance(id, str) and id in self._choices:
            key, settings = id, self.context.settings
            values, now = list(self._choices[key][1]), settings.value_of(key)
            if key == "theme" and not self.context.has_terminal:
                values.remove("ascii")
            index = values.index(now) if now in values else 0
            settings.change(key, values[(index + by) % len(values)])


class Keys(ListScreen):
    """A row for each action, with its keys."""

    def rows(self) -> tuple[Row, ...]:
        rows = (
            Row(Nth(number), (tr(action.label), ", ".join(map(key_label, keys))))
            for number, (action, keys) in enumerate(self.context.settings.keys.items())
        )
        return *rows, Row("reset", (tr("Reset all keys"), ""))

    def view(self) -> Listing:
        head = tr("Action"), tr("Keys")
        return Listing(tr("Keys"), head, self.rows(), self.focus, self.hints(tr("change")))

    def choose(self, id: Id) -> Request:
        if id == "reset":
            self.context.settings.bind(self.context.settings.default_keys)
        if isinstance(id, Nth):
            return Push(KeyCapture(self.context, list(self.context.settings.keys)[id.number]))
        return None


class KeyCapture(Screen):
    """Waits for a key press, and binds the key to an action, or unbinds it if it was bound."""

    raw_keys = True

    def __init__(self, context: Context, action: Bindable) -> None:
        super().__init__(context)
        self._action = action
        self._fault: tuple[Text, ...] = ()

    def view(self) -> Dialog:
        text = Text(tr("Press a key to add it, or one that it has to take that away."))
        hints = (Hint("Esc", tr("cancel"), Action.BACK),)
        title = tr("Keys for: {action}", action=tr(self._action.label))
        return Dialog(title, (text, *self._fault), hints=hints)

    def act(self, action: Bindable) -> Request:
        return Pop()

    def key(self, key: str, text: str) -> Request:
        if key == "esc" or key.startswith("pad-"):
            return Pop()
        settings = self.context.settings
        old = settings.keys[self._action]
        new = tuple(k for k in old if k != key) if key in old else (*old, key)
        try:
            if key not in KEY_NAMES:
                raise GridcadeError(tr("that key cannot be bound"))
            if not new:
                raise GridcadeError(tr("an action needs at least one key"))
            settings.bind({self._action: check_key_list(new)})
        except GridcadeError as error:
            self._fault = (Text(tr("Not changed: {error}.", error=error), "bad"),)
            return None
        return Pop()

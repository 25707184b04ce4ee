"""The player's settings: their values, their checks, and the file that holds them."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from gridcade._core.colours import use_theme
from gridcade._core.errors import GridcadeError, shown_path, unknown
from gridcade._core.language import LANGUAGES, language_of_the_system, later, tr, use_language
from gridcade._core.options import (
    MAX_SPEED,
    MIN_SPEED,
    TURN_BASED,
    check_choice,
    check_flag,
    check_number,
    check_site,
    check_text,
)
from gridcade._core.palettes import PALETTES
from gridcade._core.text import printable
from gridcade._store.settings_file import read_statements, statements_of, write_value
from gridcade._store.store import Store
from gridcade._ui.actions import Bindable
from gridcade._ui.keys import Bindings, check_defaults, check_key_list, default_keys, find_clash
from gridcade._ui.spec import GameSpec

THEMES = tuple(PALETTES)
LANGUAGE_CHOICES = ("auto", *LANGUAGES)
ANIMATION_PACES = {"slow": 0.4, "normal": 1.0, "fast": 2.5}
FRONT_ENDS = ("terminal", "window")
LONGEST_NAME = 24
# The speeds that a player can choose, in moves a second.
NOTCHES = (TURN_BASED, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 16, 18, 20, 25, 30)

_TEMPLATE = """\
# gridcade's settings. A line that starts with # shows the default: remove the # to change it.

# Your name in the high scores. Empty means your login name.
# name = ""

# "auto" for the system's, or "en", "pl", "ru" or "zh".
# language = "auto"

# "default", "colour-blind", "high-contrast", or "ascii" for plain terminals.
# theme = "default"

# Snake's moves a second. 0 means each variant's own.
# speed = 0

# Whether each key is one move in Snake.
# turn_based = false

# Whether the window does without gliding, shaking and sparks.
# reduced_motion = false

# How quickly the player and boxes slide in the window: "slow", "normal" or "fast".
# animation = "normal"

# sound = true

# "terminal" or "window".
# front_end = "terminal"

# The address of gridcade's web site, which the links that you copy lead to.
# site = ""
"""


def _check_speed(key: str, value: object) -> None:
    if value != 0 or value is False:
        check_number(key, value, MIN_SPEED, MAX_SPEED)


_CHECKS: dict[str, Callable[[str, object], None]] = {
    "name": check_text,
    "site": check_site,
    "theme": partial(check_choice, choices=THEMES),
    "speed": _check_speed,
    "language": partial(check_choice, choices=LANGUAGE_CHOICES),
    "turn_based": check_flag,
    "reduced_motion": check_flag,
    "animation": partial(check_choice, choices=ANIMATION_PACES),
    "sound": check_flag,
    "front_end": partial(check_choice, choices=FRONT_ENDS),
}


class Switch(NamedTuple):
    """A game's own setting. `label` is for the screen, and `comment` for the settings file."""

    name: str
    label: str
    comment: str
    default: bool


class Settings:
    """The settings in force. They are read from settings.toml, and a change is written back."""

    name = ""
    site = ""
    theme = "default"
    speed: float = 0
    sound = True
    front_end = "terminal"
    language = "auto"
    turn_based = False
    reduced_motion = False
    animation = "normal"

    def __init__(self, store: Store, games: Sequence[GameSpec]) -> None:
        check_defaults(games)
        self.path = store.folder / "settings.toml"
        self.default_keys = default_keys(games)
        self.keys: Bindings = dict(self.default_keys)
        self.switches = [switch for game in games for switch in game.switches]
        self.login = os.environ.get("USER") or os.environ.get("USERNAME") or ""
        self._store, self._games = store, games
        self._chosen: set[str] = set()  # The settings that the player has set, now or before.
        self._switched = {switch.name: switch.default for switch in self.switches}
        self._checks = _CHECKS | dict.fromkeys(self._switched, check_flag)
        faults = [
            tr("line {line}: {cause}", line=line, cause=cause)
            for line, cause in sorted(self._load().items())
        ]
        if faults:
            more = tr("; and {count} more", count=len(faults) - 3) if len(faults) > 3 else ""
            notice = tr(
                "Some settings were skipped. {path}, {faults}{more}",
                path=shown_path(self.path),
                faults="; ".join(faults[:3]),
                more=more,
            )
            store.notices.append(notice)
            store.lasting_notices.append(notice)

    @property
    def player(self) -> str:
        return printable(self.name.strip())[:LONGEST_NAME] or self.login_name

    @property
    def login_name(self) -> str:
        """What the player is called until they choose a name."""
        return printable(self.login or tr("Player"))[:LONGEST_NAME]

    def speed_for(self, usual: float) -> float:
        """Return the starting speed for a game whose default speed is `usual`."""
        return TURN_BASED if self.turn_based else self.speed or usual

    def is_on(self, switch: Switch) -> bool:
        return self._switched[switch.name]

    def value_of(self, name: str) -> Any:
        return self._switched[name] if name in self._switched else getattr(self, name)

    def change(self, name: str, value: Any) -> None:
        self._set(name, value)
        if name == "theme":
            use_theme(value)
        if name == "language":
            use_language(language_of_the_system() if value == "auto" else value)
        self._write(name, value)

    def follow_system(self, reduced_motion: bool, high_contrast: bool) -> None:
        """Take the system's preferences, for those of the settings that the player has not set."""
        if "reduced_motion" not in self._chosen:
            self.reduced_motion = reduced_motion
        if "theme" not in self._chosen:
            self.theme = "high-contrast" if high_contrast else "default"
            use_theme(self.theme)

    def bind(self, changes: Bindings) -> None:
        """Change key bindings. Raises, changing nothing, if two actions on a screen share a key."""
        if clash := find_clash(self.keys | changes, self._games):
            raise GridcadeError(clash.describe(changes))
        for action, keys in changes.items():
            if keys != self.keys[action]:
                self.keys[action] = keys
                self._write(f"keys.{action.setting}", keys)

    def adopt(self, other_file: bytes) -> None:
        """Take each good setting from another settings file, unless the player has set it here."""
        self._store.writer.flush(timeout=1)
        actions, keys = {f"keys.{action.setting}": action for action in self.keys}, {}
        with suppress(GridcadeError):
            own = {statement.name for statement in read_statements(self.path)}
            for _, _, name, value in statements_of(other_file):
                with suppress(GridcadeError):
                    if name in self._checks and name not in own:
                        self._checks[name](name, value)
                        self.change(name, value)
                    elif name in actions and name not in own:
                        keys[actions[name]] = check_key_list(value)
            self.bind(keys)  # Together, as two actions may have swapped their keys.

    def _set(self, name: str, value: Any) -> None:
        self._chosen.add(name)
        if name in self._switched:
            self._switched[name] = value
        else:
            setattr(self, name, value)

    def _template(self) -> str:
        lines = [_TEMPLATE]
        for switch in self.switches:
            lines.append(f"# {switch.comment}\n# {switch.name} = {str(switch.default).lower()}\n")
        lines.append("[keys]")
        for action, keys in self.default_keys.items():
            lines.append(f"# {action.setting} = {list(keys)}".replace("'", '"'))
        return "\n".join([*lines, ""])

    def _write(self, name: str, value: object) -> None:
        write = partial(write_value, self.path, name, value, self._template())
        self._store.writer.schedule(f"setting {name}", write)

    def _load(self) -> dict[int, str]:
        """Apply the good lines, and return what is wrong with the others."""
        try:
            statements = read_statements(self.path)
        except GridcadeError as error:
            self._store.notices.append(tr("{error}. The default settings apply.", error=error))
            return {}
        faults, bound_at = {}, {}
        for line, _, name, value in statements:
            try:
                if action := self._apply(name, value):
                    bound_at[action] = line
            except GridcadeError as error:
                faults[line] = error.cause
        # Clashes are checked last, so that two actions can swap their keys.
        while clash := find_clash(self.keys, self._games):
            if spare := [a for a in clash.actions if a.value.give_way and a not in bound_at]:
                self.keys[spare[0]] = tuple(k for k in self.keys[spare[0]] if k != clash.key)
                continue
            culprit = max(clash.actions, key=lambda action: bound_at.get(action, 0))
            faults[bound_at.pop(culprit)] = clash.describe([culprit])
            self.keys[culprit] = self.default_keys[culprit]
        return faults

    def _apply(self, name: str | None, value: object) -> Bindable | None:
        """Check and apply one setting from the file. For a key binding, return its action."""
        if name is None:
            raise GridcadeError(tr('not valid TOML; a setting looks like theme = "ascii"'))
        if name in self._checks:
            self._checks[name](name, value)
            self._set(name, value)
            return None
        bindings = {f"keys.{action.setting}": action for action in self.keys}
        if name.removeprefix("keys.") in self._checks:
            raise GridcadeError(tr("{name} belongs above [keys]", name=name.removeprefix("keys.")))
        if name not in bindings:
            raise GridcadeError(unknown(later("setting"), name, [*self._checks, *bindings]))
        self.keys[bindings[name]] = check_key_list(value)
        return bindings[name]

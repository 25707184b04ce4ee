"""The map and options that the player has chosen for a variant, and their own map files."""

import os
from contextlib import suppress
from typing import Any

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._core.options import check_keys
from gridcade._ui.context import Context
from gridcade.snake import Game, Map, Rules, load_map
from gridcade.snake._facade import OPTIONS, Variant, bundled_map, bundled_maps

_SET_BY_A_MAP = ("map", "width", "height", "start")
_OWN_MAPS_KEY = "snake maps"
_MOST_OWN_MAPS = 30


class ChosenRules:
    """A variant as the player has changed it in the menus, by its map, size and twists."""

    def __init__(self, variant: Variant, context: Context | None = None) -> None:
        """Start from `variant`. With a `context`, the player's own maps can be chosen too."""
        self.variant = variant
        self._first = variant.rules
        self._context = context
        self._source = ""  # The chosen map's name or path, or "" for the variant's own field.
        self._sources: dict[Rules, str] = {}  # A cache of each choice's map name or path.

    @property
    def choices(self) -> list[Rules]:
        """The rules on each map that can be chosen, with the variant's own field first."""
        if not self._sources:
            own = own_maps(self._context) if self._context else []
            for source in ("", *own, *bundled_maps()):
                with suppress(GridcadeError):
                    ground = map_from(source) if source else None
                    self._sources.setdefault(self._on(ground), source)
            self._sources.setdefault(self.variant.rules, self._source)  # It may be resized.
        return list(self._sources)

    def adjust(self, by: int) -> None:
        self.take((self.choices.index(self.variant.rules) + by) % len(self.choices))

    def take(self, index: int) -> None:
        rules = self.choices[index]
        self.variant, self._source = self.variant._replace(rules=rules), self._sources[rules]

    def take_file(self, path: str) -> None:
        """Use the map in a file. Raises, and changes nothing, if the variant cannot play on it."""
        self._set(self._on(load_map(path)))
        self._source = remember_map(self._context, path) if self._context else path

    def take_rules(self, rules: Rules) -> None:
        """Use the rules from the Twists menu. All but the size carry over to other maps."""
        self._set(rules)
        # Resize from the original map, so that cells cropped by an earlier size come back.
        with suppress(GridcadeError):
            whole = self._on(map_from(self._source) if self._source else None)
            self._set(playable(whole.replace(width=rules.width, height=rules.height)))

    def to_data(self) -> dict[str, Any]:
        rules = self.variant.rules
        data: dict[str, Any] = {"map": self._source, "options": self._changed_options()}
        with suppress(GridcadeError):
            ground = map_from(self._source) if self._source else self._first
            if (rules.width, rules.height) != (ground.width, ground.height):
                data["size"] = [rules.width, rules.height]
        return data

    def restore(self, data: dict[str, Any]) -> list[GridcadeError]:
        """Apply a choice from `to_data`. Returns the errors of the parts that are left out."""
        faults = []
        source, size, options = data.get("map"), data.get("size"), data.get("options")
        if source and isinstance(source, str):
            try:
                self._set(self._on(map_from(source)))
                self._source = source
            except GridcadeError as error:
                faults.append(error)
        changes: list[dict[str, Any]] = []
        if isinstance(size, list):
            changes.append(dict(zip(("width", "height"), size, strict=False)))
        if isinstance(options, dict):
            changes.append(options)
        for change in changes:
            try:
                check_keys(change, OPTIONS)
                self._set(playable(self.variant.rules.replace(**change)))
            except GridcadeError as error:
                faults.append(error)
        return faults

    def _set(self, rules: Rules) -> None:
        self.variant, self._sources = self.variant._replace(rules=rules), {}

    def _changed_options(self) -> dict[str, Any]:
        now = {key: getattr(self.variant.rules, key) for key in OPTIONS if key not in _SET_BY_A_MAP}
        return {key: value for key, value in now.items() if value != getattr(self._first, key)}

    def _on(self, ground: Map | None) -> Rules:
        """The chosen rules on a map, or on the variant's own field for None."""
        changes = self._changed_options() | ({"map": ground} if ground else {})
        return playable(self._first.replace(**changes))


def playable(rules: Rules) -> Rules:
    """Return the rules, or raise GridcadeError if no game can start with them."""
    Game(rules, seed=0)
    return rules


def own_maps(context: Context) -> list[str]:
    """The paths of the map files that the player has made or opened, the latest first."""
    paths = context.choices.get(_OWN_MAPS_KEY)
    if not isinstance(paths, list):
        return []
    return [path for path in paths if isinstance(path, str)][:_MOST_OWN_MAPS]


def remember_map(context: Context, file: str) -> str:
    """Add a file to the player's own maps, and return its full path."""
    path = os.path.abspath(file)  # noqa: PTH100 - links stay as they are
    others = [other for other in own_maps(context) if other != path]
    context.choices.set(_OWN_MAPS_KEY, [path, *others][:_MOST_OWN_MAPS])
    return path


def map_from(source: str) -> Map:
    """Load a map by its bundled name, or by the path of one of the player's own."""
    if source in bundled_maps():
        return bundled_map(source)
    if not os.path.isfile(source):  # noqa: PTH113 - never raises. A pipe would make the menu wait.
        raise GridcadeError(tr("the map file is no longer there"), source)
    return load_map(source)

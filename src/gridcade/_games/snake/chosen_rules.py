"""A variant on the map that the player has chosen, with the options that they have changed."""

from contextlib import suppress
from typing import Any

from gridcade._core.errors import GridcadeError
from gridcade._core.options import check_keys
from gridcade._games.snake.own_maps import map_from, own_maps, remember_map
from gridcade._ui.context import Context
from gridcade.snake import Game, Map, Rules, load_map
from gridcade.snake._facade import OPTIONS, Variant, bundled_maps

_SET_BY_A_MAP = ("map", "width", "height", "start")


class ChosenRules:
    def __init__(self, variant: Variant, context: Context | None = None) -> None:
        """With a `context`, the player's own maps are among the choices."""
        self.variant = variant
        self._first = variant.rules
        self._context = context
        self._source = ""  # The map's name or path. The variant's own has none.
        self._sources: dict[Rules, str] = {}  # Of every choice, once they are asked for.

    @property
    def choices(self) -> list[Rules]:
        """On the variant's own field, and then on each other map that has room for it."""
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
        """Raises, and changes nothing, if it is no map or this variant has no room on it."""
        self._set(self._on(load_map(path)))
        self._source = remember_map(self._context, path) if self._context else path

    def take_rules(self, rules: Rules) -> None:
        """As the Twists menu has changed them. All but the size goes with them to other maps."""
        self._set(rules)
        # Cut afresh from the whole map, so that going back to its size gives all of it back.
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
        """From `to_data`. What can no longer be played is left out, and its cause returned."""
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
        """None is the variant's own field."""
        changes = self._changed_options() | ({"map": ground} if ground else {})
        return playable(self._first.replace(**changes))


def playable(rules: Rules) -> Rules:
    """Raises if no game can start by them."""
    Game(rules, seed=0)
    return rules

"""Choosing a variant's map and options: the choice, the list of maps, and the player's files."""

import os
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr, trn
from gridcade._core.options import check_keys
from gridcade._games.snake.board import SnakeBoard
from gridcade._games.snake.words import PLAIN_CHOICES
from gridcade._ui.context import Context
from gridcade._ui.files import Wanted
from gridcade._ui.screen import Pop, Push, Replace, Request, Screen
from gridcade._ui.screens.listing import ListScreen
from gridcade._ui.view import Button, Choice, Id, Listing, Nth, Row
from gridcade.snake import Game, Map, Rules, load_map
from gridcade.snake._facade import OPTIONS, Variant, bundled_map, bundled_maps, is_exact

_SET_BY_A_MAP = ("map", "width", "height", "start")
_OWN_MAPS_KEY = "snake maps"
_MOST_OWN_MAPS = 30
_Opener = Callable[[Context, str], Screen]  # Gives the screen for a rules file.


class ChosenRules:
    """A variant as the player has changed it in the menus, by its map, size and twists."""

    def __init__(self, variant: Variant, context: Context) -> None:
        self.variant = variant
        self._first = variant.rules
        self._context = context
        self._source = ""  # The chosen map's name or path, or "" for the variant's own field.
        self._sources: dict[Rules, str] = {}  # A cache of each choice's map name or path.

    @property
    def choices(self) -> list[Rules]:
        """The rules on each map that can be chosen, with the variant's own field first."""
        if not self._sources:
            for source in ("", *own_maps(self._context), *bundled_maps()):
                with suppress(GridcadeError):
                    self._sources.setdefault(self._on(map_from(source)), source)
            self._sources.setdefault(self.variant.rules, self._source)  # It may be resized.
        return list(self._sources)

    def find_maps_again(self) -> None:
        self._sources = {}

    def menus(self) -> tuple[Button, ...]:
        """The buttons that open the maps and the twists, if the rules take any."""
        if is_exact(self.variant.rules):
            return ()
        return Button("maps", tr("Maps")), Button("twists", tr("Twists"))

    def widgets(self) -> tuple[Choice, ...]:
        """The choice of a map, or in exact rules those of hazards and of wrapped edges."""
        rules = self.variant.rules
        if not is_exact(rules):
            return (Choice("map", tr("Map"), map_title(rules)),)
        return (
            Choice("hazard_every", tr("Hazards"), tr("yes") if rules.hazard_every else tr("no")),
            Choice("edge", tr("Edges"), tr("wrapped") if rules.edge == "wrap" else tr("walls")),
        )

    def adjust(self, id: Id, by: int) -> None:
        """Change one of `widgets`. Any other `id` is ignored."""
        if id == "map":
            self.take((self.choices.index(self.variant.rules) + by) % len(self.choices))
        elif isinstance(id, str) and id in PLAIN_CHOICES:
            rules, off, own = self.variant.rules, getattr(Rules(), id), getattr(self._first, id)
            on = PLAIN_CHOICES[id][0] if own == off else own  # A rules file may have its own.
            self._set(rules.replace(**{id: on if getattr(rules, id) == off else off}))

    def take(self, index: int) -> None:
        rules = self.choices[index]
        self.variant, self._source = self.variant._replace(rules=rules), self._sources[rules]

    def take_file(self, path: str) -> None:
        """Use the map in a file. Raises, and changes nothing, if the variant cannot play on it."""
        self._set(self._on(load_map(path)))
        self._source = remember_map(self._context, path)

    def take_rules(self, rules: Rules) -> None:
        """Use the rules from the Twists menu. All but the size carry over to other maps."""
        self._set(rules)
        # Resize from the original map, so that cells cropped by an earlier size come back.
        with suppress(GridcadeError):
            whole = self._on(map_from(self._source))
            self._set(playable(whole.replace(width=rules.width, height=rules.height)))

    def to_data(self) -> dict[str, Any]:
        rules = self.variant.rules
        data: dict[str, Any] = {"map": self._source, "options": self._changed_options()}
        with suppress(GridcadeError):
            ground = map_from(self._source) or self._first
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


def map_from(source: str) -> Map | None:
    """Load a map by its bundled name, or by the path of one of the player's own. "" is no map."""
    if not source:
        return None
    if source in bundled_maps():
        return bundled_map(source)
    if not os.path.isfile(source):  # noqa: PTH113 - never raises. A pipe would make the menu wait.
        raise GridcadeError(tr("the map file is no longer there"), source)
    return load_map(source)


class MapPicker(ListScreen):
    """The list of maps, with a preview of each."""

    def __init__(self, context: Context, maps: ChosenRules, open_rules: _Opener) -> None:
        super().__init__(context)
        maps.find_maps_again()  # The player's files may have changed.
        look = maps.variant.look
        self._boards = [SnakeBoard(Game(rules, seed=0), look) for rules in maps.choices]
        self._maps, self._open_rules = maps, open_rules
        self.point_at(Nth(maps.choices.index(maps.variant.rules)))

    def rows(self) -> tuple[Row, ...]:
        rules = (board.game.rules for board in self._boards)
        maps = (Row(Nth(n), (map_title(r), f"{r.width}x{r.height}")) for n, r in enumerate(rules))
        return *maps, Row("open", (tr("Open a map file..."), ""))

    def view(self) -> Listing:
        if isinstance(self.focus, Nth):
            hints, board = self.hints(tr("use this map")), self._boards[self.focus.number]
            ground = board.game.rules.map
            note = trn("{count} food at a time.", "{count} foods at a time.", len(board.game.foods))
            if pairs := len(ground.portals) if ground else 0:
                note += " " + trn("{count} pair of portals.", "{count} pairs of portals.", pairs)
        else:
            hints, board = self.hints(tr("open")), self._boards[0]
            note = tr("A map or a rules file of your own.")
        return Listing(tr("Maps"), (), self.rows(), self.focus, hints, None, note, board)

    def choose(self, id: Id) -> Request:
        if not isinstance(id, Nth):
            return Push(self.context.files.pick(Wanted(tr("Maps and rules")), self._open))
        self._maps.take(id.number)
        return Pop()

    def _open(self, path: str) -> Request:
        if path.lower().endswith(".toml"):
            return Replace(self._open_rules(self.context, path))
        self._maps.take_file(path)
        return Pop(then=Pop)


def map_title(rules: Rules) -> str:
    title = tr(rules.map.title) if rules.map else tr("open field")
    return title[:1].upper() + title[1:]

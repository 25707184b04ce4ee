"""Rules files: a variant's name, rules and look, in TOML."""

import dataclasses
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from gridcade._core.colours import check_colour
from gridcade._core.errors import GridcadeError, unknown
from gridcade._core.files import CONTENT, StrPath, check_path
from gridcade._core.language import later, tr
from gridcade._core.options import OptionError, check_choice, check_flag, check_keys, check_text
from gridcade._core.text import printable
from gridcade._core.toml import TomlFile
from gridcade.snake._engine.cells import Shape
from gridcade.snake._map import Map, find_map
from gridcade.snake._rules import OPTIONS, Rules

VARIANTS = ("arcade", "classic", "square", "wrap", "molt", "fill", "battlesnake")
_BUNDLED = CONTENT / "variants"
_KEYS = (*OPTIONS, "extends", "title", "description", "look", "fair_starts")
PORTAL_COLOURS = ("#c58cff", "#ff9f43", "#40e0d0", "#ff7ab8", "#b6e35a") * 2


@dataclass(frozen=True, slots=True, kw_only=True)
class Look:
    """How a variant is drawn: the [look] table of its file. The engine never reads it."""

    cells: str = "wide"
    body: str = "tube"
    shape: str = "square"
    food: str = "apple"
    counter: str = "score"
    skeleton: bool = False
    any_key_leaves: bool = False
    checkered: bool = False

    ground_colour: str = "#16202a"
    border_colour: str = "#4f6b85"
    obstacle_colour: str = "#8a97a5"
    skin_colour: str = "#c9b98a"
    snake_colour: str = "#5fd068"
    food_colour: str = "#ff5a52"
    bonus_colour: str = "#ffd23f"

    def __post_init__(self) -> None:
        check_choice("cells", self.cells, ["wide", "narrow", "half"])
        check_choice("body", self.body, ["tube", "blocks", "outlined", "letters"])
        check_choice("shape", self.shape, [shape.value for shape in Shape])
        check_choice("food", self.food, ["apple", "raspberry", "mouse", "block"])
        check_choice("counter", self.counter, ["score", "length"])
        for key in ("skeleton", "any_key_leaves", "checkered"):
            check_flag(key, getattr(self, key))
        for key in LOOK_OPTIONS:
            if key.endswith("_colour"):
                check_colour(key, getattr(self, key))


LOOK_OPTIONS = tuple(field.name for field in dataclasses.fields(Look))


class Variant(NamedTuple):
    """A named set of rules and its look, as read from a rules file."""

    name: str
    title: str
    description: str
    rules: Rules
    look: Look
    # Files may hold this key. It changes no game, but it is part of a score table's key.
    fair_starts: bool = False


def load_rules(source: StrPath) -> Rules:
    """Read the rules of a built-in variant, by its name, or of a rules file."""
    return load_variant(source).rules


def load_variant(source: StrPath) -> Variant:
    check_path(source, "rules come from a variant's name or a file's path")
    return _read(_find(source, Path()), extended_by=())


def _find(source: StrPath, folder: Path) -> Path:
    if source in VARIANTS:
        return _BUNDLED / f"{source}.toml"
    path = folder / source
    is_name = isinstance(source, str) and not path.suffix and path.name == source
    if is_name and not os.path.lexists(path):
        raise OptionError(unknown(later("variant"), source, VARIANTS), "extends")
    return path


def _read(path: Path, extended_by: tuple[str, ...]) -> Variant:
    file = TomlFile(path)
    return variant_in(file, file.parse(), {}, extended_by)


def variant_in(
    file: TomlFile,
    table: dict[str, Any],
    given: dict[str, Any],
    extended_by: tuple[str, ...] = (),
    own_keys: tuple[str, ...] = (),
) -> Variant:
    """Makes a variant from a file's table. `given` has options that the caller read itself.

    `own_keys` are the further keys that its kind of file may have.
    """
    path = Path(file.name)
    if not table and not given:
        raise GridcadeError(tr('the file sets nothing; start with extends = "classic"'), file.name)
    try:
        _check_keys(table, own_keys)
        for key in ("extends", "title", "description", "map"):
            check_text(key, table.get(key, ""))
        base = _base(table, path, extended_by)
        check_flag("fair_starts", fair_starts := table.get("fair_starts", base.fair_starts))
        changes = {key: value for key, value in table.items() if key in OPTIONS}
        if "map" in changes:
            changes["map"] = _map(changes["map"], path)
        rules = base.rules.replace(**changes | given)
    except OptionError as error:
        raise file.locate(error) from None
    try:
        look = _look(base.look, table.get("look", {}))
    except OptionError as error:
        raise file.locate(error, "look") from None
    name = printable(path.stem)
    title, description = table.get("title", name), table.get("description", "")
    return Variant(name, title, description, rules, look, fair_starts)


def _check_keys(table: dict[str, Any], own_keys: tuple[str, ...]) -> None:
    for key in table:
        if key in LOOK_OPTIONS:
            raise OptionError(tr("{key} belongs under [look]", key=key), key)
    check_keys(table, (*_KEYS, *own_keys))


def _base(table: dict[str, Any], path: Path, extended_by: tuple[str, ...]) -> Variant:
    if "extends" not in table:
        return Variant("", "", "", Rules(), Look())
    chain = (*extended_by, os.path.realpath(path))
    parent = _find(table["extends"], path.parent)
    if not os.path.isfile(parent):  # noqa: PTH113 - never raises
        raise OptionError(
            tr("there is no file {parent!r} to extend", parent=str(parent)), "extends"
        )
    if os.path.realpath(parent) in chain:
        raise OptionError(tr("the files extend each other in a circle"), "extends")
    if len(chain) > 20:
        raise OptionError(tr("more than 20 files extend one another"), "extends")
    return _read(parent, chain)


def _map(name: str, path: Path) -> Map | None:
    if not name:
        return None
    try:
        return find_map(name, path.parent)
    except GridcadeError as error:
        raise OptionError(str(error), "map") from None


def _look(base: Look, table: object) -> Look:
    if not isinstance(table, dict):
        raise OptionError(tr("look must be a table, under a [look] line"), "look")
    for key in table:
        if key in _KEYS:
            raise OptionError(tr("{key} belongs above [look]", key=key), key)
    check_keys(table, LOOK_OPTIONS)
    return dataclasses.replace(base, **table)

"""A variant as plain data, complete, so that a replay needs no file beside it."""

from functools import lru_cache
from typing import Any

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._core.options import check_keys, check_text
from gridcade.snake import Map, Rules
from gridcade.snake._look import LOOK_OPTIONS, Look
from gridcade.snake._map import map_rows
from gridcade.snake._rules import OPTIONS
from gridcade.snake._variant import Variant


@lru_cache(maxsize=8)
def variant_to_data(variant: Variant) -> dict[str, Any]:
    rules = {key: getattr(variant.rules, key) for key in OPTIONS}
    if ground := variant.rules.map:
        rules["map"] = {"title": ground.title, "rows": map_rows(ground)}
    look = {key: getattr(variant.look, key) for key in LOOK_OPTIONS}
    return {"name": variant.name, "title": variant.title, "rules": rules, "look": look}


def variant_from_data(data: object) -> Variant:
    fields = table_of(data, "variant")
    rules, look = table_of(fields.get("rules"), "rules"), table_of(fields.get("look"), "look")
    check_keys(rules, OPTIONS)
    check_keys(look, LOOK_OPTIONS)
    if rules.get("map") is not None:
        ground = table_of(rules["map"], "map")
        rules["map"] = Map.from_text(text_of(ground.get("rows")), _text(ground, "title"))
    return Variant(_text(fields, "name"), _text(fields, "title"), "", Rules(**rules), Look(**look))


def table_of(value: object, name: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise GridcadeError(tr("{name} must be an object", name=name))
    return dict(value)


def text_of(rows: object) -> str:
    if not isinstance(rows, list) or not all(isinstance(row, str) for row in rows):
        raise GridcadeError(tr("a board must be a list of rows"))
    return "\n".join(rows)


def _text(table: dict[str, Any], key: str) -> str:
    check_text(key, table.get(key))
    return str(table[key])

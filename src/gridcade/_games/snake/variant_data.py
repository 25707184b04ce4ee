"""A variant as plain data, complete, so that a replay needs no file beside it."""

from functools import lru_cache
from typing import Any

from gridcade._core.options import check_keys, check_text
from gridcade._store.fields import table_of, text_of
from gridcade.snake import Map, Rules
from gridcade.snake._facade import LOOK_OPTIONS, OPTIONS, Look, Variant, map_rows

_FIRST_OPTIONS = OPTIONS[: OPTIONS.index("mode")]  # Those of replay version 1.


@lru_cache(maxsize=8)
def replay_version(rules: Rules) -> int:
    """The lowest that can hold them, so that a plain game opens in every release."""
    usual = Rules()
    changed = {key for key in OPTIONS if getattr(rules, key) != getattr(usual, key)}
    return 1 if changed.issubset(_FIRST_OPTIONS) else 2


@lru_cache(maxsize=8)
def variant_to_data(variant: Variant) -> dict[str, Any]:
    keys = OPTIONS if replay_version(variant.rules) > 1 else _FIRST_OPTIONS
    rules = {key: getattr(variant.rules, key) for key in keys}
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


def _text(table: dict[str, Any], key: str) -> str:
    check_text(key, table.get(key))
    return str(table[key])

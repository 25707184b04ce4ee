"""Turning a variant into JSON data and back, so that a replay needs no rules file beside it."""

from functools import lru_cache
from typing import Any

from gridcade._core.options import check_flag, check_keys, check_text
from gridcade._store.fields import table_of, text_of
from gridcade.snake import Map, Rules
from gridcade.snake._facade import (
    BATTLESNAKE_OPTIONS,
    LOOK_OPTIONS,
    OPTIONS,
    Look,
    Variant,
    map_rows,
)


def _stored_options(variant: Variant) -> dict[str, Any]:
    """Return a variant's options as they are stored, with an unset mode as "survival"."""
    options = {key: getattr(variant.rules, key) for key in OPTIONS}
    return options | {"mode": variant.rules.mode or "survival", "fair_starts": variant.fair_starts}


USUAL_OPTIONS = _stored_options(Variant("", "", "", Rules(), Look()))


@lru_cache(maxsize=8)
def variant_to_data(variant: Variant) -> dict[str, Any]:
    rules = _stored_options(variant)
    for key in BATTLESNAKE_OPTIONS:  # Without them, a release that has no such options can read it.
        if rules[key] == USUAL_OPTIONS[key]:
            del rules[key]
    if ground := variant.rules.map:
        rules["map"] = {"title": ground.title, "rows": map_rows(ground)}
    look = {key: getattr(variant.look, key) for key in LOOK_OPTIONS}
    return {"name": variant.name, "title": variant.title, "rules": rules, "look": look}


def variant_from_data(data: object, *, is_match: bool = False) -> Variant:
    fields = table_of(data, "variant")
    rules, look = table_of(fields.get("rules"), "rules"), table_of(fields.get("look"), "look")
    check_flag("fair_starts", fair_starts := rules.pop("fair_starts", False))
    if rules.setdefault("mode", "survival") == "survival" and not is_match:
        del rules["mode"]  # An unset mode is stored as "survival", so unset it again.
    check_keys(rules, OPTIONS)
    check_keys(look, LOOK_OPTIONS)
    if rules.get("map") is not None:
        ground = table_of(rules["map"], "map")
        rules["map"] = Map.from_text(text_of(ground.get("rows")), _text(ground, "title"))
    name, title = _text(fields, "name"), _text(fields, "title")
    return Variant(name, title, "", Rules(**rules), Look(**look), fair_starts)


def _text(table: dict[str, Any], key: str) -> str:
    check_text(key, table.get(key))
    return str(table[key])

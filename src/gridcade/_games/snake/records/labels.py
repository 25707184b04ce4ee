"""The labels of Snake's saved games, and the names of the twists in them.

It loads none of the rules, so that the home screen opens quickly.
"""

from typing import Any

from gridcade._core.language import later, tr
from gridcade._core.text import printable
from gridcade._store.saves import Save

_TWIST_NAMES = {
    "walls": later("growing walls"),
    "poison": later("poison"),
    "moving": later("moving food"),
    "swap": later("swapping ends"),
    "shrink": later("shrinking food"),
    "lives": later("extra lives"),
    "dark": later("darkness"),
    "no-dying": later("no dying"),
    "crates": later("crates"),
}


def save_key(variant_name: str) -> str:
    return f"snake:{variant_name}"


def label(title: str, daily: str, unusual: dict[str, Any], score: int, length: int) -> str:
    """A save's label. `unusual` has the map, size and twists that are not the variant's own."""
    parts = [f"{tr(title)} {daily}".strip()]
    if "map" in unusual:
        parts.append(tr(str(unusual["map"])))
    if "size" in unusual:
        parts.append(str(unusual["size"]))
    title = ", ".join([*parts, *map(twist_name, unusual.get("twists", ()))])
    return printable(
        tr("{title}: score {score}, length {count}", title=title, score=score, count=length)
    )


def label_of_save(save: Save, state: dict[str, Any]) -> str:
    if save.key != save_key(state["variant"]["name"]):
        return save.label
    title, unusual = str(state["variant"]["title"]), dict(state.get("unusual", {}))
    text = label(title, state["daily"], unusual, int(state["score"]), int(state["length"]))
    is_of_campaign = "stage" in state and state["stage"]["id"]
    return f"{tr('Campaign')}, {text}" if is_of_campaign else text


def twist_name(twist: str) -> str:
    """A twist's name, in lower case, for use within a sentence."""
    return tr(_TWIST_NAMES[twist])

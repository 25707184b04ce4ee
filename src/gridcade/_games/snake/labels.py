"""What a saved game of Snake is called. The home screen shows it, so this loads no rules."""

from typing import Any

from gridcade._core.language import tr
from gridcade._core.text import printable
from gridcade._games.snake.twist_names import twist_name
from gridcade._store.saves import Save


def save_key(variant_name: str) -> str:
    return f"snake:{variant_name}"


def label(title: str, daily: str, unusual: dict[str, Any], score: int, length: int) -> str:
    """`unusual` has the map, the size and the twists, where they are not the variant's own."""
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

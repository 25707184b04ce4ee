"""Labels for saved Sokoban levels. The home screen uses it, so it does not import the rules."""

from typing import Any, NamedTuple

from gridcade._core.language import later, tr
from gridcade._core.text import shown
from gridcade._store.saves import Save

DIFFICULTY_TITLES = {"easy": later("Easy"), "medium": later("Medium"), "hard": later("Hard")}


class Place(NamedTuple):
    """Where a level stands in its collection: Level `number` of `total`."""

    collection: str
    number: int
    total: int


def level_title(number: int, count: int, name: str) -> str:
    title = tr("Level {number} of {count}", number=number, count=count)
    return title if name in ("", str(number), f"Level {number}") else f"{title}: {name}"


def endless_title(difficulty: str, number: int) -> str:
    return f"{tr(DIFFICULTY_TITLES[difficulty])} {number}"


def collection_name(title: str, is_bundled: bool) -> str:
    if is_bundled:
        # On the home screen, "Campaign" is Snake's.
        title = "" if title == "Campaign" else tr(title)
    return title or tr("Sokoban")


def label(place: Place, name: str, endless: str, is_solved: bool, is_bundled: bool) -> str:
    if endless:
        text = f"{tr('Endless')}, {endless_title(endless, place.number)}"
    else:
        title = level_title(place.number, place.total, tr(name) if is_bundled else name)
        text = f"{collection_name(place.collection, is_bundled)}, {title}"
    return shown(tr("{level} (solved)", level=text) if is_solved else text)


def label_of_save(save: Save, state: dict[str, Any]) -> str:
    endless, is_bundled = state.get("endless", ""), state["file"] is None
    return label(Place(*state["place"]), str(state["title"]), endless, save.finished, is_bundled)

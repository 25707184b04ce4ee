"""Names from other machines, made safe to show."""

import unicodedata
from collections.abc import Iterable

from gridcade._core.text import MOST_SHOWN, shown
from gridcade._net.limits import LONGEST_NAME

# Control and formatting characters, direction overrides among them, and halves of a pair.
_UNSEEN = ("Cc", "Cf", "Cs")


def plain_text(text: str, longest: int = LONGEST_NAME) -> str:
    """On one line, with nothing in it that cannot be seen."""
    text = " ".join(text[:MOST_SHOWN].split())
    text = "".join(char for char in text if unicodedata.category(char) not in _UNSEEN)
    return " ".join(shown(text).split())[:longest].rstrip()


def own_name(wish: str, taken: Iterable[str]) -> str:
    """With a number after it, if it could be mistaken for one that is taken."""
    wish = name = plain_text(wish)
    likenesses, number = set(map(_likeness, taken)), 1
    while name and _likeness(name) in likenesses:
        number += 1
        ending = f" {number}"
        name = wish[: LONGEST_NAME - len(ending)].rstrip() + ending
    return name


def _likeness(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()

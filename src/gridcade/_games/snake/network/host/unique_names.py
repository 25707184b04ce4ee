"""Makes each person's name at a match easy to tell from all the others."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from gridcade._games.snake.network.host.page_bundle import catalogs
from gridcade._games.snake.network.protocol.limits import LONGEST_NAME
from gridcade._games.snake.network.protocol.names import cut_to, plain_text

# Joiners and variation selectors, which at most change how their neighbours are drawn.
_STYLING = re.compile("[\u034f\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_AS_LATIN = str.maketrans("авекмнорстухіјѕ", "abekmhopctyxijs")
_RESERVED = ("player", "guest", "bot", "bot-short", "you")  # Keys of the page's catalogs.


def unique_name(wish: str, taken: Iterable[str]) -> str:
    """The name wished for, with a number after it if it could be mistaken for another."""
    wish = name = plain_text(wish)
    if not _likeness(wish):
        return ""
    likenesses, number = set(map(_likeness, taken)), 1
    while _likeness(name) in likenesses or _is_reserved(name):
        number += 1
        name = _with_ending(wish, f" {number}")
        if _is_reserved(wish) or _is_reserved(name):
            name = _with_ending(wish, f" #{number}")
    return name


def _with_ending(name: str, ending: str) -> str:
    return cut_to(name, LONGEST_NAME - len(ending)) + ending


def _likeness(name: str) -> str:
    """A key that is equal for names that look the same."""
    letters = unicodedata.normalize("NFKC", _STYLING.sub("", name)).casefold()
    return "".join(letters.translate(_AS_LATIN).split())


def _is_reserved(name: str) -> bool:
    """Whether a screen, in any language, might call someone else this, as with "Player 2"."""
    return _reserved_names().fullmatch(_likeness(name)) is not None


@cache
def _reserved_names() -> re.Pattern[str]:
    forms = (re.escape(_likeness(words[key])) for words in catalogs().values() for key in _RESERVED)
    pattern = "|".join(forms).replace(re.escape("{number}"), r"\d+")
    return re.compile(pattern.replace(re.escape("{bot_title}"), r"\w+"))

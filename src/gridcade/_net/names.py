"""Guests' names, made safe to show and easy to tell apart."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from wcwidth import iter_graphemes

from gridcade._core.language import tr
from gridcade._core.text import MOST_SHOWN, shown
from gridcade._net.limits import LONGEST_NAME
from gridcade._net.page_files import catalogs

# Control and formatting characters, direction overrides among them, and halves of a pair.
_UNSEEN = ("Cc", "Cf", "Cs")
_BLANKS = re.compile("[\u115f\u1160\u2800\u3164\uffa0]")  # Letters and signs that draw nothing.
_JOINER, _NON_JOINER = "\u200d", "\u200c"
_REGIONAL_FLAG = re.compile("\U0001f3f4[\U000e0030-\U000e007a]{1,6}\U000e007f")  # As of Wales.
# Joiners and variation selectors, which at most change how their neighbours are drawn.
_STYLING = re.compile("[\u034f\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_AS_LATIN = str.maketrans("авекмнорстухіјѕ", "abekmhopctyxijs")
_STAND_INS = ("player", "guest", "bot", "bot-short", "you")  # Keys of the page's catalogs.


def plain_text(text: str, longest: int = LONGEST_NAME) -> str:
    """On one line, with nothing in it that cannot be seen."""
    text = " ".join(_BLANKS.sub(" ", text[:MOST_SHOWN]).split())
    text = "".join(map(_seen_part, iter_graphemes(text)))
    return _cut(" ".join(shown(text).split()), longest)


def own_name(wish: str, taken: Iterable[str]) -> str:
    """With a number after it, if it could be mistaken for someone else's."""
    wish = name = plain_text(wish)
    if not _likeness(wish):
        return ""
    likenesses, number = set(map(_likeness, taken)), 1
    while _likeness(name) in likenesses or _is_a_stand_in(name):
        number += 1
        name = _with_ending(wish, f" {number}")
        if _is_a_stand_in(wish) or _is_a_stand_in(name):
            name = _with_ending(wish, f" #{number}")
    return name


def name_in_seat(name: str, number: int, seat: int) -> str:
    """An empty name is shown as "Player 3" in the third seat, so any other number is spelt out."""
    return name if name or number in (0, seat + 1) else tr("Player {number}", number=number)


def _seen_part(grapheme: str) -> str:
    """It keeps the unseen characters that hold an emoji together, or that spell a word."""
    if _REGIONAL_FLAG.fullmatch(grapheme):
        return grapheme
    is_arabic_script = unicodedata.bidirectional(grapheme[0]) == "AL"
    needed = (_JOINER, _NON_JOINER) if is_arabic_script else (_JOINER,)
    kept = (c for c in grapheme if c in needed or unicodedata.category(c) not in _UNSEEN)
    return "".join(kept).strip(_JOINER)


def _cut(text: str, longest: int) -> str:
    """Never inside an emoji, or between a letter and its accent."""
    kept = ""
    for grapheme in iter_graphemes(text):
        if len(kept + grapheme) > longest:
            break
        kept += grapheme
    return kept.rstrip()


def _with_ending(name: str, ending: str) -> str:
    return _cut(name, LONGEST_NAME - len(ending)) + ending


def _likeness(name: str) -> str:
    """The same for names that look the same."""
    letters = unicodedata.normalize("NFKC", _STYLING.sub("", name)).casefold()
    return "".join(letters.translate(_AS_LATIN).split())


def _is_a_stand_in(name: str) -> bool:
    """Whether a screen, in any language, might call someone else this, as with "Player 2"."""
    return _stand_ins().fullmatch(_likeness(name)) is not None


@cache
def _stand_ins() -> re.Pattern[str]:
    forms = (
        re.escape(_likeness(words[key])) for words in catalogs().values() for key in _STAND_INS
    )
    pattern = "|".join(forms).replace(re.escape("{number}"), r"\d+")
    return re.compile(pattern.replace(re.escape("{bot_title}"), r"\w+"))

"""Makes the names and titles that come over the network safe to show."""

import re
import unicodedata

from wcwidth import iter_graphemes

from gridcade._core.language import tr
from gridcade._core.text import MOST_SHOWN, shown
from gridcade._games.snake.network.protocol.limits import LONGEST_NAME

# Control and formatting characters, direction overrides among them, and lone surrogates.
_UNSEEN = ("Cc", "Cf", "Cs")
_BLANKS = re.compile("[\u115f\u1160\u2800\u3164\uffa0]")  # Letters and signs that draw nothing.
_JOINER, _NON_JOINER = "\u200d", "\u200c"
_REGIONAL_FLAG = re.compile("\U0001f3f4[\U000e0030-\U000e007a]{1,6}\U000e007f")  # As of Wales.


def plain_text(text: str, longest: int = LONGEST_NAME) -> str:
    """The text on one line, cut to length, with no invisible characters."""
    text = " ".join(_BLANKS.sub(" ", text[:MOST_SHOWN]).split())
    text = "".join(map(_seen_part, iter_graphemes(text)))
    return cut_to(" ".join(shown(text).split()), longest)


def name_in_seat(name: str, number: int, seat: int) -> str:
    """Return the name, or "Player N" for a nameless player whose number is not the seat's."""
    return name if name or number in (0, seat + 1) else tr("Player {number}", number=number)


def _seen_part(grapheme: str) -> str:
    """Drop a grapheme's invisible characters, except joiners that an emoji or a word needs."""
    if _REGIONAL_FLAG.fullmatch(grapheme):
        return grapheme
    is_arabic_script = unicodedata.bidirectional(grapheme[0]) == "AL"
    needed = (_JOINER, _NON_JOINER) if is_arabic_script else (_JOINER,)
    kept = (c for c in grapheme if c in needed or unicodedata.category(c) not in _UNSEEN)
    return "".join(kept).strip(_JOINER)


def cut_to(text: str, longest: int) -> str:
    """Shorten a text, but never inside an emoji or between a letter and its accent."""
    kept = ""
    for grapheme in iter_graphemes(text):
        if len(kept + grapheme) > longest:
            break
        kept += grapheme
    return kept.rstrip()

"""Preparing text for the screen: making users' text safe to show, and joining sentences."""

import re
import unicodedata

from gridcade._core.language import tr

MOST_SHOWN = 1000  # Characters of one title, note or name.
_MOST_MARKS = 4  # Accents on one letter.
_SPACES = re.compile(r"[\t\n\r\u2028\u2029]")
# Escape sequences start with a control character, and direction overrides scramble a line.
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Return `text` on one line, with control characters replaced so that it is safe to print."""
    if text.isascii() and text.isprintable():
        return text
    text = _UNSAFE.sub("\ufffd", _SPACES.sub(" ", text))
    # Normalising takes quadratic time in the number of accents on a letter.
    return unicodedata.normalize("NFC", text) if len(text) <= MOST_SHOWN else text


def shown(text: str) -> str:
    """Return `text` made printable, with its length and stacked accents limited for speed."""
    if len(text) > MOST_SHOWN:
        text = text[: MOST_SHOWN - 3] + "..."
    if text.isascii():
        return printable(text)
    kept, marks = [], 0
    for char in text:
        marks = marks + 1 if unicodedata.category(char).startswith("M") else 0
        if marks <= _MOST_MARKS:
            kept.append(char)
    return printable("".join(kept))


def paragraph(*sentences: str) -> str:
    """Join sentences with spaces, except after a Chinese full stop, which includes its own."""
    return " ".join(filter(None, sentences)).replace("。 ", "。")


def sentence(cause: str) -> str:
    """Turn an error's cause into a sentence, with a capital letter and a full stop."""
    return tr("{sentence}.", sentence=cause[:1].upper() + cause[1:])  # Chinese has its own stop.

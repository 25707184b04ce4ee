"""Text for people: users' own made safe to show, and causes as sentences."""

import re
import unicodedata

_SPACES = re.compile(r"[\t\n\r\u2028\u2029]")
# Escape sequences start with a control character, and direction overrides scramble a line.
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """`text` on one line, with nothing in it that a terminal would take as a command."""
    if text.isascii() and text.isprintable():
        return text
    return unicodedata.normalize("NFC", _UNSAFE.sub("\ufffd", _SPACES.sub(" ", text)))


def paragraph(*sentences: str) -> str:
    """A Chinese full stop has its space built in."""
    return " ".join(filter(None, sentences)).replace("。 ", "。")


def sentence(cause: str) -> str:
    """An error's cause, as a screen shows it."""
    return f"{cause[:1].upper()}{cause[1:]}."

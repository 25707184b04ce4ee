"""Splits what a terminal sends into characters, whole escape sequences and whole pastes.

It goes by the form of a sequence (ECMA-48), so one that nobody knows is never taken for keys.
"""

import codecs
import re

ESC = b"\x1b"
PASTE_START, PASTE_END = b"\x1b[200~", b"\x1b[201~"
# Seconds to wait for the rest. Esc is a key too, so it cannot wait as long as the others.
_ESC_DELAY, _SEQUENCE_DELAY, _PASTE_DELAY = 0.025, 0.5, 1.0

_WHOLE = re.compile(
    rb"""\x1b (?:
        \[M [^\x1b]{3}                  # A mouse report of the old kind, in raw bytes.
      | \[\[ [A-E]                      # F1 to F5 on Linux's console.
      | \[ \d+ \$ (?!y)                 # Shift with a key in rxvt.
      | \[ (?![M\[]) [ -?]* [@-~]       # CSI: most keys and reports.
      | [NO] [0-9;]* [\x20@-~]          # SS2 and SS3: other keys.
      | [\]P_^X] [^\x03\x07\x18\x1a\x1b]* (?: \x07 | \x1b\\ )  # OSC, DCS, APC, PM and SOS.
    )""",
    re.VERBOSE,
)
# As much as could still become one of those. Ctrl-C and Ctrl-Z break any of them off.
_START = re.compile(
    rb"""\x1b (?:
        \[M [^\x1b]{0,2}
      | \[\[
      | \[ [ -?]*
      | [NO] [0-9;]*
      | [\]P_^X] [^\x03\x07\x18\x1a\x1b]* (?: \x1b\Z )?
    )?""",
    re.VERBOSE,
)
_TEXT = re.compile(rb"[^\x1b]+")


class Splitter:
    """Collects the terminal's bytes, and waits briefly for the rest of a sequence that is cut."""

    def __init__(self, encoding: str) -> None:
        self.deadline: float | None = None  # When to stop waiting for the rest of a sequence.
        self._encoding = encoding
        # A byte in the wrong encoding is no key.
        self._decoder = codecs.getincrementaldecoder(encoding)(errors="ignore")
        self._held = b""
        self._esc_may_go_on_until = 0.0

    def feed(self, data: bytes, now: float) -> list[str]:
        """Take what has come, which may be nothing, and return the pieces that are complete."""
        if not data:
            is_late = self.deadline is not None and now >= self.deadline
            return self._give_up(now) if is_late else []
        if now < self._esc_may_go_on_until and _WHOLE.match(ESC + data):
            data = ESC + data  # A slow connection separated this sequence from its Esc.
        self._esc_may_go_on_until = 0.0
        data, at = self._held + data, 0
        pieces: list[str] = []
        while at < len(data) and (found := self._next(data, at)):
            more, at = found
            pieces += more
        self._held = data[at:]
        self.deadline = now + self._delay() if self._held else None
        return pieces

    def _next(self, data: bytes, at: int) -> tuple[list[str], int] | None:
        """Return the pieces that start at `at` and where they end, or None if more must arrive."""
        if text := _TEXT.match(data, at):
            return list(self._decoder.decode(text[0])), text.end()
        if data.startswith(PASTE_START, at):
            end = data.find(PASTE_END, at)
            return None if end < 0 else ([self._paste(data[at:end])], end + len(PASTE_END))
        if whole := _WHOLE.match(data, at):
            return [whole[0].decode("latin-1")], whole.end()
        start = _START.match(data, at)
        assert start is not None
        return None if start.end() == len(data) else (_broken_off(start[0]), start.end())

    def _delay(self) -> float:
        if self._held.startswith(PASTE_START):
            return _PASTE_DELAY
        return _ESC_DELAY if self._held == ESC else _SEQUENCE_DELAY

    def _give_up(self, now: float) -> list[str]:
        held, self._held, self.deadline = self._held, b"", None
        if held == ESC:
            self._esc_may_go_on_until = now + _SEQUENCE_DELAY
        return [self._paste(held)] if held.startswith(PASTE_START) else _broken_off(held)

    def _paste(self, start_and_text: bytes) -> str:
        return (start_and_text + PASTE_END).decode(self._encoding, "ignore")


def _broken_off(start: bytes) -> list[str]:
    """Treat an unfinished sequence of one or two bytes as keys, and drop a longer one."""
    return list(start.decode("latin-1")) if len(start) <= 2 else []

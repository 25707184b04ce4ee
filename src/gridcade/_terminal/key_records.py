"""From the key records of a Windows console to the text that a terminal would send."""

import codecs

# By virtual-key code. A console that writes these sequences itself sends them as characters.
_SEQUENCES = {
    0x21: "\x1b[5~",  # PgUp
    0x22: "\x1b[6~",  # PgDn
    0x23: "\x1b[F",  # End
    0x24: "\x1b[H",  # Home
    0x25: "\x1b[D",  # Left
    0x26: "\x1b[A",  # Up
    0x27: "\x1b[C",  # Right
    0x28: "\x1b[B",  # Down
    0x2E: "\x1b[3~",  # Delete
    0x70: "\x1bOP",  # F1
    0x71: "\x1bOQ",  # F2
    0x72: "\x1bOR",  # F3
    0x73: "\x1bOS",  # F4
}


class KeyRecords:
    def __init__(self) -> None:
        # A record holds 16 bits, so a rare character takes two.
        self._decoder = codecs.getincrementaldecoder("utf-16-le")(errors="ignore")

    def text(self, char: str, virtual_key: int, repeats: int) -> str:
        """What a key going down has typed: nothing, for a key such as Shift."""
        if char == "\0":
            return _SEQUENCES.get(virtual_key, "") * max(1, repeats)
        return self._decoder.decode(char.encode("utf-16-le", "surrogatepass")) * max(1, repeats)

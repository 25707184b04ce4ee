"""Text from bytes that do not say what they are."""

import codecs
import re

from gridcade._core.errors import GridcadeError, quote
from gridcade._core.language import tr

# UTF-32 comes first because its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_DECLARED = re.compile(rb"""\s*<\?xml[^>]{0,100}encoding=["']([\w-]+)""")
_SAMPLE = 1_000_000


def decode(data: bytes, encoding: str | None = None) -> str:
    """Boards are ASCII, so bad text is replaced and never refused."""
    try:
        return data.decode(encoding or _guess(data), "replace")
    except (LookupError, ValueError):
        if encoding is None:  # A file that declares an encoding which does not exist.
            return data.decode("cp1252", "replace")
        cause = tr(
            "unknown encoding {encoding}; try utf-8, latin-1, cp1251, gbk or shift-jis",
            encoding=quote(encoding),
        )
        raise GridcadeError(cause) from None


def _guess(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:400]
    for zeros, encoding in ((start[1::2], "utf-16-le"), (start[::2], "utf-16-be")):
        if zeros.count(0) * 2 > len(zeros) and start.count(0) < zeros.count(0) * 1.2:
            return encoding
    first = None if data.isascii() else re.search(rb"[\x80-\xff]", data)
    if first is None:
        return "utf-8"
    lines = data[max(0, first.start() - 80) :][:_SAMPLE].splitlines()
    sample = b"\n".join([line for line in lines if not line.isascii()][:500])
    text = sample.decode("utf-8", "replace")
    damaged = text.count("\ufffd")
    if len(re.findall(r"[^\x00-\x7f]", text)) - damaged >= 1.5 * damaged:
        return "utf-8"  # With at most a few damaged characters, which must not garble the rest.
    declared = _DECLARED.match(data)
    return (
        declared[1].decode() if declared and b"utf" not in declared[1].lower() else _legacy(sample)
    )


def _legacy(sample: bytes) -> str:
    runs = re.findall(rb"[\x80-\xff]+", sample)
    high = sum(map(len, runs))
    # Western accents stand alone among ASCII letters. Shift-JIS can too, but in bytes of its own.
    if high < 1.7 * len(runs) and len(re.findall(rb"[\x81-\x90\x98-\x9f]", sample)) < 0.25 * high:
        return "cp1252"
    from charset_normalizer import from_bytes  # Imported late to keep start-up quick.

    best = from_bytes(sample, cp_isolation=["cp1251", "gb18030", "cp932", "cp1252"]).best()
    return best.encoding if best else "cp1252"

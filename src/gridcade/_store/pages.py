"""Reading rows straight from the pages of an SQLite file.

SQLite gives up on a whole file for a bad header or schema, and on the rest of a table for one bad
page. But rows lie in leaf pages that can each be read alone, so here damage costs only what it hit.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress

_LEAF_HEADER = 8
_USUAL_PAGE_SIZE = 4096
_PAGE_SIZES = [2**power for power in range(9, 16)]
# The first byte of overflow, index and interior pages. Any other may be a leaf's, damaged.
_NOT_A_LEAF = (0, 2, 5, 10)
_INTEGER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}
_FLOAT = 7
_FIRST_STRING = 12


def records(data: bytes) -> Iterator[tuple[int, list[object]]]:
    """The rowid and the values of each row that can be read, of whatever table."""
    size = _number(data, 16, 2)
    if size not in _PAGE_SIZES:
        size = _USUAL_PAGE_SIZE
    whole = memoryview(data)
    pages = {start // size + 1: whole[start : start + size] for start in range(0, len(data), size)}
    free = _free_pages(pages, _number(data, 32, 4))
    for number, view in pages.items():
        # The first page holds only the schema.
        if number == 1 or number in free or view[0] in _NOT_A_LEAF:
            continue
        page = bytes(view)
        for start in _cell_starts(page):
            with suppress(ValueError, LookupError, struct.error):
                rowid, payload = _cell(page, start, pages, size)
                yield rowid, _values(payload)


def _free_pages(pages: dict[int, memoryview], trunk: int) -> set[int]:
    """They may still hold rows that were deleted, which must not come back."""
    free: set[int] = set()
    while trunk in pages and trunk not in free:
        page = bytes(pages[trunk])
        following, count = _number(page, 0, 4), _number(page, 4, 4)
        if following > len(pages) or 8 + 4 * count > len(page):
            break
        free.add(trunk)
        free.update(_number(page, 8 + 4 * index, 4) for index in range(count))
        trunk = following
    return free


def _cell_starts(page: bytes) -> list[int]:
    count = min(_number(page, 3, 2), (len(page) - _LEAF_HEADER) // 2)
    starts = (_number(page, _LEAF_HEADER + 2 * index, 2) for index in range(count))
    return [start for start in dict.fromkeys(starts) if _LEAF_HEADER < start < len(page)]


def _cell(page: bytes, at: int, pages: dict[int, memoryview], size: int) -> tuple[int, bytes]:
    length, at = _varint(page, at)
    rowid, at = _varint(page, at)
    here = _bytes_in_leaf(length, size)
    payload = bytearray(page[at : at + here])
    following, seen = _number(page, at + here, 4), set()
    while len(payload) < length:
        if following in seen:
            raise ValueError("the overflow pages form a loop")
        seen.add(following)
        overflow = bytes(pages[following])
        payload += overflow[4:]
        following = _number(overflow, 0, 4)
    return rowid, bytes(payload[:length])


def _bytes_in_leaf(length: int, size: int) -> int:
    """The file format's own rule. The rest of a long row goes on overflow pages."""
    most, least = size - 35, (size - 12) * 32 // 255 - 23
    if length <= most:
        return length
    fitted = least + (length - least) % (size - 4)
    return fitted if fitted <= most else least


def _values(payload: bytes) -> list[object]:
    """A record is the length of its header, a code for each value's type, and then the values."""
    header_end, at = _varint(payload, 0)
    values, start = [], header_end
    while at < header_end:
        code, at = _varint(payload, at)
        value, start = _value(code, payload, start)
        values.append(value)
    if start != len(payload):
        raise ValueError("the values do not fill the record")
    return values


def _value(code: int, payload: bytes, start: int) -> tuple[object, int]:
    """The value, and where the next one starts."""
    if code in _CONSTANTS:
        return _CONSTANTS[code], start
    if code == _FLOAT:
        return struct.unpack_from(">d", payload, start)[0], start + 8
    if code < _FIRST_STRING:
        end = start + _INTEGER_SIZES[code]
        return int.from_bytes(payload[start:end], signed=True), end
    end = start + (code - _FIRST_STRING) // 2
    is_text = code % 2 == 1
    return payload[start:end].decode(errors="replace") if is_text else payload[start:end], end


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """Seven bits a byte while the top bit is set, and all eight of a ninth byte."""
    number = 0
    for index in range(at, at + 8):
        number = number << 7 | data[index] & 0x7F
        if data[index] < 0x80:
            return number, index + 1
    return number << 8 | data[at + 8], at + 9


def _number(data: bytes, at: int, length: int) -> int:
    return int.from_bytes(data[at : at + length])

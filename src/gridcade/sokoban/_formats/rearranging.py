"""Putting a file's levels in another order, each with its own lines as they are."""

import dataclasses
from collections.abc import Sequence
from itertools import pairwise

from gridcade._core.editing import Edit, TextFile
from gridcade.sokoban._formats.cutting import comments_among
from gridcade.sokoban._formats.slc_editing import level_spans
from gridcade.sokoban._formats.sok_reader import Layout
from gridcade.sokoban._level import Collection

_HEADER = -1


def rearranged(old: Collection, order: Sequence[int]) -> Collection:
    """The levels that `order` lacks are deleted, but for their :: comments."""
    comments = {_HEADER: old._comments} | {index: old[index]._comments for index in order}
    for deleted, heir in _heirs(len(old), order).items():
        comments[heir] += old[deleted]._comments
    levels = tuple(dataclasses.replace(old[n], _comments=comments[n]) for n in order)
    return dataclasses.replace(old, levels=levels, _comments=comments[_HEADER])


def rearranged_sok(file: TextFile, layouts: Sequence[Layout], order: Sequence[int]) -> str:
    starts = [0, *(layout.start for layout in layouts), len(file.lines)]
    parts = {n: file.lines[start:end] for n, (start, end) in enumerate(pairwise(starts), _HEADER)}
    for deleted, heir in _heirs(len(layouts), order).items():
        text, gap = _split_gap(parts[heir])
        parts[heir] = [*text, *comments_among(parts[deleted]), *gap]
    # The blank lines stay where they were, as the last level may have none after it.
    gaps = [_split_gap(parts[n])[1] or [""] for n in range(len(order) - 1)]
    gaps.append(_split_gap(parts[len(layouts) - 1])[1])
    lines = parts[_HEADER]
    for index, gap in zip(order, gaps, strict=True):
        lines += _split_gap(parts[index])[0] + gap
    return file.edited([Edit(0, len(file.lines), lines)])


def rearranged_slc(text: str, count: int, order: Sequence[int]) -> str:
    """What stands between the levels, such as a comment, stays where it is."""
    spans = level_spans(text)
    if len(spans) != count:
        return text  # The XML is broken, and the caller will see that nothing has moved.
    heirs = _heirs(count, order)
    coming, parts, done = iter(order), list[str](), 0
    for index, (start, end) in enumerate(spans):
        if index in heirs:
            parts.append(text[done:start].rstrip())
        else:
            parts += text[done:start], text[slice(*spans[next(coming)])]
        done = end
    return "".join([*parts, text[done:]])


def _heirs(count: int, order: Sequence[int]) -> dict[int, int]:
    """For each deleted level, the last before it that stays, or else the header.

    That takes its comments, which may well be about the file, or about the levels that follow.
    """
    kept, heirs, heir = set(order), {}, _HEADER
    for index in range(count):
        if index in kept:
            heir = index
        else:
            heirs[index] = heir
    return heirs


def _split_gap(lines: list[str]) -> tuple[list[str], list[str]]:
    """The text, and the blank lines after it."""
    end = len(lines)
    while end and not lines[end - 1].strip():
        end -= 1
    return lines[:end], lines[end:]

"""Makes an exercise's scenes safe to send and to paint, and marks what a move changed in them."""

from collections.abc import Callable
from functools import cache, lru_cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from gridcade._ui.teaching.diagrams import Box
from gridcade.lessons._messages import printable
from gridcade.lessons._scene import Scene
from gridcade.lessons._values import MOST_ITEMS, shown

Maker = Callable[[Any], Any]  # It raises TypeError for a value that does not fit.


def plain(scene: object) -> Scene:
    """A copy that has only the types that `Scene` declares, and none of the student's objects.

    A value in a text's place is written out. An item that does not fit its list is left out.
    """
    made: Scene = _maker(Scene)(scene)
    return made


def with_changes(before: Scene | None, after: Scene) -> Scene:
    """Mark each box that is new, or that holds something else than the box in its place did."""
    if before is None:
        return after
    return after._replace(structures=_marked(before.structures, after.structures))


def boxes_in(part: object) -> list[Box]:
    """All the boxes of a scene, or of a part of one."""
    if isinstance(part, Box):
        return [part]
    return [box for each in part for box in boxes_in(each)] if isinstance(part, tuple) else []


def without_marks(part: Any) -> Any:
    """A scene, or a part of one, with no box marked as written."""
    if isinstance(part, Box):
        return part._replace(is_written=False)
    return tuple.__new__(type(part), map(without_marks, part)) if isinstance(part, tuple) else part


def _marked(old: Any, new: Any) -> Any:
    if old == new or not isinstance(new, tuple):
        return new
    if isinstance(new, Box):
        if isinstance(old, Box):
            is_changed = old.text != new.text or (new.is_used and not old.is_used)
        else:
            is_changed = new.is_used
        return new._replace(is_written=True) if is_changed else new
    olds = old if type(old) is type(new) else ()
    parts = (_marked(olds[n] if n < len(olds) else None, part) for n, part in enumerate(new))
    return tuple(parts) if type(new) is tuple else type(new)(*parts)


@cache
def _maker(kind: Any) -> Maker:
    parts = get_args(kind)
    if get_origin(kind) in (Union, UnionType):
        return lambda value: _first_that_fits(parts, value)
    if get_origin(kind) is tuple:
        return _many(_maker(parts[0])) if parts[-1] is ... else _record(tuple, parts)
    if kind is Box:
        return _shared(_record(Box, (str, bool, bool)))
    if hasattr(kind, "_fields"):
        return _record(kind, tuple(get_type_hints(kind).values()))
    return {str: _text, bool: bool, int: _whole}.get(kind) or (lambda value: _exactly(kind, value))


def _shared(make: Maker) -> Maker:
    """Make equal boxes one object. A big structure is mostly those, and one is quick to send."""
    remembered = lru_cache(maxsize=1024)(make)

    def shared(box: Any) -> Any:
        # Hashing anything else could run the student's code.
        is_plain = type(box) is Box and type(box[0]) is str and type(box[1]) is type(box[2]) is bool
        return remembered(box) if is_plain else make(box)

    return shared


def _many(make: Maker) -> Maker:
    def many(values: Any) -> tuple[Any, ...]:
        made = []
        for value in list(values)[:MOST_ITEMS]:
            try:
                made.append(make(value))
            except TypeError:
                continue
        return tuple(made)

    return many


def _record(kind: Any, parts: tuple[Any, ...]) -> Maker:
    makers = tuple(map(_maker, parts))

    def record(values: Any) -> Any:
        if not isinstance(values, tuple | list) or len(values) != len(makers):
            raise TypeError(f"expected {kind.__name__}, not {shown(values)}")
        made = [make(value) for make, value in zip(makers, values, strict=True)]
        return tuple.__new__(kind, made)

    return record


def _first_that_fits(kinds: tuple[Any, ...], value: object) -> Any:
    if value is None and NoneType in kinds:
        return None
    return _maker(kinds[kinds.index(type(value)) if type(value) in kinds else 0])(value)


def _text(value: object) -> str:
    text = str.__str__(value)[:500] if isinstance(value, str) else shown(value)
    return text if text.isprintable() else printable(text).replace("\n", " ")


def _whole(value: object) -> int:
    if not isinstance(value, int) or abs(value) > 10**9:
        raise TypeError(f"expected a whole number, not {shown(value)}")
    return int(value)


def _exactly(kind: Any, value: object) -> object:
    if type(value) is not kind:
        raise TypeError(f"expected {kind}, not {shown(value)}")
    return value

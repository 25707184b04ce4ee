"""Describes a frame as HTML elements with ARIA roles, for screen readers and other assistive tools.

The words come from the frame's view data, and the places from what the layout drew.
"""

import math
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import NamedTuple

from gridcade._core.language import later, tr
from gridcade._pixels.canvas import Canvas
from gridcade._pixels.display import MUTE
from gridcade._pixels.rect import Rect
from gridcade._ui import view
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.board import Board
from gridcade._ui.teaching.diagrams import (
    Arrays,
    Box,
    Diagram,
    Events,
    Exhibit,
    Grid,
    Heading,
    Holdings,
    Ring,
)
from gridcade._ui.view import Id

_LONGEST_DRAWN = 2000  # No layout shows more characters of one text.
_MOST_BOXES = 40  # Of one row of a data structure, and the most rows.
_NEARBY = 30  # How many items of a long list are described on each side of the focus.
# The names of buttons that the layout draws as icons, and the view data does not mention.
_ICONS: dict[Id, str] = {
    MUTE: later("Sound on or off"),
    Action.LEFT: later("Previous"),
    Action.RIGHT: later("Next"),
    Action.REWIND: later("Previous page"),
    Action.FORWARD: later("Next page"),
}


class Element(NamedTuple):
    """An HTML element. A control has a `key`, by which the page reports what was done to it."""

    tag: str
    text: str = ""
    attributes: dict[str, str] | None = None
    rect: Rect | None = None  # None if it is not drawn.
    children: tuple["Element", ...] = ()
    key: str = ""


class Control(NamedTuple):
    """What an element stands for: a click on it focuses the widget `focus` and sends `action`."""

    action: Id
    focus: Id


class Description:
    """The `elements` of one frame, its `controls` by their keys, and the key of its `focus`."""

    def __init__(self, frame: view.Frame, canvas: Canvas, text_ids: Container[Id]) -> None:
        """Describe `frame` as `canvas` has it. A click on one of `text_ids` opens a field."""
        self.controls: dict[str, Control] = {}
        self.elements: tuple[Element, ...]
        self.focus = ""
        self._canvas, self._text_ids = canvas, text_ids
        self._written = canvas.written.copy()
        self._unused = [region for region in canvas.regions if not region.cell_at]
        page, dialog = frame.page, frame.dialog
        self.title = tr("Invitation") if isinstance(page, view.Invitation) else page.title
        heading = self._text(self.title, "h1")
        if dialog and dialog.title:
            heading = heading._replace(rect=None)
            self._written.reverse()  # The dialog's own lines are the last to be drawn.
            # The page beneath is left out, so that nothing outside the dialog can be reached.
            self._focus_id = dialog.focus
            self.elements = heading, self._dialog(dialog)
        else:
            focus = getattr(page, "focus", "")
            self._focus_id = view.Nth(page.focus) if isinstance(page, view.Gallery) else focus
            self.elements = heading, *self._all([*self._parts(page), *page.hints]), *self._icons()

    def _dialog(self, dialog: view.Dialog) -> Element:
        title = self._text(dialog.title, "h2")
        parts = self._all([*dialog.widgets, *dialog.hints])
        words = [part for part in parts if not part.key]
        attributes = {"role": "dialog", "aria-modal": "true", "aria-label": dialog.title}
        children = (
            title,
            Element("div", "", {"id": "dialog-text"}, children=tuple(words)),
            *(part for part in parts if part.key),
            *self._icons(),
        )
        attributes |= {"id": "dialog", "aria-describedby": "dialog-text"}
        return Element("div", "", attributes, self._canvas.rect, children, "dialog")

    def _parts(self, page: view.Page) -> Sequence[object]:
        """Return a page's view data in reading order, without its title and hints."""
        match page:
            case view.Menu():
                return page.about, page.lead, *page.shelves
            case view.Cover():
                return page.widgets
            case view.Play():
                return (
                    *page.panel,
                    *page.records,
                    *page.tools,
                    page.board,
                    *map(_words_for, page.hood),
                )
            case view.Lesson():
                return *page.panel, page.board, *page.story, *page.diagrams
            case view.StepPage():
                from gridcade._browser.step_elements import step_parts  # Late, as is the course.

                return step_parts(page, self._button, self._text)
            case view.Listing():
                pages = page.pages and f"{page.pages.value} ({page.pages.label})"
                return pages, self._rows(page), page.note, page.button
            case view.Gallery():
                return page.subtitle, self._cards(page), page.note
            case view.Lobby():
                return page.about, *page.members, page.link, page.status, *page.buttons
            case view.Invitation():
                return page.link, page.note

    def _all(self, parts: Iterable[object]) -> list[Element]:
        return [element for part in parts if part for element in self._elements(part)]

    def _elements(self, part: object) -> Iterator[Element]:
        """Yield the elements for one piece of view data."""
        match part:
            case view.Button():
                yield self._button(part.id, part.label, {"aria-description": part.detail})
            case view.Hint(id=""):
                yield from [self._figure(part.key, part.label)] if part.key else []
            case view.Hint() if self._is_new(part.id):
                yield self._button(part.id, part.label, {"aria-description": part.key}, focus="")
            case view.Tool():
                pressed = {"aria-pressed": str(part.chosen).lower()}
                yield self._button(part.id, part.label, pressed, focus="")
            case view.Field():
                yield self._field(part)
            case view.Choice():
                yield self._button(part.id, f"{part.label}: {part.value}")
                yield from self._icons(part)
            case view.Slider():
                yield self._slider(part)
                yield from self._icons(part)
            case _:
                yield from self._content(part)

    def _content(self, part: object) -> Iterator[Element]:
        """Yield the elements for a piece of view data that is not itself a control."""
        match part:
            case Element():
                yield part
            case view.Text(words, "bad") if self._canvas.field:
                yield self._text(words)._replace(attributes={"role": "alert"})
            case str(words) | view.Text(words) if words:
                yield self._text(words)
            case view.Stat():
                charge = "" if part.charge is None else f", {part.charge}%"
                yield self._figure(part.label, part.value + charge)
            case view.Meter():
                yield self._figure(part.label, f"{part.value}/{part.total}")
            case view.Table():
                rows = (self._figure(name, meaning, "li") for name, meaning in part.rows)
                yield Element("ul", children=tuple(rows))
            case view.Shelf():
                yield from [self._text(part.heading, "h2")] if part.heading else []
                yield from self._all(part.buttons)
            case view.Member():
                yield self._text(f"{part.name}: {part.state.text}")
            case Diagram():
                yield self._text(part.title, "h2")
                counts = (view.Stat(count.label, str(count.total)) for count in part.counts)
                yield from self._all([part.note, *structure_lines(part.holds), *counts])
            case Board():
                yield self._board(part)

    def _text(self, words: str, tag: str = "p") -> Element:
        """Make an element for text, which the layout may have wrapped or cut short."""
        rest, rects = words.strip()[:_LONGEST_DRAWN], []
        pieces = [(line.rstrip("…. "), rect) for line, rect in self._written]
        while rest and (lines := [p for p in pieces if p[0] and rest.startswith(p[0])]):
            line, rect = max(lines, key=lambda piece: len(piece[0]))
            rest = rest.removeprefix(line).lstrip("…. \n")
            rects.append(rect)
        is_found = not rest or (rects and (line, rect) not in self._written)  # All, or cut short.
        return Element(tag, words, rect=_around(rects) if is_found else None)

    def _figure(self, label: str, value: str, tag: str = "p") -> Element:
        """Make an element for a label and its value, which the layout draws apart."""
        rects = [rect for line, rect in self._written if line == label][:1]
        if rects and (values := [rect for line, rect in self._written if line == value]):
            rects.append(min(values, key=lambda rect: math.dist(rect.center, rects[0].center)))
        return Element(tag, f"{label}: {value}" if value else label, rect=_around(rects))

    def _field(self, field: view.Field) -> Element:
        self.focus = "field"
        attributes = {"type": "text", "value": field.text, "maxlength": str(field.longest)}
        attributes |= {"aria-labelledby": "dialog", "autocomplete": "off", "enterkeyhint": "done"}
        return Element("input", "", attributes, self._canvas.field, key=self.focus)

    def _button(
        self, id: Id, name: str, attributes: dict[str, str] | None = None, focus: Id | None = None
    ) -> Element:
        key, rect = self._control(id, id if focus is None else focus)
        given = {name: value for name, value in (attributes or {}).items() if value}
        if id in self._text_ids:
            given["data-opens-field"] = ""
        return Element("button", name, given, rect, key=key)

    def _slider(self, slider: view.Slider) -> Element:
        key, rect = self._control("", slider.id)
        attributes = {"type": "range", "step": "5", "value": str(round(100 * slider.share))}
        attributes |= {"aria-label": slider.label, "aria-valuetext": slider.value}
        return Element("input", "", attributes, rect, key=key)

    def _board(self, board: Board) -> Element:
        """Describe a board. Its role makes a screen reader pass the arrow keys on to the game."""
        rect = next((Rect(*each.rect) for each in self._canvas.regions if each.cell_at), None)
        attributes = {"role": "application", "aria-label": tr("Board")}
        lines = tuple(Element("p", line) for line in board.describe())
        return Element("div", children=(Element("div", "", attributes, rect, key="board"), *lines))

    def _rows(self, listing: view.Listing) -> Element | None:
        def button(place: int) -> Element:
            row = listing.rows[place]
            name, *rest = row.cells
            heads = [f"{head}: " if head else "" for head in listing.head[1:]] or [""] * len(rest)
            cells = (head + cell for head, cell in zip(heads, rest, strict=False) if cell)
            return self._button(row.id, ", ".join(filter(None, [name, *cells])))

        focus = next((n for n, row in enumerate(listing.rows) if row.id == listing.focus), 0)
        total = len(listing.rows)
        return _list({place: button(place) for place in _near(focus, total)}, total)

    def _cards(self, gallery: view.Gallery) -> Element | None:
        """Describe the cards in sight and their two neighbours, since a card is slow to make."""
        drawn = [r.action.number for r in self._unused if isinstance(r.action, view.Nth)]
        first, last = min(drawn, default=gallery.focus), max(drawn, default=gallery.focus)
        buttons = {}
        for place in range(max(0, first - 1), min(gallery.total, last + 2)):
            card = gallery.card(place)
            result = {"aria-description": card.result.text}
            buttons[place] = self._button(view.Nth(place), card.title, result)
        return _list(buttons, gallery.total)

    def _icons(self, widget: view.Choice | view.Slider | None = None) -> Iterator[Element]:
        """Yield a button for each region that has none yet: those of a widget, or else all."""
        for region in self._unused.copy():
            action = region.action
            name = _icon_name(action)
            if name and (widget is None or region.focus == widget.id):
                name = f"{widget.label}: {tr(name)}" if widget else tr(name)
                yield self._button(action, name, focus=region.focus)

    def _is_new(self, action: Id) -> bool:
        """Whether an action has no element yet, or is drawn in one more place."""
        is_known = any(control.action == action for control in self.controls.values())
        return not is_known or any(region.action == action for region in self._unused)

    def _control(self, action: Id, focus: Id) -> tuple[str, Rect | None]:
        """Note a control, and return its key and the place where it was drawn."""
        key = f"{action!r} {focus!r}"
        while key in self.controls:
            key += "+"
        self.controls[key] = Control(action, focus)
        if focus and focus == self._focus_id:
            self.focus = self.focus or key
        # The layout may give a button a focus or not, but a slider is known by its focus alone.
        drawn = [r for r in self._unused if r.action == action and (action or r.focus == focus)]
        if not drawn:
            return key, None
        region = next((region for region in drawn if region.focus == focus), drawn[0])
        self._unused.remove(region)
        return key, Rect(*region.rect)


def _words_for(exhibit: Exhibit) -> str:
    """Return the words of a part of the "how it works" panel. A mere picture has none."""
    match exhibit:
        case Heading() | view.Text():
            return exhibit.text
        case Ring():
            return exhibit.caption
        case Events():
            return "; ".join(exhibit.texts)
    return "\n".join(structure_lines(exhibit)) if isinstance(exhibit, Holdings) else ""


def structure_lines(holds: Holdings) -> Iterator[str]:
    """Yield what a data structure's boxes hold, and where its pointers are."""
    if isinstance(holds, Arrays):
        yield from (f"{name}: {_listed(boxes)}" for name, boxes in holds.rows)
    elif isinstance(holds, Grid):
        yield from (f"{y}: {_listed(row)}" for y, row in enumerate(holds.rows[:_MOST_BOXES]))
    else:
        yield _listed(holds.boxes)
        yield from (f"{name}: {place}" for name, place in holds.pointers)


def _listed(boxes: tuple[Box, ...]) -> str:
    texts = [box.text or "–" for box in boxes[:_MOST_BOXES]]
    return "; ".join([*texts, "…"] if boxes[_MOST_BOXES:] else texts)


def _icon_name(action: Id) -> str:
    if isinstance(action, view.Pager):
        action = Action.FORWARD
    return _ICONS.get(action) or (action.label if isinstance(action, Bindable) else "")


def _around(rects: list[Rect]) -> Rect | None:
    if not rects:
        return None
    x, y = min(rect.x for rect in rects), min(rect.y for rect in rects)
    return Rect(x, y, max(r.right for r in rects) - x, max(r.bottom for r in rects) - y)


def _near(focus: int, total: int) -> range:
    return range(max(0, focus - _NEARBY), min(total, focus + _NEARBY + 1))


def _list(buttons: dict[int, Element], total: int) -> Element | None:
    """Make a list from buttons, which are given by their places among `total` items."""
    items = []
    for place, button in buttons.items():
        position = {"aria-posinset": str(place + 1), "aria-setsize": str(total)}
        items.append(Element("li", "", position, children=(button,), key=f"item {button.key}"))
    return Element("ul", children=tuple(items)) if items else None

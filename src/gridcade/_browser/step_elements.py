"""Describes a step of a lesson for assistive tools, with its data structures in words."""

from collections.abc import Callable, Iterator

from gridcade._browser.elements import Element, structure_lines
from gridcade._ui.teaching.diagrams import Heading
from gridcade._ui.teaching.prose import CodeLines, Paragraph
from gridcade._ui.teaching.step_view import Anchor, Figure
from gridcade._ui.view import Button, Id, StepPage

MakeButton = Callable[[Id, str, dict[str, str], Id], Element]


def step_parts(
    page: StepPage, button: MakeButton, text: Callable[[str, str], Element]
) -> list[object]:
    """Return the page's parts in reading order. `button` and `text` find where each was drawn."""

    def plain(each: Button) -> Element:
        return button(each.id, each.label, {}, "")

    tabs, tab = page.shown_tabs()
    parts: list[object] = [
        button(each.id, each.label, {"aria-pressed": str(each.id == tab).lower()}, "")
        for each in tabs
    ]
    for tick in page.ticks:
        current = {"aria-current": "step" if tick.is_current else ""}
        parts.append(button(tick.id, f"{tick.label}: {tick.state}", current, ""))
    is_on_code = page.reader.has_code_tab and tab == tabs[-1].id
    for passage in () if is_on_code else page.passages:
        match passage:
            case Heading() | Anchor():
                parts.append(text(passage.text, "h2"))
            case Paragraph():
                parts.append(Element("p", passage.text))
            case CodeLines():
                parts.append(Element("pre", "\n".join(passage.lines)))
            case Figure():
                parts += [text(passage.caption, "h2"), *map(plain, passage.controls)]
                parts += [Element("p", line) for line in _figure_lines(passage) if line]
    return [*parts, page.code, page.status, *map(plain, page.buttons)]


def _figure_lines(figure: Figure) -> Iterator[str]:
    yield figure.call
    yield from (f"{stat.label}: {stat.value}" for stat in figure.stats)
    for title, holds in figure.structures:
        yield title
        yield from structure_lines(holds)

"""The text of a saved web page."""

from html.parser import HTMLParser

from gridcade._core.files import tidy

_BREAKS = {"br", "div", "li", "p", "pre", "td", "textarea", "tr", *(f"h{n}" for n in range(1, 7))}
_UNSEEN = {"script", "style", "title"}


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts = ["\n"]
        self._is_seen = True
        self._wants_break = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._is_seen = tag not in _UNSEEN
        if tag == "br" and self._wants_break and not self.parts[-1].endswith("\n"):
            self.parts.append("\n\n")
        self._wants_break = self._wants_break or tag in _BREAKS

    def handle_endtag(self, tag: str) -> None:
        self._is_seen = True
        self._wants_break = self._wants_break or tag in _BREAKS

    def handle_data(self, data: str) -> None:
        if not self._is_seen:
            self.parts += "\n" * data.count("\n")
            return
        # A tag ends a line only where the page's own text does not.
        if self._wants_break and not (self.parts[-1].endswith("\n") or data.startswith("\n")):
            self.parts.append("\n")
        self.parts.append(data)
        self._wants_break = False


def text_of(html: str) -> str:
    page = _Page()
    page.feed(html.replace("<![", "&lt;!["))  # On some of these the parser gives up.
    page.close()
    return tidy("".join(page.parts[1:]))

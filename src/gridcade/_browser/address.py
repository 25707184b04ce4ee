"""Opens the links that come in the browser's address, and keeps that address true."""

from collections.abc import Callable

from gridcade._browser.bridge import Bridge
from gridcade._ui.app import App
from gridcade._ui.screen import Screen
from gridcade._ui.view import Frame, StepPage

_LESSON = "#lesson="


class Address:
    """Keeps a link in the address while its screen is open, so that a reload goes on there.

    `site/page/links.js` is the other side.
    """

    def __init__(self, app: App, bridge: Bridge, open_lesson: Callable[[App, str], None]) -> None:
        self._app, self._bridge, self._open_lesson = app, bridge, open_lesson
        self._links: list[tuple[Screen, str]] = []  # Each open link's screen, with the newest last.
        self._shown = ""
        bridge.on("address", self._go_to)

    def show(self, frame: Frame) -> None:
        """Tell the page if a lesson has opened or a link's screen has closed."""
        self._links = [link for link in self._links if link[0] in self._app.screens]
        if isinstance(frame.page, StepPage) and frame.page.code:
            from urllib.parse import quote  # Late, to keep start-up quick.

            top, name = self._app.screens[-1], frame.page.code.name.removesuffix(".py")
            if all(screen is not top for screen, _ in self._links):
                self._links.append((top, _LESSON + quote(name)))
        fragment = self._links[-1][1] if self._links else ""
        if fragment != self._shown:
            self._shown = fragment
            self._bridge.send("link", fragment)

    def _go_to(self, site: str, fragment: str) -> None:
        """Note the site's address, and open the link that follows it, if there is one."""
        context = self._app.context
        context.site = site
        if not fragment:
            return
        # Late, to keep start-up quick.
        from urllib.parse import unquote

        from gridcade._ui.screens.opening import screen_for_link

        if fragment.startswith(_LESSON):
            self._open_lesson(self._app, unquote(fragment.removeprefix(_LESSON)))
        else:
            self._app.open(screen_for_link(context, fragment))
        # A tab that has given way opens nothing, and keeps the link until "Play here" reloads it.
        self._links.append((self._app.screens[-1], fragment))
        self._shown = fragment

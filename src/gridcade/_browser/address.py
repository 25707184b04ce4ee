"""Opens the links that come in the browser's address, and keeps that address true."""

from gridcade._browser.bridge import Bridge
from gridcade._ui.app import App
from gridcade._ui.screen import Screen


class Address:
    """Keeps a link in the address while its screen is open, so that a reload goes on there.

    `site/page/links.js` is the other side.
    """

    def __init__(self, app: App, bridge: Bridge) -> None:
        self._app, self._bridge = app, bridge
        self._links: list[tuple[Screen, str]] = []  # Each open link's screen, with the newest last.
        self._shown = ""
        bridge.on("address", self._go_to)

    def show(self) -> None:
        """Tell the page if a link's screen has closed, and so the address must change."""
        self._links = [link for link in self._links if link[0] in self._app.screens]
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
        from gridcade._ui.screens.opening import screen_for_link  # Late, to keep start-up quick.

        self._app.open(screen_for_link(context, fragment))
        # A tab that has given way opens nothing, and keeps the link until "Play here" reloads it.
        self._links.append((self._app.screens[-1], fragment))
        self._shown = fragment

"""Fetches the parts of the web site that the game starts without, when they are first needed.

Such a part is a bundle. One that is named after a package comes when that package is imported, and
one that is named after a language comes when that language is chosen.
"""

import sys
import zlib
from collections.abc import Callable, Iterable, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any

from gridcade._core import language
from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr

# Is told when a language does not arrive. The game then goes on in English.
tell: Callable[[str], None] | None = None


class LaterBundles:
    """The bundles that have not been fetched yet. It is also the last finder of modules."""

    def __init__(self, names: Iterable[str], install: Callable[[str], bool]) -> None:
        self._missing, self._install = set(names), install

    def find_spec(self, name: str, path: Sequence[str] | None, *_: object) -> ModuleSpec | None:
        if name not in self._missing:
            return None
        self._fetch(name)
        return PathFinder.find_spec(name, path)

    def fetch_catalog(self, code: str) -> None:
        try:
            if code in self._missing:
                self._fetch(code)
        except GridcadeError as error:
            if tell:
                tell(str(error))

    def _fetch(self, name: str) -> None:
        if not self._install(name):
            raise GridcadeError(
                tr("a part of the game could not be downloaded; go online and reload the page")
            )
        self._missing.remove(name)
        sys.path_importer_cache.clear()  # The finders remember what each folder held.


def fetch_when_needed(
    names: Iterable[str], download: Callable[[str], Any], unpack: Callable[[object], None]
) -> None:
    """Called by `site/worker/python.js`, whose `download` returns an ArrayBuffer or nothing."""
    from pyodide.ffi import to_js  # type: ignore[import-not-found]

    def install(name: str) -> bool:
        if (packed := download(name)) is not None:
            unpack(to_js(zlib.decompress(packed.to_bytes(), wbits=31)))
        return packed is not None

    bundles = LaterBundles(names, install)
    sys.meta_path.append(bundles)
    language.fetch_catalog = bundles.fetch_catalog

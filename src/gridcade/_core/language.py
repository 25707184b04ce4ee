"""Messages in the player's language. Until a command chooses one, they are in English."""

import gettext
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path

DOMAIN = "gridcade"
CATALOGS = Path(__file__).parent.parent / "_content" / "locale"
# Each language's code, and its name in that language.
LANGUAGES = {"en": "English", "pl": "Polski", "ru": "Русский", "zh": "简体中文"}
_VARIABLES = ("LC_ALL", "LC_MESSAGES", "LANG")

_language, _catalog = "en", gettext.NullTranslations()
# The web site sets this, as it downloads a language's catalog only when that is chosen.
fetch_catalog: Callable[[str], None] | None = None


def tr(message: str, /, **values: object) -> str:
    """Translate a message and fill its {fields} from `values`. Unknown text stays in English."""
    text = _catalog.gettext(message) if message else ""
    return text.format(**values) if values else text


def trn(one: str, many: str, count: int, /, **values: object) -> str:
    """Translate a message in the plural form for `count`, which also fills the field {count}."""
    return _catalog.ngettext(one, many, count).format(count=count, **values)


def later(message: str) -> str:
    """Marks a message for the catalogs, to go through `tr` where it is shown."""
    return message


def language() -> str:
    return _language


def use_language(code: str) -> None:
    global _language, _catalog
    if fetch_catalog:
        fetch_catalog(code)
    _language, _catalog = code, gettext.translation(DOMAIN, CATALOGS, [code], fallback=True)


def language_of_the_system() -> str:
    """Return the system's language code, from LANGUAGE and the locale, as GNU gettext does."""
    locale = next(filter(None, map(os.environ.get, _VARIABLES)), "")
    if sys.platform == "win32" and not locale:
        import ctypes
        from locale import windows_locale

        locale = windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    wishes = [] if locale in ("C", "POSIX") else os.environ.get("LANGUAGE", "").split(":")
    codes = (re.split(r"[-_.@]", name)[0].lower() for name in [*wishes, locale])
    return next((code for code in codes if code in LANGUAGES), "en")

"""Messages in the player's language. Until a command chooses one, they are in English."""

import gettext
import os
import re
import sys
from pathlib import Path

DOMAIN = "gridcade"
CATALOGS = Path(__file__).parent.parent / "_content" / "locale"
# Each by its own name.
LANGUAGES = {"en": "English", "pl": "Polski", "ru": "Русский", "zh": "简体中文"}
_VARIABLES = ("LC_ALL", "LC_MESSAGES", "LANG")

_language, _catalog = "en", gettext.NullTranslations()


def tr(message: str, /, **values: object) -> str:
    """The translation, with `values` in its {fields}. Text that has none comes back as it is."""
    text = _catalog.gettext(message) if message else ""
    return text.format(**values) if values else text


def trn(one: str, many: str, count: int, /, **values: object) -> str:
    """As `tr`, in the right plural form. `count` is a field too."""
    return _catalog.ngettext(one, many, count).format(count=count, **values)


def later(message: str) -> str:
    """Marks a message for the catalogs, to go through `tr` where it is shown."""
    return message


def language() -> str:
    return _language


def use_language(code: str) -> None:
    global _language, _catalog
    _language, _catalog = code, gettext.translation(DOMAIN, CATALOGS, [code], fallback=True)


def language_of_the_system() -> str:
    """As GNU gettext has it: the locale, unless that is set and LANGUAGE lists others first."""
    locale = next(filter(None, map(os.environ.get, _VARIABLES)), "")
    if sys.platform == "win32" and not locale:
        import ctypes
        from locale import windows_locale

        locale = windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    wishes = [] if locale in ("C", "POSIX") else os.environ.get("LANGUAGE", "").split(":")
    codes = (re.split(r"[-_.@]", name)[0].lower() for name in [*wishes, locale])
    return next((code for code in codes if code in LANGUAGES), "en")

"""Chooses the language of the command line, and translates click's help into it."""

import copy
import gettext
import os
import sys
from inspect import cleandoc
from itertools import pairwise

import click

from gridcade._core import language
from gridcade._core.language import LANGUAGES, later, tr

# click's own messages, listed for our catalogs. It looks them up in gettext's default domain.
_OF_CLICK = (
    later("Usage:"),
    later("Options"),
    later("Commands"),
    later("required"),
    later("Option {name!r} requires an argument."),
    later("Show this message and exit."),
    later("Show the version and exit."),
    later("Invalid value for {param_hint}: {message}"),
    later("Missing argument"),
    later("Missing option"),
    later("No such command {name!r}."),
    later("No such option {name!r}."),
    later("{value!r} is not a valid {number_type}."),
    later("{value} is not in the range {range}."),
)


PLURALS_OF_CLICK = (
    ("Did you mean {possibility}?", "(Did you mean one of: {possibilities}?)"),
    ("{value!r} is not {choice}.", "{value!r} is not one of {choices}."),
    ("Got unexpected extra argument ({args})", "Got unexpected extra arguments ({args})"),
)


def choose_language(args: list[str]) -> None:
    """Set the language before click reads the arguments, so that its errors follow it."""
    from gridcade._store.settings_file import chosen_language
    from gridcade._store.store import home

    pairs = pairwise(part for arg in args for part in arg.split("=", 1))
    asked = [value for name, value in pairs if name == "--lang" and value in LANGUAGES]
    code = asked[-1] if asked else chosen_language(home())
    # JSON is for programs. And text that cannot be shown is worse than English.
    is_shown = "--window" in args or _can_print("żąć" if code == "pl" else LANGUAGES[code])
    language.use_language(code if is_shown and "--json" not in args else "en")
    if language.language() != "en":
        os.environ["LANGUAGE"] = code
        gettext.bindtextdomain(language.DOMAIN, language.CATALOGS)
    gettext.textdomain("messages" if language.language() == "en" else language.DOMAIN)


def translated(command: click.Command) -> click.Command:
    """A copy of the command, with its help in the chosen language."""
    twin, (_, mark, examples) = copy.copy(command), cleandoc(command.help or "").partition("\b")
    twin.help = f"{tr(description(command))}\n\n{mark}" + examples.replace(
        "Examples:", tr("Examples:")
    )
    twin.short_help = tr(command.short_help or "")
    twin.params = list(map(copy.copy, command.params))
    for option in twin.params:
        if isinstance(option, click.Option):
            option.help = tr(option.help or "")
    if isinstance(twin, click.Group):
        twin.commands = {name: translated(each) for name, each in twin.commands.items()}
    return twin


def description(command: click.Command) -> str:
    """A command's help without its examples, on one line."""
    return " ".join((command.help or "").partition("\b")[0].split())


def _can_print(text: str) -> bool:
    try:
        text.encode(getattr(sys.stdout, "encoding", None) or "utf-8")
    except UnicodeError:
        return False
    return True

"""Brings the catalogs up to date with the source, compiles them, and says what is left to do.

python -m scripts.translations [wqy-microhei.ttc]

Given that font (Debian's fonts-wqy-microhei), it also cuts the bundled one to our texts.
"""

import ast
import io
import string
import sys

import click
from babel.messages import Catalog, mofile, pofile

from gridcade._cli import gridcade
from gridcade._cli.translation import PLURALS_OF_CLICK, description
from gridcade._core.files import CONTENT
from gridcade._core.language import CATALOGS, DOMAIN, LANGUAGES
from gridcade._games.snake.campaign.chapters import chapters
from gridcade._games.sokoban.library.bundled import WAREHOUSES
from gridcade._shell.registry import GAMES
from gridcade._ui.keys import default_keys
from gridcade.snake._map import bundled_maps
from gridcade.snake._variant import VARIANTS, load_variant
from gridcade.sokoban import load_collection
from gridcade.sokoban._formats.notes import value_of

CODES = [code for code in LANGUAGES if code != "en"]
FONT = CONTENT / "font" / "WenQuanYiMicroHei-Subset.ttf"
KEYWORDS = {"tr": 1, "later": 1, "trn": 2}  # How many of the arguments are messages.


def messages():
    """Each message, with the file that it is from."""
    for file in sorted(CONTENT.parent.rglob("*.py")):
        for call in ast.walk(ast.parse(file.read_bytes())):
            count = isinstance(call, ast.Call) and KEYWORDS.get(getattr(call.func, "id", ""))
            if count and isinstance(call.args[0], ast.Constant):
                texts = tuple(arg.value for arg in call.args[:count])
                yield texts if count > 1 else texts[0], file.relative_to(CONTENT.parent).as_posix()
    yield from ((pair, "_cli/translation.py") for pair in PLURALS_OF_CLICK)
    yield from ((action.label, "_ui/actions.py") for action in default_keys(GAMES))
    for command in (gridcade, *gridcade.commands.values()):
        helps = [option.help for option in command.params if isinstance(option, click.Option)]
        yield from ((text, "_cli") for text in (description(command), command.short_help, *helps))
    for variant in map(load_variant, VARIANTS):
        yield from ((text, "_content/variants") for text in (variant.title, variant.description))
    yield from ((name, "_content/maps") for name in bundled_maps())
    for chapter in chapters():
        titles = (stage.variant.title for stage in chapter.stages)
        yield from ((text, "_content/stages") for text in (chapter.title, chapter.text, *titles))
    for level in (*load_collection(), *load_collection(WAREHOUSES)):
        notes = (value_of(level.notes.split("\n"), key) for key in ("chapter", "lesson"))
        yield from ((text, "_content/levels") for text in (level.title, *notes))


def template():
    catalog = Catalog()
    for message, file in messages():
        if message:
            catalog.add(message, locations=[(file, None)])
    return catalog


def path_of(code, suffix):
    return CATALOGS / code / "LC_MESSAGES" / f"{DOMAIN}{suffix}"


def read(code):
    with path_of(code, ".po").open("rb") as file:
        return pofile.read_po(file)


def compiled(catalog):
    out = io.BytesIO()
    mofile.write_mo(out, catalog)
    return out.getvalue()


def forms(text):
    return text if isinstance(text, tuple | list) else [text]


def cut_font(source):
    from fontTools import subset

    text = "".join(
        form for code in CODES for message in read(code) for form in forms(message.string)
    )
    text += "".join(file.read_text("utf-8") for file in CONTENT.glob("lessons/*/*.toml"))
    options = subset.Options(font_number=0, hinting=False, name_IDs=["*"])
    font, cutter = subset.load_font(source, options), subset.Subsetter(options)
    cutter.populate(text=text + string.printable + "".join(LANGUAGES.values()) + "…−×★☆")
    cutter.subset(font)
    subset.save_font(font, FONT, options)


def main(font=None):
    for code in CODES:
        catalog = read(code)
        catalog.update(template(), no_fuzzy_matching=True, update_creation_date=False)
        with path_of(code, ".po").open("wb") as file:
            pofile.write_po(file, catalog, width=100, ignore_obsolete=True, include_lineno=False)
        path_of(code, ".mo").write_bytes(compiled(read(code)))
        for message in catalog:
            if not all(forms(message.string)):
                print(f"{code}: not translated: {message.id}")
    if font:
        cut_font(font)


if __name__ == "__main__":
    main(*sys.argv[1:])

"""The page's own catalogs. These need no browser."""

import gettext
import json
import re

import pytest

from gridcade._core.language import CATALOGS
from gridcade._games.snake.network.host.page_server import FOLDER
from gridcade._games.snake.network.protocol import limits
from gridcade._games.snake.network.protocol.messages import GAME_OPTIONS
from gridcade._games.snake.words import PLAIN_CHOICES
from gridcade.snake import VARIANTS, Cause, load_map
from gridcade.snake._facade import ALL_MODES, NAMES, TWISTS, bundled_maps, load_variant

TRANSLATIONS = "pl", "ru", "zh"


def words(language):
    return json.loads((FOLDER / "words" / f"{language}.json").read_text("utf-8"))


def fields(language):
    return {key: sorted(re.findall(r"\{\w+\}", text)) for key, text in words(language).items()}


def group(name):
    return {key.removeprefix(f"{name}.") for key in words("en") if key.startswith(f"{name}.")}


def source():
    files = [FOLDER / "index.html", *FOLDER.rglob("*.js")]
    return "\n".join(path.read_text("utf-8") for path in files)


@pytest.mark.parametrize("language", TRANSLATIONS)
def test_every_language_has_the_same_keys_and_fields(language):
    assert fields(language) == fields("en")


@pytest.mark.parametrize("language", TRANSLATIONS)
def test_what_the_program_also_says_is_translated_as_it_is_there(language):
    catalog, own = gettext.translation("gridcade", CATALOGS, [language]), words(language)
    theirs = {key: catalog.gettext(text) for key, text in words("en").items()}
    shared = {key: text for key, text in theirs.items() if text != words("en")[key]}
    assert len(shared) > 50
    assert {key: own[key] for key in shared} == shared, f"mend words/{language}.json"


def test_the_page_uses_every_word_and_lacks_none():
    text, plain = source(), {key for key in words("en") if "." not in key}
    assert {key for key in plain if f'"{key}"' not in text} == set()
    calls = re.findall(r'\btr\((?:[^(),?]+\? "([\w.-]+)" : )?"([\w.-]+)"', text)
    named = {key for call in calls for key in call if key}
    named.update(re.findall(r'data-(?:word|label)="([\w-]+)"', text))
    assert named - words("en").keys() == set()


def test_there_is_a_word_for_all_that_a_host_can_name():
    assert group("cause") == {cause.value for cause in Cause}
    assert group("mode") == group("goal") == set(ALL_MODES)
    assert group("option") == set(GAME_OPTIONS) == set(PLAIN_CHOICES)
    assert group("twist") == set(TWISTS)
    assert group("skill") == set(NAMES)
    assert group("variant") == {load_variant(name).title for name in VARIANTS}
    assert group("map") == {load_map(name).title for name in bundled_maps()}


def test_the_page_speaks_the_hosts_version():
    assert f"const VERSION = {limits.VERSION};" in source()
    assert f"const NEWEST_VERSION = {limits.NEWEST_VERSION};" in source()

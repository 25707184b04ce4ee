"""Links to the web site that carry a level, a replay or the daily challenge.

All that a link carries comes after its `#`, as `kind=value`, so no server ever sees it. A link is a
stranger's input: it is only data, and is checked as strictly as a file.
"""

import base64
import re
import zlib
from collections.abc import Sequence
from functools import partial
from urllib.parse import unquote

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._core.options import check_site
from gridcade._store.replay_file import Stored, checked_replay, replay_bytes
from gridcade._ui.context import Context
from gridcade._ui.replays import Replay
from gridcade._ui.screen import Pop, Push, Request
from gridcade._ui.screens.dialogs import Message
from gridcade._ui.screens.text_entry import TextEntry
from gridcade._ui.spec import GameSpec, replay_from_data

MAX_LINK = 250_000  # Characters. The largest level fits.
_MAX_REPLAY = 100_000  # Bytes, once unpacked. A phone checks that many moves in seconds.
_LONGEST_SHOWN = 200
_LINK = re.compile(r"\s*(?:https?://[^\s#]*)?#[a-z]{3,}(?:[=&]|\s*$)")


def is_link(text: str) -> bool:
    """Whether a text is a link of ours, or the part of one from its `#` on."""
    return _LINK.match(text) is not None


def fields_of(link: str) -> dict[str, str]:
    """Return what a link carries, by name."""
    if len(link) > MAX_LINK:
        raise GridcadeError(tr("the link has more than {most:,} characters", most=MAX_LINK))
    # Not as a form's fields, in which + would be a space and not a player on a goal.
    pairs = (field.partition("=") for field in link.strip().partition("#")[2].split("&"))
    return {name: unquote(value) for name, _, value in pairs}


def replay_in(fields: dict[str, str], games: Sequence[GameSpec]) -> Replay:
    """Unpack the replay in a link's fields, and check that its moves give its result."""
    if not (packed := fields.get("replay")):
        raise GridcadeError(tr("the link holds no replay"))
    unpacker, damaged = zlib.decompressobj(), tr("the link is cut short or damaged")
    try:
        data = unpacker.decompress(base64.urlsafe_b64decode(packed + "=="), _MAX_REPLAY + 1)
    except (ValueError, zlib.error):
        raise GridcadeError(damaged) from None
    _check_length(data)
    if not unpacker.eof:
        raise GridcadeError(damaged)
    replay = replay_from_data(checked_replay(data.decode(errors="replace")), games)
    replay.verify()
    return replay


def replay_fragment(replay: Stored) -> str:
    """Return what follows the `#` in a replay's link: its file, deflated, in base64."""
    data = replay_bytes(replay)
    _check_length(data)
    return "replay=" + base64.urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip("=")


def link_to(context: Context, fragment: str) -> str:
    """Return a whole link, or "" while the site's address is not known."""
    site = context.site or context.settings.site
    return f"{site}#{fragment}" if site else ""


def copy_link(context: Context, fragment: str) -> Request:
    """Copy a link to the clipboard, first asking for the site's address if that is not known."""
    if not (link := link_to(context, fragment)):
        return Push(site_entry(context, fragment))
    context.copy(link)
    # It is shown too, as some terminals cannot copy.
    shown = link if len(link) <= _LONGEST_SHOWN else f"{link[:_LONGEST_SHOWN]}..."
    return Push(Message(context, tr("Copied to the clipboard"), shown, "plain"))


def site_entry(context: Context, fragment: str = "") -> TextEntry:
    """Ask for the site's address, and then copy the link with this fragment, if there is one."""

    def done(text: str) -> Request:
        site = text.partition("#")[0]
        check_site(tr("the address"), site)
        context.settings.change("site", site)
        return Pop(partial(copy_link, context, fragment) if site and fragment else None)

    return TextEntry(context, tr("The address of gridcade's web site"), context.settings.site, done)


def _check_length(replay: bytes) -> None:
    if len(replay) > _MAX_REPLAY:
        raise GridcadeError(tr("the game is too long for a link; share it as a file"))

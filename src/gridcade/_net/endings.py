"""Why a guest's connection ended, in words."""

from gridcade._core.language import later, tr
from gridcade._net.limits import VERSION

_CAUSES = {
    # The protocol's codes.
    "version": later(
        "the host speaks version {theirs} of the protocol, and this gridcade version {ours}; "
        "update the older one"
    ),
    "secret": later("the link is wrong, or is from an earlier match"),
    "full": later("the match has no room for another guest"),
    "protocol": later("the host did not understand this gridcade"),
    "rate": later("the host got too many messages from you"),
    "removed": later("the host has removed you from the match"),
    "replaced": later("you have joined this match from somewhere else"),
    "closed": later("the host has left"),
    # The guest's own.
    "unreachable": later("no match answers at {place}"),
    "untrusted": later("the certificate of {place} cannot be trusted"),
    "lost": later("the connection to the host is lost"),
    "bad-host": later("the host sent something that breaks the protocol"),
    "left": "",
}


def why_ended(code: str, place: str, host_version: int) -> str:
    cause = _CAUSES.get(code, _CAUSES["lost"])
    return tr(cause, place=place, theirs=host_version, ours=VERSION)

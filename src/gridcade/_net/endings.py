"""Why a guest's connection ended, in words."""

from gridcade._core.language import later, tr
from gridcade._net.limits import VERSION

_CAUSES = {
    # The protocol's codes.
    "version": later(
        "the host speaks version {theirs} of the protocol, and this gridcade version {ours}; "
        "update the older one"
    ),
    "secret": later("the link is wrong, has changed, or is from an earlier match"),
    "full": later("the match has no room for another guest"),
    "protocol": later("the host did not understand this gridcade"),
    "rate": later("the host got too many messages from you"),
    "removed": later("the host has removed you from the match"),
    "replaced": later("you have joined this match from somewhere else"),
    "closed": later("the host has left"),
    # The guest's own.
    "unreachable": later("no match answers at {place}"),
    "untrusted": later("the certificate of {place} cannot be trusted"),
    "tls": later(
        "no secure connection to {place} could be made; should the link start with http://?"
    ),
    "redirect": later("{place} redirects to another address; join with the link that it leads to"),
    "not-found": later("{place} answers, but has no match at that path; check the link"),
    "forbidden": later(
        "{place} refuses the connection; a proxy must ask for no login, and pass the Host header on"
    ),
    "no-websocket": later("{place} answers, but not as a match; a proxy must pass WebSockets on"),
    "bad-gateway": later("the proxy at {place} cannot reach the match; is its host running?"),
    "lost": later("the connection to the host is lost"),
    "bad-host": later("the host sent something that breaks the protocol"),
    "left": "",
}


def why_ended(code: str, place: str, host_version: int) -> str:
    cause = _CAUSES.get(code, _CAUSES["lost"])
    return tr(cause, place=place, theirs=host_version, ours=VERSION)

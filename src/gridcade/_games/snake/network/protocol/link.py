"""The invitation link to a match: making it, showing it as a QR code, and parsing it."""

import ipaddress
import re
import socket
from typing import NamedTuple
from urllib.parse import urlsplit

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr

DEFAULT_PORT = 8765
_SECRET = re.compile(r"[A-Za-z0-9_-]{1,200}")
_HOST = re.compile(r"[\w.:%-]{1,253}")
_PATH = re.compile(r"[\w./~%+@=,-]*", re.ASCII)
_PUNCTUATION = "<>()\"'“”«».,;!?。"  # A link that is copied from a message may bring these along.
# Home routers give out the first of these, and containers mostly use the last.
_LIKELY = [ipaddress.ip_network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
# The adapters of virtual machines, containers and VPNs, which no phone in the room can reach.
_VIRTUAL = re.compile(
    r"virtual|vbox|vmnet|vmware|veth|hyper-v|docker|virbr|vpn|tailscale|wireguard|zerotier"
    r"|^(br-|bridge|lxc|lxd|u?tun|tap|wg|zt)",
    re.IGNORECASE,
)
_FAR_AWAY = {4: (socket.AF_INET, "192.0.2.1"), 6: (socket.AF_INET6, "2001:db8::1")}  # Reserved.
_QR_BORDER = 2


class Link(NamedTuple):
    """The parts of a link that a guest needs to connect."""

    host: str
    port: int
    socket: str  # The WebSocket's address.
    secret: str

    @property
    def place(self) -> str:
        """The address and port, for error messages, which must not show the secret."""
        return _place(self.host, self.port)


def read_link(text: str) -> Link:
    text = text.strip().strip(_PUNCTUATION)
    error = GridcadeError(
        tr(
            "that is not a whole link; it should look like {example}",
            example=f"http://192.168.1.5:{DEFAULT_PORT}/#SECRET",
        )
    )
    try:
        parts = urlsplit(text if "://" in text else f"http://{text}")
        host, port = parts.hostname or "", parts.port
        host.encode("idna")
    except ValueError:
        raise error from None
    is_sound = _HOST.fullmatch(host) and _PATH.fullmatch(parts.path)
    if not (is_sound and parts.scheme in ("http", "https") and _SECRET.fullmatch(parts.fragment)):
        raise error
    scheme, usual_port = ("wss", 443) if parts.scheme == "https" else ("ws", 80)
    port, folder = port or usual_port, parts.path.rpartition("/")[0]
    return Link(host, port, f"{scheme}://{_place(host, port)}{folder}/play", parts.fragment)


def links_to(address: str, port: int, secret: str) -> list[str]:
    """The links to a host that listens on `address`, with the likeliest to work first."""
    bound = ipaddress.ip_address(address)
    addresses = _own_addresses(bound.version) if bound.is_unspecified else [address]
    return [f"http://{_place(each, port)}/#{secret}" for each in addresses]


def qr_rows(link: str) -> list[list[bool]]:
    """The link's QR code, in which True is a dark dot."""
    import segno

    code = segno.make_qr(link, error="L")
    return [[bool(dot) for dot in row] for row in code.matrix_iter(border=_QR_BORDER)]


def _own_addresses(version: int) -> list[str]:
    """List this machine's addresses: real adapters first, led by the default route's."""
    routed = _routed_address(version)
    adapter_of = {routed: ""} if routed else {}
    adapter_of |= _adapters_by_address()
    ranked = []
    for text, adapter in adapter_of.items():
        address = ipaddress.ip_address(text)
        if address.version == version and not (address.is_loopback or address.is_link_local):
            unlikely = [address not in network for network in _LIKELY]
            ranked.append((bool(_VIRTUAL.search(adapter)), text != routed, unlikely, text))
    return [text for *_, text in sorted(ranked)] or ["127.0.0.1" if version == 4 else "::1"]


def _adapters_by_address() -> dict[str, str]:
    import ifaddr

    try:
        adapters = ifaddr.get_adapters()
    except OSError:  # Some systems, such as Android, do not let a program list them.
        return {}
    return {
        each.ip if isinstance(each.ip, str) else each.ip[0]: adapter.nice_name
        for adapter in adapters
        for each in adapter.ips
    }


def _routed_address(version: int) -> str | None:
    """Return the local address of the default route. Connecting by UDP sends nothing."""
    family, far_away = _FAR_AWAY[version]
    try:
        with socket.socket(family, socket.SOCK_DGRAM) as probe:
            probe.connect((far_away, 9))
            return str(probe.getsockname()[0])
    except OSError:
        return None


def _place(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"

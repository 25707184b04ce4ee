"""Snake over a network. Nothing loads it until someone hosts or joins.

- `host` runs the only game, and serves the guests.
- `guest` follows that game, over a socket or on the host's own machine.
- `protocol` is what the two share, as docs/protocol.md describes it.
- `screens` are the lobbies and rounds in gridcade. The three above know no screen.
- `page` is the guest for a browser, in JavaScript.
"""

"""Snake over a network: the host, the guest, and the protocol of docs/protocol.md between them.

It may import `_core` and Snake's rules, and knows no screen. Nothing loads it until someone hosts
or joins.

The host, from the outside in: `host` (the handle), `server` (sockets), `pages` and `page_files`
(the guest's page), `room` and `roster` (the lobby), `rounds` (the clock), `hosted_round` and
`describing` (a game as messages).
The guest: `guest` (the handle), `client` (its socket), `inbox`, `picture` (what the host has
said of a round), `remote_round` (that as a game for the painters) and `ahead` (hiding the lag).
"""

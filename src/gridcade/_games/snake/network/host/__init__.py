"""The host of a match, which runs the only game.

Start at `host`. The `server` has the sockets, the `room` and its `roster` are the lobby, and
`rounds` plays the game.
"""

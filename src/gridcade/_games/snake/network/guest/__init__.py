"""A guest of a match, which sends turns and follows what the host says.

Start at `guest`. The `client` has the socket and fills its inbox. A `remote_round` turns the
messages into a game that the usual painters can draw.
"""

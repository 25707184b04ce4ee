"""The screens of a match over a network: the lobbies, the round and its standings."""

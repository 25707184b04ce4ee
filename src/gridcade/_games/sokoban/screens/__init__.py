"""Sokoban's screens. They may import the rest of this game, but neither toolkit."""

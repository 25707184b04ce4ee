"""Sokoban's saved games, solutions, snapshots and replays, with their screens."""

"""Matches of several snakes: their set-up, rounds, standings and replays."""

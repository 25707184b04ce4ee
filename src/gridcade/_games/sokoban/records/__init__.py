"""What is kept of play: saved games, solutions, snapshots and replays, with their screens."""

"""Snake's stored records: replays, saves and high scores."""

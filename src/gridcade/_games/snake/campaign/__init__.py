"""Snake's campaign: its stages, the stars and lives that they earn, and its screens."""

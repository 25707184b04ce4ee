"""Playing a level: its screen, its controls, hints, and endless mode."""

"""The limits on a game that moves by the clock, in moves a second."""

MIN_SPEED = 0.1
MAX_SPEED = 1000
TURN_BASED = 0  # Each key is one move.

"""The solver's model of the game: positions, the moves from them, and deadlocks."""

"""The optimiser, which shortens a solution that has been found."""

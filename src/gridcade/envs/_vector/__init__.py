"""Many games stepped by one call of a compiled kernel, behind `gymnasium.make_vec`."""

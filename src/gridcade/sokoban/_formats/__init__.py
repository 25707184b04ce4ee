"""Reading and writing collections of levels."""

"""The Learn screen, which compares three data structures for a snake's body."""

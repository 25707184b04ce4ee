"""The screen that compares three data structures for a snake's body."""

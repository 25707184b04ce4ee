"""Counts the work that a data structure does."""

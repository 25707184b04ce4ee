"""Draws Snake in the terminal."""

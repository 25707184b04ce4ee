"""Sokoban's painters, which draw its boards in characters and in pixels."""

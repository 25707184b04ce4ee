"""Persistent storage: the database, the settings file and replay files.

It knows no game, and may import only `_core`.
"""

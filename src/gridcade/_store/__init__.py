"""What outlasts a run: the database, the settings file and replay files.

It knows no game: each says what a sound row of its own is. It may import only `_core`.
"""

"""Screens that any game can use: dialogs, lists, text entry and the replay viewer.

They may import the rest of `_ui`, `_store` and `_core`.
"""

"""Screens that any game can use: dialogs, lists, text entry and the replay viewer.

It may import the rest of `_ui`, and what that may.
"""

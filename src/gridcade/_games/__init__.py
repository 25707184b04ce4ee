"""One folder for each game, with all that it needs above its rules.

A game may import its own rules, by their public names or their `_facade`, and `_editor`, the two
toolkits, `_ui`, `_store` and `_core`. It imports no other game, and not the shell.
"""

"""The Snake game's screens, stored records and drawing. Its rules are in `gridcade.snake`.

The rest of the program reaches this package only through `spec`.
"""

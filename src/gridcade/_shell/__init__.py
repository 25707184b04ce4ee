"""The menus shared by all games: home, each game's page, saved games, scores and settings.

Only `registry` names a game. The rest reach one through its `GameSpec`, and may import `_editor`,
`_ui`, `_store` and `_core`.
"""

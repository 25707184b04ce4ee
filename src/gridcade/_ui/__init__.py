"""The building blocks of screens, and `GameSpec`, the interface that each game implements.

It knows no game and no toolkit. It may import `_store` and `_core`.
"""

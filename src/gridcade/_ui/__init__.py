"""What every screen is made of, and `GameSpec`, the contract that a game fulfils.

It knows no game and no toolkit. It may import `_store` and `_core`.
"""

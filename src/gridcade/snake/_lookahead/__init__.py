"""How a view gives the next: by a compiled short cut, or by a game that goes on from it."""

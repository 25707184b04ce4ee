"""Finding a level: the bundled collections, the player's files, and the browser."""

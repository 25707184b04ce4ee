"""Snake's part of the editor. It may import `_editor` and the rest of this game."""

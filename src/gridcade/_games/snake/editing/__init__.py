"""Snake's part of the editor, which edits map files."""

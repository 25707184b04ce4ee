"""One module for each screen or small family of screens."""

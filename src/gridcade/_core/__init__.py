"""What both games stand on: geometry, random numbers, text and errors."""

"""What the lessons and the "how it works" panel show, as data that each front end lays out."""

"""What the editor works on: drawings, their history, and the files that they come from."""

"""The searches for a solution, and the code that decides which of them to run when."""

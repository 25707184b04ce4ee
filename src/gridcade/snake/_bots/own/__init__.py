"""Users' own bots, which are Python files or web servers, and the processes that they run in."""

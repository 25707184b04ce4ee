"""What is stored of Snake: replays, saves and high scores."""

"""What outlasts a run: the database, the settings file and replays."""

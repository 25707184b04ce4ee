"""The parts of screens that solo games, matches and the campaign share."""

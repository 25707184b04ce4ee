"""Snake for one player: the title page, play, the ending, the ghost and the daily challenge."""

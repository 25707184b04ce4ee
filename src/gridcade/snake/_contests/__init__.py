"""Games between bots: a single game, a simulation of many, and a tournament with its ratings."""

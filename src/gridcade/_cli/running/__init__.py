"""What commands need while they run: front ends, workers, signals, autosave and reports."""

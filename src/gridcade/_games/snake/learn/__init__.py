"""Learn: three ways to keep a snake's body, run side by side on a tiny field."""

"""Processes that run a bot or a student's code, and can be killed at any moment."""

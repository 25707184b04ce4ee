"""Screens, written once for every front end. They take inputs and time, and return views."""

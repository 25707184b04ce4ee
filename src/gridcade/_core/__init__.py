"""Basic utilities: geometry, random numbers, files, text, languages, signals and errors.

It imports nothing else of gridcade.
"""

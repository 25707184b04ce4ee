"""Basic utilities: geometry, random numbers, files, text, languages and errors.

It imports nothing else of gridcade.
"""

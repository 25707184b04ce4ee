"""Tours (Hamiltonian cycles) of any field, and how to follow them. See docs/autopilot.md.

A tour visits every free cell once and comes back to its start: it is a Hamiltonian cycle.
"""

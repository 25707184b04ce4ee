"""Tours of any field: finding one, getting onto it, and cutting it short. See docs/autopilot.md.

A tour visits every free cell once and comes back to its start: it is a Hamiltonian cycle.
"""

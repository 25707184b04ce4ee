"""Tours (Hamiltonian cycles), which visit every free cell once. See docs/autopilot.md."""

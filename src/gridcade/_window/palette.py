"""The colours of everything round the boards."""

from gridcade._core.colours import mix

GROUND = "#121826"
SURFACE = "#1e2739"
RAISED = "#2d3a53"
INK = "#151a26"
TONES = {
    "plain": "#f0f3f8",
    "quiet": "#a3aec0",
    "accent": "#ffd23f",
    "good": "#5fd068",
    "bad": "#ff6b62",
}


def darker(colour: str, share: float) -> str:
    return mix(colour, "#000000", share)


def lighter(colour: str, share: float) -> str:
    return mix(colour, "#ffffff", share)

"""Each theme's colour for each role."""

_DEFAULT = {
    # Behind things.
    "ground": "#121826",
    "surface": "#1e2739",
    "raised": "#2d3a53",
    # Text. Ink goes on the accent.
    "ink": "#151a26",
    "plain": "#f0f3f8",
    "quiet": "#a3aec0",
    "faint": "#5a6475",
    "accent": "#ffd23f",
    "good": "#5fd068",
    "bad": "#ff6b62",
    # Sokoban.
    "floor": "#2b3548",
    "wall": "#76839b",
    "goal": "#ff7a6b",
    "box": "#e2a04a",
    "box on goal": "#55c46a",
    "player": "#4a94f0",
    # Snake's twists.
    "poison": "#c86bff",
    "berry": "#58c8ff",
}
# After Okabe and Ito (2008). A theme that has colours for Snake overrides every variant's own.
_COLOUR_BLIND = _DEFAULT | {
    "accent": "#f0e442",
    "good": "#56b4e9",
    "bad": "#f08a24",
    "goal": "#f5f5f5",
    "box": "#e69f00",
    "box on goal": "#56b4e9",
    "player": "#a030f0",
    "poison": "#cc79a7",
    "berry": "#f5f5f5",
    "ground_colour": "#161c28",
    "border_colour": "#76839b",
    "obstacle_colour": "#6b7280",
    "skin_colour": "#d8d0c0",
    "snake_colour": "#56b4e9",
    "food_colour": "#e67300",
    "bonus_colour": "#f0e442",
}
_HIGH_CONTRAST = _COLOUR_BLIND | {
    "ground": "#000000",
    "surface": "#000000",
    "raised": "#3a3a3a",
    "ink": "#000000",
    "plain": "#ffffff",
    "quiet": "#ffffff",
    "faint": "#b8b8b8",
    "accent": "#ffff00",
    "good": "#00ffff",
    "bad": "#ffb070",
    "floor": "#000000",
    "wall": "#b8b8b8",
    "goal": "#ffffff",
    "box": "#ffff00",
    "box on goal": "#00ffff",
    "player": "#ff80ff",
    "poison": "#ff80ff",
    "berry": "#ffffff",
    "ground_colour": "#000000",
    "border_colour": "#ffffff",
    "obstacle_colour": "#b8b8b8",
    "skin_colour": "#ffffff",
    "snake_colour": "#00ffff",
    "food_colour": "#ffff00",
    "bonus_colour": "#ff80ff",
}
PALETTES = {
    "default": _DEFAULT,
    "ascii": _DEFAULT,
    "colour-blind": _COLOUR_BLIND,
    "high-contrast": _HIGH_CONTRAST,
}

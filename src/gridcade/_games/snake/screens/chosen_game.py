"""What a match is to be played by: its rules, map, twists, mode, length and speed."""

from __future__ import annotations

from copy import copy

from gridcade._games.snake.screens.cover import as_the_settings_ask
from gridcade._games.snake.screens.map_picker import MapChoice
from gridcade._games.snake.speed import Speed
from gridcade._ui.context import Context
from gridcade.snake import VARIANTS
from gridcade.snake._facade import Variant, load_variant, match_mode


class ChosenGame:
    def __init__(self, context: Context, variant: Variant, mode: str, speed: float) -> None:
        self._context = context
        self.variants = [
            variant if name == variant.name else load_variant(name) for name in VARIANTS
        ]
        if variant not in self.variants:
            self.variants.append(variant)
        self.variant, self.maps = variant, MapChoice(variant, context)
        self.mode, self.speed, self.wins_needed = mode, Speed(speed), 3

    def take_variant(self, variant: Variant) -> None:
        """It brings its own mode, unless the player has chosen another."""
        if self.mode == match_mode(self.variant.rules):
            self.mode = match_mode(variant.rules)
        self.variant, self.maps = variant, MapChoice(variant, self._context)

    def as_played(self) -> Variant:
        """On its map, and in its mode. Raises if the mode rules it out."""
        variant = as_the_settings_ask(self._context, self.maps.variant)
        return variant._replace(rules=variant.rules.replace(mode=self.mode))

    def copy(self) -> ChosenGame:
        twin = copy(self)
        twin.maps, twin.speed = copy(self.maps), copy(self.speed)
        return twin

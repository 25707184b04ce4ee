"""The speed that the player has chosen, and the pace that follows from it."""

from gridcade._app.view import Slider
from gridcade.snake import Game
from gridcade.snake._rules import MAX_SPEED

NOTCHES = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 16, 18, 20, 25, 30)


class Speed:
    def __init__(self, moves_per_second: float) -> None:
        self.chosen = moves_per_second

    def slider(self) -> Slider:
        notch = min(range(len(NOTCHES)), key=lambda n: abs(NOTCHES[n] - self.chosen))
        return Slider("speed-bar", "Speed", notch / (len(NOTCHES) - 1), f"{self.chosen:g} moves/s")

    def adjust(self, by: int) -> None:
        further = [notch for notch in NOTCHES[::by] if (notch - self.chosen) * by > 0]
        self.chosen = further[0] if further else self.chosen

    def slide(self, share: float) -> None:
        self.chosen = NOTCHES[round(share * (len(NOTCHES) - 1))]

    def pace(self, game: Game) -> float:
        """Moves a second now. The chosen speed scales the whole of a variant's speeding up."""
        rules = game.rules
        grown = max(0, len(game.snake) - rules.start_length)
        own = max(rules.speed, min(rules.top_speed, rules.speed + rules.speed_up * grown))
        return min(MAX_SPEED, own * self.chosen / rules.speed)

"""How a variant is presented: the [look] table of its file. The engine never reads it."""

import dataclasses
from dataclasses import dataclass

from gridcade._core.colours import check_colour
from gridcade._core.options import check_choice, check_flag
from gridcade.snake._engine.cells import Shape

PORTAL_COLOURS = ("#c58cff", "#ff9f43", "#40e0d0", "#ff7ab8", "#b6e35a") * 2


@dataclass(frozen=True, slots=True, kw_only=True)
class Look:
    cells: str = "wide"
    body: str = "tube"
    shape: str = "square"
    food: str = "apple"
    counter: str = "score"
    skeleton: bool = False
    any_key_leaves: bool = False
    checkered: bool = False

    ground_colour: str = "#16202a"
    border_colour: str = "#4f6b85"
    obstacle_colour: str = "#8a97a5"
    skin_colour: str = "#c9b98a"
    snake_colour: str = "#5fd068"
    food_colour: str = "#ff5a52"
    bonus_colour: str = "#ffd23f"

    def __post_init__(self) -> None:
        check_choice("cells", self.cells, ["wide", "narrow", "half"])
        check_choice("body", self.body, ["tube", "blocks", "outlined", "letters"])
        check_choice("shape", self.shape, [shape.value for shape in Shape])
        check_choice("food", self.food, ["apple", "raspberry", "mouse", "block"])
        check_choice("counter", self.counter, ["score", "length"])
        for key in ("skeleton", "any_key_leaves", "checkered"):
            check_flag(key, getattr(self, key))
        for key in LOOK_OPTIONS:
            if key.endswith("_colour"):
                check_colour(key, getattr(self, key))


LOOK_OPTIONS = tuple(field.name for field in dataclasses.fields(Look))

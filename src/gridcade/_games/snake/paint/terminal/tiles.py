"""The terminal's tiles for everything on a Snake field, as characters or as half-block pixels."""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import Generic, NamedTuple, TypeVar

from gridcade._core.colours import is_light, mix
from gridcade._core.geometry import Direction
from gridcade._games.snake.paint.things import (
    Thing,
    hazard_colour,
    night_colour,
    thing_colour,
    warning_colour,
)
from gridcade._terminal.canvas import Char, Style, chars
from gridcade._terminal.theme import Theme
from gridcade.snake import Shape
from gridcade.snake._facade import PORTAL_COLOURS, Look

T = TypeVar("T")
HURT = "#ff3b30"
_GREY = "#606060"  # The only faint colour of a terminal that has 16.

_EYES = {Direction.UP: "''", Direction.RIGHT: " :", Direction.DOWN: "..", Direction.LEFT: ": "}
_POINTED = {Direction.UP: "/\\", Direction.RIGHT: ":>", Direction.DOWN: "\\/", Direction.LEFT: "<:"}
_OUTLINES = {Shape.SQUARE: "[]", Shape.ROUND: "()", Shape.DIAMOND: "<>"}
_LETTERS = {Shape.SQUARE: "H", Shape.ROUND: "O", Shape.DIAMOND: "V"}
# A pattern for each snake, in two characters and in one.
_PATTERNS = ("  ", "::", "==", "//", "++", "><", "oo", "~~")
_NARROW_PATTERNS = "OS8HZ&EN"
_FOODS = {"apple": "● ", "raspberry": "* ", "mouse": "~●", "block": "■ "}
_ASCII_FOODS = {"apple": "@ ", "raspberry": "* ", "mouse": "~o", "block": "* "}
# Each thing's symbols: two characters wide and one wide, the same in ASCII, and with half blocks
# for a character's upper half and for its lower half.
_THINGS = {
    Thing.GOAL: ("◎ ", "◎", "+ ", "+", "ᵒₒ"),
    Thing.POISON: ("☠ ", "†", "x ", "x", "ˣₓ"),
    Thing.BERRY: ("»«", "↓", "--", "-", "⁻₋"),
    Thing.CRATE: ("╬╬", "╬", "{}", "=", "▘▖"),
    Thing.SHUT_EXIT: ("║║", "║", "||", "|", "⁼₌"),
    Thing.OPEN_EXIT: ("⌂ ", "⌂", "^^", "^", "⁺₊"),
}
HALF_MARKS = {thing: halves for thing, (*_, halves) in _THINGS.items()}
_FILLED_THINGS = (Thing.CRATE, Thing.SHUT_EXIT, Thing.OPEN_EXIT)


class Tiles(NamedTuple, Generic[T]):
    """The tile for each thing on a field, in one theme and look."""

    ground: Callable[[str], T]
    food: Callable[[str], T]
    bonus: Callable[[str], T]
    bone: T
    obstacle: T
    skin: T
    portal: Callable[[int], T]
    plan: Callable[[str], T]
    body: Callable[[str, Shape], T]
    # A segment in a match, given the colour, the snake's number and the segment's number.
    marked_body: Callable[[str, int, int], T]
    head: Callable[[str, Shape, Direction | None], T]  # A dead one has no heading.
    thing: Callable[[Thing, str], T]
    closing: Callable[[int], T]  # A cell about to become a wall, by its chequer (0 or 1).
    hazard: T
    ghost: Callable[[str, bool], T]  # Given the ground, and whether it is the head.
    dark: T


@lru_cache(maxsize=8)
def pixel_tiles(look: Look, theme: Theme) -> Tiles[str]:
    return Tiles(
        ground=lambda ground: ground,
        food=lambda _: look.food_colour,
        bonus=lambda _: look.bonus_colour,
        bone=_bone_colour(look),
        obstacle=look.obstacle_colour,
        skin=look.skin_colour,
        portal=lambda number: PORTAL_COLOURS[number],
        plan=lambda ground: mix(ground, look.food_colour, 0.3),
        body=lambda colour, _: colour,
        # With no room for a pattern, each snake has stripes at its own spacing.
        marked_body=lambda colour, snake, segment: (
            mix(colour, "#000000", 0.45) if snake and segment % (snake + 1) == 1 else colour
        ),
        head=lambda colour, _shape, _heading: (
            colour if look.body == "blocks" or colour == HURT else mix(colour, "#ffffff", 0.8)
        ),
        thing=lambda thing, _: thing_colour(thing, look),
        closing=lambda square: mix(look.ground_colour, warning_colour(look), (0.15, 0.6)[square]),
        hazard=hazard_ground(look) if theme.rich else hazard_colour(look),
        ghost=lambda ground, is_head: _ghost_colour(look, theme, ground, 0.3 if is_head else 0.18),
        dark=night_colour(look) if theme.rich or is_light(look.ground_colour) else _GREY,
    )


@lru_cache(maxsize=8)
def char_tiles(look: Look, theme: Theme, width: int) -> Tiles[list[Char]]:
    def tile(text: str, colour: str, ground: str = look.ground_colour) -> list[Char]:
        return chars(text, Style(colour, ground, bold=True))

    def solid(text: str, colour: str) -> list[Char]:
        if theme.pixels:
            # The ground is filled too, because some fonts leave gaps between blocks.
            return chars("█" * width, Style(colour, colour))
        return tile(text[:width], colour)

    @cache
    def body(colour: str, shape: Shape) -> list[Char]:
        if width == 1 or look.body == "letters":
            return tile(_LETTERS[shape] * width, colour)
        if look.body == "outlined" or theme.ascii:
            return tile(_OUTLINES[shape], colour)
        return solid("██", colour) if shape is Shape.SQUARE else _filled(_OUTLINES[shape], colour)

    def head(colour: str, shape: Shape, heading: Direction | None) -> list[Char]:
        if heading is None:
            return _filled("x" * width, colour)
        if width == 1 or look.body == "letters":
            return body(colour, shape)
        return tile(_POINTED[heading], colour) if theme.ascii else _filled(_EYES[heading], colour)

    def food(ground: str) -> list[Char]:
        if look.food == "block" and theme.pixels:
            return solid("", look.food_colour)
        text = (_ASCII_FOODS if theme.ascii else _FOODS)[look.food]
        return tile(text if width == 2 else text.rstrip()[-1], look.food_colour, ground)

    bonus = ("$$" if theme.ascii else "★ ")[:width]
    warning, night = warning_colour(look), night_colour(look)
    closing = tile("!" * width, warning, mix(look.ground_colour, warning, 0.18))
    fog = mix(night, "#ffffff", 0.1) if theme.rich else _GREY
    return Tiles(
        ground=cache(lambda ground: chars(" " * width, Style(bg=ground))),
        food=food,
        bonus=lambda ground: tile(bonus, look.bonus_colour, ground),
        bone=tile("X" * width, _bone_colour(look)),
        obstacle=solid("##", look.obstacle_colour),
        skin=tile(("%" if theme.ascii else "▒") * width, look.skin_colour),
        portal=lambda n: _filled(f"{n + 1:<{width}}"[-width:], PORTAL_COLOURS[n]),
        plan=lambda ground: tile((". " if theme.ascii else "· ")[:width], look.food_colour, ground),
        body=body,
        marked_body=lambda colour, snake, _: _patterned(look, theme, width, colour, snake),
        head=head,
        thing=partial(_thing, look, theme, width),
        closing=lambda _: closing,
        hazard=chars(
            (";" if theme.ascii or not theme.coloured else "░") * width,
            Style(hazard_colour(look), hazard_ground(look) if theme.rich else look.ground_colour),
        ),
        ghost=partial(_ghost, look, theme, width),
        dark=theme.symbols("░" * width, Style(fog, night)),
    )


def hazard_ground(look: Look) -> str:
    return mix(look.ground_colour, hazard_colour(look), 0.25)


def _thing(look: Look, theme: Theme, width: int, thing: Thing, ground: str) -> list[Char]:
    wide, narrow = _THINGS[thing][2:4] if theme.ascii else _THINGS[thing][:2]
    text, colour = wide if width == 2 else narrow, thing_colour(thing, look)
    if thing in _FILLED_THINGS:
        return _filled(text, colour)
    return chars(text, Style(colour, ground, bold=True))


def _ghost(look: Look, theme: Theme, width: int, ground: str, is_head: bool) -> list[Char]:
    body, head = ("'", '"') if theme.ascii else ("·", "°")
    style = Style(_ghost_colour(look, theme, ground, 0.5), ground)
    return chars((head if is_head else body) * width, style)


def _patterned(look: Look, theme: Theme, width: int, colour: str, snake: int) -> list[Char]:
    if width == 2 and not theme.ascii:
        return _filled(_PATTERNS[snake], colour)
    text = _NARROW_PATTERNS[snake] if width == 1 else _PATTERNS[snake].strip() or "[]"
    return chars(text, Style(colour, look.ground_colour, bold=True))


def _filled(text: str, colour: str) -> list[Char]:
    mark = "#000000" if is_light(colour) or colour == HURT else "#ffffff"
    return chars(text, Style(colour, mark, reverse=True))


def _ghost_colour(look: Look, theme: Theme, ground: str, strength: float) -> str:
    return mix(ground, look.snake_colour, strength) if theme.rich else _GREY


def _bone_colour(look: Look) -> str:
    return "#808080" if is_light(look.ground_colour) else "white"

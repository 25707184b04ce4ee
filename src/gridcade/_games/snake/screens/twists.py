"""The menu of twists (optional rules), which also sets the size, foods and speed."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._core.options import TURN_BASED
from gridcade._core.text import sentence
from gridcade._games.snake.board import SnakeBoard
from gridcade._games.snake.pictures import twist_picture
from gridcade._games.snake.records.labels import twist_name
from gridcade._games.snake.screens.chosen_rules import playable
from gridcade._games.snake.speed import Speed
from gridcade._games.snake.words import twist_explanation, twists_of
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Request
from gridcade._ui.screens.listing import ListScreen
from gridcade._ui.view import Button, Id, Listing, Row, Widget
from gridcade._ui.words import speed_text
from gridcade.snake import VARIANTS, Game, Rules, load_rules
from gridcade.snake._facade import TWISTS, Variant

T = TypeVar("T")
_SIZES = ((12, 10), (16, 12), (20, 15), (24, 18), (30, 20), (38, 20), (40, 20), (48, 32), (60, 40))
_FOODS = (0, 1, 2, 3, 5, 8, 12, 20)  # 0 is as many as the map marks, or else one.


class TwistsMenu(ListScreen):
    """The menu in which the player changes a variant's rules."""

    def __init__(
        self,
        context: Context,
        variant: Variant,
        speed: Speed,
        take: Callable[[Rules], None],
        start: Callable[[], Request] | None = None,
    ) -> None:
        """Open the menu, which changes `speed` in place and calls `take` with each new rules.

        `take` may refuse them with a GridcadeError, whose cause the menu then shows. Its button
        closes it and calls `start`. With no `start`, the button says Done.
        """
        super().__init__(context)
        self._rules, self._speed, self._take = variant.rules, speed, take
        self._unsized = variant.rules  # Resizing starts from these, so cropping loses nothing.
        self._look, self._start = variant.look, start
        self._button = Button("start", tr("Start") if start else tr("Done"))
        self._pictures = {twist: twist_picture(twist, variant.look) for twist in TWISTS}
        self._field = SnakeBoard(Game(variant.rules, seed=0), variant.look)
        self._refusal = ""
        self._refused: Id = ""
        own = load_rules(variant.name) if variant.name in VARIANTS else variant.rules
        self._sizes = sorted({*_SIZES, _size(own), _size(variant.rules)})
        self._foods = sorted({*_FOODS, variant.rules.foods})

    def rows(self) -> tuple[Row, ...]:
        rules, on = self._rules, twists_of(self._rules)
        twists = (
            Row(twist, (twist_name(twist).capitalize(), tr("yes") if twist in on else tr("no")))
            for twist in TWISTS
        )
        return (
            *twists,
            Row("size", (tr("Size"), f"{rules.width}x{rules.height}")),
            Row("foods", (tr("Foods"), str(rules.foods) if rules.foods else tr("as usual"))),
            Row("speed", (tr("Speed"), speed_text(self._speed.chosen))),
        )

    def widgets(self) -> tuple[Widget, ...]:
        return *super().widgets(), self._button

    def view(self) -> Listing:
        is_on_button = self.focus == self._button.id
        hints = self.hints(self._button.label.lower() if is_on_button else tr("change"))
        picture = self._pictures.get(str(self.focus), self._field)
        page = Listing(
            tr("Twists"), (), self.rows(), self.focus, hints, None, self._note(), picture
        )
        return page._replace(button=self._button)

    def act(self, action: Bindable) -> Request:
        if action in (Action.FORWARD, Action.REWIND) and self.focus == self._button.id:
            self.move_focus(-1)  # Paging goes by rows.
        return super().act(action)

    def choose(self, id: Id) -> Request:
        if id == self._button.id:
            return Pop(self._start)
        self.point_at(id)
        self.sideways(1)
        return None

    def sideways(self, by: int) -> None:
        row, rules = self.focus, self._rules
        self._refused = ""
        if row == "speed":
            speeds = sorted({*self._speed.notches, self._speed.chosen})
            self._speed.chosen = _others(speeds, self._speed.chosen, by)[0]
        elif row == "size":
            self._resize(by)
        elif row == "foods":
            self._change(_size(rules), foods=_others(self._foods, rules.foods, by)[0])
        elif isinstance(row, str) and row in TWISTS:
            option, value = TWISTS[row]
            value = getattr(Rules(), option) if row in twists_of(rules) else value
            self._change(_size(rules), **{option: value})

    def _resize(self, by: int) -> None:
        """Change to the next size that the snake fits."""
        for size in _others(self._sizes, _size(self._rules), by):
            if self._change(size):
                return

    def _change(self, size: tuple[int, int], **changes: Any) -> bool:
        try:
            unsized = self._unsized.replace(**changes)
            rules = playable(unsized.replace(width=size[0], height=size[1]))
            self._take(rules)
        except GridcadeError as error:
            self._refused, self._refusal = self.focus, sentence(error.cause)
            return False
        self._rules, self._unsized, self._refused = rules, unsized, ""
        self._field = SnakeBoard(Game(rules, seed=0), self._look)
        return True

    def _note(self) -> str:
        if self.focus == self._refused:
            return self._refusal
        notes: dict[Id, str] = {twist: twist_explanation(twist, self._rules) for twist in TWISTS}
        notes["size"] = tr("The field, in cells. A map is cropped or padded about its centre.")
        notes["foods"] = tr("How many are out at a time.")
        has_turns = TURN_BASED in self._speed.notches
        notes["speed"] = tr("At the lowest speed, each key is one move.") if has_turns else ""
        return notes.get(self.focus, "")


def _size(rules: Rules) -> tuple[int, int]:
    return rules.width, rules.height


def _others(choices: Sequence[T], now: T, by: int) -> list[T]:
    """The other values in turn, starting next to `now` and going forwards or backwards."""
    start = choices.index(now)
    return [choices[(start + by * step) % len(choices)] for step in range(1, len(choices))]

"""Choosing a map: a line on a title page, and a list with previews behind it."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property

from gridcade._app.boards import SnakeBoard
from gridcade._app.context import Context
from gridcade._app.screen import Pop, Push, Request
from gridcade._app.screens.listing import ListScreen
from gridcade._app.view import Choice, Listing, Row
from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr, trn
from gridcade.snake import Game, Rules
from gridcade.snake._map import bundled_map, bundled_maps
from gridcade.snake._variant import Variant


class MapChoice:
    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self._first = variant.rules

    @cached_property
    def choices(self) -> list[Rules]:
        """The variant as it came, and then on each bundled map that has room for it."""
        choices = [self._first]
        for name in bundled_maps():
            with suppress(GridcadeError):
                rules = self._first.replace(map=bundled_map(name))
                Game(rules, seed=0)
                choices += [rules] * (rules != self._first)
        return choices

    def widget(self) -> Choice:
        return Choice("map", tr("Map"), map_title(self.variant.rules))

    def adjust(self, by: int) -> None:
        self.take((self.choices.index(self.variant.rules) + by) % len(self.choices))

    def take(self, index: int) -> None:
        self.variant = self.variant._replace(rules=self.choices[index])

    def picker(self, context: Context) -> Request:
        return Push(MapPicker(context, self.variant, self.choices, self.take))


class MapPicker(ListScreen):
    def __init__(
        self, context: Context, variant: Variant, choices: list[Rules], take: Callable[[int], None]
    ) -> None:
        super().__init__(context)
        self._boards = [SnakeBoard(Game(rules, seed=0), variant.look) for rules in choices]
        self._take = take
        self.point_at(str(choices.index(variant.rules)))

    def rows(self) -> tuple[Row, ...]:
        rules = (board.game.rules for board in self._boards)
        return tuple(
            Row(str(n), (map_title(r), f"{r.width}x{r.height}")) for n, r in enumerate(rules)
        )

    def view(self) -> Listing:
        board = self._boards[int(self.focus)]
        ground = board.game.rules.map
        note = trn("{count} food at a time.", "{count} foods at a time.", len(board.game.foods))
        if pairs := len(ground.portals) if ground else 0:
            note += " " + trn("{count} pair of portals.", "{count} pairs of portals.", pairs)
        return Listing(
            tr("Maps"), (), self.rows(), self.focus, self.hints(tr("take it")), None, note, board
        )

    def choose(self, id: str) -> Request:
        if not id.isdigit():
            return None
        self._take(int(id))
        return Pop()


def map_title(rules: Rules) -> str:
    title = tr(rules.map.title) if rules.map else tr("open field")
    return title[:1].upper() + title[1:]

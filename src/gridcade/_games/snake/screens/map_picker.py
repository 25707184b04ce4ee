"""Choosing a map: the option on a title page, and the list of maps with previews."""

from collections.abc import Callable

from gridcade._core.language import tr, trn
from gridcade._games.snake.board import SnakeBoard
from gridcade._games.snake.screens.chosen_rules import ChosenRules
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Push, Replace, Request, Screen
from gridcade._ui.screens.file_picker import FilePicker, Wanted
from gridcade._ui.screens.listing import ListScreen
from gridcade._ui.view import Choice, Id, Listing, Nth, Row
from gridcade.snake import Game, Rules

_Opener = Callable[[Context, str], Screen]  # Gives the screen for a rules file.


class MapChoice(ChosenRules):
    """The player's choice of map, with the widget and the list that change it."""

    def widget(self) -> Choice:
        return Choice("map", tr("Map"), map_title(self.variant.rules))

    def picker(self, context: Context, open_rules: _Opener) -> Request:
        self._context, self._sources = context, {}  # The player's files may have changed.
        return Push(MapPicker(context, self, open_rules))


class MapPicker(ListScreen):
    """The list of maps, with a preview of each."""

    def __init__(self, context: Context, maps: MapChoice, open_rules: _Opener) -> None:
        super().__init__(context)
        look = maps.variant.look
        self._boards = [SnakeBoard(Game(rules, seed=0), look) for rules in maps.choices]
        self._maps, self._open_rules = maps, open_rules
        self.point_at(Nth(maps.choices.index(maps.variant.rules)))

    def rows(self) -> tuple[Row, ...]:
        rules = (board.game.rules for board in self._boards)
        maps = (Row(Nth(n), (map_title(r), f"{r.width}x{r.height}")) for n, r in enumerate(rules))
        return *maps, Row("open", (tr("Open a map file..."), ""))

    def view(self) -> Listing:
        if isinstance(self.focus, Nth):
            hints, board = self.hints(tr("take it")), self._boards[self.focus.number]
            ground = board.game.rules.map
            note = trn("{count} food at a time.", "{count} foods at a time.", len(board.game.foods))
            if pairs := len(ground.portals) if ground else 0:
                note += " " + trn("{count} pair of portals.", "{count} pairs of portals.", pairs)
        else:
            hints, board = self.hints(tr("open")), self._boards[0]
            note = tr("A map or a rules file of your own.")
        return Listing(tr("Maps"), (), self.rows(), self.focus, hints, None, note, board)

    def choose(self, id: Id) -> Request:
        if not isinstance(id, Nth):
            return Push(FilePicker(self.context, Wanted(tr("Maps and rules")), self._open))
        self._maps.take(id.number)
        return Pop()

    def _open(self, path: str) -> Request:
        if path.lower().endswith(".toml"):
            return Replace(self._open_rules(self.context, path))
        self._maps.take_file(path)
        return Pop(then=Pop)


def map_title(rules: Rules) -> str:
    title = tr(rules.map.title) if rules.map else tr("open field")
    return title[:1].upper() + title[1:]

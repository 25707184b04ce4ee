"""The home screen and each game's page. To start quickly, a screen is imported when it opens."""

from abc import abstractmethod
from functools import partial

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._core.text import paragraph
from gridcade._shell.registry import learn_door
from gridcade._store import saves
from gridcade._store.saves import Save
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Push, Request, Screen
from gridcade._ui.screens.dialogs import Help, menu_gestures
from gridcade._ui.screens.form import Form
from gridcade._ui.spec import Entry, GameSpec, MenuPage, Section, opener
from gridcade._ui.view import Button, Id, Menu, MenuShape, Shelf


class MenuScreen(Form):
    """Shows a `MenuPage`, moves the focus about its rows, and opens its entries."""

    is_home = False

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._shape = MenuShape()

    @abstractmethod
    def page(self) -> MenuPage: ...

    def bests(self) -> dict[str, str]:
        """A few words on the player's record, by the id of the entry that shows them."""
        return {}

    def resume(self) -> None:
        """Make the page again, as the saves, the best scores or the language may have changed."""
        self._page = page = self.page()
        bests = self.bests()

        def button(entry: Entry) -> Button:
            detail = paragraph(bests.get(entry.id, ""), entry.description)
            return Button(entry.id, entry.title, detail, entry.picture)

        sections = (Section([page.lead]), *page.sections) if page.lead else page.sections
        if not self.context.has_network:
            sections = tuple(
                each._replace(entries=[entry for entry in each.entries if not entry.needs_network])
                for each in sections
            )
        self._entries: dict[Id, Entry] = {e.id: e for each in sections for e in each.entries}
        self._shelves = [Shelf(tuple(map(button, s.entries)), s.heading) for s in sections]

    def widgets(self) -> tuple[Button, ...]:
        return tuple(button for shelf in self._shelves for button in shelf.buttons)

    def view(self) -> Menu:
        page = self._page
        lead = self._shelves[0].buttons[0] if page.lead else None
        shelves = tuple(self._shelves[1:] if lead else self._shelves)
        leave = tr("quit") if self.is_home else tr("back")
        hints = (
            self.move_hint(tr("choose")),
            self.hint(Action.ACCEPT, tr("play") if lead and self.focus == lead.id else tr("open")),
            self.hint(Action.HELP, tr("help")),
            *([self.hint(Action.BACK, leave)] if self._can_leave() else []),
        )
        return Menu(
            page.title, page.about, lead, shelves, self._shape, self.focus, hints, self.is_home
        )

    def act(self, action: Bindable) -> Request:
        if action == Action.HELP:
            text = tr("Choose a game. Each one has help of its own, with its rules and controls.")
            keys: dict[Bindable, str] = {Action.ACCEPT: tr("Open what is chosen")}
            if self._can_leave():
                keys[Action.BACK] = tr("Quit") if self.is_home else tr("Go back")
            title, gestures = self._page.title, menu_gestures()
            return Push(Help(self.context, title, text, tr("Choose"), keys, gestures=gestures))
        return super().act(action)

    def choose(self, id: Id) -> Request:
        if id in self._entries:
            self.point_at(id)
            try:
                return Push(self._entries[id].open(self.context))
            except GridcadeError as error:  # The web site downloads the course when it is opened.
                self.context.tell(str(error))
        return None

    def move_focus(self, by: int) -> None:
        """Go to the button that is nearest across, in the row above or below."""
        rows, row, place = self._place()
        target = rows[(row + by) % len(rows)]
        across = (place + 0.5) / len(rows[row]) * len(target)
        self.point_at(target[min(range(len(target)), key=lambda n: abs(n + 0.5 - across))])

    def sideways(self, by: int) -> None:
        """Go along the row. From a button that is alone, go to that end of the row next to it."""
        rows, row, place = self._place()
        if len(rows[row]) > 1:
            self.point_at(rows[row][(place + by) % len(rows[row])])
        elif len(near := rows[row + 1 if row + 1 < len(rows) else row - 1]) > 1:
            self.point_at(near[0 if by < 0 else -1])

    def _can_leave(self) -> bool:
        return self.context.can_quit or not self.is_home

    def _place(self) -> tuple[list[list[Id]], int, int]:
        """The rows of ids as they are laid out, and the focus's row and place in it."""
        rows = [[b.id for b in row] for shelf in self._shelves for row in self._shape.rows(shelf)]
        row = next(n for n, ids in enumerate(rows) if self.focus in ids)
        return rows, row, rows[row].index(self.focus)


class HomeScreen(MenuScreen):
    """The first screen: the game to continue, a door for each game, and the settings."""

    is_home = True

    def page(self) -> MenuPage:
        store, games = self.context.store, self.context.games
        last = map(_continue_entry, filter(None, [saves.to_continue(store)]))
        doors = [*map(_door, games), learn_door()]
        open_settings = opener("gridcade._shell.settings:SettingsScreen")
        sections = Section(doors), Section([Entry("settings", tr("Settings"), "", open_settings)])
        return MenuPage("gridcade", tr("Snake and Sokoban"), next(last, None), sections)


class GamePage(MenuScreen):
    """A game's own page, with its editor, saved games and scores added at the foot."""

    def __init__(self, context: Context, game: GameSpec) -> None:
        super().__init__(context)
        self._game = game

    def page(self) -> MenuPage:
        game, page = self._game, self._game.page()
        editor = "editor", tr("Editor"), "gridcade._editor.opening:EditorStart"
        rows = (
            *([editor] if hasattr(game, "document_type") else []),
            ("saved", tr("Saved games"), "gridcade._shell.saved_games:SavedGames"),
            ("scores", tr("Scores"), "gridcade._shell.scores:ScoresScreen"),
        )
        foot = [Entry(id, title, "", opener(screen, game=game)) for id, title, screen in rows]
        return page._replace(sections=(*page.sections, Section(foot)))

    def bests(self) -> dict[str, str]:
        return self._game.bests(self.context.store)


def _door(game: GameSpec) -> Entry:
    page = game.page()
    return Entry(game.name, page.title, page.about, partial(GamePage, game=game), page.picture)


def _continue_entry(save: Save) -> Entry:
    return Entry("continue", tr("Continue"), save.label, partial(_open_save, save=save))


def _open_save(context: Context, save: Save) -> Screen:
    from gridcade._shell.saved_games import resume

    return resume(context, save)

"""What a screen shows, as data. Front ends lay it out and report clicks by a widget's `id`."""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from gridcade._core.language import tr
from gridcade._ui.board import Board
from gridcade._ui.teaching.diagrams import Diagram, Exhibit
from gridcade._ui.words import Text as Text

if TYPE_CHECKING:
    from gridcade._ui.teaching.step_view import Passage, Reader, Tick

# What a screen calls a widget: an action, or any other value that is not empty.
Id = Hashable


class Nth(NamedTuple):
    """The id of one of a list of like things, counted from 0."""

    number: int


class Button(NamedTuple):
    id: Id
    label: str
    detail: str = ""
    picture: Callable[[], Board] | None = None
    icon: str = ""  # What stands for it in the window's panel.


class Choice(NamedTuple):
    """A setting that steps through its values."""

    id: Id
    label: str
    value: str


class Slider(NamedTuple):
    id: Id
    label: str
    share: float  # How far along the bar the thumb is, from 0 to 1.
    value: str


class Field(NamedTuple):
    """Text being typed. `composing` follows it: what an input method has not yet settled."""

    text: str
    composing: str = ""
    longest: int = 500  # The most characters that it takes.


class Table(NamedTuple):
    """Two columns, such as keys and what they do."""

    rows: tuple[tuple[str, str], ...]


class Stat(NamedTuple):
    """A figure in the panel beside a board, such as the score."""

    label: str
    value: str
    colour: str = ""  # Of the label, where it stands for a player.
    place: int = 0  # A player's rank, from 1, if a crowded panel may keep only the leaders.
    brief: str = ""  # A shorter form of the value, for a crowded panel.
    charge: int | None = None  # The percentage that a player has left, as of a snake's energy.

    @property
    def charge_tone(self) -> str:
        return "good" if 3 * (self.charge or 0) >= 100 else "bad"


class Meter(NamedTuple):
    """A bar in the panel, which fills towards a total."""

    label: str
    value: int
    total: int
    tone: str = "good"


class Hint(NamedTuple):
    """A key and what it does. Clicking it does the same, if it has an `id`."""

    key: str
    label: str
    id: Id = ""


Widget = Text | Button | Choice | Slider | Field | Table
Gauge = Stat | Meter | Slider | Button


def shorter_panels(panel: Sequence[Gauge]) -> Iterator[list[Gauge]]:
    """Yield the whole panel, then with ever more values in brief, then with ever fewer places."""
    panel = list(panel)
    for index, gauge in reversed(list(enumerate(panel))):
        if isinstance(gauge, Stat) and gauge.brief:
            yield panel.copy()
            panel[index] = gauge._replace(value=gauge.brief)
    places = [gauge.place if isinstance(gauge, Stat) else 0 for gauge in panel]
    for last in range(max([1, *places]), 0, -1):
        yield [gauge for gauge, place in zip(panel, places, strict=True) if place <= last]


class Shelf(NamedTuple):
    """Buttons of one kind that stand together in a menu."""

    buttons: tuple[Button, ...]
    heading: str = ""


class MenuShape:
    """How a menu's buttons fall into rows. The layout sets it, and the arrow keys follow it."""

    def __init__(self) -> None:
        self._columns: dict[Id, int] = {}  # By the id of each shelf's first button.

    def fit(self, shelf: Shelf, most: int) -> list[tuple[Button, ...]]:
        """Divide a shelf evenly into rows of at `most` so many buttons, and return them."""
        rows = math.ceil(len(shelf.buttons) / max(1, most))
        self._columns[shelf.buttons[0].id] = math.ceil(len(shelf.buttons) / rows)
        return self.rows(shelf)

    def rows(self, shelf: Shelf) -> list[tuple[Button, ...]]:
        buttons = shelf.buttons
        columns = self._columns.get(buttons[0].id, len(buttons))
        return [buttons[n : n + columns] for n in range(0, len(buttons), columns)]


class Menu(NamedTuple):
    """The home screen or a game's page: one big button, which is its `lead`, and the rest."""

    title: str
    about: str
    lead: Button | None
    shelves: tuple[Shelf, ...]
    shape: MenuShape
    focus: Id
    hints: tuple[Hint, ...]
    is_home: bool


class Cover(NamedTuple):
    """A game's title page."""

    title: str
    picture: Board
    widgets: tuple[Widget, ...]
    focus: Id
    hints: tuple[Hint, ...]
    tone: str = "plain"  # Of the title. It may also be a colour.


class Tool(NamedTuple):
    """A button of the editor's toolbar. `char` is the cell that it draws, if it draws one."""

    id: Id
    key: str
    label: str
    char: str
    chosen: bool
    icon: str = ""  # Its picture where there is no room for words, unless its cell will do.


class Pager:
    """Which page of a box shows, on a screen too small for all of it. It is its button's id."""

    def __init__(self) -> None:
        self.turns = 0

    def page(self, count: int) -> int:
        return self.turns % count


class Play(NamedTuple):
    """A page with a board, its panel of figures, and hints for the keys."""

    title: str
    board: Board | None
    panel: tuple[Gauge, ...]
    hints: tuple[Hint, ...]
    notice: Text | None = None
    tools: tuple[Tool, ...] = ()
    hood: tuple[Exhibit, ...] = ()
    records: tuple[Stat, ...] = ()  # Results to play against, on a line under the panel.
    pager: Pager = Pager()  # For the hood.


class Lesson(NamedTuple):
    """A lesson's page: a small board, an account of its last step, and data structure diagrams."""

    title: str
    board: Board
    size: tuple[int, int]  # Of the board, in cells.
    panel: tuple[Stat, ...]
    story: tuple[Text, ...]
    diagrams: tuple[Diagram, ...]
    hints: tuple[Hint, ...]
    pager: Pager  # For the diagrams.


class CodeBox(NamedTuple):
    """A place for the front end's code editor. What is typed goes to the screen's `retype`."""

    name: str  # The file's. The editor keeps its cursor and its undo while this stays the same.
    text: str
    edition: int  # Goes up when the screen replaces the text. Only then does the editor load it.
    wrong_line: int | None = None
    start_line: int = 1  # The editor goes there when this changes.


class StepPage(NamedTuple):
    """A step of a lesson: passages that scroll under tabs, and on the web site the editor."""

    title: str
    ticks: "tuple[Tick, ...]"
    tabs: tuple[Button, ...]  # With an editor, the last is the editor's, where it needs one.
    tab: Id
    passages: "tuple[Passage, ...]"
    status: Text
    buttons: tuple[Button, ...]  # The first is the next thing to do.
    hints: tuple[Hint, ...]
    reader: "Reader"
    code: CodeBox | None = None

    def shown_tabs(self) -> tuple[tuple[Button, ...], Id]:
        """The tabs that the layout has need of, and which of them is open."""
        tabs = self.tabs[:-1] if self.code and not self.reader.has_code_tab else self.tabs
        return tabs, self.tab if any(tab.id == self.tab for tab in tabs) else tabs[0].id


class Row(NamedTuple):
    id: Id
    cells: tuple[str, ...]
    progress: float | None = None  # How much of it the player has done, from 0 to 1.
    can_delete: bool = False  # For a finger, which cannot give it the focus without opening it.


class Listing(NamedTuple):
    """A page that is a list of rows to choose from."""

    title: str
    head: tuple[str, ...]
    rows: tuple[Row, ...]
    focus: Id
    hints: tuple[Hint, ...]
    pages: Choice | None = None
    note: str = ""
    picture: Board | None = None
    button: Button | None = None  # What to do next, apart from the rows.

    def first_shown(self, room: int) -> int:
        """Return the first visible row's index. It moves by whole pages, to suit the mouse."""
        index = next((n for n, row in enumerate(self.rows) if row.id == self.focus), 0)
        return index // room * room

    def range_text(self, room: int) -> str:
        first, total = self.first_shown(room), len(self.rows)
        last = min(total, first + room)
        return tr("{first} to {last} of {total}", first=first + 1, last=last, total=total)


class Card(NamedTuple):
    """One item of a gallery, such as a level."""

    title: str
    result: Text
    picture: Board | None


class GridShape:
    """How many cards fit. The layout sets it, so that the screen knows what is above and below."""

    def __init__(self, usual_board_width: int) -> None:
        self.usual_board_width = usual_board_width  # In cells, for a layout that cannot scale.
        self.columns, self.rows = 5, 2

    def page_of(self, place: int, count: int) -> range:
        size = self.columns * self.rows
        first = place // size * size
        return range(first, min(count, first + size))


class Gallery(NamedTuple):
    """A grid of cards, whose ids are `Nth`. Only those in sight are made."""

    title: str
    subtitle: str
    total: int
    card: Callable[[int], Card]
    focus: int
    shape: GridShape
    note: str
    hints: tuple[Hint, ...]

    def range_text(self) -> str:
        page = self.shape.page_of(self.focus, self.total)
        return tr(
            "{first} to {last} of {total}", first=page.start + 1, last=page.stop, total=self.total
        )


# A QR code's rows, with its quiet border. True is dark.
Code = tuple[tuple[bool, ...], ...]


class Member(NamedTuple):
    """A line of a lobby. With no `id` it cannot be chosen."""

    id: Id
    name: str
    colour: str
    state: Text
    wins: str


class Lobby(NamedTuple):
    """A network game's waiting room: its players, and the link to join with its QR code."""

    title: str
    about: str
    members: tuple[Member, ...]
    buttons: tuple[Button, ...]
    status: Text
    focus: Id
    hints: tuple[Hint, ...]
    link: str = ""
    code: Code = ()


class Invitation(NamedTuple):
    """A page that shows the link to a network game, with its QR code."""

    link: str
    code: Code
    note: str
    hints: tuple[Hint, ...]


class Dialog(NamedTuple):
    """A box over the screen beneath. With no title it is not shown yet, and only takes keys."""

    title: str
    widgets: tuple[Widget, ...] = ()
    focus: Id = ""
    hints: tuple[Hint, ...] = ()
    tone: str = "plain"
    is_about_board: bool = False  # If so, the board moves aside for it where both fit.


Page = Menu | Cover | Play | Lesson | StepPage | Listing | Gallery | Lobby | Invitation
View = Page | Dialog


class Frame(NamedTuple):
    """All that is on the display at one moment."""

    page: Page
    dialog: Dialog | None
    notice: str = ""

"""The screen on which the host chooses the mode, rules, map and speed."""

from collections.abc import Callable

from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._core.text import sentence
from gridcade._games.snake.match.game_choice import ChosenGame, GameChoice
from gridcade._games.snake.match.seats import Seats
from gridcade._games.snake.network.host.host import Host
from gridcade._games.snake.network.host.setup import Setup
from gridcade._ui.actions import Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Request
from gridcade._ui.view import Button, Cover, Id, Widget


def setup_of(game: ChosenGame) -> Setup:
    return Setup(game.as_played(), game.speed.chosen, game.wins_needed)


class HostGameChoice(GameChoice):
    """Edits a copy of the hosted game. The guests hear of the change when it is closed."""

    def __init__(
        self,
        context: Context,
        host: Host,
        game: ChosenGame,
        seats: Seats,
        on_choice: Callable[[ChosenGame], None],
    ) -> None:
        super().__init__(context, game.copy())
        self._host, self._seats, self._on_choice = host, seats, on_choice

    def seats(self) -> Seats:
        return self._seats

    def widgets(self) -> tuple[Widget, ...]:
        return (
            Button("start", tr("Done")),
            Button("maps", tr("Maps")),
            Button("twists", tr("Twists")),
            Button("replays", tr("Replays")),
            *self.options(),
        )

    def view(self) -> Cover:
        return self.cover(tr("Game"), tr("done"))

    def act(self, action: Bindable) -> Request:
        """Handle an action. Back keeps the changes too, unless they cannot be played."""
        if action == Action.BACK:
            self._apply()
        return super().act(action)

    def choose(self, id: Id) -> Request:
        if id == "start":
            return Pop() if self._apply() else None
        return super().choose(id)

    def _apply(self) -> bool:
        try:
            # The same game again would only cost everyone their wins.
            if (setup := setup_of(self._game)) != self._host.setup:
                self._host.choose(setup)
        except GridcadeError as error:
            self._conflict = sentence(error.cause)
            return False
        self._on_choice(self._game)
        return True

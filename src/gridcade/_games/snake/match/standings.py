"""The score table after a round of a match."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from gridcade._core.language import tr
from gridcade._games.snake.match.replays import MatchReplay
from gridcade._games.snake.match.seats import Seats
from gridcade._games.snake.screens.dialogs import ResultDialog
from gridcade._games.snake.words import cause_text
from gridcade._ui.actions import Action
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Push, Request
from gridcade._ui.screens.replay import ReplayViewer
from gridcade._ui.view import Button, Dialog, Id, Table, Text, Widget
from gridcade.snake import Snake

DEAF_TIME = 0.8


class Scoresheet(NamedTuple):
    """How a match stands after a round."""

    seats: Seats
    snakes: Sequence[Snake]
    round: int
    winner: int | None
    champion: int | None
    wins: Sequence[int]
    wins_needed: int
    faults: Mapping[int, str]  # Why bots failed.
    shows_length: bool = False  # In place of the score.

    def title(self) -> str:
        names = self.seats.names()
        if self.champion is not None:
            return tr("{name} wins the match", name=names[self.champion])
        if self.winner is None:
            return tr("A draw")
        return tr("{name} wins round {round}", name=names[self.winner], round=self.round)

    def tone(self) -> str:
        return "plain" if self.winner is None else "good"

    def onward(self) -> str:
        return tr("Next round") if self.champion is None else tr("Play again")

    def widgets(self) -> tuple[Widget, ...]:
        names = self.seats.names()
        order = sorted(range(len(names)), key=lambda n: (-self.wins[n], -self.snakes[n].score))
        faults = [
            Text(tr("{names} lost: {why}.", names=names[n], why=why), "bad")
            for n, why in self.faults.items()
        ]
        return Table(tuple((names[n], self._standing(n)) for n in order)), *faults[:1]

    def _standing(self, number: int) -> str:
        """One snake's row: its rounds won, its score in this round, and why it died."""
        snake, wins = self.snakes[number], f"{self.wins[number]}/{self.wins_needed}"
        if self.shows_length:
            text = tr("Wins {wins}, length {length}", wins=wins, length=len(snake))
        else:
            text = tr("Wins {wins}, score {points}", wins=wins, points=snake.score)
        if snake.alive or snake.death is None:
            return text
        return f"{text}. {cause_text(snake.death, self.seats.short_names())}"


class Standings(ResultDialog):
    """The dialog after a round, with each snake's wins, score and cause of death."""

    def __init__(
        self,
        context: Context,
        sheet: Scoresheet,
        replay: MatchReplay,
        onward: Callable[[], Request],
    ) -> None:
        super().__init__(context, DEAF_TIME)
        self._sheet, self._replay, self._onward = sheet, replay, onward

    def widgets(self) -> tuple[Widget, ...]:
        return (
            *self._sheet.widgets(),
            Button("again", self._sheet.onward()),
            Button("watch", tr("Watch the replay")),
            Button("leave", tr("Quit")),
        )

    def view(self) -> Dialog:
        hints = self.hint(Action.ACCEPT, tr("choose")), self.hint(Action.BACK, tr("quit"))
        return Dialog(self._sheet.title(), self.widgets(), self.focus, hints, self._sheet.tone())

    def choose(self, id: Id) -> Request:
        if self.is_deaf:
            return None
        if id == "watch":
            return Push(ReplayViewer(self.context, self._replay))
        return Pop(self._onward) if id == "again" else Pop(then=Pop)

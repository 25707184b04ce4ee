"""The score table after a round of a match."""

from collections.abc import Callable

from gridcade._core.language import tr
from gridcade._games.snake.causes import cause_text
from gridcade._games.snake.match import Match
from gridcade._games.snake.match_replays import MatchReplay
from gridcade._games.snake.screens.result import Result
from gridcade._ui.actions import Action
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Push, Request
from gridcade._ui.screens.replay import ReplayViewer
from gridcade._ui.view import Button, Dialog, Id, Table, Text, Widget
from gridcade.snake._facade import Contest

_DEAF_TIME = 0.8


class Standings(Result):
    def __init__(
        self,
        context: Context,
        match: Match,
        contest: Contest,
        replay: MatchReplay,
        onward: Callable[[], Request],
    ) -> None:
        super().__init__(context, _DEAF_TIME)
        self._match, self._contest, self._onward = match, contest, onward
        self._replay = replay

    def widgets(self) -> tuple[Widget, ...]:
        match, names = self._match, self._match.seats.names()
        snakes = self._contest.game.snakes
        order = sorted(range(len(names)), key=lambda n: (-match.wins[n], -snakes[n].score))
        rows = [(names[n], self._standing(n)) for n in order]
        faults = [
            Text(tr("{names} lost: {why}.", names=names[n], why=why), "bad")
            for n, why in self._contest.faults.items()
        ]
        onward = tr("Next round") if match.champion is None else tr("Play again")
        buttons = (
            Button("again", onward),
            Button("watch", tr("Replay")),
            Button("leave", tr("Quit")),
        )
        return Table(tuple(rows)), *faults[:1], *buttons

    def _standing(self, number: int) -> str:
        """The rounds won; and of this round the score, and the cause if it ended in death."""
        match, snake = self._match, self._contest.game.snakes[number]
        wins = f"{match.wins[number]}/{match.wins_needed}"
        text = tr("Wins {wins}, score {points}", wins=wins, points=snake.score)
        if snake.alive or snake.death is None:
            return text
        return f"{text}. {cause_text(snake.death, match.seats.short_names())}"

    def view(self) -> Dialog:
        match, winner = self._match, self._contest.winner
        name = "" if winner is None else match.seats.names()[winner]
        title = (
            tr("{name} wins round {round}", name=name, round=match.round) if name else tr("A draw")
        )
        title = title if match.champion is None else tr("{name} wins the match", name=name)
        hints = self.hint(Action.ACCEPT, tr("choose")), self.hint(Action.BACK, tr("quit"))
        return Dialog(
            title, self.widgets(), self.focus, hints, "plain" if winner is None else "good"
        )

    def choose(self, id: Id) -> Request:
        if self.is_deaf:
            return None
        if id == "watch":
            return Push(ReplayViewer(self.context, self._replay))
        return Pop(self._onward) if id == "again" else Pop(then=Pop)

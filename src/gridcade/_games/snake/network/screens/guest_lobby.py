"""The lobby of someone who has joined a match."""

import math

from gridcade._core.language import later, tr
from gridcade._core.text import paragraph
from gridcade._games.snake.match.names import given_names
from gridcade._games.snake.match.standings import Scoresheet
from gridcade._games.snake.network.guest.client import join
from gridcade._games.snake.network.guest.guest import ConnectionState, Guest
from gridcade._games.snake.network.protocol.messages import LobbyState, Player, Watcher
from gridcade._games.snake.network.screens.lobby import GO, LobbyScreen
from gridcade._games.snake.network.screens.lobby_words import who_is_awaited, why_seat_was_lost
from gridcade._games.snake.network.screens.play import Choices, reconnecting, to_the_lobby
from gridcade._ui.context import Context
from gridcade._ui.screen import Request
from gridcade._ui.view import Button, Id, Member, Text


def join_as_the_player(context: Context, link: str, name: str = "", watch: bool = False) -> Guest:
    """Start joining, by default under the saved name. Raises only if `link` is not a link."""
    return join(link, name or given_names(context)[0], watch=watch)


class GuestLobby(LobbyScreen):
    """The lobby as a guest sees it, with Ready and what the next round is waiting for."""

    help_text = later(
        "The host chooses the game. A round does not stop for help, or for anything else "
        "on this screen. If the connection drops, your seat is kept for 30 seconds."
    )
    leave_question = later("Leave this match?")

    def __init__(self, context: Context, guest: Guest) -> None:
        super().__init__(context, guest)
        self._heard: LobbyState | None = None
        self._starts_at: float | None = None  # When a round starts without those not ready.
        self._seconds_left = 0

    def members(self) -> list[Member]:
        """Return the lobby's rows without ids, since only the host can select them."""
        return [member._replace(id="") for member in super().members()]

    def buttons(self) -> tuple[Button, ...]:
        me = self.guest.me
        if me is None:
            return ()
        if self.is_playing:
            return Button(GO, tr("To the round")), *self.own_buttons()
        if isinstance(me, Watcher):
            return self.own_buttons()
        return Button(GO, tr("Not ready") if me.ready else tr("Ready")), *self.own_buttons()

    def status(self) -> Text:
        lobby, me = self.guest.lobby, self.guest.me
        if self.guest.state is ConnectionState.RECONNECTING:
            return reconnecting()
        if lobby is None or me is None:
            return Text(tr("Connecting..."))
        loss = why_seat_was_lost(me)
        tone = "accent" if loss or self._seconds_left else "plain"
        return Text(paragraph(loss, self._what_comes_next(lobby, me)), tone)

    def accept(self) -> Request:
        return super().accept() if self.focus else None

    def choose(self, id: Id) -> Request:
        if id == GO and not self.is_playing and isinstance(me := self.guest.me, Player):
            self.guest.set_ready(not me.ready)
        return super().choose(id)

    def tick(self) -> Request:
        request = super().tick()
        self._count_down()
        return request

    def cost_of_quitting(self) -> str:
        return tr("You give up your seat.") if isinstance(self.guest.me, Player) else ""

    def after_a_round(self, sheet: Scoresheet) -> Choices:
        if isinstance(self.guest.me, Player):
            return {tr("Ready"): self._play_on}
        return {tr("Take a seat"): self._take_a_seat} if self._only_watches() else {}

    def _what_comes_next(self, lobby: LobbyState, me: Player | Watcher) -> str:
        if self.is_playing:
            return tr("A round is under way.")
        if isinstance(me, Watcher) and me.queued:
            return tr("Every seat is taken. You watch until one is free.")
        others = who_is_awaited(lobby, but=me.id)
        if self._seconds_left:
            wait = tr("In {seconds} s, those who are ready start.", seconds=self._seconds_left)
            return paragraph(others, wait)
        if isinstance(me, Player) and not me.ready:
            return paragraph(others, tr("Say when you are ready."))
        if len(lobby.players) < 2:
            return tr("A round needs at least two snakes.")
        if lobby.auto:
            return others or tr("The round starts when all are ready.")
        return paragraph(others, tr("The host starts the round."))

    def _take_a_seat(self) -> Request:
        self.guest.set_watching(False)
        return None

    def _play_on(self) -> Request:
        self.guest.set_ready(True)
        return to_the_lobby()

    def _count_down(self) -> None:
        lobby, now = self.guest.lobby, self.context.clock()
        if lobby and lobby is not self._heard:
            wait = lobby.starts_in_ms
            self._heard, self._starts_at = lobby, None if wait is None else now + wait / 1000
        self._seconds_left = 0
        # While a seat is kept for someone, the round may start sooner or later than that.
        is_anyone_away = lobby is not None and any(player.away for player in lobby.players)
        if self._starts_at is not None and self._starts_at > now and not is_anyone_away:
            self._seconds_left = math.ceil(self._starts_at - now)
            next_second = self._starts_at - (self._seconds_left - 1)
            self.deadline = min(next_second, self.deadline or math.inf)

"""The lobby of someone who has joined a match."""

import math

from gridcade._core.language import tr
from gridcade._games.snake.network.lobby import GO, LobbyScreen
from gridcade._games.snake.network.play import reconnecting
from gridcade._games.snake.network.standings import NetworkStandings, to_the_lobby
from gridcade._games.snake.screens.names import given_names
from gridcade._games.snake.screens.standings import Scoresheet
from gridcade._net import messages
from gridcade._net.client import join
from gridcade._net.guest import Connection, Guest
from gridcade._net.messages import Player, Watcher
from gridcade._ui.context import Context
from gridcade._ui.screen import Push, Request, Screen
from gridcade._ui.screens.dialogs import Confirm, Help
from gridcade._ui.view import Button, Id, Member, Text


def join_as_the_player(context: Context, link: str, name: str = "", watch: bool = False) -> Guest:
    """It returns at once, and raises only if that is no link."""
    return join(link, name or given_names(context)[0], watch=watch)


class GuestLobby(LobbyScreen):
    def __init__(self, context: Context, guest: Guest) -> None:
        super().__init__(context, guest)
        self._heard: messages.Lobby | None = None
        self._starts_at: float | None = None  # When a round starts without those not ready.
        self._seconds_left = 0

    def members(self) -> list[Member]:
        """Only the host has anything to do to them."""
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
        if self.guest.state is Connection.RECONNECTING:
            return reconnecting()
        if lobby is None or me is None:
            return Text(tr("Connecting..."))
        if self.is_playing:
            return Text(tr("A round is under way."))
        if self._seconds_left:
            words = tr("In {seconds} s, those who are ready start.", seconds=self._seconds_left)
            return Text(words, "accent")
        if isinstance(me, Watcher) and me.queued:
            return Text(tr("Every seat is taken. You watch until one is free."))
        if isinstance(me, Player) and not me.ready:
            return Text(tr("Say when you are ready."))
        if len(lobby.players) < 2:
            return Text(tr("A round needs at least two snakes."))
        if lobby.auto:
            return Text(tr("The round starts when all are ready."))
        return Text(tr("The host starts the round."))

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

    def help(self) -> Screen:
        text = tr(
            "The host chooses the game. A round does not stop for help, or for anything else "
            "on this screen. If the connection drops, your seat is kept for 30 seconds."
        )
        return Help(self.context, tr("Lobby"), text, tr("Steer"), {})

    def ask_to_leave(self) -> Request:
        if self.guest.state is Connection.CONNECTING:
            return self.leave()
        words = tr("Leave this match?"), tr("Leave"), tr("Stay")
        return Push(Confirm(self.context, *words, then=self.leave))

    def standings(self, sheet: Scoresheet) -> Screen:
        has_a_seat = isinstance(self.guest.me, Player)
        return NetworkStandings(self, sheet, {tr("Ready"): self._play_on} if has_a_seat else {})

    def _play_on(self) -> Request:
        self.guest.set_ready(True)
        return to_the_lobby()

    def _count_down(self) -> None:
        lobby, now = self.guest.lobby, self.context.clock()
        if lobby and lobby is not self._heard:
            wait = lobby.starts_in_ms
            self._heard, self._starts_at = lobby, None if wait is None else now + wait / 1000
        self._seconds_left = 0
        if self._starts_at is not None and self._starts_at > now:
            self._seconds_left = math.ceil(self._starts_at - now)
            next_second = self._starts_at - (self._seconds_left - 1)
            self.deadline = min(next_second, self.deadline or math.inf)

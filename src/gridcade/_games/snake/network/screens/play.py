"""The screens of a network round: the round itself, and the score table after it."""

import math
from collections.abc import Callable, Mapping
from typing import Protocol

from gridcade._core.geometry import Direction
from gridcade._core.language import tr
from gridcade._games.snake.match.panel import MatchPanel
from gridcade._games.snake.match.play import match_help
from gridcade._games.snake.match.seats import Seats, steering
from gridcade._games.snake.match.standings import DEAF_TIME, Scoresheet
from gridcade._games.snake.network.guest.guest import ConnectionState, Guest
from gridcade._games.snake.network.guest.remote_round import RemoteRound
from gridcade._games.snake.network.protocol.messages import Player, RoundResult
from gridcade._games.snake.network.screens.adapters import remote_board, seats_of
from gridcade._games.snake.network.screens.lobby_words import as_yours, names_in, why_seat_was_lost
from gridcade._games.snake.screens.dialogs import ResultDialog
from gridcade._games.snake.screens.pace import HeldKey
from gridcade._ui.actions import DIRECTIONS, EVERYWHERE, Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Push, Request, Screen
from gridcade._ui.view import Button, Dialog, Id, Play, Table, Text, Widget
from gridcade.snake import Died
from gridcade.snake._facade import is_exact, match_mode

_FEW_SNAKES = 4

Choices = Mapping[str, Callable[[], Request]]  # Buttons' labels, and what each does.


class ParentLobby(Protocol):
    """What a round and its standings need of the lobby screen that opened them."""

    context: Context
    guest: Guest

    def status(self) -> Text: ...

    def after_a_round(self, sheet: Scoresheet) -> Choices: ...

    def ask_to_leave(self) -> Request: ...

    def steer(self, id: int, way: Direction) -> None: ...


def reconnecting() -> Text:
    return Text(tr("The connection is lost. Trying to get back in..."), "bad")


class NetworkPlay(Screen):
    """Shows a round and passes on the steering keys. Nothing here can pause the round."""

    listens = (*EVERYWHERE, Action.MENU)
    is_live = True

    def __init__(self, lobby: ParentLobby, playing: RemoteRound) -> None:
        super().__init__(lobby.context)
        self._lobby, self._guest, self._round = lobby, lobby.guest, playing
        self._board, self._seats = remote_board(playing), seats_of(playing.entrants)
        self._panel = MatchPanel(self._board, self._seats.short_names())
        self._keys = {number: HeldKey() for number in self._board.people}
        self._news_read = 0
        self._countdown = 0
        self._has_shown_standings = False

    def view(self) -> Play:
        panel, playing = self._panel, self._round
        on_touch = self.context.on_touch
        notice = None if playing.over else panel.notice(self._countdown, playing.deaths, on_touch)
        if not playing.over and playing.mine is None and isinstance(self._guest.me, Player):
            notice = Text(tr("You are watching, and play from the next round."))
        if not playing.over and (loss := why_seat_was_lost(self._guest.me)):
            notice = Text(loss, "accent")
        if self._guest.state is ConnectionState.RECONNECTING:
            notice = reconnecting()
        # The host has rounded the interval, which must not make two minutes 2:01.
        title = panel.title(playing.number, float(f"{1 / playing.state.interval:.3g}"))
        hints = self.bound_hints(
            {Action.MENU: tr("lobby"), Action.HELP: tr("help"), Action.BACK: tr("quit")}
        )
        return Play(title, self._board, panel.stats(), hints, notice)

    def claim_key(self, key: str, pad: int) -> bool:
        """Steer by fixed keys when several people share this screen. One uses the bindings."""
        people = self._board.people
        if len(people) < 2:
            return False
        player, way = steering(key, pad)
        if way and player < len(people):
            self._turn(people[player], way)
        return way is not None or key == "q"  # Q is too near to W and A to quit on.

    def act(self, action: Bindable) -> Request:
        if action in DIRECTIONS and len(self._board.people) == 1:
            self._turn(self._board.people[0], DIRECTIONS[action])
        if action == Action.HELP:
            return Push(self._help())
        if action == Action.BACK:
            return self._lobby.ask_to_leave()
        return Pop() if action == Action.MENU else None

    def opened(self) -> Request:
        return self.tick()

    def tick(self) -> Request:
        self._count_down()
        self._read_news()
        if self._guest.result is None or self._has_shown_standings:
            return None
        self._has_shown_standings = True
        return Push(
            NetworkStandings(self._lobby, self._round, self._scoresheet(self._guest.result))
        )

    def _count_down(self) -> None:
        starts_at = self._round.starts_at
        left = 0 if self._round.game.steps else starts_at - self.context.clock()
        self._countdown = max(0, math.ceil(left))
        self.deadline = starts_at - (self._countdown - 1) if self._countdown else None

    def _read_news(self) -> None:
        board = self._board
        events = [event for _, event in board.news.since(self._news_read)]
        self._news_read = board.news.count
        for event in events:
            if isinstance(event, Died) and event.snake in self._keys:
                self._keys[event.snake].ignore_until_released()
        self._panel.follow(events, self._round.over)
        if len(board.people) == 1 and (mine := board.people[0]) in board.labels:
            board.labels[mine] = as_yours(board.labels[mine])

    def _turn(self, snake: int, way: Direction) -> None:
        if self._keys[snake].counts(way, self.context.clock()):
            self._lobby.steer(self._round.entrants[snake].id, way)

    def _scoresheet(self, result: RoundResult) -> Scoresheet:
        snakes, needed = self._round.game.snakes, self._round.wins_needed
        winners = result.winner, result.champion
        sheet = Scoresheet(self._seats, snakes, result.round, *winners, result.wins, needed, {})
        return sheet._replace(shows_length=is_exact(self._round.game.rules))

    def _help(self) -> Screen:
        variant, names = self._round.variant, self._seats.names()
        here = tuple(names[number] for number in self._board.people)
        keys: dict[Bindable, str] = {Action.MENU: tr("Go to the lobby; the round goes on")}
        return match_help(
            self.context, variant, Seats(len(here), (), here), match_mode(variant.rules), keys
        )


class NetworkStandings(ResultDialog):
    """The score dialog after a round. It updates as guests come, go and get ready."""

    def __init__(self, lobby: ParentLobby, played: RemoteRound, sheet: Scoresheet) -> None:
        super().__init__(lobby.context, DEAF_TIME)
        self._lobby, self._played, self._sheet = lobby, played, sheet

    def widgets(self) -> tuple[Widget, ...]:
        buttons = (Button(label, label) for label in self._choices())
        notes = (Text(note) for note in (self._own_place(), self._latecomers()) if note)
        return *self._sheet.widgets(), *notes, self._lobby.status(), *buttons

    def view(self) -> Dialog:
        hints = self.hint(Action.ACCEPT, tr("choose")), self.hint(Action.BACK, tr("lobby"))
        return Dialog(self._sheet.title(), self.widgets(), self.focus, hints, self._sheet.tone())

    def choose(self, id: Id) -> Request:
        choices = self._choices()
        return None if self.is_deaf or id not in choices else choices[str(id)]()

    def _choices(self) -> Choices:
        return {**self._lobby.after_a_round(self._sheet), tr("Lobby"): to_the_lobby}

    def _own_place(self) -> str:
        """Return a line with the player's place, as a small screen may crop a long table."""
        mine, names = self._played.mine, self._sheet.seats.names()
        if mine is None or len(names) <= _FEW_SNAKES:
            return ""
        (table,) = (each for each in self._sheet.widgets() if isinstance(each, Table))
        place = [name for name, _ in table.rows].index(names[mine])
        standing = table.rows[place][1]
        return tr("You, in place {place}: {standing}", place=place + 1, standing=standing)

    def _latecomers(self) -> str:
        lobby, played = self._lobby.guest.lobby, {each.id for each in self._played.entrants}
        if lobby is None:
            return ""
        names = names_in(lobby)
        late = [names[player.id] for player in lobby.players if player.id not in played]
        return tr("Also in the next round: {names}.", names=", ".join(late)) if late else ""


def to_the_lobby() -> Request:
    """Close the standings, and the round beneath them."""
    return Pop(then=Pop)

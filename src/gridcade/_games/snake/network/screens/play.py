"""The screen that shows a network round and sends the players' steering to the host."""

import math

from gridcade._core.geometry import Direction
from gridcade._core.language import tr
from gridcade._games.snake.match.panel import MatchPanel
from gridcade._games.snake.match.play import match_help
from gridcade._games.snake.match.seats import Seats, steering
from gridcade._games.snake.match.standings import Scoresheet
from gridcade._games.snake.network.guest.inbox import ConnectionState
from gridcade._games.snake.network.guest.remote_round import RemoteRound
from gridcade._games.snake.network.protocol.messages import Player, RoundResult
from gridcade._games.snake.network.screens.adapters import remote_board, seats_of
from gridcade._games.snake.network.screens.lobby_words import as_yours, why_seat_was_lost
from gridcade._games.snake.network.screens.standings import NetworkStandings, ParentLobby
from gridcade._games.snake.screens.pace import HeldKey
from gridcade._ui.actions import DIRECTIONS, EVERYWHERE, Action, Bindable
from gridcade._ui.screen import Pop, Push, Request, Screen
from gridcade._ui.view import Play, Text
from gridcade.snake import Died
from gridcade.snake._facade import match_mode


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
        notice = None if playing.over else panel.notice(self._countdown, playing.deaths)
        if not playing.over and playing.mine is None and isinstance(self._guest.me, Player):
            notice = Text(tr("You are watching, and play from the next round."))
        if not playing.over and (loss := why_seat_was_lost(self._guest.me)):
            notice = Text(loss, "accent")
        if self._guest.state is ConnectionState.RECONNECTING:
            notice = reconnecting()
        # The host has rounded the interval, which must not make two minutes 2:01.
        title = panel.title(playing.number, float(f"{1 / playing.interval:.3g}"))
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
        return Scoresheet(
            *(self._seats, self._round.game.snakes, result.round, result.winner, result.champion),
            *(result.wins, self._round.wins_needed, {}),
        )

    def _help(self) -> Screen:
        variant, names = self._round.variant, self._seats.names()
        here = tuple(names[number] for number in self._board.people)
        keys: dict[Bindable, str] = {Action.MENU: tr("Go to the lobby; the round goes on")}
        return match_help(
            self.context, variant, Seats(len(here), (), here), match_mode(variant.rules), keys
        )

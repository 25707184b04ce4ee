"""Gives a network round the seats, board and replay that the screens of a local match use."""

from collections.abc import Iterator, Sequence

from gridcade._core.geometry import Direction, Point
from gridcade._games.snake.board import SnakeBoard
from gridcade._games.snake.match.panel import follow_the_living, match_board
from gridcade._games.snake.match.replays import MatchReplay, replay_of
from gridcade._games.snake.match.seats import Seats
from gridcade._games.snake.network.guest.remote_round import RemoteRound
from gridcade._games.snake.network.host.setup import FinishedRound
from gridcade._games.snake.network.protocol.messages import Entrant, Player, name_in_seat
from gridcade.snake import Event
from gridcade.snake._facade import GameState


def seats_of(players: Sequence[Entrant | Player]) -> Seats:
    people = tuple(
        name_in_seat(player.name, player.number, seat)
        for seat, player in enumerate(players)
        if player.kind != "bot"
    )
    bots = tuple(player.name for player in players if player.kind == "bot")
    return Seats(len(people), bots, people)


def remote_board(playing: RemoteRound) -> SnakeBoard:
    """A board that from now on follows each step that the guest takes in."""
    board = match_board(playing.game, playing.variant.look, seats_of(playing.entrants))
    board.people = _people_at_this_screen(playing)
    board.followed = board.people[0] if board.people else 0
    board.skins = list(_strips_of_skin(playing.game))
    follow_the_living(board)

    def follow(events: list[Event], now: float, interval: float) -> None:
        board.follow(events, now, interval)
        follow_the_living(board)

    playing.on_step, playing.on_end = follow, board.news.add
    return board


def replay_of_finished(finished: FinishedRound) -> MatchReplay:
    seats = Seats(len(finished.people), finished.bots, finished.people)
    return replay_of(finished.contest, finished.variant, seats, finished.speed)


def _people_at_this_screen(playing: RemoteRound) -> tuple[int, ...]:
    if playing.is_at_the_host:
        return tuple(n for n, entrant in enumerate(playing.entrants) if entrant.kind == "local")
    return () if playing.mine is None else (playing.mine,)


def _strips_of_skin(game: GameState) -> Iterator[tuple[Point, ...]]:
    """Join the cells of shed skin into strips to draw, as a late guest gets only the cells."""
    left = set(game.skin)
    for cell in sorted(left):
        strip, near = [], [cell] if cell in left else []
        while near:
            strip.append(near[0])
            left.remove(near[0])
            near = [each for way in Direction if (each := game.beside(strip[-1], way)) in left]
        if strip:
            yield tuple(strip)

"""The replays of a hosted match, which are kept with those of any other."""

from gridcade._games.snake.match_replays import MatchReplay, replay_of
from gridcade._games.snake.past_rounds import keep_round
from gridcade._games.snake.seats import Seats
from gridcade._net.setup import Finished
from gridcade._store.store import Store


def replay_of_finished(finished: Finished) -> MatchReplay:
    seats = Seats(len(finished.people), finished.bots, finished.people)
    return replay_of(finished.contest, finished.variant, seats, finished.speed)


def keep_finished(store: Store, finished: Finished) -> None:
    keep_round(store, replay_of_finished(finished))

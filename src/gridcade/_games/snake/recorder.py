"""Saving a game of Snake as it goes, and its result when it ends."""

from typing import Any

from gridcade._core.language import tr
from gridcade._core.text import printable
from gridcade._games.snake.replays import SnakeReplay
from gridcade._games.snake.scores import SCORES
from gridcade._games.snake.speed import Speed
from gridcade._store import saves, scores
from gridcade._store.replay_file import timestamp, to_data
from gridcade._ui.context import Context
from gridcade.snake import Game
from gridcade.snake._facade import moves_of


def save_key(variant_name: str) -> str:
    return f"snake:{variant_name}"


class Recorder:
    def __init__(
        self, context: Context, replay: SnakeReplay, game: Game, save: saves.Save | None
    ) -> None:
        self.replay = replay
        self.rank: int | None = None
        self.is_kept = True  # A game that no person has steered is neither saved nor ranked.
        self._context = context
        self._game = game
        self._has_moved = game.steps > 0
        self._slot = saves.SaveSlot(context.store, save_key(replay.variant.name), save)

    @property
    def is_a_bots(self) -> bool:
        return self.replay.assisted and not self.is_kept

    def moved(self, speed: Speed) -> None:
        """Costs the same however long the game is: the moves are copied on the writer's thread."""
        if not self.is_kept:
            return
        game, steps = self._game, self._game.steps
        if speed.counted < self.replay.speed or not self._has_moved:
            self.replay = self.replay._replace(speed=speed.counted)
        self._has_moved = True
        replay, chosen = self.replay, speed.chosen

        def state() -> tuple[dict[str, Any], str]:
            header = to_data(replay._replace(moves=""))
            return header | {"chosen_speed": chosen}, moves_of(game, 0, steps)

        title = f"{tr(replay.variant.title)} {replay.daily}".strip()
        label = tr(
            "{title}: score {score}, length {count}",
            title=title,
            score=game.snake.score,
            count=len(game.snake),
        )
        self._slot.save(printable(label), state)

    def finish(self) -> None:
        """The result is on the disk before this returns, and so before the player sees it."""
        player, slot = self._context.settings.player, self._slot
        self.replay = replay = self.replay.with_result(self._game)._replace(
            player=player, date=timestamp()
        )
        if self.is_kept:
            slot.close(lambda db: SCORES.insert(db, slot.id, replay))
            self.rank = scores.rank(self._context.store, slot.id)

    def rename(self) -> None:
        self.replay = self.replay._replace(player=self._context.settings.player)
        scores.rename(self._context.store, self._slot.id, self.replay.player)

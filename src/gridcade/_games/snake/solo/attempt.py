"""A one-player game in progress: its board, the ghost that it races, its save and its score."""

from typing import Any

from gridcade._core.geometry import BY_LETTER
from gridcade._games.snake.records.labels import label, save_key
from gridcade._games.snake.records.replays import SnakeReplay, snake_board
from gridcade._games.snake.records.scores import SCORES, own_best
from gridcade._games.snake.speed import Speed
from gridcade._games.snake.words import twists_of
from gridcade._store import saves, scores
from gridcade._store.replay_file import timestamp, to_data
from gridcade._store.scores import Score
from gridcade._store.store import Store
from gridcade._ui.context import Context
from gridcade.snake import VARIANTS, Game, Rules, Snake, load_rules
from gridcade.snake._facade import Variant, adjusted_rules, moves_of


class Ghost:
    """The player's best game, which is replayed in step with the present one, for a race.

    It has a game of its own, so it can neither block the player nor take their food.
    """

    def __init__(self, best: Score[SnakeReplay]) -> None:
        self.id = best.id
        self.replay = best.replay
        self._game = Game(best.replay.variant.rules, seed=best.replay.seed)

    @property
    def snake(self) -> Snake | None:
        """The ghost's snake, or None once its game has ended."""
        return None if self._game.over else self._game.snake

    def keep_up_with(self, game: Game) -> None:
        for letter in self.replay.moves[self._game.steps : game.steps]:
            self._game.step(BY_LETTER.get(letter))

    def lead_of(self, game: Game) -> int:
        """Return the points by which `game` leads the ghost, negative if it is behind."""
        return game.snake.score - self._game.snake.score


def saved_ghost(store: Store, state: dict[str, Any], replay: SnakeReplay) -> Ghost | None:
    """The ghost that a saved game was racing, if that game is still among the scores."""
    id = state.get("ghost")
    found = SCORES.by_id(store, id) if isinstance(id, int) and id.bit_length() < 64 else None
    if found is None:
        return None
    theirs, ours = (adjusted_rules(each.variant.rules, 1) for each in (found.replay, replay))
    is_same = found.replay.seed == replay.seed and theirs == ours
    return Ghost(found) if is_same else None


class Attempt:
    """One game for one player, on its board. It is saved after each move, and ranked at its end."""

    def __init__(
        self,
        context: Context,
        replay: SnakeReplay,
        save: saves.Save | None = None,
        is_trial: bool = False,
        ghost: Ghost | None = None,
    ) -> None:
        """Continue from the end of `replay`, which for a new game has no moves.

        A trial (a map test) is not saved.
        """
        self.board = snake_board(replay)
        self.game = self.board.game
        self.replay = replay
        self.ghost = ghost
        self.rank: int | None = None
        self.best: Score[SnakeReplay] | None = None  # The score to beat.
        self.is_new_best = False
        self.is_steered = save is not None  # Whether a person has pressed a direction key.
        self.is_trial = is_trial
        self.context = context
        self._has_moved = self.game.steps > 0
        self._speed_of_best: float | None = None
        self.slot = saves.SaveSlot(context.store, save_key(replay.variant.name), save)
        # What a save holds beside the game itself.
        self.notes: dict[str, Any] = {} if replay.daily else {"unusual": _unusual(replay.variant)}
        if ghost:
            self.notes["ghost"] = ghost.id

    @property
    def is_ranked(self) -> bool:
        """Whether the game is saved and ranked."""
        return self.is_steered and not self.is_trial

    @property
    def is_bot_game(self) -> bool:
        return self.replay.assisted and not self.is_steered

    @property
    def is_untouched(self) -> bool:
        """Whether the game would have been ranked, had a key been pressed."""
        return not (self.is_steered or self.replay.assisted or self.is_trial)

    def look_up_best(self, speed: Speed) -> None:
        """Find the score to beat. It reads the database only when the speed changes the table."""
        counted = self._counted(speed)
        if counted != self._speed_of_best and not self.is_trial and not self.replay.assisted:
            self.best = own_best(self.context.store, self.replay._replace(speed=counted))
            self._speed_of_best = counted

    def moved(self, speed: Speed) -> None:
        """Save the game after a move. The moves are copied in the background, to keep it quick."""
        if not self.is_ranked:
            return
        game, steps = self.game, self.game.steps
        score, length = game.snake.score, len(game.snake)
        self.replay = replay = self.replay._replace(speed=self._counted(speed))
        self._has_moved = True
        more = {"chosen_speed": speed.chosen} | self.notes

        def state() -> tuple[dict[str, Any], str]:
            header = to_data(replay._replace(moves="", score=score, length=length))
            return header | more, moves_of(game, 0, steps)

        unusual = self.notes.get("unusual", {})
        self.slot.save(label(replay.variant.title, replay.daily, unusual, score, length), state)

    def finish(self) -> None:
        """Record the result, and store it if the game is ranked."""
        self.replay = self.replay.with_result(self.game)._replace(
            player=self.context.settings.player, date=timestamp()
        )
        if self.is_ranked:
            self.keep_result()

    def keep_result(self) -> None:
        """Replace the saved game with a high score. A campaign stage overrides this."""
        store, slot, replay = self.context.store, self.slot, self.replay
        slot.close(lambda db: SCORES.insert(db, slot.id, replay))
        self.rank = scores.rank(store, slot.id)
        to_beat = self.best.replay.score if self.best else 0
        if replay.score > to_beat and not replay.assisted:
            self.is_new_best, self.best = True, own_best(store, replay)

    def rename(self) -> None:
        self.replay = self.replay._replace(player=self.context.settings.player)
        scores.rename(self.context.store, self.slot.id, self.replay.player)

    def _counted(self, speed: Speed) -> float:
        return min(speed.counted, self.replay.speed) if self._has_moved else speed.counted


def _unusual(variant: Variant) -> dict[str, Any]:
    """Return the twists, map and size that mark a game out, untranslated, for its save's label."""
    rules = variant.rules
    usual = load_rules(variant.name) if variant.name in VARIANTS else Rules()
    unusual: dict[str, Any] = {"twists": twists_of(rules)}
    if rules.map and not (usual.map and usual.map.title == rules.map.title):
        unusual["map"] = rules.map.title
    if (rules.width, rules.height) != (usual.width, usual.height):
        unusual["size"] = f"{rules.width}x{rules.height}"
    return unusual

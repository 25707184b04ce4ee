"""Snake for Gymnasium, alone or against bots."""

from collections.abc import Sequence
from typing import Any, ClassVar

from gymnasium.error import ResetNeeded

from gridcade._core.files import StrPath
from gridcade._core.geometry import Direction
from gridcade.envs._grid import Grid, GridEnv, Step, way_of
from gridcade.snake import Ate, Cell, Hit, Rules, load_rules
from gridcade.snake._facade import Contest, body_of, cells_of, grid_of, make_bot, seated_game

_HEAD, _TAIL, _RIVAL, _RIVAL_HEAD = 5, 6, 7, 8
_PLAIN_CELLS = bytes.maketrans(
    bytes([Cell.POISON, Cell.CRATE, Cell.EXIT]), bytes([Cell.OBSTACLE, Cell.OBSTACLE, Cell.FOOD])
)
_WAYS = tuple(Direction)


class SnakeEnv(GridEnv):
    """The reward is 1 for each food and -1 for each crash.

    A cell is its `Cell` (0 to 4), or 5 for your head, 6 for your tail, 7 for another snake and 8
    for its head. An episode is truncated when nothing has been eaten for two laps of the field.
    """

    _LEGEND: ClassVar = {
        ".": "#16202a",
        "o": "#5fd068",
        "*": "#ff5a52",
        "#": "#8a97a5",
        "0": "#b48cff",
        "@": "#d8ffd0",
        ",": "#2f8f3a",
        "x": "#4dc9ff",
        "X": "#d0f0ff",
    }

    def __init__(
        self,
        rules: Rules | StrPath = "arcade",
        *,
        opponents: Sequence[str] = (),
        render_mode: str | None = None,
    ) -> None:
        self._rules = rules if isinstance(rules, Rules) else load_rules(rules)
        super().__init__(self._rules.width, self._rules.height, render_mode)
        self._opponents = [opponents] if isinstance(opponents, str) else list(opponents)
        self._new_contest(0)  # Whatever cannot start fails here.
        self._contest: Contest | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Grid, dict[str, Any]]:
        super().reset(seed=seed)
        self._contest = self._new_contest(int(self.np_random.integers(1 << 62)))
        return self._look(self._contest)

    def step(self, action: Any) -> Step:
        if (contest := self._contest) is None:
            raise ResetNeeded("call reset before step")
        game = contest.game
        game.snake.turn(_WAYS[way_of(action)])
        mine = [e for e in contest.step() if isinstance(e, Ate | Hit) and e.snake == 0]
        reward = float(sum(1 if isinstance(event, Ate) else -1 for event in mine))
        has_ended = game.over or not game.snake.alive
        grid, info = self._look(contest)
        return grid, reward, has_ended, contest.is_stalled and not has_ended, info

    def _new_contest(self, seed: int) -> Contest:
        game = seated_game(self._rules, seed, 1 + len(self._opponents))
        return Contest(game, [None, *map(make_bot, self._opponents)])

    def _look(self, contest: Contest) -> tuple[Grid, dict[str, Any]]:
        game, cells = contest.game, self._cells
        cells[:] = grid_of(game)[:-1].translate(_PLAIN_CELLS)
        for rival in (snake for snake in game.snakes[1:] if snake.on_field):
            body = cells_of(rival)
            for cell in body:
                cells[cell] = _RIVAL
            cells[body[0]] = _RIVAL_HEAD
        me = game.snake
        queue = body_of(me)
        cells[queue.tail], cells[queue.cells[queue.rear]] = _TAIL, _HEAD
        info = {"score": me.score, "length": len(me), "heading": me.heading.index}
        return self._observe(), info | {"won": contest.winner == 0}

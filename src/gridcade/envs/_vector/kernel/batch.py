"""What a batch of either game does: step every game, and start again those that have ended."""

from __future__ import annotations

from collections.abc import Callable, Mapping


class Batch:
    """It keeps no state of its own, but works in `arrays`, so that those can be copied and pickled.

    Most have one place for each game. `cells` has the games' grids one after another. `draws` has
    a row of random numbers for each, one for an episode, which `refill(game)` writes anew.
    """

    def __init__(
        self, arrays: Mapping[str, memoryview], refill: Callable[[int], None], most_steps: int
    ) -> None:
        self.cells, self.steps = arrays["cells"], arrays["steps"]
        self.rewards = arrays["rewards"].cast("B").cast("d")
        self.terminated, self.truncated = arrays["terminated"], arrays["truncated"]
        self._restarted = arrays["restarted"]
        self._draws, self._draws_left = arrays["draws"], arrays["draws_left"]
        self._refill, self._most_steps = refill, most_steps
        self._games = len(self.steps)
        self.size = len(self.cells) // self._games
        self._row = len(self._draws) // self._games

    def first_bad(self, actions: memoryview) -> int:
        """The first game whose action is not 0 to 3, or -1."""
        for game in range(self._games):
            if actions[game] < 0 or actions[game] > 3:
                return game
        return -1

    def step(self, actions: memoryview) -> None:
        """A game that ended at the last step starts again in place of a move."""
        for game in range(self._games):
            if self.terminated[game] or self.truncated[game]:
                self._restart(game, self._draw(game))
                self.rewards[game] = 0.0
            else:
                self._restarted[game] = False
                self.steps[game] += 1
                self.move(game, actions[game])
                if self.steps[game] >= self._most_steps:
                    self.truncated[game] = True

    def restart(self, chosen: memoryview, draw: int) -> None:
        """The chosen games, all with this draw, or each with its own if that is -1."""
        for game in range(self._games):
            self._restarted[game] = False
            if chosen[game]:
                self._restart(game, self._draw(game) if draw < 0 else draw)

    def write_masks(self, masks: memoryview) -> None:
        """Four places for each game. Where no action is of use, all are allowed."""
        for game in range(self._games):
            useful = 0
            for way in range(4):
                masks[4 * game + way] = self.is_useful(game, way)
                useful += masks[4 * game + way]
            if useful == 0:
                for way in range(4):
                    masks[4 * game + way] = True

    def lay_grid(self, game: int, grids: memoryview, number: int) -> None:
        """Copy one of `grids` to a game."""
        cells, size = self.cells, self.size
        source, target = number * size, game * size
        for cell in range(size):
            cells[target + cell] = grids[source + cell]

    def start(self, game: int, draw: int) -> None:
        raise NotImplementedError

    def move(self, game: int, way: int) -> None:
        """It writes the reward, and whether the episode has ended."""
        raise NotImplementedError

    def is_useful(self, game: int, way: int) -> bool:
        raise NotImplementedError

    def _restart(self, game: int, draw: int) -> None:
        self.terminated[game], self.truncated[game] = False, False
        self._restarted[game], self.steps[game] = True, 0
        self.start(game, draw)

    def _draw(self, game: int) -> int:
        if self._draws_left[game] == 0:
            self._refill(game)
            self._draws_left[game] = self._row
        place = (game + 1) * self._row - self._draws_left[game]
        self._draws_left[game] -= 1
        return self._draws[place]


def spread(cells: memoryview, plane_of_code: bytes, planes: memoryview[float], size: int) -> None:
    """For grids of `size` cells: writes a 1 for each cell, on the plane of what it holds."""
    grids = len(cells) // size
    for grid in range(grids):
        first_plane = grid * (len(planes) // grids)
        for cell in range(size):
            planes[first_plane + plane_of_code[cells[grid * size + cell]] * size + cell] = 1.0

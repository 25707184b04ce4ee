"""Makes a compact level by hill climbing: it changes a room, and keeps what makes it harder."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from gridcade._core.rng import Rng
from gridcade.sokoban._generator.compact_rooms import Room, RoomBuilder, corners
from gridcade.sokoban._generator.grid import LevelGrid, Push, Puzzle
from gridcade.sokoban._generator.rating import Rating, rate, rate_solution
from gridcade.sokoban._generator.survey import Survey
from gridcade.sokoban._solver.attempt import floor_of
from gridcade.sokoban._solver.board.move_generation import SearchDirection
from gridcade.sokoban._solver.containers import Budget
from gridcade.sokoban._solver.optimise.quick_pass import QuickPass

# What a room costs in Python before its survey begins, as so many positions.
_WORK_A_SQUARE = 20
# A survey starts small and grows, since clearing a large one takes as long as an easy level does.
_FIRST_POSITIONS = 4_000
_MEMORY = 1_000_000_000


class ClimbSettings(NamedTuple):
    """The size of level that a climb makes, and the limits on its search."""

    grid: LevelGrid
    boxes: int
    group: int  # How many of them are set out at a time.
    area: int
    most_complexity: int
    most_parked: int  # Boxes that may start on goals.
    positions: int  # The most that one survey holds.
    most_idle: int  # Changes in a row that bring nothing, before a new room is drawn.
    least_reach: int  # Squares that the player should be able to walk on at the start.


class Draft(NamedTuple):
    """A candidate level, with its rating and the score that the climb tries to raise."""

    puzzle: Puzzle
    rating: Rating
    worth: int


class CompactClimb:
    """Draws rooms and improves them, giving each the hardest start that it has.

    It counts work and not time, so a seed gives the same levels on every machine.
    """

    def __init__(self, settings: ClimbSettings) -> None:
        self.settings = settings
        self.work = 0
        self._surveys: dict[int, Survey] = {}
        self.is_exact = settings.group == settings.boxes

    def drafts(self, symmetry: str, rng: Rng, work: int) -> Iterator[Draft]:
        """Yields each draft that is no worse than its room's last, until the work is spent."""
        settings, last = self.settings, self.work + work
        while self.work < last:
            builder = RoomBuilder(settings.grid, settings.area, settings.boxes, symmetry, rng)
            room: Room | None = builder.draw()
            best, waited = None, 0
            while self.work < last and waited < settings.most_idle:
                draft = self.assess(room, rng) if room else None
                self.work += _WORK_A_SQUARE * settings.area // 4
                waited = 0 if draft and (not best or draft.worth > best.worth) else waited + 1
                if draft and (not best or draft.worth >= best.worth):
                    yield (best := draft)
                if not best:
                    break
                room = builder.change(Room(best.puzzle.floor, best.puzzle.goals))

    def assess(self, room: Room, rng: Rng) -> Draft | None:
        """Finds the room's best start. If there are many boxes, it places a few at a time."""
        settings, (floor, goals) = self.settings, room
        if len(goals) < settings.boxes:
            return None
        self.work += _WORK_A_SQUARE * len(floor)
        waiting, boxes, region = set(goals), set[int](), sorted(floor - goals)
        pushes: list[Push] = []
        needs = []
        while waiting:
            group = self._next_group(waiting, set(region))
            waiting -= set(group)
            survey = self._survey(floor - waiting - boxes, goals, group, region)
            complexity = ceil(settings.most_complexity * len(group) / settings.boxes)
            parked = settings.most_parked if self.is_exact else 0
            # These boxes must not shut the player off from those that are still to be set out.
            square_worth = 5 if waiting else 0
            points = 2 * len(group) + complexity
            position = survey.best(points, parked, square_worth, settings.least_reach)
            if position < 0:
                return None
            boxes.update(survey.boxes_of(position))
            region, pushes = survey.region_of(position), survey.solution_of(position) + pushes
            needs.append(survey.needs(position))
        player = rng.choice([square for square in region if square not in goals] or region)
        puzzle = Puzzle(settings.grid, floor, goals, frozenset(boxes), player, tuple(pushes))
        rating = Rating(*map(sum, zip(*needs, strict=True)))
        return Draft(puzzle, rating, self._worth(puzzle, rating))

    def finish(self, draft: Draft) -> Draft | None:
        """The draft without its unused floor, and rated again. None if it is not fit to play."""
        puzzle, is_exact = draft.puzzle, self.is_exact
        self.work += 10 * _WORK_A_SQUARE * len(puzzle.floor)
        if len(puzzle.boxes & puzzle.goals) > self.settings.most_parked:
            return None
        puzzle = puzzle if is_exact else shortened(puzzle)
        # Among many boxes, one that starts at home and stays there does no harm.
        if is_exact and not puzzle.boxes <= {box for box, _ in puzzle.pushes}:
            return None
        used = puzzle.used()
        # A square in the angle of two used ones stays, or the walls would draw the solution.
        floor = used | {s for s in puzzle.floor if len(used & puzzle.grid.beside(s)) > 1}
        puzzle = puzzle._replace(floor=frozenset(floor))
        if puzzle.reach() < self.settings.least_reach:
            return None
        if is_exact:
            rating = rate(puzzle, self._surveys[self.settings.group])
        else:
            rating = min(draft.rating, rate_solution(puzzle), key=lambda each: each.complexity(0))
        return Draft(puzzle, rating, self._worth(puzzle, rating))

    def _next_group(self, waiting: set[int], region: set[int]) -> list[int]:
        """The next goals to place boxes for. Those whose boxes can be pulled at once come first."""

        def is_stuck(goal: int) -> bool:
            return not self.settings.grid.can_pull(goal, region)

        return sorted(sorted(waiting), key=is_stuck)[: self.settings.group]

    def _survey(
        self, floor: frozenset[int], goals: frozenset[int], group: list[int], ends: list[int]
    ) -> Survey:
        settings, count = self.settings, len(group)
        distances = settings.grid.distances(floor, goals & floor)
        if count not in self._surveys:
            self._surveys[count] = Survey(*settings.grid, count, _FIRST_POSITIONS)
        survey = self._surveys[count]
        survey.run(distances, group, ends)
        while not survey.is_whole and survey.most < settings.positions:
            most = min(4 * survey.most, settings.positions)
            survey = self._surveys[count] = Survey(*settings.grid, count, most)
            survey.run(distances, group, ends)
        self.work += survey.count * (1 + len(floor) // 50)
        return survey

    def _worth(self, puzzle: Puzzle, rating: Rating) -> int:
        """A score that favours a hard, long level in a small, tidy room, with boxes off goals."""
        parked = len(puzzle.boxes & puzzle.goals)
        worth = 2 * rating.complexity(len(puzzle.boxes)) + rating.pushes
        worth -= 4 * parked + 40 * max(0, parked - self.settings.most_parked)
        return 2 * worth - len(puzzle.floor) - corners(puzzle.grid, puzzle.floor)


def pushing(puzzle: Puzzle) -> SearchDirection:
    """The puzzle as the solver sees it, with no limit on time."""
    budget = Budget(_MEMORY, lambda positions: None)
    return SearchDirection(floor_of(puzzle.level(fills_grid=False), budget), pulls=False)


def shortened(puzzle: Puzzle) -> Puzzle:
    """The same puzzle with a shorter solution, from the solver's quick pass."""
    shortening = QuickPass(pushing(puzzle), puzzle.lurd(), by_moves=False)
    shortening.run()
    return puzzle.solved_by(shortening.lurd)

"""What is under Sokoban's hood: the cells that a move checks, and two flood fills."""

from gridcade._core.geometry import Direction, Point
from gridcade._core.language import later, tr
from gridcade._ui.hood import cell_list
from gridcade._ui.view import Exhibit, Heading, Text
from gridcade.sokoban import Game
from gridcade.sokoban._facade import dead_squares, next_move, reachable

_THINGS = {
    "#": later("a wall"),
    " ": later("floor"),
    ".": later("a goal"),
    "$": later("a box"),
    "*": later("a box on a goal"),
}


def hood_marks(game: Game, way: Direction) -> dict[Point, str]:
    _, (first, second) = next_move(game, way)
    region, dead = reachable(game) - {game.player}, dead_squares(game.level) - {game.player}
    marks = dict.fromkeys(region, "target") | dict.fromkeys(dead, "dead")
    return marks | dict.fromkeys(dead & region, "both") | {first: "first", second: "second"}


def sokoban_exhibits(game: Game, way: Direction) -> tuple[Exhibit, ...]:
    move, checked = next_move(game, way)
    region, dead = reachable(game), dead_squares(game.level)
    things = [tr(_THINGS[game.at(cell) if cell in game.level.floor else "#"]) for cell in checked]
    verdict = tr("So a box moves.") if move.isupper() else tr("So the player walks.")
    return (
        Heading(tr("The next move checks two cells")),
        *(Text(f"{n + 1}  {cell_list([checked[n]])}  {things[n]}") for n in range(2)),
        Text(verdict, "good") if move else Text(tr("So nothing moves."), "bad"),
        Text(""),
        Heading(tr("Reachable: {count} (dots)", count=len(region))),
        Text(tr("A flood fill from the player, which stops at walls and boxes."), "quiet"),
        Text(""),
        Heading(tr("Dead squares: {count} (crosses)", count=len(dead))),
        Text(tr("No box can get from these to a goal. They never change."), "quiet"),
    )

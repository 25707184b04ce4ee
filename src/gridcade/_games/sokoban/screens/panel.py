"""The figures above a level."""

from gridcade._core.language import tr
from gridcade._games.sokoban.saved_levels import OpenLevel
from gridcade._ui.view import Gauge, Slider, Stat
from gridcade.sokoban._facade import Pulling, boxes_to_go

HISTORY = "history"  # The slider's id.


def panel(opened: OpenLevel) -> tuple[Gauge, ...]:
    play, game = opened.play, opened.play.game
    pushes = Stat(tr("Pulls") if isinstance(game, Pulling) else tr("Pushes"), str(game.pushes))
    if play.shows_slider and (length := len(play.timeline.line)):
        return Slider(HISTORY, tr("Moves"), game.moves / length, f"{game.moves}/{length}"), pushes
    gauges = []
    if opened.par:
        gauges.append(Stat(tr("Par"), "{}/{}".format(*opened.par)))
    if best := opened.best:
        gauges.append(Stat(tr("Best"), f"{len(best[0].moves)}/{best[-1].pushes}"))
    return (
        *gauges,
        Stat(tr("To go"), str(boxes_to_go(game))),
        Stat(tr("Moves"), str(game.moves)),
        pushes,
    )

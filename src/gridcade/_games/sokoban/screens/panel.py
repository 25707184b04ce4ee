"""The figures above a level."""

from gridcade._core.language import tr
from gridcade._games.sokoban.saved_levels import OpenLevel
from gridcade._ui.view import Gauge, Slider, Stat
from gridcade.sokoban._facade import Pulling, boxes_to_go

HISTORY = "history"  # The slider's id.


def panel(opened: OpenLevel) -> tuple[Gauge, ...]:
    """The figures above a level. Where room is short, those with the highest `place` go."""
    play, game = opened.play, opened.play.game
    gauges: list[Gauge] = [Stat(tr("Assisted"), "", "accent")] if opened.assisted else []
    pushes = Stat(tr("Pulls") if isinstance(game, Pulling) else tr("Pushes"), str(game.pushes))
    if play.shows_slider and (length := len(play.timeline.line)):
        slider = Slider(HISTORY, tr("Moves"), game.moves / length, f"{game.moves}/{length}")
        return *gauges, slider, pushes
    if opened.par:
        gauges.append(Stat(tr("Par"), "{}/{}".format(*opened.par), place=3))
    if opened.best:
        gauges.append(Stat(tr("Best"), ", ".join(map(str, opened.best)), place=2))
    if opened.unaided and opened.unaided != opened.best:
        gauges.append(Stat(tr("Yours"), ", ".join(map(str, opened.unaided)), place=4))
    return (
        *gauges,
        Stat(tr("To go"), str(boxes_to_go(game))),
        Stat(tr("Moves"), str(game.moves)),
        pushes,
    )

"""The counters above a Sokoban level, and the line of advice under it."""

from gridcade._core.language import tr
from gridcade._games.sokoban.actions import SokobanAction
from gridcade._games.sokoban.library.level_facts import note
from gridcade._games.sokoban.play.controls import LevelPlay
from gridcade._games.sokoban.records.saved_levels import OpenLevel
from gridcade._ui.actions import Action
from gridcade._ui.keys import Keymap
from gridcade._ui.view import Gauge, Slider, Stat, Text
from gridcade.sokoban._facade import Pulling, boxes_to_go

HISTORY = "history"  # The slider's id.


def panel(opened: OpenLevel) -> tuple[Gauge, ...]:
    """Return the counters above a level. If room is short, the highest `place` is hidden first."""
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
    to_go = Stat(tr("To go"), str(boxes_to_go(game)))
    return *gauges, to_go, Stat(tr("Moves"), str(game.moves)), pushes


def guidance(play: LevelPlay, keys: Keymap) -> Text | None:
    """The line of advice under the level, if there is any."""
    key = keys.label
    if play.board.cursor:
        text = tr("{key} walks, or picks up and puts down a box.", key=key(Action.ACCEPT))
        return Text(text, "quiet")
    if play.hint:
        hint = key(SokobanAction.HINT)
        if play.hint.box == play.hint.target:
            text = tr("Hint: push the marked box out and back. {key} does it.", key=hint)
        else:
            text = tr("Hint: push the marked box to the marked square. {key} does it.", key=hint)
        return Text(text, "good")
    if isinstance(play.game, Pulling):
        grip, back = key(SokobanAction.GRIP), key(SokobanAction.REVERSE)
        if play.game.gripping:
            text = tr("Reverse mode. {grip} lets go; {back} goes back.", grip=grip, back=back)
        else:
            text = tr("Reverse mode. {grip} pulls again; {back} goes back.", grip=grip, back=back)
        return Text(text, "quiet")
    if play.lost and play.game.pushes:
        rescue = key(SokobanAction.RESCUE)
        return Text(tr("Deadlock: a box is stuck. {key} undoes to before it.", key=rescue), "bad")
    if play.game.won and not play.board.news.count:
        text = tr("You solved this one. {key} starts it again.", key=key(Action.RESTART))
        return Text(text, "quiet")
    return Text(lesson) if (lesson := note(play.forward.level, "lesson")) else None

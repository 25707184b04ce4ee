"""The line of guidance under a level."""

from gridcade._core.language import tr
from gridcade._games.sokoban.actions import SokobanAction
from gridcade._games.sokoban.level_facts import note
from gridcade._games.sokoban.level_play import LevelPlay
from gridcade._ui.actions import Action
from gridcade._ui.keys import Keymap
from gridcade._ui.view import Text
from gridcade.sokoban._facade import Pulling


def guidance(play: LevelPlay, keys: Keymap) -> Text | None:
    """The line of advice under the level, if there is any."""
    key = keys.label
    if play.board.cursor:
        return Text(
            tr("{key} walks, or picks up and puts down a box.", key=key(Action.ACCEPT)), "quiet"
        )
    if play.hint:
        if play.hint.box == play.hint.target:
            return Text(
                tr(
                    "Hint: push the marked box out and back. {key} does it.",
                    key=key(SokobanAction.HINT),
                ),
                "good",
            )
        return Text(
            tr(
                "Hint: push the marked box to the marked square. {key} does it.",
                key=key(SokobanAction.HINT),
            ),
            "good",
        )
    if isinstance(play.game, Pulling):
        grip, back = key(SokobanAction.GRIP), key(SokobanAction.REVERSE)
        if play.game.gripping:
            return Text(
                tr("Reverse mode. {grip} lets go; {back} goes back.", grip=grip, back=back),
                "quiet",
            )
        return Text(
            tr("Reverse mode. {grip} pulls again; {back} goes back.", grip=grip, back=back),
            "quiet",
        )
    if play.lost and play.game.pushes:
        return Text(
            tr(
                "Deadlock: a box is stuck. {key} undoes to before it.",
                key=key(SokobanAction.RESCUE),
            ),
            "bad",
        )
    if play.game.won and not play.board.news.count:
        return Text(
            tr("You solved this one. {key} starts it again.", key=key(Action.RESTART)), "quiet"
        )
    return Text(lesson) if (lesson := note(play.forward.level, "lesson")) else None

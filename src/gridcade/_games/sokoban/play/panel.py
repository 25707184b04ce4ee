"""The counters above a Sokoban level, and the line of advice under it."""

from gridcade._core.language import tr
from gridcade._games.sokoban.actions import SokobanAction
from gridcade._games.sokoban.library.level_facts import note
from gridcade._games.sokoban.play.controls import LevelPlay
from gridcade._games.sokoban.records.best_solutions import Counts
from gridcade._games.sokoban.records.saved_levels import OpenLevel
from gridcade._ui.actions import Action
from gridcade._ui.keys import Keymap
from gridcade._ui.view import Gauge, Slider, Stat, Text
from gridcade.sokoban._facade import Pulling, boxes_to_go, counts

HISTORY = "history"  # The slider's id.


def panel(opened: OpenLevel) -> tuple[Gauge, ...]:
    """Return the counters above a level. If room is short, the boxes to go are left out."""
    play, game = opened.play, opened.play.game
    assisted = [Stat(tr("Assisted"), "", "accent")] if opened.assisted else []
    moves: Gauge = Stat(tr("Moves"), str(game.moves))
    if play.shows_slider and (length := len(play.timeline.line)):
        moves = Slider(HISTORY, tr("Moves"), game.moves / length, f"{game.moves}/{length}")
    to_go = Stat(tr("To go"), str(boxes_to_go(game)), place=2)
    pushes = Stat(tr("Pulls") if isinstance(game, Pulling) else tr("Pushes"), str(game.pushes))
    return *assisted, to_go, moves, pushes


def records(opened: OpenLevel) -> tuple[Stat, ...]:
    """Return the level's par, which players see as its target, and its best solutions."""
    named = {tr("Target"): [Counts(*opened.par)] if opened.par else []}
    if opened.best == opened.unaided:
        named[tr("Your best")] = opened.best
    else:
        named |= {tr("Best"): opened.best, tr("Without help"): opened.unaided}
    stats = []
    for place, (label, pairs) in enumerate(named.items(), 1):
        if pairs:
            in_words = "; ".join(counts(*pair) for pair in pairs)
            stats.append(Stat(label, in_words, place=place, brief=", ".join(map(str, pairs))))
    return tuple(stats)


def guidance(play: LevelPlay, keys: Keymap) -> Text | None:
    """The line of advice under the level, if there is any."""
    key = keys.label
    if play.targets is not None:
        if play.targets:
            return Text(tr("Choose one of the marked squares for this box."), "quiet")
        return Text(tr("This box cannot be moved now."), "quiet")
    if play.board.cursor:
        text = tr("You are moving a cursor. {key} goes back to walking.", key=key(Action.BACK))
        return Text(text, "accent")
    if play.hint:
        hint = key(SokobanAction.HINT)
        if play.hint.box == play.hint.target:
            text = tr("Hint: push the marked box out and back. {key} does it.", key=hint)
        else:
            text = tr("Hint: push the marked box to the marked square. {key} does it.", key=hint)
        return Text(text, "good")
    if isinstance(play.game, Pulling):
        return Text(tr("Reverse mode: pull the boxes back to where they began."), "quiet")
    if play.warning.kind and play.game.pushes:
        return Text(play.warning.text(key(SokobanAction.RESCUE)), "bad")
    if play.game.won and not play.board.news.count:
        text = tr("You solved this one. {key} starts it again.", key=key(Action.RESTART))
        return Text(text, "quiet")
    return Text(lesson) if (lesson := note(play.forward.level, "lesson")) else None

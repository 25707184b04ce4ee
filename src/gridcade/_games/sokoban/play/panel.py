"""The counters above a Sokoban level, and the line of advice under it."""

from gridcade._core.language import tr
from gridcade._core.text import paragraph
from gridcade._games.sokoban.actions import SokobanAction
from gridcade._games.sokoban.library.level_facts import note
from gridcade._games.sokoban.play.controls import LevelPlay
from gridcade._games.sokoban.records.best_solutions import Counts
from gridcade._games.sokoban.records.saved_levels import OpenLevel
from gridcade._ui.actions import Action
from gridcade._ui.context import Context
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


def guidance(play: LevelPlay, context: Context) -> Text | None:
    """The line of advice under the level, if there is any."""
    key = context.keys.label

    def advice(news: str, by_key: str, button: str, tone: str) -> Text:
        how = tr('Tap "{button}".', button=button.capitalize()) if context.on_touch else by_key
        return Text(paragraph(news, how), tone)

    if play.targets is not None:
        if play.targets:
            return Text(tr("Choose one of the marked squares for this box."), "quiet")
        return Text(tr("This box cannot be moved now."), "quiet")
    if play.board.cursor:
        by_key = "" if context.on_touch else tr("{key} goes back to walking.", key=key(Action.BACK))
        return Text(paragraph(tr("You are moving a cursor."), by_key), "accent")
    if play.hint:
        if play.hint.box == play.hint.target:
            text = tr("Hint: push the marked box out and back.")
        else:
            text = tr("Hint: push the marked box to the marked square.")
        by_key = tr("{key} does it.", key=key(SokobanAction.HINT))
        return advice(text, by_key, tr("follow the hint"), "good")
    if isinstance(play.game, Pulling):
        return Text(tr("Reverse mode: pull the boxes back to where they began."), "quiet")
    if play.warning.kind and play.game.pushes:
        by_key = tr("{key} undoes to before it.", key=key(SokobanAction.RESCUE))
        return advice(play.warning.text(), by_key, tr("undo the deadlock"), "bad")
    if play.game.won and not play.board.news.count:
        by_key = tr("{key} starts it again.", key=key(Action.RESTART))
        return advice(tr("You solved this one."), by_key, tr("play again"), "quiet")
    return Text(lesson) if (lesson := note(play.forward.level, "lesson")) else None

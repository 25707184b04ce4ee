"""From a saved game back to its screen."""

from gridcade._app.context import Context
from gridcade._app.endless import Supply
from gridcade._app.screen import Screen
from gridcade._app.screens.dialogs import Message
from gridcade._app.screens.endless import EndlessPlay
from gridcade._app.screens.snake_play import SnakePlay
from gridcade._app.screens.sokoban_play import SokobanPlay
from gridcade._app.sokoban_progress import Progress, saved_place
from gridcade._app.speed import TURN_BASED, Speed
from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._core.options import check_number
from gridcade._store import saves
from gridcade._store.replay_file import from_data
from gridcade._store.replays import SnakeReplay
from gridcade.snake._rules import MAX_SPEED
from gridcade.sokoban._generator.order import DIFFICULTIES


def resume(context: Context, save: saves.Save) -> Screen:
    try:
        found = saves.contents(context.store, save)
        if found is None:
            raise GridcadeError(
                tr("it is damaged, or another copy of gridcade has gone on with it")
            )
        state, moves = found
        if state.get("game") == "snake":
            replay = from_data(state | {"moves": moves})
            assert isinstance(replay, SnakeReplay)
            check_number("speed", state.get("chosen_speed"), TURN_BASED, MAX_SPEED)
            return SnakePlay(context, replay, Speed(state["chosen_speed"]), save=save)
        if state.get("game") == "editor":
            from gridcade._app.screens.editor_start import resume_editor  # Late, as it is large.

            return resume_editor(context, save, state)
        levels, file, index = saved_place(state)
        if state.get("endless") in DIFFICULTIES:
            level = None if save.finished else levels[index]
            return EndlessPlay(context, Supply(state["endless"]), level, save)
        index = min(index + bool(save.finished), len(levels) - 1)
        return SokobanPlay(context, levels, index, progress=Progress(context, file, save))
    except GridcadeError as error:
        return Message(context, tr("Cannot continue this game"), f"{error}.")

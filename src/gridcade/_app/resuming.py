"""From a saved game back to its screen."""

from gridcade._app.context import Context
from gridcade._app.screen import Screen
from gridcade._app.screens.dialogs import Message
from gridcade._app.screens.snake_play import SnakePlay
from gridcade._app.screens.sokoban_play import SokobanPlay
from gridcade._app.sokoban_progress import Progress, saved_place
from gridcade._app.speed import Speed
from gridcade._core.errors import GridcadeError
from gridcade._core.options import check_number
from gridcade._store import saves
from gridcade._store.replay_file import from_data
from gridcade._store.replays import SnakeReplay
from gridcade.snake._rules import MAX_SPEED, MIN_SPEED


def resume(context: Context, save: saves.Save) -> Screen:
    try:
        found = saves.contents(context.store, save)
        if found is None:
            raise GridcadeError("it is damaged, or another copy of gridcade has gone on with it")
        state, moves = found
        if state.get("game") == "snake":
            replay = from_data(state | {"moves": moves})
            assert isinstance(replay, SnakeReplay)
            check_number("speed", state.get("chosen_speed"), MIN_SPEED, MAX_SPEED)
            return SnakePlay(context, replay, Speed(state["chosen_speed"]), save=save)
        levels, file, index = saved_place(state)
        index = min(index + bool(save.finished), len(levels) - 1)
        return SokobanPlay(context, levels, index, progress=Progress(context, file, save))
    except GridcadeError as error:
        return Message(context, "Cannot continue this game", f"{error}.")

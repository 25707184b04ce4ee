"""The replay viewer: a screen that plays back a recorded game."""

import re
from contextlib import suppress

from gridcade._core.errors import GridcadeError, shown_path
from gridcade._core.language import later, tr
from gridcade._core.text import sentence
from gridcade._core.writing import write_numbered
from gridcade._store.replay_file import SUFFIX, replay_bytes
from gridcade._ui import words
from gridcade._ui.actions import IN_REPLAYS, Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.links import copy_link, replay_fragment
from gridcade._ui.replays import Replay
from gridcade._ui.screen import Pop, Push, Request, Screen
from gridcade._ui.screens.dialogs import Help, Message
from gridcade._ui.screens.listing import Menu
from gridcade._ui.teaching.hood import Hood
from gridcade._ui.view import Button, Gauge, Hint, Id, Play, Slider

_RATES = (0.25, 0.5, 1, 2, 4, 8, 16, 32)
_MOST_LATE = 0.1
_KEYS: dict[Bindable, str] = {
    Action.PAUSE: later("Pause or play"),
    Action.REWIND: later("Back a tenth"),
    Action.FORWARD: later("On a tenth"),
    Action.RESTART: later("From the start"),
    Action.GO_TO_END: later("Go to end"),
    Action.EXPORT: later("Save as a file"),
    Action.COPY_LINK: later("Copy a link"),
    Action.HOOD: later("See how it works"),
    Action.BACK: later("Leave"),
}
_MENU: dict[Bindable, str] = {
    **{action: _KEYS[action] for action in (Action.RESTART, Action.REWIND, Action.FORWARD)},
    Action.GO_TO_END: _KEYS[Action.GO_TO_END],
    Action.UP: later("Faster"),
    Action.DOWN: later("Slower"),
    Action.LEFT: later("Step back"),
    Action.RIGHT: later("Step forwards"),
    **{action: _KEYS[action] for action in (Action.HOOD, Action.EXPORT, Action.COPY_LINK)},
    Action.HELP: later("Help"),
}


def watch(context: Context, replay: Replay) -> Screen:
    """The viewer for a replay from the database, or a message if it does not verify."""
    try:
        replay.verify()
    except GridcadeError as error:
        cause = tr("It is damaged: {error}.", error=error)
        return Message(context, tr("Cannot show this replay"), cause)
    return ReplayViewer(context, replay)


class ReplayViewer(Screen):
    """Plays a replay, with pause, speed, seeking and saving it as a file."""

    # The last two are not in its key group, so they yield to a key that a player has rebound.
    listens = (*IN_REPLAYS, Action.MENU, Action.GO_TO_END)

    def __init__(self, context: Context, replay: Replay, start: int = 0, title: str = "") -> None:
        super().__init__(context)
        self._title = title or tr("Replay: {player}", player=words.player(replay)).rstrip(": ")
        self._playback = replay.playback(start)
        self._replay = replay
        self._rate = _RATES.index(1)
        self._playing = True
        self._hood = Hood()

    def view(self) -> Play:
        playback, board = self._playback, self._playback.board
        place = f"{playback.position}/{playback.length}"
        share = playback.position / max(1, playback.length)
        bar = Slider("seek", f"{_RATES[self._rate]:g}x", share, place)
        label, icon = (tr("Pause"), "pause") if self._playing else (tr("Resume"), "play")
        button = Button(Action.PAUSE, label, icon=icon)
        menu = Button(Action.MENU, tr("Menu"), icon="menu")
        panel: tuple[Gauge, ...] = *playback.tally(), bar, button, menu
        page = Play(self._title, board, panel, self._hints(), playback.notice())
        return self._hood.added_to(page)

    def act(self, action: Bindable) -> Request:
        playback = self._playback
        if action == Action.BACK and not self._hood.is_open:
            return Pop()
        if action == Action.HELP:
            text = f"{self._replay.name()}: {self._replay.result()}."
            arrows = tr("Step sideways; speed up and down")
            return Push(Help(self.context, tr("Replay"), text, arrows, _KEYS))
        if action == Action.COPY_LINK:
            return self._copy_link()
        if action == Action.MENU:
            return Push(Menu(self.context, tr("Replay"), _MENU, self.act))
        if action in (Action.PAUSE, Action.SPEED):
            if playback.position == playback.length:
                playback.seek(0)
            self._playing = not self._playing
        elif action in (Action.UP, Action.DOWN):
            rate = self._rate + (1 if action == Action.UP else -1)
            self._rate = min(len(_RATES) - 1, max(0, rate))
        elif action == Action.EXPORT:
            self._export()
        elif action in (Action.HOOD, Action.BACK):
            self._hood.toggle(playback.board)
        else:
            self._jump(Action.RIGHT if action == Action.STEP else action)
        self.resume()
        return None

    def slide(self, id: Id, share: float) -> None:
        self._playback.seek(round(share * self._playback.length))
        self.resume()

    def interrupt(self) -> Request:
        self._playing, self.deadline = False, None
        return None

    def resume(self) -> None:
        self._hood.watch(self._playback.board)
        self._playing = self._playing and self._playback.position < self._playback.length
        self.deadline = self.context.clock() + self._interval() if self._playing else None

    def tick(self) -> Request:
        playback, now = self._playback, self.context.clock()
        while self.deadline is not None and self.deadline <= now:
            due = max(self.deadline, now - _MOST_LATE)
            playback.step(due, self._interval())
            self._hood.watch(playback.board)
            self._playing = playback.position < playback.length
            self.deadline = due + self._interval() if self._playing else None
        return None

    def _hints(self) -> tuple[Hint, ...]:
        """The footer, which has only the keys that would do something now."""
        if self.context.on_touch:
            return self._buttons()
        position, is_open = self._playback.position, self._hood.is_open
        is_over = position == self._playback.length
        labels: dict[Bindable, str] = {}
        if self._playing:
            labels[Action.PAUSE] = tr("pause")
            if self._rate < len(_RATES) - 1:
                labels[Action.UP] = tr("faster")
            if self._rate:
                labels[Action.DOWN] = tr("slower")
        else:
            labels[Action.PAUSE] = tr("watch again") if is_over else tr("resume")
            if position:
                labels[Action.LEFT] = tr("step back")
            if not is_over:
                labels[Action.RIGHT] = tr("step")
            labels[Action.EXPORT] = tr("save")
            if is_over:
                labels[Action.COPY_LINK] = tr("copy a link")
        if self._playing or is_over:
            labels[Action.HELP] = tr("help")
        elif not is_open:
            labels[Action.HOOD] = tr("how it works")
        back = self.hint(Action.BACK, tr("close")) if is_open else self.leave_hint()
        return *self.bound_hints(labels), back

    def _buttons(self) -> tuple[Hint, ...]:
        """The footer for a finger, whose buttons stay in place however often they are tapped."""
        labels: dict[Bindable, str] = {Action.RESTART: tr("restart")}
        if self._playing:
            labels |= {Action.DOWN: tr("slower"), Action.UP: tr("faster")}
        else:
            labels |= {Action.LEFT: tr("step back"), Action.RIGHT: tr("step")}
        labels[Action.HOOD] = tr("close") if self._hood.is_open else tr("how it works")
        return *self.bound_hints(labels), self.leave_hint()

    def _jump(self, action: Bindable) -> None:
        playback = self._playback
        tenth = max(1, playback.length // 10)
        jumps: dict[Bindable, int] = {Action.LEFT: -1, Action.REWIND: -tenth, Action.FORWARD: tenth}
        jumps[Action.RESTART] = -playback.length
        jumps[Action.GO_TO_END] = playback.length
        if action in (Action.LEFT, Action.RIGHT):
            self._playing = False
        if action == Action.RIGHT and playback.position < playback.length:
            playback.step(self.context.clock(), 0.1)
        elif action in jumps:
            playback.seek(playback.position + jumps[action])

    def _interval(self) -> float:
        return 1 / (self._playback.pace() * _RATES[self._rate])

    def _copy_link(self) -> Request:
        try:
            return copy_link(self.context, replay_fragment(self._replay))
        except GridcadeError as error:
            self.context.tell(sentence(error.cause))
            return None

    def _export(self) -> None:
        replay, folder = self._replay, self.context.store.folder / "replays"
        stem = re.sub(r"[^\w-]", "", f"{replay.file_stem[:30]}-{replay.date[:10]}", flags=re.ASCII)
        try:
            with suppress(OSError):  # Saving then fails too, and says why.
                folder.mkdir(parents=True, exist_ok=True)
            path = write_numbered(folder / f"{stem}{SUFFIX}", replay_bytes(replay))
            self.context.files.hand_over(str(path))
            self.context.tell(tr("Saved as {path}", path=shown_path(path)))
        except (GridcadeError, OSError) as error:
            self.context.tell(tr("Not saved. {error}", error=error))

"""Undo and redo."""

from typing import Generic, TypeVar

State = TypeVar("State")


class History(Generic[State]):
    """An undo history: a list of states, and the position of the current one."""

    def __init__(self, first: State) -> None:
        self._states = [first]
        self._place = 0
        self._gesture: object = None  # What made the last step.

    @property
    def now(self) -> State:
        return self._states[self._place]

    def change(self, state: State, gesture: object = None) -> None:
        """Record a new state. The changes of one `gesture`, such as a drag, make one undo step."""
        if state == self.now:
            return
        if gesture is None or gesture is not self._gesture:
            self._place += 1
        self._states[self._place :], self._gesture = [state], gesture
        if self._place and state == self._states[self._place - 1]:
            # The gesture has come back to where it began, so there is nothing of it to undo.
            self._states.pop()
            self._place, self._gesture = self._place - 1, None

    def replace_now(self, state: State) -> None:
        """Replace the current state without adding an undo step or clearing redo."""
        self._states[self._place] = state

    def undo(self) -> None:
        self._place = max(0, self._place - 1)

    def redo(self) -> None:
        self._place = min(len(self._states) - 1, self._place + 1)

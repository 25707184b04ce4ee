"""Undo and redo."""

from typing import Generic, TypeVar

State = TypeVar("State")


class History(Generic[State]):
    """An undo history: a list of states, and the position of the current one."""

    def __init__(self, first: State) -> None:
        self._states = [first]
        self._place = 0

    @property
    def now(self) -> State:
        return self._states[self._place]

    def change(self, state: State, amends: bool = False) -> bool:
        """Record a state, and return whether it is new. `amends` merges it into the last step."""
        if state == self.now:
            return False
        if not amends:
            self._place += 1
        self._states[self._place :] = [state]
        return True

    def touch_up(self, state: State) -> None:
        """Replace the current state without adding an undo step or clearing redo."""
        self._states[self._place] = state

    def undo(self) -> None:
        self._place = max(0, self._place - 1)

    def redo(self) -> None:
        self._place = min(len(self._states) - 1, self._place + 1)

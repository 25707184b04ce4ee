"""Undo and redo."""

from typing import Generic, TypeVar

State = TypeVar("State")


class History(Generic[State]):
    """The states that something has had, such as a drawing, with a place among them."""

    def __init__(self, first: State) -> None:
        self._states = [first]
        self._place = 0

    @property
    def now(self) -> State:
        return self._states[self._place]

    def change(self, state: State, amends: bool = False) -> bool:
        """With `amends` it is part of the last change, and is undone with that."""
        if state == self.now:
            return False
        if not amends:
            self._place += 1
        self._states[self._place :] = [state]
        return True

    def touch_up(self, state: State) -> None:
        """A change that the player did not make. It is not undone, and leaves redo as it is."""
        self._states[self._place] = state

    def undo(self) -> None:
        self._place = max(0, self._place - 1)

    def redo(self) -> None:
        self._place = min(len(self._states) - 1, self._place + 1)

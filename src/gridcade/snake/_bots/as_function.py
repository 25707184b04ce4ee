"""The built-in bots as plain functions, for a program to call or a user's bot to fall back on."""

import threading
from collections.abc import Callable
from typing import Any, NamedTuple

from gridcade._core.geometry import Direction
from gridcade._core.language import later
from gridcade._core.options import check_choice
from gridcade.snake._bots import NAMES, make_bot
from gridcade.snake._bots.bot import Bot
from gridcade.snake._view import View


def built_in_bot(name: str) -> Callable[[View], Direction]:
    """A built-in bot, such as `hard`, as a function that serves for any number of games."""
    check_choice(later("bot"), name, NAMES)
    return _BuiltIn(name)


class _LastMove(NamedTuple):
    """What a built-in bot last saw and answered."""

    bot: Bot
    view: View
    answer: Direction


class _BuiltIn(threading.local):
    """A built-in bot that can be called as a function.

    A `Bot` is for one snake in one game, so this makes a new one whenever it needs to.
    """

    def __init__(self, name: str) -> None:
        self.__name__ = name
        self._by_snake: dict[int, _LastMove] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return built_in_bot, (self.__name__,)

    def __call__(self, view: View) -> Direction:
        number = view.me.number
        last = self._by_snake.get(number)
        bot = last.bot if last and self._goes_on(last, view) else make_bot(self.__name__)
        answer = bot.choose(view)
        self._by_snake[number] = _LastMove(bot, view, answer)
        return answer

    def _goes_on(self, last: _LastMove, view: View) -> bool:
        before = last.view
        if self.__name__ in ("perfect", "expert"):
            # It may have planned a whole route, which holds only for as long as it is followed.
            is_later = view.steps == before.steps + 1
            is_later = is_later and view.me.head == before.beside(before.me.head, last.answer)
        else:
            is_later = view.steps > before.steps
        return is_later and view.rules == before.rules

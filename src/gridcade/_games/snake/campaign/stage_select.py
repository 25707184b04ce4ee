"""The campaign's stages as a grid of cards, with their stars and locks."""

import dataclasses
from collections.abc import Container
from functools import cache
from typing import Any

from gridcade._core.colours import mix
from gridcade._core.errors import GridcadeError
from gridcade._core.language import tr
from gridcade._core.text import paragraph
from gridcade._games.snake.board import SnakeBoard
from gridcade._games.snake.campaign.attempt import FRESH_LIVES, MOST_LIVES, carried_lives
from gridcade._games.snake.campaign.chapters import StagePlace, chapters, places, stage_title
from gridcade._games.snake.campaign.dialogs import star_row
from gridcade._games.snake.campaign.play import new_stage, saved_stage
from gridcade._games.snake.campaign.stage import Stage
from gridcade._games.snake.records.bests import MOST_STARS, stars_won
from gridcade._games.snake.records.labels import save_key
from gridcade._store import saves
from gridcade._ui.actions import IN_LISTS, Action, Bindable
from gridcade._ui.context import Context
from gridcade._ui.screen import Pop, Push, Request, Screen
from gridcade._ui.screens.dialogs import Confirm, Help, menu_gestures
from gridcade._ui.screens.opening import resume_with
from gridcade._ui.view import Card, Gallery, GridShape, Id, Nth, Text
from gridcade.snake import Game

_THUMBNAIL_WIDTH = 15  # So that a chapter fits across 80 columns.
_FADED = ("border_colour", "obstacle_colour", "snake_colour", "food_colour")


class StageSelect(Screen):
    """The screen on which the player picks a stage of the campaign."""

    listens = IN_LISTS

    def __init__(self, context: Context, number: int | None = None) -> None:
        """Show the stages, or go straight to stage `number` if it is given."""
        super().__init__(context)
        self._shape = _ChapterToARow(_THUMBNAIL_WIDTH)
        self._preview = cache(preview)
        self._last_open = 0
        self.resume()
        self._starts_at_once = number is not None
        if number is not None:
            self._check_open(number)
            self._focus = number - 1

    def opened(self) -> Request:
        return self.choose(Nth(self._focus)) if self._starts_at_once else None

    def resume(self) -> None:
        store = self.context.store
        self._stars = stars_won(store)
        self._saves = {s.key: s for s in saves.with_prefix(store, save_key("campaign-"))[::-1]}
        if (last_open := _last_open(self._stars)) != self._last_open:
            self._last_open, self._focus = last_open, last_open - 1

    def view(self) -> Gallery:
        place, total = places()[self._focus], len(places())
        labels: dict[Bindable, str] = {Action.ACCEPT: tr("play")}
        if self._save_of(place):
            labels = {Action.ACCEPT: tr("continue"), Action.DELETE: tr("start again")}
        hints = self.bound_hints(labels | {Action.HELP: tr("help"), Action.BACK: tr("back")})
        standing = tr(
            "Stars {stars}/{most}  Lives {lives}",
            stars=sum(self._stars.get(each.stage.id, 0) for each in places()),
            most=MOST_STARS * total,
            lives=carried_lives(self.context),
        )
        title = tr(
            "Chapter {number}: {title}",
            number=chapters().index(place.chapter) + 1,
            title=tr(place.chapter.title),
        )
        note = self._note(place)
        return Gallery(title, standing, total, self._card, self._focus, self._shape, note, hints)

    def point_at(self, id: Id) -> None:
        if isinstance(id, Nth):
            self._focus = id.number

    def wheel(self, notches: int) -> Bindable:
        return Action.REWIND if notches > 0 else Action.FORWARD

    def act(self, action: Bindable) -> Request:
        columns, page = self._shape.columns, self._shape.columns * self._shape.rows
        steps: dict[Bindable, int] = {
            Action.LEFT: -1,
            Action.RIGHT: 1,
            Action.UP: -columns if self._focus >= columns else 0,
            Action.DOWN: columns,
            Action.REWIND: -page,
            Action.FORWARD: page,
        }
        if action in steps:
            self._focus = max(0, min(len(places()) - 1, self._focus + steps[action]))
        elif action == Action.ACCEPT:
            return self.choose(Nth(self._focus))
        elif action == Action.DELETE and self._save_of(places()[self._focus]):
            question, buttons = tr("Start this stage again?"), (tr("Yes"), tr("No"))
            return Push(Confirm(self.context, question, *buttons, then=self._start_again))
        elif action == Action.HELP:
            return Push(self._help())
        return Pop() if action == Action.BACK else None

    def choose(self, id: Id) -> Request:
        self.point_at(id)
        place = places()[self._focus]
        if place.number > self._last_open:
            return None
        if save := self._save_of(place):
            return Push(resume_with(self.context, save, saved_stage))
        return Push(new_stage(self.context, place.stage))

    def _start_again(self) -> Request:
        place = places()[self._focus]
        if save := self._save_of(place):
            saves.discard(self.context.store, save)
        return Push(new_stage(self.context, place.stage))

    def _save_of(self, place: StagePlace) -> saves.Save | None:
        return self._saves.get(save_key(place.stage.variant.name))

    def _check_open(self, number: int) -> None:
        if not 1 <= number <= len(places()):
            cause = tr(
                "there is no stage {number}; the last is {last}", number=number, last=len(places())
            )
            raise GridcadeError(cause)
        if number > self._last_open:
            cause = tr(
                "stage {number} is locked; you have got as far as stage {last}",
                number=number,
                last=self._last_open,
            )
            raise GridcadeError(cause)

    def _card(self, index: int) -> Card:
        place = places()[index]
        is_locked, stars = place.number > self._last_open, self._stars.get(place.stage.id, 0)
        result = Text(star_row(self.context, stars), "accent" if stars else "quiet")
        if is_locked:
            result = Text(tr("locked"), "quiet")
        title = f"{place.number} {tr(place.stage.variant.title)}"
        return Card(title, result, self._preview(place.stage, is_locked))

    def _note(self, place: StagePlace) -> str:
        if place.number > self._last_open:
            about = tr("Clear stage {number} to open it.", number=place.number - 1)
        elif self._save_of(place):
            about = tr("You left it halfway.")
        else:
            quota = place.stage.variant.rules.food_to_win
            about = tr("Eat {food_to_win} to open the exit.", food_to_win=quota)
        return paragraph(tr("{title}.", title=stage_title(place.stage)), about)

    def _help(self) -> Help:
        text = tr(
            "A stage gives a star for going through its exit, one for losing no life, and one for "
            "keeping within its par of moves. Your lives go with you, and a stage with none lost "
            "earns one more, up to {most}. If they run out, you try that stage again with {fresh}.",
            most=MOST_LIVES,
            fresh=FRESH_LIVES,
        )
        return Help(self.context, tr("Campaign"), text, tr("Choose"), {}, gestures=menu_gestures())


class _ChapterToARow(GridShape):
    """A grid that gives each chapter one row, however many cards would fit."""

    @property
    def columns(self) -> int:
        return min(self._room, len(chapters()[0].stages))

    @columns.setter
    def columns(self, room: int) -> None:
        self._room = room


def _last_open(cleared: Container[str]) -> int:
    """The last unlocked stage, which is the one after the furthest that has been cleared."""
    furthest = max((place.number for place in places() if place.stage.id in cleared), default=0)
    return min(len(places()), furthest + 1)


def preview(stage: Stage, is_locked: bool) -> SnakeBoard:
    """A stage's picture, with no darkness, and faded if the stage is locked."""
    board = SnakeBoard(Game(stage.variant.rules.replace(sight=0), seed=0), stage.variant.look)
    if is_locked:
        look = board.look
        faded: dict[str, Any] = {
            key: mix(getattr(look, key), look.ground_colour, 0.6) for key in _FADED
        }
        board.look = dataclasses.replace(look, **faded)
        board.game.snake.colour = board.look.snake_colour
    return board

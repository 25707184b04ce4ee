"""A Snake variant's title page."""

from gridcade._app.actions import Action
from gridcade._app.context import Context
from gridcade._app.picture import snake_banner
from gridcade._app.resuming import resume
from gridcade._app.rules_text import describe
from gridcade._app.screen import Push, Replace, Request
from gridcade._app.screens.map_picker import MapChoice
from gridcade._app.screens.snake_cover import SnakeCover
from gridcade._app.screens.snake_dialogs import snake_help
from gridcade._app.screens.snake_play import SnakePlay
from gridcade._app.snake_record import save_key
from gridcade._app.speed import FAST_NOTCHES, NOTCHES, Speed
from gridcade._app.view import Button, Cover, Text, Widget
from gridcade._core.language import tr
from gridcade._core.rng import fresh_seed
from gridcade._store import saves
from gridcade._store.replays import SnakeReplay
from gridcade.snake._variant import Variant


class SnakeTitle(SnakeCover):
    def __init__(
        self,
        context: Context,
        variant: Variant,
        seed: int | None = None,
        speed: float | None = None,
        daily: str = "",
        pilot: str = "",
    ) -> None:
        """`pilot` names a bot that is to steer until the player takes over."""
        super().__init__(context)
        variant = self.as_the_settings_ask(variant)
        self._pilot = pilot
        self._seed = seed
        self._daily = daily
        self._speed = Speed(
            speed or context.settings.speed_for(variant.rules.speed),
            FAST_NOTCHES if pilot else NOTCHES,
        )
        self._saves = [] if pilot else saves.recent(context.store, 1, save_key(variant.name))
        self._picture = snake_banner(variant)
        self._maps = MapChoice(variant)

    def widgets(self) -> tuple[Widget, ...]:
        variant = self._maps.variant
        widgets: list[Widget] = [Text(tr(variant.description))] if variant.description else []
        widgets.append(Text(describe(variant), "quiet"))
        widgets.append(
            Button(
                "start",
                tr("Start the autopilot")
                if self._pilot
                else tr("Start {title}", title=tr(variant.title)[:20]),
            )
        )
        widgets += [Button("continue", tr("Continue"))] * len(self._saves)
        widgets += [] if self._daily else [Button("maps", tr("Maps"))]
        return (*widgets, *([] if self._daily else [self._maps.widget()]), self._speed.slider())

    def view(self) -> Cover:
        return self.cover(tr(self._maps.variant.title))

    def choose(self, id: str) -> Request:
        if id == "start":
            seed = fresh_seed() if self._seed is None else self._seed
            new = SnakeReplay(self._maps.variant, seed, self._speed.counted, daily=self._daily)
            return Replace(
                SnakePlay(
                    self.context,
                    new,
                    self._speed,
                    keeps_seed=self._seed is not None,
                    pilot=self._pilot,
                )
            )
        if id == "maps":
            return self._maps.picker(self.context)
        if id == "continue":
            screen = resume(self.context, self._saves.pop())
            return Replace(screen) if isinstance(screen, SnakePlay) else Push(screen)
        if id == Action.HELP:
            return Push(snake_help(self.context, self._maps.variant))
        return None

    def adjust(self, id: str, by: int) -> None:
        (self._maps if id == "map" else self._speed).adjust(by)

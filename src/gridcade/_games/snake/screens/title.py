"""A Snake variant's title page."""

from gridcade._core.language import tr
from gridcade._core.rng import fresh_seed
from gridcade._games.snake.pictures import snake_banner
from gridcade._games.snake.recorder import save_key
from gridcade._games.snake.replays import SnakeReplay
from gridcade._games.snake.screens.cover import SnakeCover
from gridcade._games.snake.screens.dialogs import snake_help
from gridcade._games.snake.screens.map_picker import MapChoice
from gridcade._games.snake.screens.play import SnakePlay
from gridcade._games.snake.spec import SnakeSpec
from gridcade._games.snake.speed import FAST_NOTCHES, Speed
from gridcade._games.snake.words import describe
from gridcade._store import saves
from gridcade._ui.context import Context
from gridcade._ui.resuming import resume_with
from gridcade._ui.screen import Push, Replace, Request
from gridcade._ui.screens.dialogs import Help
from gridcade._ui.speed import NOTCHES
from gridcade._ui.view import Button, Cover, Id, Text, Widget
from gridcade.snake._facade import Variant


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
        widgets += [Button("continue", tr("Continue"))] if self._saves else []
        widgets += [] if self._daily else [Button("maps", tr("Maps"))]
        return (*widgets, *([] if self._daily else [self._maps.widget()]), self._speed.slider())

    def view(self) -> Cover:
        return self.cover(tr(self._maps.variant.title))

    def choose(self, id: Id) -> Request:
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
            screen = resume_with(self.context, self._saves.pop(), SnakeSpec().open_save)
            return Replace(screen) if isinstance(screen, SnakePlay) else Push(screen)
        return None

    def help(self) -> Help:
        return snake_help(self.context, self._maps.variant)

    def adjust(self, id: Id, by: int) -> None:
        (self._maps if id == "map" else self._speed).adjust(by)

"""A Snake variant's title page."""

from gridcade._app.actions import Action
from gridcade._app.context import Context
from gridcade._app.form import Form
from gridcade._app.picture import snake_banner
from gridcade._app.resuming import resume
from gridcade._app.rules_text import describe
from gridcade._app.screen import Push, Replace, Request
from gridcade._app.screens.snake_dialogs import snake_help
from gridcade._app.screens.snake_play import SnakePlay
from gridcade._app.snake_record import save_key
from gridcade._app.speed import Speed
from gridcade._app.view import Button, Choice, Cover, Text, Widget
from gridcade._core.errors import GridcadeError
from gridcade._core.rng import fresh_seed
from gridcade._store import saves
from gridcade._store.replays import SnakeReplay
from gridcade.snake import Game, Rules
from gridcade.snake._map import bundled_map, bundled_maps, recut
from gridcade.snake._variant import Variant


class SnakeTitle(Form):
    def __init__(
        self,
        context: Context,
        variant: Variant,
        seed: int | None = None,
        speed: float | None = None,
        daily: str = "",
    ) -> None:
        super().__init__(context)
        if context.settings.forgive_reverse:
            variant = variant._replace(rules=variant.rules.replace(reverse_key="ignored"))
        self._variant = variant
        self._seed = seed
        self._daily = daily
        self._speed = Speed(speed or context.settings.speed or variant.rules.speed)
        self._saves = saves.recent(context.store, 1, save_key(variant.name))
        self._picture = snake_banner(variant)
        self._maps = [variant.rules]

    def widgets(self) -> tuple[Widget, ...]:
        variant = self._variant
        widgets: list[Widget] = [Text(variant.description)] if variant.description else []
        widgets.append(Text(" ".join(describe(variant)), "quiet"))
        widgets.append(Button("start", f"Start {variant.title[:20]}"))
        widgets += [Button("continue", "Continue")] * len(self._saves)
        if variant.rules.map:
            widgets.append(Choice("map", "Map", variant.rules.map.title.capitalize()))
        return (*widgets, self._speed.slider())

    def view(self) -> Cover:
        hints = (
            self.hint(Action.ACCEPT, "start"),
            self.move_hint("options"),
            self.hint(Action.HELP, "help"),
            self.hint(Action.BACK, "back"),
        )
        return Cover(self._variant.title, self._picture, self.widgets(), self.focus, hints)

    def accept(self) -> Request:
        return self.choose("continue" if self.focus == "continue" else "start")

    def sideways(self, by: int) -> None:
        if self._saves and self.focus in ("start", "continue"):
            self.point_at("continue" if by > 0 else "start")
        else:
            super().sideways(by)

    def choose(self, id: str) -> Request:
        if id == "start":
            seed = fresh_seed() if self._seed is None else self._seed
            new = SnakeReplay(self._variant, seed, self._speed.chosen, daily=self._daily)
            return Replace(
                SnakePlay(self.context, new, self._speed, keeps_seed=self._seed is not None)
            )
        if id == "continue":
            screen = resume(self.context, self._saves.pop())
            return Replace(screen) if isinstance(screen, SnakePlay) else Push(screen)
        if id == Action.HELP:
            return Push(snake_help(self.context, self._variant))
        return None

    def adjust(self, id: str, by: int) -> None:
        if id != "map":
            self._speed.adjust(by)
            return
        if len(self._maps) == 1:
            self._maps += _other_maps(self._variant.rules)
        rules = self._maps[(self._maps.index(self._variant.rules) + by) % len(self._maps)]
        self._variant = self._variant._replace(rules=rules)

    def slide(self, id: str, share: float) -> None:
        self._speed.slide(share)


def _other_maps(rules: Rules) -> list[Rules]:
    """`rules` on each bundled map that has room for them, cut to the size of their field."""
    others = []
    for name in bundled_maps():
        other = rules.replace(map=recut(bundled_map(name), rules.width, rules.height))
        try:
            Game(other, seed=0)
        except GridcadeError:
            continue
        if other != rules:
            others.append(other)
    return others

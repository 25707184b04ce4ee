"""The title pages of one-player Snake: a variant's, and the daily challenge's."""

from functools import partial
from typing import Any

from gridcade._core.language import later, tr
from gridcade._core.rng import fresh_seed
from gridcade._games.snake.campaign.play import saved_stage
from gridcade._games.snake.pictures import snake_banner
from gridcade._games.snake.records.bests import streak, streak_text, today
from gridcade._games.snake.records.daily_rules import daily_rules, daily_seed
from gridcade._games.snake.records.labels import save_key
from gridcade._games.snake.records.replays import SnakeReplay, saved_game
from gridcade._games.snake.records.scores import best_of_the_day, best_text, own_best
from gridcade._games.snake.screens.chosen_rules import ChosenRules, MapPicker, map_title
from gridcade._games.snake.screens.cover import SnakeCover, with_settings_applied
from gridcade._games.snake.screens.dialogs import snake_help
from gridcade._games.snake.screens.twists import TwistsMenu
from gridcade._games.snake.solo.attempt import Attempt, Ghost, saved_ghost
from gridcade._games.snake.solo.ending import share
from gridcade._games.snake.solo.play import SnakePlay
from gridcade._games.snake.speed import FAST_NOTCHES, Speed
from gridcade._games.snake.words import PLAIN_CHOICES, describe_basics, describe_twists
from gridcade._store import saves
from gridcade._store.scores import Score
from gridcade._ui.context import Context
from gridcade._ui.links import copy_link
from gridcade._ui.screen import Push, Replace, Request, Screen
from gridcade._ui.screens.dialogs import Help
from gridcade._ui.screens.opening import resume_with
from gridcade._ui.settings import NOTCHES
from gridcade._ui.view import Button, Cover, Id, Text, Widget
from gridcade._ui.words import speed_text
from gridcade.snake import VARIANTS, Game
from gridcade.snake._facade import Variant, is_exact, load_variant


class SnakeTitle(SnakeCover):
    """The page before a one-player game. It remembers the map, twists and speed last played."""

    def __init__(
        self,
        context: Context,
        variant: Variant,
        seed: int | None = None,
        speed: float | None = None,
        daily: str = "",
        pilot: str = "",
        is_set_up: bool = False,
    ) -> None:
        """Open the page. `pilot` names a bot that steers until the player takes over.

        `is_set_up` says that a command has chosen the rules, even if they are the usual ones.
        """
        speed_at_first = speed or context.settings.speed_for(variant.rules.speed)
        super().__init__(context, Speed(speed_at_first, FAST_NOTCHES if pilot else NOTCHES))
        # Remembered choices do not apply to a game that was set up on the command line.
        is_built_in = variant.name in VARIANTS and variant == load_variant(variant.name)
        is_set_up = is_set_up or seed is not None or speed is not None or bool(pilot)
        self._remembers = is_built_in and not is_set_up
        variant = with_settings_applied(context, variant)
        self._pilot = pilot
        self._seed = seed
        self._daily = daily
        latest = [] if pilot else saves.recent(context.store, 1, save_key(variant.name))
        self._saves = saves.relabelled(context.store, latest)
        self._maps = ChosenRules(variant, context)
        self._best: Score[SnakeReplay] | None = None
        if self._remembers:
            _recall_choice(context, self._maps, self._speed)
        self._picture = snake_banner(self._maps.variant if is_exact(variant.rules) else variant)

    def resume(self) -> None:
        """Remember the choice and find the best score again, after any change to it."""
        if self._remembers:
            _remember_choice(self.context, self._maps, self._speed)
        self._best = None if self._pilot else own_best(self.context.store, self._new_game(0))

    def texts(self) -> list[Text]:
        variant = self._maps.variant
        texts = [Text(tr(variant.description))] if variant.description else []
        texts.append(Text(describe_basics(variant), "quiet"))
        if twists := describe_twists(variant.rules):
            texts.append(Text(twists, "accent"))
        if self._best:
            texts.append(Text(best_text(self._best.replay), "good"))
        if self._saves:
            texts.append(Text(tr('Continue resumes "{game}".', game=self._saves[0].label), "quiet"))
        return texts

    def buttons(self) -> list[Button]:
        start = tr("Start {title}", title=tr(self._maps.variant.title)[:20])
        buttons = [Button("start", tr("Start the autopilot") if self._pilot else start)]
        if self._saves:
            buttons.append(Button("continue", tr("Continue")))
        if self._best:
            buttons.append(Button("race", tr("Race your best")))
        return buttons

    def widgets(self) -> tuple[Widget, ...]:
        maps = self._maps
        return *self.texts(), *self.buttons(), *maps.menus(), *maps.widgets(), self._speed.slider()

    def view(self) -> Cover:
        return self.cover(tr(self._maps.variant.title))

    def choose(self, id: Id) -> Request:
        if id == "start":
            return Replace(self.new_play())
        if id == "race" and self._best:
            return Replace(self._play(self._best.replay.seed, Ghost(self._best)))
        if id == "maps":
            return Push(MapPicker(self.context, self._maps, open_rules_file))
        if id == "twists":
            maps, start = self._maps, partial(self.choose, "start")
            return Push(TwistsMenu(self.context, maps.variant, self._speed, maps.take_rules, start))
        if id == "continue":
            screen = resume_with(self.context, self._saves.pop(), open_save)
            return Replace(screen) if isinstance(screen, SnakePlay) else Push(screen)
        return None

    def new_play(self) -> Screen:
        """The screen of a new game, as this page has it set up."""
        return self._play(fresh_seed() if self._seed is None else self._seed)

    def help(self) -> Help:
        return snake_help(self.context, self._maps.variant)

    def adjust(self, id: Id, by: int) -> None:
        if id == "speed-bar":
            self._speed.adjust(by)
        self._maps.adjust(id, by)
        if id in PLAIN_CHOICES:
            self._picture = snake_banner(self._maps.variant)
        self.resume()

    def slide(self, id: Id, share: float) -> None:
        before = self._speed.chosen
        super().slide(id, share)
        if self._speed.chosen != before:
            self.resume()

    def _new_game(self, seed: int) -> SnakeReplay:
        return SnakeReplay(self._maps.variant, seed, self._speed.counted, daily=self._daily)

    def _play(self, seed: int, ghost: Ghost | None = None) -> Screen:
        attempt = Attempt(self.context, self._new_game(seed), ghost=ghost)
        keeps_seed = self._seed is not None
        return SnakePlay(attempt, self._speed, keeps_seed, self._pilot)


class DailyTitle(SnakeTitle):
    """The page of a day's challenge, which is the same for everybody, with the player's streak."""

    def __init__(self, context: Context, day: str = "") -> None:
        day = day or today()
        rules = daily_rules(day)
        description = tr("The challenge of {day}, on the map {map}.", day=day, map=map_title(rules))
        variant = load_variant("arcade")._replace(
            name="daily", title=later("Daily"), description=description, rules=rules
        )
        speed = None if context.settings.turn_based else rules.speed
        super().__init__(context, variant, daily_seed(day), speed, daily=day)
        self._streak = streak(context.store, day)
        self._best_today = best_of_the_day(context.store, self._new_game(0))

    def widgets(self) -> tuple[Widget, ...]:
        texts, buttons = self.texts(), self.buttons()
        best = self._best_today
        if best and best.speed != self._speed.counted:
            speed = speed_text(Speed.from_counted(best.speed).chosen)
            words = tr("Your best today is {best} ({speed}).", best=best.score, speed=speed)
            texts.append(Text(words, "good"))
        if self._streak:
            texts.append(Text(streak_text(self._streak), "good"))
        if best:
            buttons.append(Button("share", tr("Share")))
        buttons.append(Button("link", tr("Copy a link")))
        return *texts, *buttons, self._speed.slider()

    def choose(self, id: Id) -> Request:
        if id == "share" and self._best_today:
            return share(self.context, self._best_today, self._streak)
        return copy_link(self.context, "daily") if id == "link" else super().choose(id)


def open_rules_file(context: Context, path: str) -> Screen:
    Game(path)  # Raises now if no game can start with these rules.
    return SnakeTitle(context, load_variant(path))


def open_save(context: Context, save: saves.Save, state: dict[str, Any], moves: str) -> Screen:
    if "stage" in state:
        return saved_stage(context, save, state, moves)
    replay, speed = saved_game(state, moves)
    ghost = saved_ghost(context.store, state, replay)
    return SnakePlay(Attempt(context, replay, save, ghost=ghost), speed)


def _remember_choice(context: Context, chosen: ChosenRules, speed: Speed) -> None:
    data = chosen.to_data()
    usual = context.settings.speed_for(chosen.variant.rules.speed)
    if speed.chosen != usual:
        data["speed"] = {"chosen": speed.chosen, "instead_of": usual}
    # Write nothing if the player only looked at the page.
    if any(data.values()) or context.choices.get(_choice_key(chosen)):
        context.choices.set(_choice_key(chosen), data)


def _recall_choice(context: Context, chosen: ChosenRules, speed: Speed) -> None:
    data = context.choices.get(_choice_key(chosen))
    if not isinstance(data, dict):
        return
    if faults := chosen.restore(data):
        context.tell(tr("Part of your last choice is left out. {cause}", cause=faults[0]))
    last = data.get("speed")
    # The remembered speed applies only if the default speed has not changed since.
    if isinstance(last, dict) and last.get("instead_of") == speed.chosen:
        speed.chosen = next((n for n in speed.notches if n == last.get("chosen")), speed.chosen)


def _choice_key(chosen: ChosenRules) -> str:
    return f"snake variant {chosen.variant.name}"

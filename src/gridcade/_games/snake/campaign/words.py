"""The titles of stages, and the text that shows stars and lives."""

from gridcade._core.language import tr, trn
from gridcade._games.snake.campaign.chapters import place_of
from gridcade._games.snake.campaign.stage import BUNDLED_PREFIX, OWN_PREFIX, Stage, Stars
from gridcade._games.snake.records.bests import MOST_STARS
from gridcade._ui.context import Context
from gridcade._ui.view import Table
from gridcade.snake._facade import Variant


def stage_title(stage: Stage) -> str:
    title, place = tr(stage.variant.title), place_of(stage)
    return tr("Stage {number}: {title}", number=place.number, title=title) if place else title


def title_as_a_stage(variant: Variant) -> str:
    """The title of the stage that a score or replay is of, or "" if it is of no stage."""
    if variant.rules.exit and variant.name.startswith((BUNDLED_PREFIX, OWN_PREFIX)):
        return stage_title(Stage(variant.name.removeprefix(BUNDLED_PREFIX), variant, par=0))
    return ""


def star_row(context: Context, count: int) -> str:
    return " ".join(_star(context, is_won=number < count) for number in range(MOST_STARS))


def star_rules(context: Context, par: int, stars: Stars) -> Table:
    within_par = trn("Take at most {count} move", "Take at most {count} moves", par)
    rows = (
        (_star(context, stars.escaped), tr("Go through the exit")),
        (_star(context, stars.kept_every_life), tr("Lose no life")),
        (_star(context, stars.within_par), within_par),
    )
    return Table(rows)


def lives_text(lives: int) -> str:
    return trn("You have {count} life.", "You have {count} lives.", lives)


def _star(context: Context, is_won: bool) -> str:
    won, missed = ("*", "-") if context.settings.theme == "ascii" else ("★", "☆")
    return won if is_won else missed

"""The campaign's chapters and stages, read from the bundled files.

A chapter is a folder, and the numbers in the names give the order.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from gridcade._core.files import CONTENT
from gridcade._core.language import tr
from gridcade._games.snake.campaign.stage import (
    BUNDLED_PREFIX,
    OWN_PREFIX,
    Stage,
    read_stage,
)
from gridcade.snake._facade import Variant, load_variant

FOLDER = CONTENT / "stages"


class Chapter(NamedTuple):
    """A group of stages in the campaign."""

    title: str
    text: str  # Introduces what is new in the chapter.
    stages: tuple[Stage, ...]


class StagePlace(NamedTuple):
    """A stage, and where it comes in the campaign."""

    number: int  # From 1.
    chapter: Chapter
    stage: Stage


@cache
def chapters() -> tuple[Chapter, ...]:
    return tuple(map(_read_chapter, sorted(FOLDER.glob("*/chapter.toml"))))


@cache
def places() -> tuple[StagePlace, ...]:
    pairs = [(chapter, stage) for chapter in chapters() for stage in chapter.stages]
    return tuple(StagePlace(number, *pair) for number, pair in enumerate(pairs, 1))


def place_of(stage: Stage) -> StagePlace | None:
    """Where a stage comes in the campaign, or None if it is not one of the campaign's."""
    if not stage.id:
        return None
    return next((place for place in places() if place.stage.id == stage.id), None)


def _read_chapter(path: Path) -> Chapter:
    """Read a chapter.toml, which is a rules file, and the stages' files beside it."""
    about, stages = load_variant(path), []
    for file in sorted(path.parent.glob("[0-9]*.toml")):
        _, id = file.stem.split("-", 1)
        stage = read_stage(file, about.title)
        stages.append(Stage(id, stage.variant._replace(name=BUNDLED_PREFIX + id), stage.par))
    return Chapter(about.title, about.description, tuple(stages))


def stage_title(stage: Stage) -> str:
    title, place = tr(stage.variant.title), place_of(stage)
    return tr("Stage {number}: {title}", number=place.number, title=title) if place else title


def title_as_a_stage(variant: Variant) -> str:
    """The title of the stage that a score or replay is of, or "" if it is of no stage."""
    if variant.rules.exit and variant.name.startswith((BUNDLED_PREFIX, OWN_PREFIX)):
        return stage_title(Stage(variant.name.removeprefix(BUNDLED_PREFIX), variant, par=0))
    return ""

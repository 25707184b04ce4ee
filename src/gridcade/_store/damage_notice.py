"""What the player is told after the database has been repaired."""

import time
from pathlib import Path

from gridcade._core.language import tr, trn
from gridcade._core.text import paragraph
from gridcade._store.repair import Losses


def damage_notice(losses: Losses, aside: Path | None) -> str:
    """`aside` is where the damaged file is kept, or None if there was nothing to keep."""
    if aside is None:
        return paragraph(tr("The database was missing or empty."), *_what_was_lost(losses))
    return paragraph(
        tr("The database was damaged and has been repaired."),
        *_what_was_lost(losses),
        tr("The damaged file is kept as {aside}", aside=aside),
    )


def _what_was_lost(losses: Losses) -> list[str]:
    sentences = []
    if losses.rows:
        things = ", ".join(_counted(table, count) for table, count in losses.rows.items())
        sentences.append(tr("The latest changes to these were lost: {things}.", things=things))
    if losses.may_be_more and losses.copied is None:
        sentences.append(tr("There was no copy, so whatever could not be read is lost."))
    elif losses.may_be_more:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(losses.copied))
        sentences.append(
            tr("Its copy from {when} was used, so anything saved later may be lost.", when=when)
        )
        if losses.is_copy_damaged:
            sentences.append(tr("The copy was damaged too, so earlier work may also be lost."))
    return sentences or [tr("Nothing was lost.")]


def _counted(table: str, count: int) -> str:
    match table:
        case "saves":
            return trn("{count} saved game", "{count} saved games", count)
        case "scores":
            return trn("{count} score", "{count} scores", count)
        case "score_tables":
            return trn("{count} table of scores", "{count} tables of scores", count)
        case "snapshots":
            return trn("{count} solution or snapshot", "{count} solutions or snapshots", count)
        case "files":
            return trn("{count} recent file", "{count} recent files", count)
    return trn("{count} other record", "{count} other records", count)

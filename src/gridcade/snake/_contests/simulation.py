"""Plays the games of `gridcade simulate`, and gives each as a row of data."""

from collections.abc import Callable, Sequence
from typing import Any

from gridcade.snake._bots.bot import Bot
from gridcade.snake._contests.contest import Contest
from gridcade.snake._contests.reasons import Attendance, reason_for
from gridcade.snake._contests.single_game import bot_for
from gridcade.snake._events import BonusAppeared, FoodAppeared
from gridcade.snake._game import Game
from gridcade.snake._rules import Rules


def play_games(
    rules: Rules,
    names: Sequence[str],
    traces: bool,
    seeds: Sequence[int],
    keep: Callable[[Contest], object] | None = None,
    move_limit: int | None = None,
    quiet: bool = False,
) -> list[dict[str, Any]]:
    """Each game as `gridcade simulate --json` prints it, up to any in which a bot is retired.

    A row may have more: by snake, the `tracebacks`, the steps of the `forfeits`, the `misses` and
    the end of what was `printed`; and as `kept`, what `keep` made of the game's end.
    """
    rows, attendances = [], [Attendance() for _ in names]
    for seed in seeds:
        bots = [bot_for(name, move_limit, quiet) for name in names]
        contest = Contest(Game(rules, seed=seed, snakes=len(bots)), bots)
        rows.append(_play(contest, names, bots, traces) | ({"kept": keep(contest)} if keep else {}))
        if mark_retired(rows[-1], attendances):
            break
    return rows


def mark_retired(row: dict[str, Any], attendances: Sequence[Attendance]) -> bool:
    """Records in a game's row why any bot is retired after it. Returns whether any is."""
    for snake, attendance in zip(row["snakes"], attendances, strict=True):
        snake["retired"] = attendance.add(snake["reason"], snake["error"])
    return any(snake["retired"] for snake in row["snakes"])


def _play(contest: Contest, names: Sequence[str], bots: list[Bot], traces: bool) -> dict[str, Any]:
    game = contest.game
    start, foods = game.snake.head, list(game.foods)
    while not contest.over:
        events = contest.step()
        if traces and len(events) > 1:
            foods += [e.cell for e in events if isinstance(e, FoodAppeared | BonusAppeared)]
    snakes = [
        {
            "bot": name,
            "length": len(snake),
            "score": snake.score,
            "error": contest.faults.get(snake.number),
            "reason": reason_for(contest, snake.number),
        }
        for name, snake in zip(names, game.snakes, strict=True)
    ]
    if game._phases.repeats_missed_moves:
        for seat, snake in enumerate(snakes):
            snake["repeated"] = contest.misses[seat].count if seat in contest.misses else 0
    printed = {seat: bot.printed for seat, bot in enumerate(bots) if bot.printed}
    return {
        "seed": game.seed,
        "won": contest.winner == 0,
        "steps": game.steps,
        "length": len(game.snake),
        "outcome": game.outcome.value if game.outcome else "stalled",
        "winner": contest.winner,
        "snakes": snakes,
        "deaths": contest.deaths_as_data(),
        **({"start": start, "foods": foods, "moves": game._moves.decode()} if traces else {}),
        **({"tracebacks": contest.tracebacks} if contest.tracebacks else {}),
        **({"forfeits": contest.forfeits} if contest.forfeits else {}),
        **({"misses": contest.misses} if contest.misses else {}),
        **({"printed": printed} if printed else {}),
    }

"""Whole games between bots, with no screen."""

from collections.abc import Callable, Sequence
from typing import Any

from gridcade.snake._bots import make_bot
from gridcade.snake._bots.contest import Contest, seated_game
from gridcade.snake._events import BonusAppeared, FoodAppeared
from gridcade.snake._rules import Rules


def play_games(
    rules: Rules,
    names: Sequence[str],
    traces: bool,
    seeds: Sequence[int],
    keep: Callable[[Contest], None] | None = None,
    move_limit: int | None = None,
) -> list[dict[str, Any]]:
    """Each game as `gridcade simulate --json` prints it, and a little more after a fault.

    That is the `tracebacks` and the steps of the `forfeits`, by snake. `keep` gets each game's end.
    """
    return [_play(rules, names, traces, seed, keep, move_limit) for seed in seeds]


def _play(
    rules: Rules,
    names: Sequence[str],
    traces: bool,
    seed: int,
    keep: Callable[[Contest], None] | None,
    move_limit: int | None,
) -> dict[str, Any]:
    game = seated_game(rules, seed, len(names))
    contest = Contest(game, [make_bot(name, move_limit) for name in names])
    start, foods = game.snake.head, list(game.foods)
    while not contest.over:
        events = contest.step()
        if traces and len(events) > 1:
            foods += [e.cell for e in events if isinstance(e, FoodAppeared | BonusAppeared)]
    if keep:
        keep(contest)
    snakes = [
        {"bot": name, "length": len(s), "score": s.score, "error": contest.faults.get(s.number)}
        for name, s in zip(names, game.snakes, strict=True)
    ]
    return {
        "seed": seed,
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
    }

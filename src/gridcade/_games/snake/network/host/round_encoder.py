"""Turns the host's game into `round` and `step` messages."""

from collections.abc import Collection, Iterable, Sequence

from gridcade import snake as rules
from gridcade._core.colours import rgb
from gridcade._core.geometry import LETTERS, Point
from gridcade._games.snake.network.protocol.wire import Message
from gridcade.snake import Event, Game, Hit, Molted, Restarted, Snake, Swapped, Vanished
from gridcade.snake._facade import (
    LOOK_OPTIONS,
    OPTIONS,
    PORTAL_COLOURS,
    Look,
    body_of,
    cells_of,
    hunger_limit,
    moves_to_respawn,
    moves_to_starve,
)

# The events that say only which snake they happened to.
_PLAIN_KINDS: dict[type[Event], str] = {Hit: "hit", Vanished: "vanished", Restarted: "restarted"}
_PLAIN_KINDS |= {Molted: "molted", Swapped: "swapped"}


def describe_look(look: Look) -> Message:
    options = {key: getattr(look, key) for key in LOOK_OPTIONS}
    colours = (key for key in options if key.endswith("_colour"))
    return options | {key: "#" + bytes(rgb(options[key])).hex() for key in colours}


class RoundEncoder:
    """Describes one game: in full for a `round`, and by what has changed for each `step`."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._things, self._bonus = self._things_now(), self._bonus_now()
        self._tallies = [self._tally(snake) for snake in game.snakes]

    def full_state(self) -> Message:
        """Return the game's full state, as fields of a `round` message."""
        game, ground = self._game, self._game.rules.map
        pairs = zip(ground.portals if ground else (), PORTAL_COLOURS, strict=False)
        return {
            "step": game.steps,
            "rules": {key: getattr(game.rules, key) for key in OPTIONS if key != "map"},
            "map": ground.title if ground else "",
            "obstacles": self._cells(ground.obstacles if ground else ()),
            "portals": [{"ends": self._cells(ends), "colour": colour} for ends, colour in pairs],
            "things": {name: self._cells(points) for name, points in self._things.items()},
            "bonus": self._bonus,
            "snakes": [
                {"cells": cells_of(snake), **tally}
                for snake, tally in zip(game.snakes, self._tallies, strict=True)
            ],
            "ways": self._ways(),
        }

    def step(self, events: Sequence[Event]) -> Message:
        heads: list[int | None] = [None] * len(self._game.snakes)
        entries = []
        for event in events:
            if isinstance(event, rules.Moved):
                heads[event.snake] = self._cell(event.head)
            elif entry := self._describe_event(event):
                entries.append(entry)
        message = {"type": "step", "step": self._game.steps, "heads": heads, "ways": self._ways()}
        removed, added = self._changed_things()
        snakes = self._changed_snakes(events)
        rest = {"snakes": snakes, "remove": removed, "add": added, "events": entries}
        message |= {key: value for key, value in rest.items() if value}
        if (bonus := self._bonus_now()) != self._bonus:
            message["bonus"] = self._bonus = bonus
        return message

    def _changed_snakes(self, events: Sequence[Event]) -> list[Message]:
        restarted = {event.snake for event in events if isinstance(event, Restarted)}
        swapped = {event.snake for event in events if isinstance(event, Swapped)}
        entries = []
        for number, snake in enumerate(self._game.snakes):
            before, now = self._tallies[number], self._tally(snake)
            self._tallies[number] = now
            changes = {key: value for key, value in now.items() if value != before[key]}
            if number in restarted:
                changes["cells"] = cells_of(snake)
            elif number in swapped:
                changes["reversed"] = True
            elif "length" in changes and not body_of(snake).has_a_single_tail():
                changes["doubled"] = True
            if changes:
                entries.append({"snake": number, **changes})
        return entries

    def _changed_things(self) -> tuple[Message, Message]:
        removed, added = {}, {}
        before, self._things = self._things, self._things_now()
        for name, now in self._things.items():
            # The game replaces what it changes, so thousands of walls need no comparing.
            if now is not before[name] and now != before[name]:
                if gone := set(before[name]).difference(now):
                    removed[name] = self._cells(gone)
                if new := set(now).difference(before[name]):
                    added[name] = self._cells(new)
        return removed, added

    def _things_now(self) -> dict[str, Collection[Point]]:
        game, extras = self._game, self._game.extras
        return {
            "foods": game.foods,
            "berries": (extras.berry,) if extras.berry else (),
            "poisons": extras.poisons,
            "crates": extras.crates,
            "goals": extras.goals,
            "walls": extras.walls,
            "closing": extras.closing,
            "skin": game.skin,
            **({"hazards": extras.hazards} if game.rules.hazard_every else {}),
        }

    def _bonus_now(self) -> Message | None:
        if (bonus := self._game.bonus) is None:
            return None
        return {"cell": self._cell(bonus.cell), "until": self._game.steps + bonus.moves_left}

    def _tally(self, snake: Snake) -> Message:
        game, death = self._game, snake.death
        to_respawn = moves_to_respawn(game, snake)
        may_starve = hunger_limit(game.rules) and snake.alive
        return {
            "length": len(snake),
            "score": snake.score,
            "eaten": snake.eaten,
            "lives": snake.lives,
            "health": snake.health,
            "on_field": snake.on_field,
            "waiting": snake.waiting,
            "returns": None if to_respawn is None else game.steps + to_respawn,
            "starves": game.steps + moves_to_starve(game, snake) if may_starve else None,
            "death": {"cause": death.cause.value, "by": death.by} if death else None,
        }

    def _describe_event(self, event: Event) -> Message | None:
        match event:
            case rules.Ate(snake, cell, points, bonus):
                meal = {"cell": self._cell(cell), "points": points, "bonus": bonus}
                return {"kind": "ate", "snake": snake, **meal}
            case rules.Died(snake, cause, by):
                return {"kind": "died", "snake": snake, "cause": cause.value, "by": by}
            case rules.Shrank(snake, cell):
                return {"kind": "shrank", "snake": snake, "cell": self._cell(cell)}
            case Hit() | Vanished() | Restarted() | Molted() | Swapped():
                return {"kind": _PLAIN_KINDS[type(event)], "snake": event.snake}
            case rules.FoodMoved(start, end) | rules.CratePushed(start, end):
                what = "foods" if isinstance(event, rules.FoodMoved) else "crates"
                ends = {"start": self._cell(start), "end": self._cell(end)}
                return {"kind": "slid", "what": what, **ends}
            case rules.FoodVanished(cell):
                return {"kind": "faded", "cell": self._cell(cell)}
        return None

    def _ways(self) -> str:
        return "".join(LETTERS[snake.heading] for snake in self._game.snakes)

    def _cell(self, point: Point) -> int:
        return point.y * self._game.rules.width + point.x

    def _cells(self, points: Iterable[Point]) -> list[int]:
        return [self._cell(point) for point in points]

"""Lesson 6's exercises: the parts of a bot, and then whole games of `arcade` against `easy`."""

from collections.abc import Sequence
from typing import Any, Self

from gridcade import Direction
from gridcade.lessons import (
    Arrays,
    Box,
    Code,
    Grid,
    Rng,
    Scene,
    SnakeExercise,
    SnakeField,
    Structure,
    place_of,
    places_of,
    shown,
)
from gridcade.snake import Ate, Died, Game, Rules, Snake, View, built_in_bot, load_rules

Place = tuple[int, int]
MEALS = 16  # In all the games of step 3. A bot that does not look for food eats far fewer.
LEAD = 160  # In all the games of step 5. Luck alone does not give a bot that much.


def distance(a: Place, b: Place) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def turn_of(answer: object) -> Direction | None:
    return next((way for way in Direction if isinstance(answer, str) and way == answer), None)


def text_of(answer: object) -> str:
    way = turn_of(answer)
    return shown(way.value if way else answer)


class BotExercise(SnakeExercise):
    """A game of `arcade` in which the student's code is asked about each position."""

    variant = "arcade"
    sizes: tuple[tuple[int, int], ...] = ((5, 3), (5, 4), (7, 6))
    boards = len(sizes)
    picture_board = 2
    games = 4
    most_moves = 60

    def start(self) -> None:
        self.structures: tuple[Structure, ...] = ()
        self.figures: tuple[tuple[str, str], ...] = ()

    def move(self, way: Direction) -> None:
        self.game.step(way)
        self.start()
        if not self.game.over and self.game.foods:
            self.check(self.game.view())

    def check(self, view: View) -> None:
        """Ask about the position after a move."""

    def ask(self, name: str, *arguments: object) -> Any:
        self.figures = ()
        answer = self.code.call(name, *arguments)
        self.figures = ((name, text_of(answer)),)
        self.expect(answer is not None, "nothing", name=name)
        return answer

    def ask_turn(self, name: str, *arguments: object) -> Direction:
        answer = self.ask(name, *arguments)
        self.expect(turn_of(answer) is not None, "no_turn", name=name, got=shown(answer))
        return Direction(answer)

    def show(self, title: str, best: object, **rows: Sequence[object]) -> None:
        """Draw rows of equal length, and mark the column that has `best` in the first."""
        marks = [item == best for item in next(iter(rows.values()))]
        boxes = {
            name: tuple(Box(str(item), True, mark) for item, mark in zip(row, marks, strict=True))
            for name, row in rows.items()
        }
        self.structures = (Structure(title, Arrays(tuple(boxes.items()))),)

    def snakes(self) -> Sequence[Snake]:
        """In the order in which they are drawn: the student's own is first."""
        return self.game.snakes

    def scene(self) -> Scene:
        game = self.game
        snakes = tuple(tuple(snake.cells) if snake.on_field else () for snake in self.snakes())
        size = game.rules.width, game.rules.height
        field = SnakeField(self.variant, size, snakes, game.foods, bonus=game.bonus)
        return Scene(field, self.structures, self.figures)


class Cramped(BotExercise):
    """A snake as long as the field is wide soon cuts off a part of it, and meets dead ends."""

    def rules(self) -> Rules:
        rules = super().rules()
        length = min(rules.width, 6)
        return rules.replace(start=(length - 1, 1), start_length=length)


class Safe(Cramped):
    """The seeded moves steer, so that every bot meets walls, its body and dead ends."""

    def check(self, view: View) -> None:
        safe = [way.value for way in view.safe_turns]
        self.show("view.safe_turns", None, turn=safe)
        way = self.ask_turn("choose", view)
        self.show("view.safe_turns", way.value, turn=safe)
        self.expect(not safe or way in view.safe_turns, "unsafe", got=text_of(way), safe=safe)


class Nearest(BotExercise):
    sizes = ((5, 4), (6, 7), (9, 7))
    most_moves = 20

    def rules(self) -> Rules:
        return super().rules().replace(foods=3)

    def check(self, view: View) -> None:
        head, foods = places_of([view.me.head])[0], places_of(view.foods)
        wanted = [distance(head, food) for food in foods]
        for food, steps in zip(foods, wanted, strict=True):
            got = self.ask("distance", head, food)
            is_signed = got in (food[0] - head[0] + food[1] - head[1], sum(head) - sum(food))
            key = "signed" if is_signed else "distance"
            self.expect(got == steps, key, a=head, b=food, wanted=steps, got=shown(got))
        answer = self.ask("nearest", head, foods)
        cell, names = place_of(answer), [f"{x},{y}" for x, y in foods]
        self.show("view.foods", cell and f"{cell[0]},{cell[1]}", cell=names, distance=wanted)
        self.expect(cell in foods, "no_cell", cells=shown(foods), got=shown(answer))
        best, steps = foods[wanted.index(min(wanted))], distance(head, cell or head)
        self.expect(
            steps == min(wanted), "nearest", wanted=best, least=min(wanted), got=cell, steps=steps
        )


class Towards(BotExercise):
    """The bot steers from here on, so `move` takes no notice of its `way`."""

    sizes = ((10, 8),)
    boards = 1
    picture_board = 0

    def move(self, way: Direction) -> None:
        super().move(self.ask_turn("choose", self.game.view()))

    def check(self, view: View) -> None:
        safe, head = view.safe_turns, view.me.head
        # Other goals and fewer turns catch code that takes these from the view.
        for turns, (x, y) in (
            (safe[1:], view.foods[0]),
            (safe, view.me.tail),
            (safe, view.foods[0]),
        ):
            if not turns:
                continue
            steps = {way: distance(view.beside(head, way), (x, y)) for way in turns}
            names = [way.value for way in turns]
            self.show("turns", None, turn=names, distance=list(steps.values()))
            way = self.ask_turn("towards", view, turns, (x, y))
            self.show("turns", way.value, turn=names, distance=list(steps.values()))
            self.expect(way in turns, "not_offered", turns=names, got=text_of(way))
            best = min(turns, key=steps.__getitem__)
            values = {"wanted": text_of(best), "least": steps[best], "steps": steps[way]}
            self.expect(
                steps[way] == steps[best], "towards", goal=(x, y), got=text_of(way), **values
            )

    def judge(self, games: Sequence[Self]) -> None:
        meals = sum(each.game.snake.eaten for each in games)
        self.expect(meals >= MEALS, "hungry", games=len(games), wanted=MEALS, got=meals)


class WatchedView:
    """A view that notes which cells it is asked about."""

    def __init__(self, view: View) -> None:
        self._view = view
        self.asked: set[Place | None] = set()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._view, name)

    def at(self, cell: Place) -> object:
        self.asked.add(place_of(cell))
        return self._view.at(cell)


class Room(Cramped):
    sizes = ((4, 3), (5, 4), (6, 5), (24, 18))
    boards = len(sizes)
    games = 3
    most_moves = 30

    def check(self, view: View) -> None:
        if not view.safe_turns:
            return
        x, y = view.beside(view.me.head, view.safe_turns[view.steps % len(view.safe_turns)])
        enough, is_big = (10, 4, 14)[view.steps % 3], view.rules.width > 10
        if is_big and view.steps > 2:
            return
        found = [(x, y)]
        for cell in found:
            near = places_of([view.beside(cell, way) for way in Direction])
            found += [n for n in near if view.at(n) in ("ground", "food") and n not in found]
        self.draw(view, found[:enough])
        watched = WatchedView(view)
        got = self.ask("room", watched if is_big else view, (x, y), enough)
        wanted = range(min(enough, len(found)), len(found) + 1)
        key = "room" if len(found) <= enough else "room_enough"
        self.expect(got in wanted, key, x=x, y=y, wanted=len(found), enough=enough, got=shown(got))
        self.expect(len(watched.asked) < 200, "no_stop", enough=enough, got=len(watched.asked))

    def draw(self, view: View, found: list[Place]) -> None:
        numbers = {cell: str(number) for number, cell in enumerate(found, 1)}
        rows = tuple(
            tuple(
                Box(
                    numbers.get((x, y), "o" if view.at((x, y)) == "body" else ""), (x, y) in numbers
                )
                for x in range(view.rules.width)
            )
            for y in range(view.rules.height)
        )
        self.structures = (Structure(self.code.say("counted"), Grid(rows)),)


class Match(BotExercise):
    """The game that `gridcade tournament arcade` plays, with `easy` as the rival."""

    boards = 1
    picture_board = 0
    games = 6
    most_moves = 2000  # The game's own time is up before that.
    lines_per_check = 30_000_000
    names = "your_bot", "easy"

    def __init__(self, code: Code, board: int | None, seed: int) -> None:
        super().__init__(code, board, seed)
        self.game = Game(self.rules(), seed=seed, snakes=2)
        self.seat = 1 if board is None else seed % 2  # The number of the bot's snake.
        self.easy = built_in_bot("easy")
        self.bonuses = self.crashes = 0

    def rules(self) -> Rules:
        return load_rules(self.variant)

    def suggest(self, rng: Rng) -> Direction:
        return Direction.RIGHT

    def rival_turn(self, way: Direction) -> Direction:
        return self.easy(self.game.view(1 - self.seat))

    def move(self, way: Direction) -> None:
        turns: list[Direction | None] = [None, None]
        if self.game.snakes[self.seat].alive:
            turns[self.seat] = self.ask_turn("choose", self.game.view(self.seat))
        if self.game.snakes[1 - self.seat].alive:
            turns[1 - self.seat] = self.rival_turn(way)
        for event in self.game.step(*turns):
            self.bonuses += isinstance(event, Ate) and event.snake == self.seat and event.bonus
            self.crashes += isinstance(event, Died) and event.snake == self.seat

    @property
    def lead(self) -> int:
        return self.game.snakes[self.seat].score - self.game.snakes[1 - self.seat].score

    def judge(self, games: Sequence[Self]) -> None:
        lead = sum(each.lead for each in games)
        if lead < LEAD:
            worst = min(games, key=lambda each: each.lead)
            self.game, self.seat = worst.game, worst.seat  # That is the game to show.
        values = {
            "games": len(games),
            "wanted": LEAD,
            "got": lead,
            "bonuses": sum(each.bonuses for each in games),
            "crashes": sum(each.crashes for each in games),
        }
        self.expect(lead >= LEAD, "lead", **values)

    def snakes(self) -> Sequence[Snake]:
        return self.game.snakes[self.seat], self.game.snakes[1 - self.seat]

    def scene(self) -> Scene:
        say, scores = self.code.say, [str(snake.score) for snake in self.snakes()]
        figures = zip(map(say, self.names), scores, strict=True)
        return super().scene()._replace(figures=(*figures, (say("move"), str(self.game.steps))))


class Duel(Match):
    """The player against their own bot."""

    names = "you", "your_bot"

    def snakes(self) -> Sequence[Snake]:
        return self.game.snakes

    def rival_turn(self, way: Direction) -> Direction:
        return way

    @property
    def won(self) -> bool:
        return self.game.winner == 0

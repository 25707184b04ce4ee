"""Lesson 3's exercises: a snake in a doubly linked list, beside a game of `wrap`."""

from typing import Any

from gridcade import Direction
from gridcade.lessons import (
    Chain,
    Pointer,
    Rng,
    Scene,
    SnakeExercise,
    SnakeField,
    Structure,
    box_of,
    nodes_from,
    places_of,
    shown,
)
from gridcade.snake import Rules

Cell = tuple[int, int]
# A link that is not as it should be: its owner, its name, and where it should lead.
WrongLink = tuple[Any, str, Any]


def read(owner: object, name: str) -> Any:
    """A field of something that the student's code may have spoiled."""
    return getattr(owner, name, None)


def number_of(node: object, nodes: list[Any]) -> int | None:
    """The node's place among `nodes`. Unlike `index`, it runs no `__eq__` of the student's."""
    return next((number for number, each in enumerate(nodes) if each is node), None)


def start_of_cycle(first: object, link: str) -> Any:
    """The node to which a walk along `link` comes back, or None if the walk ends."""
    nodes = nodes_from(first, link)
    return read(nodes[-1], link) if nodes else None


class OnChain(SnakeExercise):
    """The student's snake, the nodes that it should have, and a checked call of each function."""

    variant = "wrap"
    sizes = ((4, 3), (5, 4), (3, 3), (7, 5))
    start_lengths = (2, 3, 1, 5)
    boards = len(sizes)
    games = 4
    most_moves = 20

    def rules(self) -> Rules:
        if self.board is None:
            return super().rules()
        length = self.start_lengths[self.board]
        return super().rules().replace(start_length=length, start=(length - 1, 1))

    def start(self) -> None:
        self.rng = Rng(self.seed + 1)
        self.snake: Any = None
        self.found: object = None
        self.nodes: list[Any] = []
        head, *body = self.engine_cells()
        self.cells = [head]
        self.snake = self.code.call("Snake", head)
        self.nodes = [read(self.snake, "head")]
        self.expect(self.is_intact(), "new_snake")
        for cell in body:
            self.grow(cell)

    def engine_cells(self) -> list[Cell]:
        return [(x, y) for x, y in self.game.snake.cells]

    def grow(self, cell: Cell) -> None:
        """Add a node for the student, in a step that is about something else."""
        node = self.code.call("Node", cell)
        self.expect(read(node, "cell") == cell, "new_snake")
        node.ahead, self.nodes[-1].behind = self.nodes[-1], node
        self.snake.tail = node
        self.nodes.append(node)
        self.cells.append(cell)

    def follow(self, cells: list[Cell]) -> None:
        """Move the nodes to `cells` for the student."""
        self.cells = cells
        for node, cell in zip(self.nodes, cells, strict=True):
            node.cell = cell

    def advance(self, way: Direction) -> None:
        """Make a move in the engine, and by `follow` and `grow`."""
        self.game.step(way)
        cells, length = self.engine_cells(), len(self.nodes)
        if cells != self.cells:
            self.follow(cells[:length])
        if len(cells) > length:
            self.grow(cells[-1])

    def wrong_links(self, nodes: list[Any]) -> list[WrongLink]:
        links = [(self.snake, "head", nodes[0]), (self.snake, "tail", nodes[-1])]
        for ahead, node, behind in zip([None, *nodes], nodes, [*nodes[1:], None], strict=False):
            links += [(node, "behind", behind), (node, "ahead", ahead)]
        return [link for link in links if read(link[0], link[1]) is not link[2]]

    def their_cells(self) -> list[Any]:
        return [read(node, "cell") for node in self.nodes]

    def is_intact(self) -> bool:
        return not self.wrong_links(self.nodes) and self.their_cells() == self.cells

    def describe(self, value: object) -> str:
        cell, number = shown(read(value, "cell")), number_of(value, self.nodes)
        if number is not None:
            return self.code.say("node", number=number, cell=cell)
        return self.code.say("other_node", cell=cell) if hasattr(value, "cell") else shown(value)

    def expect_links(self, nodes: list[Any]) -> None:
        wrong = self.wrong_links(nodes)
        # A cycle comes first, because it is often what has lost the other links.
        wrong.sort(key=lambda link: start_of_cycle(link[0], link[1]) is None)
        for owner, link, wanted in wrong:
            got = read(owner, link)
            if owner is self.snake:
                key, link = "link", f"snake.{link}"
            elif got is None:
                key = "lost_link"
            else:
                key = "link_of" if start_of_cycle(owner, link) is None else "in_circles"
            values = {"node": owner, "wanted": wanted, "got": got}
            self.expect(False, key, link=link, **{k: self.describe(v) for k, v in values.items()})

    def expect_cells(self, key: str = "cells") -> None:
        if (got := self.their_cells()) != self.cells:
            self.expect(False, key, wanted=shown(self.cells), got=shown(got))

    def call_search(self, name: str, argument: object, number: int | None) -> None:
        """Call a function that should return the node with this number, if there is one."""
        wanted = None if number is None else self.nodes[number]
        self.found = None
        got = self.found = self.code.call(name, self.snake, argument)
        self.expect(self.is_intact(), "changed", name=name)
        if got is wanted:
            return
        key = "returned"
        if got is None:
            key = "missed_tail" if number and wanted is self.nodes[-1] else "not_found"
        elif got == read(wanted, "cell"):
            key = "gave_cell"
        self.expect(False, key, name=name, wanted=self.describe(wanted), got=self.describe(got))

    def call_node_number(self, number: int) -> None:
        self.call_search("node_number", number, number if number < len(self.nodes) else None)

    def call_node_on(self, x: int, y: int) -> None:
        number = self.cells.index((x, y)) if (x, y) in self.cells else None
        self.call_search("node_on", (x, y), number)

    def call_move(self, cells: list[Cell]) -> None:
        old, self.cells = self.cells, cells
        self.code.call("move", self.snake, cells[0])
        self.expect(not self.wrong_links(self.nodes), "relinked")
        got = self.their_cells()
        if got == old:
            self.expect_cells("not_moved")
        # Copying too late leaves two nodes on the new cell, or all the body on the old head's.
        is_smeared = got[:2] == [cells[0]] * 2 or got[1:3] == [old[0]] * 2
        self.expect_cells("wrong_end" if is_smeared else "cells")

    def call_add_node(self, cell: Cell) -> None:
        head, tail = self.nodes[0], self.nodes[-1]
        self.code.call("add_node", self.snake, cell)
        ends = [read(self.snake, "tail"), read(tail, "behind"), read(self.snake, "head")]
        ends += [read(head, "behind"), read(tail, "ahead")]
        new = [end for end in ends if end is not None and number_of(end, self.nodes) is None]
        self.expect(bool(new), "not_added", cell=cell)
        is_node = hasattr(new[0], "cell") and not isinstance(new[0], type)
        self.expect(is_node, "not_a_node", got=shown(new[0]))
        self.nodes.append(new[0])
        self.cells.append(cell)
        self.expect_links(self.nodes)
        self.expect_cells()

    def call_remove_last(self) -> bool:
        wanted = len(self.nodes) > 1
        got = self.code.call("remove_last", self.snake)
        if wanted:
            *kept, old = self.nodes
            has_new_tail = read(self.snake, "tail") is kept[-1]
            self.expect(not (has_new_tail and read(kept[-1], "behind") is old), "still_linked")
            self.expect_links(kept)
            self.nodes, self.cells = kept, self.cells[:-1]
            self.expect_cells()
        else:
            self.expect(self.is_intact(), "only_node")
        key = "nothing" if got is None else "returned"
        self.expect(got == wanted, key, name="remove_last", wanted=wanted, got=shown(got))
        return wanted

    def scene(self) -> Scene:
        """The nodes that a walk from the head finds, and after them those that it has lost."""
        head, tail = read(self.snake, "head"), read(self.snake, "tail")
        walked = nodes_from(head, "behind")
        known = {id(node): node for node in [*walked, *self.nodes, tail] if node is not None}
        nodes = list(known.values())
        marks = [("head", head), ("tail", tail), (self.code.say("found"), self.found)]
        for first, link in ((head, "behind"), (tail, "ahead")):
            marks.append((self.code.say("cycle"), start_of_cycle(first, link)))
        cut_off = [node for node in walked[1:] if read(node, "ahead") is None]
        marks += [(self.code.say("lost"), node) for node in cut_off + nodes[len(walked) :][:1]]
        places = {id(node): place for place, node in enumerate(nodes)}
        pointers = (Pointer(name, places[id(node)]) for name, node in marks if id(node) in places)
        cells = [getattr(node, "cell", node) for node in nodes]
        boxes = tuple(box_of(cell, number < len(walked)) for number, cell in enumerate(cells))

        def links(name: str) -> tuple[int | None, ...]:
            ends = (read(node, name) for node in nodes)
            return tuple(None if end is None else places.get(id(end), -1) for end in ends)

        chain = Chain(boxes, tuple(dict.fromkeys(pointers)), links("behind"), links("ahead"))
        size = self.game.rules.width, self.game.rules.height
        return Scene(
            SnakeField(self.variant, size, (places_of(cells[: len(walked)]),), self.game.foods),
            (Structure(self.code.say("list"), chain),),
            self.figures(),
        )

    def figures(self) -> tuple[tuple[str, str], ...]:
        return ()


class NodeNumber(OnChain):
    def move(self, way: Direction) -> None:
        self.advance(way)
        self.call_node_number(self.rng.below(len(self.nodes) + 2))


class NodeOn(OnChain):
    def move(self, way: Direction) -> None:
        self.advance(way)
        self.call_node_on(*self.rng.choice([*self.cells, *self.game.foods]))


class Move(OnChain):
    def follow(self, cells: list[Cell]) -> None:
        self.call_move(cells)

    def move(self, way: Direction) -> None:
        self.advance(way)


class AddNode(OnChain):
    def move(self, way: Direction) -> None:
        self.game.step(way)
        cells, length = self.engine_cells(), len(self.nodes)
        self.follow(cells[:length])
        if len(cells) > length:
            self.call_add_node(cells[-1])


class RemoveLast(OnChain):
    """The snake loses a node on every third move, so it also comes down to its head."""

    def move(self, way: Direction) -> None:
        self.advance(way)
        if self.game.steps % 3 == 1 and not self.game.over:
            self.call_remove_last()
            self.game.snake.remove_segment()


class Wrap(Move):
    """The reward, in which all five functions run."""

    is_taken_apart = False

    def grow(self, cell: Cell) -> None:
        self.call_add_node(cell)

    def move(self, way: Direction) -> None:
        snake = self.game.snake
        if self.game.over:
            self.is_taken_apart = not self.call_remove_last()
            return
        way = snake.heading if way is snake.heading.opposite else way
        self.call_node_number(len(self.nodes) - 1)  # A new node goes where this one is now.
        self.call_node_on(*self.game.beside(snake.head, way))
        self.advance(way)

    def figures(self) -> tuple[tuple[str, str], ...]:
        return ((self.code.say("score"), str(self.game.snake.score)),)

    @property
    def over(self) -> bool:
        return self.is_taken_apart or self.won

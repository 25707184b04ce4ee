"""What the Learn screen shows of the last move: a diagram of each data structure, and sentences."""

from gridcade._core.geometry import Point
from gridcade._core.language import later, tr
from gridcade._learn.comparison.bodies import NEVER_USED, CircularQueue, LinkedList, ShiftingLists
from gridcade._learn.comparison.demo import Demo
from gridcade._ui.teaching.diagrams import Arrays, Box, Chain, Circle, Count, Diagram, Pointer
from gridcade._ui.teaching.hood import cell_list
from gridcade._ui.view import Text
from gridcade.lessons._counting import COST_NAMES, CountedList
from gridcade.snake import Moved

# In the order of `Demo.bodies`.
BODY_NAMES = (later("Two shifting lists"), later("Doubly linked list"), later("Circular queue"))


def diagrams(demo: Demo) -> tuple[Diagram, ...]:
    dropped = demo.moved.vacated if demo.moved else None
    holds = (_arrays(demo.lists), _chain(demo.linked, dropped), _circle(demo.queue))
    notes = _notes(demo.moved)
    made = []
    for number, body in enumerate(demo.bodies):
        counts = map(Count, map(tr, COST_NAMES), body.tally.cost(), demo.totals[number])
        made.append(Diagram(tr(BODY_NAMES[number]), notes[number], holds[number], tuple(counts)))
    return tuple(made)


def _notes(moved: Moved | None) -> tuple[str, str, str]:
    if moved is None:
        return (
            tr("The head is always at index 0."),
            tr("Each node points to both neighbours."),
            tr("The game itself keeps its snake this way."),
        )
    if moved.vacated is None:
        return (
            tr("All shift along, and the tail is kept."),
            tr("A node is made, and none is unlinked."),
            tr("One slot is written, and only rear moves."),
        )
    return (
        tr("All shift along, overwriting the tail."),
        tr("A node is made, and the tail is unlinked."),
        tr("One slot is written, and both ends move."),
    )


def _arrays(lists: ShiftingLists) -> Arrays:
    def boxes(values: CountedList[int]) -> tuple[Box, ...]:
        written = lists.tally.written_in(values)
        return tuple(
            Box("" if value == NEVER_USED else str(value), index < lists.length, index in written)
            for index, value in enumerate(values)
        )

    return Arrays((("xs", boxes(lists.xs)), ("ys", boxes(lists.ys))))


def _chain(linked: LinkedList, dropped: Point | None) -> Chain:
    boxes = [
        Box(_text(node.cell), True, "cell" in linked.tally.written_in(node))
        for node in linked.nodes()
    ]
    pointers = Pointer(tr("head"), 0), Pointer(tr("tail"), len(boxes) - 1)
    if dropped:
        boxes.append(Box(_text(dropped), False))
    return Chain(tuple(boxes), pointers)


def _circle(queue: CircularQueue) -> Circle:
    used = {queue.slot(number) for number in range(queue.length)}
    written = queue.tally.written_in(queue.cells)
    boxes = (
        Box("" if cell == NEVER_USED else _text(queue.cell_in(slot)), slot in used, slot in written)
        for slot, cell in enumerate(queue.cells)
    )
    pointers = Pointer(tr("front"), queue.front), Pointer(tr("rear"), queue.rear)
    return Circle(tuple(boxes), pointers)


def _text(cell: Point) -> str:
    return f"{cell.x},{cell.y}"


def sentences(demo: Demo) -> list[Text]:
    if demo.moved is None:
        return [
            Text(tr("A snake is a queue, with its tail at the front and its head at the rear.")),
            Text(tr("Step or steer, and see what each way of keeping it has to do."), "quiet"),
        ]
    lines = [_enqueue(demo.queue, demo.moved.head), _dequeue(demo.queue, demo.moved.vacated)]
    if demo.game.over:
        lines.append(Text(tr("The field is full. Step back, or start again."), "good"))
    elif not demo.open_ways():
        lines.append(Text(tr("The snake is trapped. Step back, and try another way."), "bad"))
    return lines


def _enqueue(queue: CircularQueue, head: Point) -> Text:
    cell = cell_list([head])
    if queue.rear == 0:
        words = tr(
            "Enqueue: rear runs off the end and wraps round to slot 0, "
            "and the new head {cell} is written there.",
            cell=cell,
        )
        return Text(words, "accent")
    words = tr(
        "Enqueue: rear moves on to slot {slot}, and the new head {cell} is written there.",
        slot=queue.rear,
        cell=cell,
    )
    return Text(words)


def _dequeue(queue: CircularQueue, tail: Point | None) -> Text:
    if tail is None:
        words = tr(
            "No dequeue: the snake has eaten, so its tail stays and its length grows to {length}.",
            length=queue.length,
        )
        return Text(words, "good")
    cell = cell_list([tail])
    if queue.front == 0:
        words = tr(
            "Dequeue: the tail {cell} is read from the last slot, and front wraps round to slot 0.",
            cell=cell,
        )
        return Text(words, "accent")
    words = tr(
        "Dequeue: the tail {cell} is read from slot {slot}, and front moves on to slot {front}.",
        cell=cell,
        slot=queue.front - 1,
        front=queue.front,
    )
    return Text(words)

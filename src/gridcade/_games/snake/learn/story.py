"""The sentences with which the Learn screen explains the last move."""

from gridcade._core.geometry import Point
from gridcade._core.language import tr
from gridcade._games.snake.learn.bodies import CircularQueue
from gridcade._games.snake.learn.walk import Walk
from gridcade._ui.hood import cell_list
from gridcade._ui.view import Text


def story(walk: Walk) -> list[Text]:
    if walk.moved is None:
        return [
            Text(tr("A snake is a queue, with its tail at the front and its head at the rear.")),
            Text(tr("Step or steer, and see what each way of keeping it has to do."), "quiet"),
        ]
    lines = [_enqueue(walk.queue, walk.moved.head), _dequeue(walk.queue, walk.moved.vacated)]
    if walk.game.over:
        lines.append(Text(tr("The field is full. Step back, or start again."), "good"))
    elif not walk.open_ways():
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

class Queue:
    def __init__(self, size):
        self.size = size
        self.slots = [None] * size
        self.front = 0
        self.rear = 0


def length(queue):
    return (queue.rear - queue.front) % queue.size


def enqueue(queue, cell):
    if length(queue) == queue.size - 1:
        return False
    queue.slots[queue.rear] = cell
    queue.rear = (queue.rear + 1) % queue.size
    return True


def dequeue(queue):
    if length(queue) == 0:
        return None
    cell = queue.slots[queue.front]
    queue.front = (queue.front + 1) % queue.size
    return cell


def contains(queue, cell):
    slot = queue.front
    while slot != queue.rear:
        if queue.slots[slot] == cell:
            return True
        slot = (slot + 1) % queue.size
    return False


def new_food(queue, random_cell):
    cell = random_cell()
    while contains(queue, cell):
        cell = random_cell()
    return cell


def step(game, cell):
    if game.is_wall(cell) or contains(game.queue, cell):
        return False
    enqueue(game.queue, cell)
    if cell != game.food:
        dequeue(game.queue)
        return True
    if length(game.queue) == game.area:
        return False
    game.food = new_food(game.queue, game.random_cell)
    return True

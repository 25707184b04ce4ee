class Node:
    def __init__(self, cell):
        self.cell = cell
        self.ahead = None
        self.behind = None


class Snake:
    def __init__(self, cell):
        self.head = Node(cell)
        self.tail = self.head


def node_number(snake, number):
    node = snake.head
    count = 0
    while node is not None and count != number:
        node = node.behind
        count = count + 1
    return node


def node_on(snake, cell):
    node = snake.head
    while node is not None:
        if node.cell == cell:
            return node
        node = node.behind
    return None


def move(snake, cell):
    node = snake.tail
    while node.ahead is not None:
        node.cell = node.ahead.cell
        node = node.ahead
    snake.head.cell = cell


def add_node(snake, cell):
    node = Node(cell)
    node.ahead = snake.tail
    snake.tail.behind = node
    snake.tail = node


def remove_last(snake):
    if snake.tail is snake.head:
        return False
    snake.tail = snake.tail.ahead
    snake.tail.behind = None
    return True
